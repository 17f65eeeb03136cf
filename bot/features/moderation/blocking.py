"""A community's blocked words."""

from bot.commands.declare import Request, Setting
from bot.commands.scope import Scope
from bot.coordinator.community import CommunitySettings
from bot.language.words import fold, words_in
from bot.messages.refusal import Refusal

MOST_BLOCKED = 1000
_LONGEST_BLOCKED = 40


def _phrases(value: str) -> list[str]:
    phrases = [" ".join(words_in(fold(part))) for part in value.split(",")]
    if not all(0 < len(phrase) <= _LONGEST_BLOCKED for phrase in phrases):
        fix = f"Give words of up to {_LONGEST_BLOCKED} letters, with commas between: block=one,two"
        raise Refusal("bad_option", fix)
    return phrases


def _block(request: Request, settings: CommunitySettings, value: str) -> None:
    settings.blocked = sorted({*settings.blocked, *_phrases(value)})
    if len(settings.blocked) > MOST_BLOCKED:
        text = f"The list holds {MOST_BLOCKED} words at most. Unblock some first."
        raise Refusal("too_many", text)


def _unblock(request: Request, settings: CommunitySettings, value: str) -> None:
    settings.blocked = sorted(set(settings.blocked) - set(_phrases(value)))


async def mask_running_games(scope: Scope) -> None:
    for table in scope.coordinator.index.of_community(scope.place.community):
        table.mask_blocked_words()


BLOCK = Setting("block", _block, "Words: /gab settings block=one,two-words unblock=three")
UNBLOCK = Setting("unblock", _unblock)

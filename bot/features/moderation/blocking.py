"""A community's blocked words."""

import re

from bot.commands.declare import Request, Setting
from bot.commands.scope import Scope
from bot.coordinator.community import CommunitySettings
from bot.language.dictionary import is_word
from bot.language.scripts import lower_case, tokens_in
from bot.language.words import fold, words_in
from bot.messages.refusal import Refusal

MOST_BLOCKED = 1000
_LONGEST_BLOCKED = 40


def _is_english(phrase: str) -> bool:
    return phrase.isascii() and all(map(is_word, words_in(phrase)))


def _as_stored(typed: str) -> str:
    """Return a typed phrase as the list stores it: in lower case, without outer punctuation."""
    if typed.isascii():
        return " ".join(words_in(fold(typed)))
    parts = (tokens_in(part) for part in lower_case(typed).split())
    return " ".join(
        tokens[0].string[tokens[0].start() : tokens[-1].end()]
        for tokens in map(list, parts)
        if tokens
    )


def _phrases(value: str) -> list[str]:
    phrases = [_as_stored(part) for part in re.split("[,，、]", value)]
    if not all(0 < len(phrase) <= _LONGEST_BLOCKED for phrase in phrases):
        fix = f"Give words of up to {_LONGEST_BLOCKED} letters, with commas between: block=one,two"
        raise Refusal("bad_option", fix)
    return phrases


def _block(request: Request, settings: CommunitySettings, value: str) -> None:
    if any(len(one) == 1 and one.isascii() for one in _phrases(value)):
        raise Refusal("bad_option", "That would block a single letter, since symbols do not count.")
    new = set(_phrases(value)) - set(settings.blocked)
    settings.blocked = sorted({*settings.blocked, *new})
    settings.blocked_exactly += sorted(one for one in new if not _is_english(one))
    if len(settings.blocked) > MOST_BLOCKED:
        text = f"The list holds {MOST_BLOCKED} words at most. Unblock some first."
        raise Refusal("too_many", text)


def _unblock(request: Request, settings: CommunitySettings, value: str) -> None:
    typed, exact = set(_phrases(value)), set(settings.blocked_exactly)
    gone = typed | ({" ".join(words_in(fold(one))) for one in typed - exact} - exact)
    settings.blocked = sorted(set(settings.blocked) - gone)
    settings.blocked_exactly = sorted(exact - gone)


async def mask_running_games(scope: Scope) -> None:
    for table in scope.coordinator.index.of_community(scope.place.community):
        table.mask_blocked_words()


BLOCK = Setting("block", _block, "Words: /gab settings block=one,two-words unblock=three")
UNBLOCK = Setting("unblock", _unblock)

"""A community's default options and blocked words."""

from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.options import options_of, packs_of, require_known, require_playable
from bot.coordinator.community import Community, CommunitySettings
from bot.engine.options import option_name
from bot.games.catalogue import GAMES
from bot.language.words import fold, words_in
from bot.messages.panels import Item, Panel, Reply, Tone
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import counted, joined, lines, listed, printed

MOST_BLOCKED = 1000
_LONGEST_BLOCKED = 40
_HOW = lines(
    "For every game: /gab settings preset=classic",
    "For one: /gab settings stories.timer=180",
    "To undo one: /gab settings preset=default",
    "Words: /gab settings block=one,two-words unblock=three",
)


def _set_default(community: Community, settings: CommunitySettings, key: str, value: str) -> None:
    if value.lower() in ("", "default") and key.lower() in settings.defaults:
        del settings.defaults[key.lower()]  # Even if its game is no longer installed.
        return
    game, _, typed = key.rpartition(".")
    kinds, option = [GAMES.find(game)] if game else list(GAMES.values()), option_name(typed)
    if option not in (known := options_of(kinds)):
        raise unknown("option", option, [*sorted(known), "block", "unblock"])
    key = f"{kinds[0].name}.{option}" if game else option
    if value.lower() in ("", "default"):
        settings.defaults.pop(key, None)
        return
    kinds = [kind for kind in kinds if option in kind.options_type().offered()]
    built = [kind.options_type().build("party", {option: value}) for kind in kinds]
    require_known("pack", built[0].packs, packs_of(kinds, community.dealer))
    if game and option == "pace":
        require_playable(kinds[0], built[0], community.dealer)
    settings.defaults[key] = value.lower()


def _phrases(value: str) -> list[str]:
    phrases = [" ".join(words_in(fold(part))) for part in value.split(",")]
    if not all(0 < len(phrase) <= _LONGEST_BLOCKED for phrase in phrases):
        fix = f"Give words of up to {_LONGEST_BLOCKED} letters, with commas between: block=one,two"
        raise Refusal("bad_option", fix)
    return phrases


def changed(community: Community, changes: dict[str, str]) -> CommunitySettings:
    """All of the changes, or a refusal and none."""
    settings = community.settings.model_copy(deep=True)
    for key, value in changes.items():
        if key.lower() == "block":
            settings.blocked = sorted({*settings.blocked, *_phrases(value)})
        elif key.lower() == "unblock":
            settings.blocked = sorted(set(settings.blocked) - set(_phrases(value)))
        else:
            _set_default(community, settings, key, value)
    if len(settings.blocked) > MOST_BLOCKED:
        raise Refusal(
            "too_many", f"The list holds {MOST_BLOCKED} words at most. Unblock some first."
        )
    return settings


async def save(request: Request, community: Community, settings: CommunitySettings) -> None:
    await request.store.communities.save_settings(
        request.place.community, settings.model_dump_json()
    )
    community.adopt(settings)
    for table in list(request.coordinator.index.by_place.values()):
        if table.community is community:
            table.mask_blocked_words()


async def _settings(request: Request) -> Reply:
    request.require_moderator()
    community = await request.community()
    if request.options:
        await save(request, community, changed(community, dict(request.options)))
    defaults = joined(
        " ", (printed(f"{key}={value}") for key, value in community.settings.defaults.items())
    )
    blocked = community.settings.blocked
    return Panel(
        "Settings saved" if request.options else "This community's settings",
        _HOW,
        fields=(
            Item("Defaults", defaults or "None: each game uses its preset."),
            Item(
                counted(len(blocked), "blocked word"),
                listed([*map(printed, blocked)], most=40) or "None.",
            ),
        ),
        tone=Tone.GOOD if request.options else Tone.PLAIN,
    )


SETTINGS = ChatCommand(
    "settings",
    "This community's default options and blocked words (moderator)",
    _settings,
    (Parameter("options", "Such as preset=classic stories.timer=180 block=word"),),
)

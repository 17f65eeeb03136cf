"""`/gab settings`: default options, the zone, organisers, and every other feature's settings."""

import asyncio
import re
from collections.abc import Iterable, Sequence

from bot.commands.audience import is_open
from bot.commands.declare import (
    ChatCommand,
    Feature,
    Parameter,
    Request,
    Setting,
    Switch,
    is_default,
)
from bot.commands.options import options_of, packs_of, require_known, require_playable
from bot.coordinator.community import Community, CommunitySettings
from bot.engine.options import option_name
from bot.games.catalogue import GAMES
from bot.messages.panels import Item, Panel, Reply, Tone, command_button
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import (
    Text,
    bullets,
    counted,
    joined,
    lines,
    listed,
    mention,
    printed,
    quoted,
    tidy_name,
)
from bot.times.zones import meanings, names, spoken_zone, unknown_zone

MOST_ORGANISERS = 25
_MENTION = re.compile(r"<@!?(&?[\w-]+)>")
_OPTION_EXAMPLES = (
    "For every game: /gab settings preset=classic",
    "For one: /gab settings stories.timer=180",
    "To undo one: /gab settings preset=default",
)


def set_default(
    community: Community,
    settings: CommunitySettings,
    key: str,
    value: str,
    other_keys: Iterable[str] = (),
) -> None:
    """Set a game option's default. `other_keys` are offered too, if the key is mistyped."""
    if value.lower() in ("", "default") and key.lower() in settings.defaults:
        del settings.defaults[key.lower()]  # Even if its game is no longer installed.
        return
    game, _, typed = key.rpartition(".")
    kinds, option = [GAMES.find(game)] if game else list(GAMES.values()), option_name(typed)
    if option not in (known := options_of(kinds)):
        raise unknown("option", option, [*sorted(known), *other_keys])
    key = f"{kinds[0].name}.{option}" if game else option
    if value.lower() in ("", "default"):
        settings.defaults.pop(key, None)
        return
    kinds = [kind for kind in kinds if option in kind.options_type().accepted()]
    built = [kind.options_type().build("party", {option: value}) for kind in kinds]
    require_known("pack", built[0].packs, packs_of(kinds, community.dealer))
    if game and option == "pace":
        require_playable(kinds[0], built[0], community.dealer)
    settings.defaults[key] = value.lower()


def _set_organisers(request: Request, settings: CommunitySettings, value: str) -> None:
    request.require_moderator()
    mentions = [_MENTION.fullmatch(one) for one in value.split(",") if not is_default(one)]
    if not all(mentions) or len(mentions) > MOST_ORGANISERS:
        fix = f"Mention up to {MOST_ORGANISERS}, picking each from the list that @ brings up"
        raise Refusal("bad_option", f"{fix}: organisers=@Ann,@Bob. Or use organisers=none.")
    settings.organisers = list(dict.fromkeys(one[1] for one in mentions if one))


def _set_channel(request: Request, settings: CommunitySettings, value: str) -> None:
    if value.lower() != "open" and not is_default(value):
        raise Refusal("bad_option", "channel must be open or default.")
    others = [one for one in settings.open_channels if one != request.place.channel]
    settings.open_channels = others if is_default(value) else [*others, request.place.channel]


def which_zone(typed: str, zones: Sequence[str], line: str) -> Refusal:
    """Ask which zone was meant, with a button for each that types `line` and then the zone."""
    buttons = (command_button(zone.replace("_", " "), line + zone) for zone in zones)
    text = (quoted(typed, 40), " is more than one time zone. Which do you mean?")
    return Refusal("which_zone", text, *buttons)


def _set_zone(request: Request, settings: CommunitySettings, value: str) -> None:
    if is_default(value):
        settings.zone = None
    elif len(found := meanings(value)) == 1:
        settings.zone = found[0]
    else:
        raise which_zone(value, found, "settings zone=") if found else unknown_zone(value)


async def _organisers(request: Request, settings: CommunitySettings) -> Text:
    chat = request.context.chat
    links = [
        mention("role", one[1:], "a role")
        if one.startswith("&")
        else mention("person", one, tidy_name(await chat.name_of(one)))
        for one in settings.organisers
    ]
    return listed(links, most=MOST_ORGANISERS) or "None: only moderators."


async def _writing(request: Request, settings: CommunitySettings) -> Text:
    days = settings.retention
    return lines(
        "This channel is open: its writing can be shown in others."
        if await is_open(request, request.place.channel)
        else "This channel is private: its writing stays here.",
        f"Stored writing is erased after {counted(days, 'day')}." if days else "Writing is kept.",
    )


def _declared(request: Request) -> list[Setting | Switch]:
    return [one for feature in request.services.commands.features for one in feature.settings]


async def _save(request: Request, community: Community) -> None:
    """Make every change that was typed, or refuse and make none."""
    by_name = {name: one for one in _declared(request) for name in (one.name, *one.aliases)}
    if {"zone", "timezone"} & {key.lower() for key in request.options}:
        await asyncio.to_thread(names)
    async with request.change() as change:
        for key, value in request.options.items():
            if setting := by_name.get(key.lower()):
                setting.apply(request, change.settings, value)
            else:
                set_default(community, change.settings, key, value, other_keys=by_name)
        for organiser in {*community.settings.organisers} - {*change.settings.organisers}:
            change.disown_schedules(organiser)
    for feature in request.services.commands.features:
        await feature.on_settings_saved(request)


async def _settings(request: Request) -> Reply:
    community = await request.community()
    await request.require_organiser()
    if request.options:
        await _save(request, community)
    examples = bullets(*_OPTION_EXAMPLES, *(one.example for one in _declared(request)))
    defaults = joined(
        " ", (printed(f"{key}={value}") for key, value in community.settings.defaults.items())
    )
    blocked = community.settings.blocked
    return Panel(
        "Settings saved" if request.options else "This community's settings",
        fields=(
            Item("Defaults", defaults or "None: each game uses its preset."),
            Item(
                counted(len(blocked), "blocked word"),
                listed([*map(printed, blocked)], most=40) or "None.",
            ),
            Item("Time zone", spoken_zone(community.settings.zone or "") or "None yet, so UTC."),
            Item("Organisers", await _organisers(request, community.settings)),
            Item("Privacy", await _writing(request, community.settings)),
            Item("To change them", examples),
        ),
        tone=Tone.GOOD if request.options else Tone.PLAIN,
    )


SETTINGS = ChatCommand(
    "settings",
    "This community's defaults, blocked words, organisers and privacy (organiser)",
    _settings,
    (Parameter("options", "Such as preset=classic stories.timer=180 block=word"),),
)
FEATURE = Feature(
    commands=(SETTINGS,),
    settings=(
        Setting("zone", _set_zone, "Your time zone: /gab settings zone=Chicago", ("timezone",)),
        Setting(
            "organisers",
            _set_organisers,
            "Who else may set up and run games (moderators): /gab settings organisers=@Ann,@Bob",
            ("organizers",),
        ),
        Setting(
            "channel",
            _set_channel,
            "To show this channel's writing in others: /gab settings channel=open",
        ),
    ),
)

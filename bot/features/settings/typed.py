"""Changing and listing settings by their keys: default options, and each feature's own."""

import asyncio
import re
from collections.abc import Iterable, Mapping, Sequence

from bot.commands.audience import is_open
from bot.commands.declare import (
    Request,
    Setting,
    Switch,
    is_default,
)
from bot.commands.members import link_to_member
from bot.commands.options import options_of, packs_of, require_known, require_playable
from bot.commands.pages import SETTINGS_MENU
from bot.coordinator.community import Community, CommunitySettings
from bot.engine.options import option_name
from bot.games.catalogue import GAMES
from bot.messages.panels import Item, Panel, Tone, command_button
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import (
    Text,
    bullets,
    counted,
    joined,
    lines,
    listed,
    printed,
    quoted,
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


async def load_zone_names() -> None:
    """Read the time zones' names on a thread, so that looking one up does not block the loop."""
    await asyncio.to_thread(names)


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


async def organisers_named(request: Request) -> Text:
    links = [await link_to_member(request, one) for one in (await request.settings()).organisers]
    return listed(links, most=MOST_ORGANISERS) or "None: only moderators."


def defaults_listed(settings: CommunitySettings) -> Text:
    typed = (printed(f"{key}={value}") for key, value in settings.defaults.items())
    return joined(" ", typed) or "None: each game uses its preset."


def blocked_listed(settings: CommunitySettings) -> Text:
    return listed([*map(printed, settings.blocked)], most=40) or "None."


async def _writing(request: Request, settings: CommunitySettings) -> Text:
    days = settings.retention
    return lines(
        "This channel is open: its writing can be shown in others."
        if await is_open(request, request.place.channel)
        else "Writing from a private channel stays there.",
        f"Stored writing is erased after {counted(days, 'day')}." if days else "Writing is kept.",
    )


def _declared(request: Request) -> list[Setting | Switch]:
    return [one for feature in request.services.commands.features for one in feature.settings]


async def save_settings(request: Request, wanted: Mapping[str, str]) -> None:
    """Make all of these changes, or refuse and make none."""
    community = await request.community()
    by_name = {name: one for one in _declared(request) for name in (one.name, *one.aliases)}
    if {"zone", "timezone"} & {key.lower() for key in wanted}:
        await load_zone_names()
    async with request.change() as change:
        for key, value in wanted.items():
            if setting := by_name.get(key.lower()):
                setting.apply(request, change.settings, value)
            else:
                set_default(community, change.settings, key, value, other_keys=by_name)
        for organiser in {*community.settings.organisers} - {*change.settings.organisers}:
            change.disown_schedules(organiser)
    for feature in request.services.commands.features:
        await feature.on_settings_saved(request)


async def every_setting(request: Request, title: str) -> Panel:
    """List the settings as they are typed, with an example of each."""
    settings = await request.settings()
    examples = bullets(*_OPTION_EXAMPLES, *(one.example for one in _declared(request)))
    return Panel(
        title,
        fields=(
            Item("Defaults", defaults_listed(settings)),
            Item(counted(len(settings.blocked), "blocked word"), blocked_listed(settings)),
            Item("Time zone", spoken_zone(settings.zone or "") or "None yet, so UTC."),
            Item("Organisers", await organisers_named(request)),
            Item("Privacy", await _writing(request, settings)),
            Item("To change them", examples),
        ),
        buttons=(command_button("Settings menu", SETTINGS_MENU),),
        tone=Tone.GOOD,
    )


SETTINGS = (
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
)

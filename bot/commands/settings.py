"""A community's default options, blocked words, organisers and privacy."""

import asyncio
import re
from collections.abc import Sequence

from bot.commands.audience import is_open
from bot.commands.daily.post import plan_posts
from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.options import options_of, packs_of, require_known, require_playable
from bot.coordinator.community import Community, CommunitySettings
from bot.coordinator.retention import expire
from bot.coordinator.schedules.zones import meanings, names, spoken_zone, unknown_zone
from bot.engine.options import option_name
from bot.games.catalogue import GAMES
from bot.language.words import fold, words_in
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

MOST_BLOCKED, MOST_ORGANISERS, MOST_DAYS = 1000, 25, 3650
_MENTION = re.compile(r"<@!?(&?[\w-]+)>")
_NOTHING = ("default", "none")
_LONGEST_BLOCKED = 40
_HOW = bullets(
    "For every game: /gab settings preset=classic",
    "For one: /gab settings stories.timer=180",
    "To undo one: /gab settings preset=default",
    "Your time zone: /gab settings zone=Chicago",
    "No weekly recap: /gab settings recap=off",
    "Words: /gab settings block=one,two-words unblock=three",
    "Who else may set up and run games (moderators): /gab settings organisers=@Ann,@Bob",
    "To show this channel's writing in others: /gab settings channel=open",
    "To erase old writing (moderators): /gab settings retention=90",
)


def _set_default(community: Community, settings: CommunitySettings, key: str, value: str) -> None:
    if value.lower() in ("", "default") and key.lower() in settings.defaults:
        del settings.defaults[key.lower()]  # Even if its game is no longer installed.
        return
    game, _, typed = key.rpartition(".")
    kinds, option = [GAMES.find(game)] if game else list(GAMES.values()), option_name(typed)
    if option not in (known := options_of(kinds)):
        raise unknown("option", option, [*sorted(known), "block", "unblock", *_OWN_KEYS])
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


def _phrases(value: str) -> list[str]:
    phrases = [" ".join(words_in(fold(part))) for part in value.split(",")]
    if not all(0 < len(phrase) <= _LONGEST_BLOCKED for phrase in phrases):
        fix = f"Give words of up to {_LONGEST_BLOCKED} letters, with commas between: block=one,two"
        raise Refusal("bad_option", fix)
    return phrases


def _set_organisers(request: Request, settings: CommunitySettings, value: str) -> None:
    request.require_moderator()
    mentions = [_MENTION.fullmatch(one) for one in value.split(",") if one]
    if not all(mentions) or len(mentions) > MOST_ORGANISERS:
        fix = f"Mention up to {MOST_ORGANISERS}, picking each from the list that @ brings up"
        raise Refusal("bad_option", f"{fix}: organisers=@Ann,@Bob. Or use organisers=none.")
    settings.organisers = list(dict.fromkeys(one[1] for one in mentions if one))


def _set_channel(request: Request, settings: CommunitySettings, value: str) -> None:
    if value.lower() not in ("open", ""):
        raise Refusal("bad_option", "channel must be open or default.")
    others = [one for one in settings.open_channels if one != request.place.channel]
    settings.open_channels = [*others, request.place.channel] if value else others


def _set_retention(request: Request, settings: CommunitySettings, value: str) -> None:
    request.require_moderator()
    if value and not (value.isdecimal() and len(value) < 5 and 1 <= int(value) <= MOST_DAYS):
        fix = f"retention must be a number of days from 1 to {MOST_DAYS}, or default to keep all."
        raise Refusal("bad_option", fix)
    settings.retention = int(value) if value else None


def _set_recap(request: Request, settings: CommunitySettings, value: str) -> None:
    if value.lower() not in ("on", "off", ""):
        raise Refusal("bad_option", "recap must be on or off.")
    settings.recap = value.lower() != "off"


def which_zone(typed: str, zones: Sequence[str], line: str) -> Refusal:
    """Each button types the line, and then its zone."""
    buttons = (command_button(zone.replace("_", " "), line + zone) for zone in zones)
    text = (quoted(typed, 40), " is more than one time zone. Which do you mean?")
    return Refusal("which_zone", text, *buttons)


def _set_zone(request: Request, settings: CommunitySettings, value: str) -> None:
    if len(found := meanings(value)) > 1:
        raise which_zone(value, found, "settings zone=")
    if value and not found:
        raise unknown_zone(value)
    settings.zone = found[0] if value else None


async def set_zone(request: Request, zone: str) -> None:
    community = await request.community()
    await save(request, community, changed(request, community, {"zone": zone}))


_OWN_KEYS = {
    "zone": _set_zone,
    "timezone": _set_zone,
    "organisers": _set_organisers,
    "organizers": _set_organisers,
    "channel": _set_channel,
    "recap": _set_recap,
    "retention": _set_retention,
}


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


def changed(request: Request, community: Community, changes: dict[str, str]) -> CommunitySettings:
    """All of the changes, or a refusal and none."""
    settings = community.settings.model_copy(deep=True)
    for key, value in changes.items():
        if key.lower() == "block":
            settings.blocked = sorted({*settings.blocked, *_phrases(value)})
        elif key.lower() == "unblock":
            settings.blocked = sorted(set(settings.blocked) - set(_phrases(value)))
        elif key.lower() in _OWN_KEYS:
            _OWN_KEYS[key.lower()](request, settings, "" if value.lower() in _NOTHING else value)
        else:
            _set_default(community, settings, key, value)
    if len(settings.blocked) > MOST_BLOCKED:
        raise Refusal(
            "too_many", f"The list holds {MOST_BLOCKED} words at most. Unblock some first."
        )
    return settings


async def save(request: Request, community: Community, settings: CommunitySettings) -> None:
    moved = settings.zone != community.settings.zone
    await request.save_settings(settings)
    if moved:
        await plan_posts(request)
    await expire(request.context, request.place.community, settings)
    for table in request.coordinator.index.of_community(request.place.community):
        table.mask_blocked_words()


async def _settings(request: Request) -> Reply:
    community = await request.community()
    await request.require_organiser()
    if {"zone", "timezone"} & {key.lower() for key in request.options}:
        await asyncio.to_thread(names)
    if request.options:
        await save(request, community, changed(request, community, dict(request.options)))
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
            Item("To change them", _HOW),
        ),
        tone=Tone.GOOD if request.options else Tone.PLAIN,
    )


SETTINGS = ChatCommand(
    "settings",
    "This community's defaults, blocked words, organisers and privacy (organiser)",
    _settings,
    (Parameter("options", "Such as preset=classic stories.timer=180 block=word"),),
)

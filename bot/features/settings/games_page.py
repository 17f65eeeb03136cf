"""The page for the usual rules and pace, and for the channels in which games are played."""

from bot.commands.declare import Request
from bot.commands.pages import page, page_command, picker
from bot.features.settings.typed import defaults_listed, save_settings
from bot.messages.actions import fits_a_button
from bot.messages.panels import (
    MOST_BUTTONS,
    Choices,
    FormField,
    Item,
    Panel,
    Reply,
    asking,
    command_button,
)
from bot.messages.refusal import Refusal
from bot.messages.text import Text, listed
from bot.ports.chat import link_to
from bot.ports.events import Place

MOST_CHANNELS = 25
_PAGE = "game-settings"
_PICKERS = {
    "preset": (
        "Rules",
        {
            "party": "Party (votes decide)",
            "work": "Work (short games)",
            "classic": "Classic (table rules)",
        },
    ),
    "pace": ("Pace", {"live": "Timers", "host": "A host on a call"}),
    "slow": ("Timers", {"1": "Usual length", "2": "Twice as long", "3": "Three times as long"}),
}


async def _draw(request: Request, said: Text = "") -> Panel:
    settings, here = await request.settings(), request.place.community
    chosen = {"preset": request.context.chat.default_preset, "pace": "live", "slow": "1"}
    chosen |= settings.defaults
    links = [link_to(Place(here, one)) for one in settings.game_channels]
    where: Text = "In any channel."
    if links:
        where = (
            "Only in ",
            listed(links, most=MOST_CHANNELS),
            ". A scheduled game still opens in its own channel.",
        )
    resets = [
        command_button(f"Reset {key}", f"{_PAGE} set {key}=default") for key in settings.defaults
    ]
    return page(
        "Games",
        Item(
            "Where they are played", where, command_button("Choose channels", f"{_PAGE} channels")
        ),
        Item("Your defaults", defaults_listed(settings)),
        *(
            picker(label, f"{_PAGE} set {key}=", options, chosen[key])
            for key, (label, options) in _PICKERS.items()
        ),
        Choices("Reset a default…", tuple(resets[:MOST_BUTTONS])) if resets else None,
        said=said,
    )


async def _set(request: Request, key: str, value: str) -> Panel:
    before = (await request.settings()).defaults.get(key, "default")
    await save_settings(request, {key: value})
    shown = await _draw(request, "Saved, from the next game on.")
    undo = f"{_PAGE} set {key}={before}"
    if not fits_a_button(undo):
        undo = f"{_PAGE} restore {key} {request.hold(before)}"
    return shown.plus(command_button("Undo", undo)) if before != value else shown


async def _limit_channels(request: Request, channels: list[str]) -> Panel:
    if len(channels) > MOST_CHANNELS:
        raise Refusal(
            "channels", f"Pick up to {MOST_CHANNELS} channels, or none to allow them all."
        )
    async with request.change() as change:
        change.settings.game_channels = channels
    return await _draw(request, "Saved. Any game that is on can finish.")


async def _games_page(request: Request) -> Reply:
    match request.words:
        case ["set", setting]:
            key, _, value = setting.partition("=")
            return await _set(request, key, value)
        case ["restore", key, token]:
            return await _set(request, key, request.held(token, str))
        case ["channels"]:
            chosen = " ".join((await request.settings()).game_channels)
            hint = "Pick none to allow every channel"
            field = FormField("channels", "Where games may be played", "channels", hint, chosen)
            return asking("Channels for games", f"{_PAGE} save-channels", field)
        case ["save-channels"]:
            return await _limit_channels(request, request.values.get("channels", "").split())
    return await _draw(request)


GAMES_PAGE = page_command(_PAGE, "The usual rules, and where games are played", _games_page)

"""The page for how long writing is kept, and for whether a channel's is shown in others."""

from bot.commands.audience import is_open
from bot.commands.declare import Request
from bot.commands.pages import confirmation, page, page_command, picker
from bot.features.settings.typed import save_settings
from bot.messages.panels import Item, Panel, Reply, command_button
from bot.messages.text import Text

_PERIODS = {"default": "For ever", "365": "For a year", "90": "For 90 days", "30": "For 30 days"}


async def _this_channel(request: Request) -> Item | None:
    channel = request.place.channel
    if request.context.chat.is_a_dm(request.place):
        return None
    if channel in (await request.settings()).open_channels:
        undo = command_button("Undo that", "privacy channel default")
        return Item("This channel", "It is marked open, so its writing is shown in others.", undo)
    if await is_open(request, channel):
        return Item("This channel", "Everyone can read it, so its writing is shown in others.")
    mark = command_button("Mark it open", "privacy ask-to-open")
    return Item("This channel", "It is private, so its writing stays here.", mark)


async def _draw(request: Request, said: Text = "") -> Panel:
    days = (await request.settings()).retention
    kept = "Stories and sentences are kept for the book and the hall of fame. Scores always stay."
    return page(
        "Privacy",
        await _this_channel(request),
        Item("Erasing a person", "Anyone can erase their own data with /gab forget-me."),
        Item("Old writing", kept),
        picker("Keep it", "privacy keep ", _PERIODS, f"{days}" if days else "default"),
        said=said,
    )


async def _privacy(request: Request) -> Reply:
    match request.words:
        case ["keep", days] if days.isdecimal():
            request.require_moderator()
            question = (
                f"Erase all writing once it is {days} days old? What is older goes now, for good."
            )
            return confirmation(
                question, "Yes, erase it", f"privacy keep {days} yes", back="privacy"
            )
        case ["keep", days, *_]:
            await save_settings(request, {"retention": days})
        case ["ask-to-open"]:
            question = "Let this channel's writing, results and plans be shown in other channels?"
            return confirmation(question, "Yes, open it", "privacy channel open", back="privacy")
        case ["channel", value]:
            await save_settings(request, {"channel": value})
        case _:
            return await _draw(request)
    return await _draw(request, "Saved.")


PRIVACY_PAGE = page_command("privacy", "How long writing is kept, and where it is shown", _privacy)

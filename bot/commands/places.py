"""Asking an organiser for the channel in which something is to be posted."""

from bot.commands.declare import Request
from bot.messages.panels import Form, FormField, asking
from bot.messages.refusal import Refusal
from bot.ports.events import Place


def channel_form(line: str, chosen: str = "") -> Form:
    return asking(
        "Pick a channel", line, FormField("channel", "Which channel", "channel", value=chosen)
    )


async def picked_channel(request: Request) -> Place:
    """Return the channel that a form's field holds, or refuse if the bot cannot post there."""
    if not (channel := request.values.get("channel")):
        raise Refusal("channel", "Pick a channel to play in.")
    is_here = channel == request.place.channel and not request.place.thread
    place = request.place if is_here else Place(request.place.community, channel)
    if not is_here and await request.context.chat.can_read(place, request.asker.id) is False:
        raise Refusal("channel", "You cannot read that channel. Pick one that you are in.")
    if why := await request.context.chat.why_not_postable(place):
        raise Refusal("channel", f"I cannot post in that channel. {why}")
    return place


async def usual_channel(request: Request) -> Place | None:
    """Return the channel for a new plan: the one just picked, or else the current one.

    In a DM, return the channel that was set up, or None if there is none.
    """
    chat, home = request.context.chat, (await request.settings()).home
    if "channel" in request.values:
        return await picked_channel(request)
    if not chat.is_a_dm(request.place):
        return chat.channel_of(request.place)
    return Place(request.place.community, home) if home else None

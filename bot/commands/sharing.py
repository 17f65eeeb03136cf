"""Showing the channel something that was asked for in private."""

import secrets

from bot.commands.declare import Request
from bot.messages.panels import Panel, Paragraph
from bot.messages.refusal import Refusal
from bot.messages.text import name
from bot.ports.chat import ChatError


async def share(request: Request, what: str, panel: Panel) -> None:
    """Each kind once a minute in a channel. Whatever it quotes can be taken down later."""
    if not request.shared.shares.allows((request.place, what), request.now):
        raise Refusal("too_soon", "That was shared here a moment ago. Try again in a minute.")
    sharer = name((await request.community()).blocked.masked_name(request.asker.name))
    shared = panel.changed(blocks=(Paragraph(("Shared by ", sharer, ".")), *panel.blocks)).closed()
    try:
        message = await request.context.chat.post(request.place, shared, secrets.token_hex(8))
    except ChatError as error:
        raise Refusal("not_posted", f"I could not post that here. {error}") from None
    if panel.shows:
        await request.store.history.note_quotes(request.place, message, panel.shows)

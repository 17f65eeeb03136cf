"""Showing the channel something that was asked for in private."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from bot.commands.audience import Audience
from bot.commands.declare import Request
from bot.coordinator.notices.content import Snapshot
from bot.messages.panels import Panel, Paragraph, note
from bot.messages.refusal import Refusal
from bot.messages.text import name
from bot.ports.chat import RefusedError, link_to
from bot.ports.events import Place

NOTHING_TO_SHARE = (
    "There is nothing that this channel may see. Results from a private channel stay with the "
    "people who can read it."
)
_WORTH_POSTING_FOR = 10 * 60


async def in_a_channel(request: Request) -> Request:
    """Move a request from a DM or the Home tab to the community's channel, or refuse it."""
    if not request.context.chat.is_a_dm(request.place):
        return request
    home = (await request.settings()).home
    if not (home and await Audience.asker(request).may_see(home)):
        text = (
            "There is no channel to show this in from here. Use /gab in a channel, and try there."
        )
        raise Refusal("wrong_place", text)
    return replace(request, place=Place(request.place.community, home))


async def share(
    request: Request, what: str, panel: Panel, people: Iterable[str] = (), key: str = ""
) -> Panel:
    """Post a panel that names or quotes these `people`, and return the reply for the sharer.

    Each `what` can be shared once a minute in a channel. A second share under one `key` posts
    nothing. The reply has the tone GOOD only if the panel is up.
    """
    place, notices = request.place, request.notices
    await request.require_not_banned()
    if not request.services.share_limit.allows((place, what), request.now):
        raise Refusal("too_soon", "That was shared here a moment ago. Try again in a minute.")
    sharer = name((await request.community()).blocked.masked_name(request.asker.name))
    shared = panel.changed(blocks=(Paragraph(("Shared by ", sharer, ".")), *panel.blocks)).closed()
    key = f"share/{key or secrets.token_hex(8)}"
    if (earlier := await notices.get(place.community, key)) and not (
        earlier.is_pending or earlier.posted_at
    ):
        await notices.remove(place.community, key)  # It never arrived.
    content = Snapshot(panel=shared, people={request.asker.id, *people})
    await notices.post(place, key, content, expires_at=request.now + _WORTH_POSTING_FOR)
    (failure,) = await notices.first_try((place.community, key))
    if isinstance(failure, RefusedError):
        await notices.remove(place.community, key)
        raise Refusal("not_posted", f"I could not post that. {failure}")
    if failure:
        return Panel(text="I cannot post that just now. I will keep trying for ten minutes.")
    return note(("Shared in ", link_to(place), "."))

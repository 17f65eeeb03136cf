"""Sending private replies and forms on Slack, in ways that spare the workspace's rate limits."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from adapters.shared.drawing import drawn
from adapters.slack import forms, render
from adapters.slack.api import SlackApi
from adapters.slack.chat import SlackChat
from adapters.slack.parsing import is_a_dm
from bot.messages.panels import FORM_MISSED, Form, Panel, Paragraph, command_button
from bot.ports.chat import ChatError, with_channel
from bot.ports.events import Place
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent, Throttle

_MOST_PER_MINUTE = 20
"""How many modals, and how many private messages, one person may use in a minute.

The whole workspace has a hundred of each.
"""
_URL_LASTS = 29 * 60
HOME = "home"
"""The command that draws the Home tab."""

Ack = asyncio.Future[render.Json]
"""The future answer to a submitted modal. Once it is done, the modal can take no other reply."""


@dataclass(frozen=True, slots=True)
class Sender:
    """The person who acted and their place, with the means that Slack gave us to answer them."""

    user: str
    place: Place
    response_url: str = ""
    trigger: str = ""
    on_private: bool = False
    """True if the button was on a private message. Only then may `response_url` replace it."""
    on_home: bool = False
    """True if the person acted on the Home tab, which then shows the reply."""

    @property
    def in_dm(self) -> bool:
        return is_a_dm(self.place)

    @property
    def origin(self) -> forms.Origin:
        where = self.place.channel, self.place.thread
        return forms.Origin("", *where, self.response_url, self.on_private, on_home=self.on_home)


class Replies:
    """Sends private replies, and deletes a player's old reply about a game where Slack allows."""

    def __init__(self, api: SlackApi, chat: SlackChat, time: Timekeeper) -> None:
        self._api, self._chat, self._time = api, chat, time
        self._used = Throttle(_MOST_PER_MINUTE, 60)
        self._latest: Recent[tuple[str, float]] = Recent()

    async def open_form(self, sender: Sender, form: Form) -> None:
        now, view = self._time.now(), forms.modal(form, sender.origin)
        spare = self._used.allows((sender.user, "forms"), now) and self._api.has_room("views.open")
        opening = partial(self._api.call, "views.open", trigger_id=sender.trigger, view=view)
        opened = spare and await _succeeds(opening)
        if not (opened or await self.send_form(sender, form, forms.Banner())):
            await self.send(sender, FORM_MISSED)

    async def send_form(self, sender: Sender, form: Form, banner: forms.Banner) -> bool:
        return await self._respond(sender, forms.as_message(form, sender.place.thread, banner))

    async def update_modal(self, view_id: str, view: render.Json) -> bool:
        return await _succeeds(partial(self._api.call, "views.update", view_id=view_id, view=view))

    async def send(self, sender: Sender, panel: Panel, *, is_receipt: bool = False) -> None:
        """Send a private reply in the first way that works: response_url, ephemeral post or DM.

        A DM lasts, so a panel that must not be lost is always sent by DM as well.
        """
        if panel.file:
            sent = await _succeeds(partial(self._chat.send_file, sender.user, panel.file))
            where = "It is in your DMs." if sent else "I could not send it. Please try again."
            panel = panel.plus(Paragraph(where)).changed(file=None)
        if sender.on_home:
            await self.show_home(sender.user, panel)
            return
        place, picture = sender.place, self._chat.uploads.ready(panel)
        sent = await self._respond(
            sender, drawn(lambda one: render.message(one, place.thread, picture), panel)
        )
        if sent and not picture:
            self._chat.uploads.follow_with(panel, sender.user, partial(self._send_picture, sender))
        if not (sent or sender.in_dm) and self._may_use_allowance(sender, is_receipt):
            sent = await _succeeds(partial(self._chat.post_ephemeral, place, sender.user, panel))
        if not sent or panel.only_copy:
            panel = panel if sender.in_dm else with_channel(panel, place)
            await _succeeds(partial(self._chat.whisper, sender.user, panel))

    async def _send_picture(self, sender: Sender, picture: render.Json) -> None:
        """Send a reply's picture as a message of its own, since the reply may have changed."""
        content = render.with_fallback([picture], picture["alt_text"])
        await self._respond(replace(sender, on_private=False), content)

    async def show_home(self, user: str, panel: Panel) -> None:
        back = () if panel.key == HOME else (command_button("Back to Home", HOME),)
        view = drawn(render.home, panel.plus(*back))
        await _succeeds(partial(self._api.call, "views.publish", user_id=user, view=view))

    async def dismiss(self, sender: Sender) -> None:
        """Delete the private message whose button was pressed, as it has nothing more to say."""
        if sender.on_private:
            self._latest.pop((sender.user, sender.place), None)
            await _succeeds(partial(self._api.delete_private, sender.response_url))

    async def delete_previous(self, sender: Sender) -> None:
        """Delete the player's previous reply about a game, now that a newer one has been sent.

        Slack gives a way to delete only a message that was pressed. If the new reply replaced such
        a message, that message is recorded for deletion next time instead.
        """
        key, now = (sender.user, sender.place), self._time.now()
        url, since = self._latest.pop(key, ("", 0))
        if sender.on_private:
            self._latest[key] = sender.response_url, now
        elif url and now < since + _URL_LASTS:
            await _succeeds(partial(self._api.delete_private, url))

    def stop_tracking(self, sender: Sender) -> None:
        """Stop tracking the pressed private message, since what it now shows is to stay."""
        if sender.on_private:
            self._latest.pop((sender.user, sender.place), None)

    async def _respond(self, sender: Sender, content: render.Json) -> bool:
        content |= {"thread_ts": sender.place.thread} if sender.place.thread else {}
        send = partial(self._api.respond, sender.response_url, content, replaces=sender.on_private)
        return bool(sender.response_url) and await _succeeds(send)

    def _may_use_allowance(self, sender: Sender, is_receipt: bool) -> bool:
        """Return True if a reply may use one of the workspace's limited ephemeral posts.

        Half of them are kept for receipts. A reply that may not use one goes by DM.
        """
        has_room = is_receipt or self._api.has_plenty("chat.postEphemeral")
        return has_room and self._used.allows((sender.user, "replies"), self._time.now())


async def _succeeds(way: Callable[[], Awaitable[object]]) -> bool:
    """Make a call to Slack, and return False if it fails."""
    try:
        await way()
    except ChatError:
        return False
    return True

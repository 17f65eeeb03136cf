"""Private replies and forms. Most draw on an allowance that the whole workspace shares."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from adapters.shared.drawing import drawn
from adapters.slack import render
from adapters.slack.api import SlackApi
from adapters.slack.chat import SlackChat
from bot.faults import log
from bot.messages.panels import FORM_MISSED, Form, Panel, Paragraph, Tone
from bot.ports.chat import ChatError, with_channel
from bot.ports.events import Place
from bot.ports.timekeeper import Timekeeper
from bot.recent import Throttle

_EACH_A_MINUTE = 20
"""One person's part of the hundred forms, and of the hundred private messages."""
_TOO_MANY_FORMS = Panel(
    text="That is a lot of forms. Wait a moment, or send it to me by DM.", tone=Tone.WARN
)


@dataclass(frozen=True, slots=True)
class Sender:
    """Who acted and where, with whatever Slack gave us to answer them."""

    user: str
    place: Place
    response_url: str = ""
    trigger: str = ""

    @property
    def in_dm(self) -> bool:
        return self.place.channel.startswith("D")


class Replies:
    def __init__(self, api: SlackApi, chat: SlackChat, time: Timekeeper) -> None:
        self._api, self._chat, self._time = api, chat, time
        self._used = Throttle(_EACH_A_MINUTE, 60)

    async def open_form(self, sender: Sender, form: Form) -> None:
        if not self._used.allows((sender.user, "forms"), self._time.now()):
            await self.send(sender, _TOO_MANY_FORMS)
            return
        view = render.modal(form, sender.place.channel, sender.place.thread)
        try:
            await self._api.call("views.open", trigger_id=sender.trigger, view=view)
        except ChatError as error:
            log.warning("slack: a form did not open (%s)", error)
            await self.send(sender, FORM_MISSED)

    async def send(self, sender: Sender, panel: Panel, *, is_receipt: bool = False) -> None:
        """Use the first way that works. A DM lasts, so it also gets what must not be lost."""
        if panel.file:
            sent = await _works(partial(self._chat.send_file, sender.user, panel.file))
            where = "It is in your DMs." if sent else "I could not send it. Please try again."
            panel = replace(panel.plus(Paragraph(where)), file=None)
        place, sent = sender.place, False
        if sender.response_url:
            content = drawn(lambda one: render.message(one, place.thread), panel)
            content |= {"thread_ts": place.thread} if place.thread else {}
            sent = await _works(partial(self._api.respond, sender.response_url, content))
        if not (sent or sender.in_dm) and self._may_use_allowance(sender, is_receipt):
            sent = await _works(partial(self._chat.post_ephemeral, place, sender.user, panel))
        if not sent or panel.only_copy:
            panel = panel if sender.in_dm else with_channel(panel, place)
            await _works(partial(self._chat.whisper, sender.user, panel))

    def _may_use_allowance(self, sender: Sender, is_receipt: bool) -> bool:
        """Half of it is kept for receipts. A reply that may not use it goes by DM."""
        has_room = is_receipt or self._api.has_plenty("chat.postEphemeral")
        return has_room and self._used.allows((sender.user, "replies"), self._time.now())


async def _works(way: Callable[[], Awaitable[None]]) -> bool:
    try:
        await way()
    except ChatError as error:
        log.warning("slack: a reply was not sent (%s)", error)
        return False
    return True

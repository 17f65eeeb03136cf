"""Handling Slack's button presses and submitted forms.

A form that Slack can keep open is answered in the form.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from adapters.slack import forms, render
from adapters.slack.chat import SlackChat
from adapters.slack.people import People
from adapters.slack.replies import Ack, Replies, Sender
from bot.dispatcher import Dispatcher, is_about_a_game
from bot.messages.panels import Form, Panel, Paragraph, Reply, Tone
from bot.messages.refusal import Refusal
from bot.messages.text import Text
from bot.ports.events import ChatMessage, Command, Place, Press

Body = Mapping[str, Any]
Said = Command | Press | ChatMessage

_ABOUT_RANK = ("not_host", "not_moderator", "outranked", "banned")
"""The refusals that a moderator would not have got."""
_RANK_UNKNOWN = Refusal(
    "rank_unknown", "Slack would not tell me whether you are a moderator. Try again in a moment."
)


def _first_paragraph(reply: Reply) -> Text:
    """Return a reply's first paragraph, which leaves out any typing that a refusal hands back."""
    said = reply.each(Paragraph) if isinstance(reply, Panel) else ()
    return said[0].text if said else ""


def _banner(reply: Reply) -> forms.Banner:
    """Turn a reply into the banner that is shown at the top of a form.

    Primary buttons are left out, because they would only open the form that is already open.
    """
    buttons = reply.buttons if isinstance(reply, Panel) and reply.key == "wrong" else ()
    return forms.Banner(
        _first_paragraph(reply), [button for button in buttons if not button.primary]
    )


class Presses:
    def __init__(
        self,
        dispatcher: Dispatcher,
        people: People,
        chat: SlackChat,
        replies: Replies,
        place: Callable[[str, str, str], Place],
    ) -> None:
        self._dispatcher, self._people, self._chat = dispatcher, people, chat
        self._replies, self._place = replies, place

    async def answer(self, event: Said, sender: Sender) -> None:
        await self._deliver(event, sender, await self._handle(event))

    async def _handle(self, event: Said) -> Reply:
        """Handle an event, and again if it was refused before Slack had said who sent it."""
        reply = await self._dispatcher.handle(event)
        if not (event.person.is_unknown and isinstance(reply, Panel) and reply.key in _ABOUT_RANK):
            return reply
        if person := await self._people.find_out(event.person.id):
            return await self._dispatcher.handle(replace(event, person=person))
        return _RANK_UNKNOWN.panel()

    async def _deliver(self, event: Said, sender: Sender, reply: Reply) -> None:
        if isinstance(reply, Form):
            await self._replies.open_form(sender, reply)
        elif reply is None:
            await self._replies.dismiss(sender)
        else:
            await self._replies.send(
                sender, reply, is_receipt=isinstance(event, Press | ChatMessage)
            )
            if is_about_a_game(event):
                await self._replies.delete_previous(sender)
            else:
                self._replies.stop_tracking(sender)

    async def _press(self, body: Body, sender: Sender, action: str, filled: forms.Filled) -> Press:
        person = await self._people.person(sender.user, body["user"].get("username", ""))
        return Press(
            None if sender.in_dm else sender.place,
            person,
            action,
            filled.text,
            filled.choice,
            values=filled.values,
        )

    async def button(self, body: Body) -> None:
        action = body["actions"][0]
        if action.get("type", "button") != "button":
            return  # A menu in a form counts when the form is sent.
        if "view" in body:
            on_home = body["view"]["type"] == "home"
            await (self._button_on_home if on_home else self._button_in_a_modal)(body)
            return
        channel = body["channel"]
        thread = action.get("block_id", "").partition(render.IN_THREAD)[2]
        sender = Sender(
            body["user"]["id"],
            self._place(channel["id"], thread, channel.get("name", "")),
            body.get("response_url", ""),
            body.get("trigger_id", ""),
            on_private=bool(body.get("container", {}).get("is_ephemeral")),
        )
        is_offer = action.get("action_id", "").startswith(forms.OFFER)
        filled = forms.Filled.of({} if is_offer else body.get("state", {}))
        press = await self._press(body, sender, action.get("value", ""), filled)
        press = replace(
            press, sent_at=float(action["action_ts"]) if "action_ts" in action else None
        )
        if not (is_offer or action.get("action_id", "").startswith(forms.SEND_AND_STAY)):
            await self.answer(press, sender)
            return
        reply = await self._handle(press) if filled.box or is_offer else None
        form = self._dispatcher.standing_form(press)
        if not (form and await self._replies.send_form(sender, form, _banner(reply))):
            await self._deliver(press, sender, reply)

    def _modal_sender(self, body: Body, origin: forms.Origin) -> Sender:
        place, trigger = self._place(origin.channel, origin.thread, ""), body.get("trigger_id", "")
        return Sender(
            body["user"]["id"],
            place,
            origin.response_url,
            trigger,
            origin.on_private,
            origin.on_home,
        )

    async def _button_on_home(self, body: Body) -> None:
        """Handle a press on the Home tab, which has no channel, as a press in the person's DM."""
        user, action = body["user"]["id"], body["actions"][0]["value"]
        place = self._place(await self._chat.dm_channels.of(user), "", "")
        sender = Sender(user, place, trigger=body.get("trigger_id", ""), on_home=True)
        await self.answer(await self._press(body, sender, action, forms.Filled.of({})), sender)

    async def _button_in_a_modal(self, body: Body) -> None:
        sender = self._modal_sender(body, origin := forms.Origin.of(body["view"]))
        press = await self._press(body, sender, body["actions"][0]["value"], forms.Filled.of({}))
        reply = await self._handle(press)
        form = self._dispatcher.standing_form(press)
        view = form and forms.modal(form, origin, _banner(reply))
        if not (view and await self._replies.update_modal(body["view"]["id"], view)):
            await self._deliver(press, sender, reply)

    async def modal(self, body: Body, ack: Ack) -> None:
        origin, filled = forms.Origin.of(body["view"]), forms.Filled.of(body["view"]["state"])
        sender = self._modal_sender(body, origin)
        press = await self._press(body, sender, origin.action, filled)
        reply = await self._handle(press) if filled.box else None
        if not ack.done():
            ack.set_result(answer := self._modal_ack(press, origin, filled, reply))
            if answer:
                return
        await self._deliver(press, sender, reply)

    def _modal_ack(
        self, press: Press, origin: forms.Origin, filled: forms.Filled, reply: Reply
    ) -> render.Json:
        """Return the acknowledgement that shows a reply in the modal, or {} to close the modal."""
        if origin.stays_open and (form := self._dispatcher.standing_form(press)):
            return {"response_action": "update", "view": forms.modal(form, origin, _banner(reply))}
        if isinstance(reply, Panel) and reply.tone is Tone.WARN and not reply.only_copy:
            return forms.refusal(filled, _first_paragraph(reply), reply.key)
        return {}

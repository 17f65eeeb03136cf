"""Drawing forms as Slack modals or private messages, and reading what was typed in them."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from adapters.shared.limits import box_size, fit
from adapters.slack.render import (
    BROADCASTS,
    IN_THREAD,
    MOST_TEXT,
    NOT_A_GROUP,
    Json,
    plain_text,
    rich_text,
    row,
    with_fallback,
)
from bot.messages.panels import Button, Form, FormField
from bot.messages.text import Text, mention, plain

SEND, SEND_AND_STAY = "send", "stay"
"""The prefixes of a Send button's id in a form that is a message: one closes, one stays open."""
OFFER = "offer"
"""The prefix of the id of a button that came with a banner."""
_TEXT, _CHOICE, _FIELD = "text", "choice", "field:"
_CHANNELS: Json = {"filter": {"include": ["public", "private"]}}


class Origin(NamedTuple):
    """Where a modal was opened. The modal carries this, because its submission does not say."""

    action: str
    channel: str
    thread: str
    response_url: str = ""
    on_private: bool = False
    stays_open: bool = False
    on_home: bool = False

    @classmethod
    def of(cls, view: Mapping[str, Any]) -> "Origin":
        return cls(*json.loads(view["private_metadata"]))


class Filled(NamedTuple):
    """The values that were typed or chosen in a submitted form."""

    text: str
    choice: str
    box: str
    """The id of the text box's block, if the form has a text box."""
    values: Mapping[str, str]
    blocks: Mapping[str, str]
    """The id of each field's block, by the field's name. `values` holds what is in each field."""

    @classmethod
    def of(cls, state: Mapping[str, Any]) -> "Filled":
        text = choice = box = ""
        values, blocks = {}, {}
        for block, inputs in state.get("values", {}).items():
            if _TEXT in inputs:
                text, box = inputs[_TEXT].get("value") or "", block
            elif _CHOICE in inputs:
                choice = (inputs[_CHOICE].get("selected_option") or {}).get("value", "")
            else:
                for name in (one for one in inputs if one.startswith(_FIELD)):
                    values[name.removeprefix(_FIELD)] = _value(inputs[name])
                    blocks[name.removeprefix(_FIELD)] = box = block
        return cls(text, choice, box, values, blocks)


def _value(state: Mapping[str, Any]) -> str:
    typed = state.get("value") or state.get("selected_conversation") or state.get("selected_user")
    typed = typed or " ".join(state.get("selected_conversations") or ())
    return str(typed or _group_in(state.get("rich_text_value") or {}))


def _group_in(box: Mapping[str, Any]) -> str:
    """Return the one user group or broadcast that a rich-text box holds."""
    parts = [part for section in box.get("elements", ()) for part in section.get("elements", ())]
    match [part for part in parts if part.get("text", "anything").strip()]:
        case []:
            return ""
        case [{"usergroup_id": str(group)}]:
            return group
        case [{"range": str(whom)}] if whom in BROADCASTS:
            return whom
        case [{"text": str(typed)}] if typed.strip().removeprefix("@") in BROADCASTS:
            return typed.strip().removeprefix("@")
    return NOT_A_GROUP


def _input(name: str, label: str, kind: str, **element: Any) -> Json:
    return {
        "type": "input",
        "block_id": f"{name}.{secrets.token_hex(3)}",  # With the same id, old typing would stay.
        "label": plain_text(label, 2000),
        "element": {"type": kind, "action_id": name, **element},
    }


def _field(field: FormField, limit: int) -> Json:
    name, value, hint = _FIELD + field.name, field.value, field.hint
    element: Json
    if field.kind == "person":
        return _input(name, field.label, "users_select")
    if field.kind == "channel":
        element = _CHANNELS | ({"initial_conversation": value} if value else {})
        return _input(name, field.label, "conversations_select", **element)
    if field.kind == "channels":
        element = _CHANNELS | ({"initial_conversations": value.split()} if value else {})
        block = _input(name, field.label, "multi_conversations_select", **element)
    elif field.kind == "role":
        # Slack has no picker for groups, but this box offers them after an @, and needs no scope.
        chosen = rich_text(mention("role", value, "@group"), [f"&{value}"])
        element = {"initial_value": chosen[0]} if value not in ("", NOT_A_GROUP) else {}
        block = _input(name, field.label, "rich_text_input", **element)
        hint = "Type @ and pick a user group, @here or @channel"
    else:
        element = {"initial_value": fit(value, limit)} if value else {}
        block = _input(name, field.label, "plain_text_input", max_length=limit, **element)
    return block | {"optional": True} | ({"hint": plain_text(hint, 2000)} if hint else {})


class Banner(NamedTuple):
    """The reply to a form's last submission, shown at the top of the next form."""

    text: Text = ""
    buttons: Sequence[Button] = ()


_NO_BANNER = Banner()


def _blocks(form: Form, banner: Banner, thread: str) -> list[Json]:
    boxes = [_field(field, form.limit) for field in form.fields]
    if form.choice:
        offered = form.choice.by_value().items()
        options = [{"text": plain_text(label, 75), "value": value} for value, label in offered]
        boxes.append(_input(_CHOICE, form.choice.label, "static_select", options=options))
    if form.label:
        limit = box_size(form, MOST_TEXT)
        box = {"multiline": form.long, "max_length": limit, "focus_on_load": not form.choice}
        draft = {"initial_value": fit(form.value, limit)} if form.value else {}
        hint = {"hint": plain_text(form.hint, 2000)} if form.hint else {}
        boxes.append(_input(_TEXT, form.label, "plain_text_input", **box, **draft) | hint)
    text = rich_text(form.text)
    offers = [row(banner.buttons, f"offers{IN_THREAD}{thread}", OFFER)] if banner.buttons else []
    return [*rich_text(banner.text), *offers, *(text + boxes if form.text_first else boxes + text)]


def modal(form: Form, origin: Origin, banner: Banner = _NO_BANNER) -> Json:
    return {
        "type": "modal",
        "callback_id": "form",
        "title": plain_text(form.title, 24),
        "submit": plain_text(form.submit, 24),
        "close": plain_text("Close", 24),
        "private_metadata": json.dumps(
            origin._replace(action=form.action, stays_open=form.stays_open)
        ),
        "blocks": _blocks(form, banner, origin.thread),
    }


def as_message(form: Form, thread: str, banner: Banner = _NO_BANNER) -> Json:
    """Draw a form as a private message, for when a modal cannot be opened.

    A workspace can open only so many modals a minute. A reply to a press has no such limit.
    """
    form = replace(form, fields=tuple(f for f in form.fields if f.kind != "role"))  # Modals only.
    send = Button(form.submit, form.action, primary=True)
    last = row([send], IN_THREAD + thread, SEND_AND_STAY if form.stays_open else SEND)
    return with_fallback([*_blocks(form, banner, thread), last], form.title)


def refusal(filled: Filled, reason: Text, about: str) -> Json:
    """Return the acknowledgement that shows an error in a modal and keeps it open, as typed."""
    return {
        "response_action": "errors",
        "errors": {filled.blocks.get(about, filled.box): fit(plain(reason), 2000)},
    }

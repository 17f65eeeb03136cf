"""Turns panels and forms into the JSON that the pages draw. Text goes as text, never as markup."""

import json
from base64 import b64encode
from typing import Any

from bot.messages.panels import (
    Block,
    Button,
    Choices,
    Deadline,
    Form,
    Heading,
    Item,
    Media,
    Panel,
    Paragraph,
    Status,
)
from bot.messages.text import Bar, Text, outside_chat, spans

Json = dict[str, Any]


def _text(text: Text) -> list[Json]:
    return [
        {"bar": span.text.share}
        if isinstance(span.text, Bar)
        else {"text": outside_chat(span.text), "bold": span.bold}
        for span in spans(text)
    ]


def _button(button: Button) -> Json | None:
    label = outside_chat(button.label)
    drawn = {"kind": "button", "label": label, "action": button.action, "primary": button.primary}
    return drawn if label else None


def _block(block: Block) -> Json | None:
    match block:
        case Heading(title, small):
            return {"kind": "heading", "title": title, "small": small}
        case Paragraph(text, size):
            return {"kind": "paragraph", "text": _text(text), "size": size}
        case Status(text, small):
            return {"kind": "status", "text": _text(text), "size": "small" if small else "normal"}
        case Item(name, "", None):  # It only labels the paragraph that follows.
            return {"kind": "heading", "title": name, "small": True}
        case Item(name, text, button):
            return {
                "kind": "item",
                "name": name,
                "text": _text(text),
                "button": button and _button(button),
            }
        case Choices(label, buttons) if buttons:
            return {
                "kind": "choices",
                "label": label,
                "buttons": [*filter(None, map(_button, buttons))],
            }
        case Deadline(label, at):
            return {"kind": "deadline", "label": label, "at": at}
        case Media(name="finale", subject=(subject,)):
            return {"kind": "podium", "steps": json.loads(subject)["podium"]}
        case Media(alt=alt, extra=False):
            return {"kind": "paragraph", "text": _text(alt), "size": "normal"}
        case Button():
            return _button(block)
    return None


def drawn_panel(panel: Panel) -> Json:
    file = panel.file and {"name": panel.file.name, "data": b64encode(panel.file.data).decode()}
    blocks = [*filter(None, map(_block, panel.blocks))]
    return {"key": panel.key, "tone": panel.tone.name.lower(), "blocks": blocks, "file": file}


def drawn_form(form: Form) -> Json:
    choice = form.choice and {"label": form.choice.label, "options": form.choice.by_value()}
    copied = ("title", "action", "label", "limit", "value", "long", "hint", "submit", "stays_open")
    return {
        **{name: getattr(form, name) for name in copied},
        "text": _text(form.text),
        "choice": choice,
        "fields": [
            {"name": one.name, "label": one.label, "hint": one.hint, "value": one.value}
            for one in form.fields
            if one.kind == "text"
        ],
    }

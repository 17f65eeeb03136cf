"""Panels as Block Kit messages; forms as modals."""

import html
import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from adapters.shared.limits import box_size, fit, size
from bot.messages.panels import Button, Deadline, Form, Item, Media, Panel, Paragraph, text_of
from bot.messages.text import Mention, Text, paragraphs, plain, spans

TEXT_INPUT = "text"
CHOICE_INPUT = "choice"
IN_THREAD = "thread:"
"""A row of buttons names its thread in its block_id, since a press does not reliably say."""

_SECTION = 3000
_MOST_BLOCKS = 48

Json = dict[str, Any]


def _plain_text(text: str, limit: int) -> Json:
    return {"type": "plain_text", "text": fit(text, limit), "emoji": True}


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _linked(text: str) -> str:
    """Only a channel: on Slack, a link to a person is a ping."""
    if isinstance(text, Mention) and text.kind == "channel":
        return f"<#{text.id}>"
    return _escaped(text)


def _mrkdwn(text: str) -> Json:
    # Without `verbatim`, Slack would turn a bare @here into a real mention.
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def _text_objects(text: Text) -> Iterator[Json]:
    """mrkdwn has no way to escape * or _, so anything with a player's words in it is plain."""
    parts = spans(text)
    if not any(span.typed for span in parts):
        runs = groupby(parts, key=lambda span: span.bold)
        pieces = ((bold, "".join(_linked(span.text) for span in run)) for bold, run in runs)
        marked = "".join(f"*{piece}*" if bold else piece for bold, piece in pieces)
        if 0 < size(marked) <= _SECTION:
            yield _mrkdwn(marked)
            return
    rest = plain(text).strip()
    while rest:
        piece = rest
        if size(rest) > _SECTION:
            piece = fit(rest, _SECTION)[:-1]
            piece = piece.rpartition("\n")[0] or piece
        yield _plain_text(piece, _SECTION)
        rest = rest[len(piece) :].lstrip("\n")


def _sections(text: Text) -> list[Json]:
    return [{"type": "section", "text": one} for one in _text_objects(text)]


def _countdown(deadline: Deadline) -> Json:
    fallback = datetime.fromtimestamp(deadline.at, UTC).strftime("%H:%M:%S UTC")
    when = f"<!date^{round(deadline.at)}^{{date_short_pretty}} at {{time_secs}}|{fallback}>"
    return _mrkdwn(f"⏳ {deadline.label} {when}")


def _row(buttons: Sequence[Button], block_id: str) -> Json:
    elements = [
        {"type": "button", "text": _plain_text(button.label, 75), "action_id": f"button{number}"}
        | {"value": button.action}
        | ({"style": "primary"} if button.primary else {})
        for number, button in enumerate(buttons[:25])
    ]
    return {"type": "actions", "block_id": block_id, "elements": elements}


def message(panel: Panel, thread: str = "") -> dict[str, Any]:
    """The arguments for a post, an update or a private reply."""
    title = panel.title
    blocks: list[Json] = [{"type": "header", "text": _plain_text(title, 150)}] if title else []
    body = panel.each(Paragraph, Item, Media)
    for number, block in enumerate(body):
        blocks += _sections(text_of(block))
        if isinstance(block, Item) and block.button:
            blocks.append(_row([block.button], f"{number}{IN_THREAD}{thread}"))
    del blocks[_MOST_BLOCKS:]
    if live := [*_text_objects(panel.status), *map(_countdown, panel.each(Deadline))]:
        blocks.append({"type": "context", "elements": live})
    if buttons := panel.each(Button):
        blocks.append(_row(buttons, IN_THREAD + thread))
    # Notifications and screen readers get this text, not the blocks.
    spoken = _escaped(plain(paragraphs(title, *map(text_of, body))))
    return {"text": fit(spoken, _SECTION), "blocks": blocks, "parse": "none", "mrkdwn": False}


def modal(form: Form, channel: str, thread: str) -> dict[str, Any]:
    blocks = _sections(form.text)
    if form.choice:
        offered = form.choice.by_value().items()
        options = [{"text": _plain_text(label, 75), "value": value} for value, label in offered]
        blocks.append(_input(CHOICE_INPUT, form.choice.label, "static_select", options=options))
    limit = box_size(form, _SECTION)
    box = {"multiline": form.long, "max_length": limit, "focus_on_load": not form.choice}
    draft = {"initial_value": fit(form.value, limit)} if form.value else {}
    blocks.append(_input(TEXT_INPUT, form.label, "plain_text_input", **box, **draft))
    return {
        "type": "modal",
        "callback_id": "form",
        "title": _plain_text(form.title, 24),
        "submit": _plain_text("Send", 24),
        # A submitted form does not say where it was opened.
        "private_metadata": json.dumps([form.action, channel, thread]),
        "blocks": blocks,
    }


def _input(name: str, label: str, kind: str, **element: Any) -> Json:
    return {
        "type": "input",
        "block_id": name,
        "label": _plain_text(label, 2000),
        "element": {"type": kind, "action_id": name, **element},
    }

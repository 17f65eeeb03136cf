"""Drawing panels as Slack's Block Kit messages."""

import html
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from adapters.shared.limits import fit, size
from bot.messages.panels import (
    MOST_BUTTONS,
    Block,
    Button,
    Choices,
    Deadline,
    Heading,
    Item,
    Media,
    Panel,
    Paragraph,
    text_of,
)
from bot.messages.text import Bold, Mention, Span, Text, duration, paragraphs, plain, spans

IN_THREAD = "thread:"
"""The marker that comes before a thread's id in the block_id of a row of buttons.

The row names its thread because a press does not reliably say which thread it was in.
"""
BROADCASTS = ("here", "channel")
"""The values that stand for @here and @channel in place of a user group's id."""
NOT_A_GROUP = "?"
"""The value in place of a user group's id when someone has typed what cannot be pinged."""
MOST_TEXT = 3000
_HEADER, _MOST_BLOCKS = 150, 50

Json = dict[str, Any]


def plain_text(text: str, limit: int) -> Json:
    # With `emoji`, Slack would turn a typed :word: into a picture.
    return {"type": "plain_text", "text": fit(text, limit), "emoji": False}


def _element(span: Span, pings: Collection[str]) -> Json:
    """Convert a span of text to a rich-text element.

    A link to a person pings them, so anyone who is not in `pings` is only named.
    """
    text, style = span.text, {"style": {"bold": True}} if span.bold else {}
    if isinstance(text, Mention) and text.kind == "channel":
        return {"type": "channel", "channel_id": text.id}
    if isinstance(text, Mention) and text.kind == "time":
        when = {"timestamp": int(text.id), "format": "{date_long} at {time}"}
        return {"type": "date", **when, "fallback": str(text)}
    if isinstance(text, Mention) and text.id in pings:
        return {"type": "user", "user_id": text.id}
    if isinstance(text, Mention) and f"&{text.id}" in pings:
        if text.id in BROADCASTS:
            return {"type": "broadcast", "range": text.id}
        return {"type": "usergroup", "usergroup_id": text.id}
    return {"type": "text", "text": text, **style}


def rich_text(text: Text, pings: Collection[str] = ()) -> list[Json]:
    """Convert text to a rich-text block that shows every character and line break as it is."""
    elements = [_element(span, pings) for span in spans(text)]
    section = {"type": "rich_text_section", "elements": elements}
    return [{"type": "rich_text", "elements": [section]}] if elements else []


def _sized(text: Text, how: str, pings: Collection[str] = ()) -> list[Json]:
    """Draw text as large, small or normal blocks.

    Slack can change the size only of a single line with no links. Other large text is drawn bold.
    """
    words = plain(text)
    simple = (
        words and "\n" not in words and not any(isinstance(s.text, Mention) for s in spans(text))
    )
    if how == "large" and simple and size(words) <= _HEADER:
        return [{"type": "header", "text": plain_text(words, _HEADER)}]
    if how == "small" and simple:
        return [{"type": "context", "elements": [plain_text(words, MOST_TEXT)]}]
    return rich_text(Bold(text) if how == "large" else text, pings)


def _countdown(deadline: Deadline) -> Json:
    fallback = datetime.fromtimestamp(deadline.at, UTC).strftime("%H:%M:%S UTC")
    when = "{date_short_pretty} at {time}" if deadline.distant else "at {time_secs}"
    length = f"*{duration(deadline.length)}.* " if deadline.length else ""
    text = f"⏳ {length}{deadline.label} <!date^{round(deadline.at)}^{when}|at {fallback}>"
    # Without `verbatim`, Slack would turn a bare @here into a real mention.
    return {"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True}}


def _button(button: Button, action_id: str) -> Json:
    style = {"style": "primary"} if button.primary else {}
    label = plain_text(button.label, 75)
    return {
        "type": "button",
        "text": label,
        "action_id": action_id,
        "value": button.action,
        **style,
    }


def row(buttons: Sequence[Button], block_id: str, name: str = "button") -> Json:
    elements = [
        _button(one, f"{name}{number}") for number, one in enumerate(buttons[:MOST_BUTTONS])
    ]
    return {"type": "actions", "block_id": block_id, "elements": elements}


def _item(item: Item, block_id: str) -> list[Json]:
    """Draw an item as blocks, with its button beside the text if possible, or else below it.

    Only a section can have a button beside it, and a section loses styles and line breaks.
    """
    words = plain(item.text)
    name = _sized(item.name, "small") if item.small else rich_text(Bold(item.name))
    if item.button is None:
        return [*name, *rich_text(item.text)] if item.small else rich_text(text_of(item))
    if (
        not words
        or "\n" in words
        or any(s.bold or isinstance(s.text, Mention) for s in spans(item.text))
    ):
        return [*name, *rich_text(item.text), row([item.button], block_id)]
    section = {"type": "section", "block_id": block_id, "text": plain_text(words, MOST_TEXT)}
    return [*name, section | {"expand": True, "accessory": _button(item.button, "button0")}]


def _blocks(
    block: Block, block_id: str, pings: Collection[str], picture: Json | None
) -> list[Json]:
    match block:
        case Heading(title, small):
            return _sized(title, "small" if small else "large")
        case Paragraph(text, how):
            return _sized(text, how, pings)
        case Item():
            return _item(block, block_id)
        case Choices(buttons=buttons):
            return [row(buttons, block_id)]
        case Media() if picture:
            return [picture]
        case Deadline():
            return [_countdown(block)]
    return rich_text(text_of(block), pings)


def image(file: str, alt: str) -> Json:
    return {"type": "image", "slack_file": {"id": file}, "alt_text": fit(alt, 2000)}


def _all_blocks(panel: Panel, thread: str, picture: Json | None) -> Iterator[Json]:
    labelled = set[str]()
    for number, block in enumerate(panel.blocks):
        if isinstance(block, Choices) and block.label not in labelled:
            labelled.add(block.label)
            yield from _sized(block.label, "small")
        yield from _blocks(block, f"{number}{IN_THREAD}{thread}", panel.pings, picture)
    if buttons := panel.each(Button):
        yield row(buttons, IN_THREAD + thread)


def message(panel: Panel, thread: str = "", picture: Json | None = None) -> Json:
    """Return the arguments that show a panel in a post, an update or a private reply."""
    blocks = list(_all_blocks(panel, thread, picture))
    del blocks[_MOST_BLOCKS - 2 : -2]  # The clock and the buttons come last, and must stay.
    said = paragraphs(*map(text_of, panel.each(Heading, Paragraph, Item, Media)))
    return with_fallback(blocks, said, panel.pings)


def home(panel: Panel) -> Json:
    return {"type": "home", "blocks": message(panel)["blocks"]}


def with_fallback(blocks: list[Json], said: Text, pings: Collection[str] = ()) -> Json:
    """Return a message's arguments: its blocks, and `said` as the fallback text.

    Notifications and screen readers get the text, not the blocks.
    """
    spoken = "".join(
        f"<@{text.id}>"
        if isinstance(text, Mention) and text.id in pings
        else html.escape(text, quote=False)
        for text, _, _ in spans(said)
    )
    return {"text": fit(spoken, MOST_TEXT), "blocks": blocks, "parse": "none", "mrkdwn": False}

"""Drawing panels as Discord messages, mostly as Components v2 layouts."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from math import ceil
from typing import Any, NamedTuple

import discord
from discord import ui

from adapters.pictures.draw import Picture
from adapters.shared.limits import fit, share_out, size
from bot.messages.panels import (
    MOST_BUTTONS,
    Block,
    Button,
    Choices,
    Deadline,
    File,
    Heading,
    Item,
    Media,
    Panel,
    Paragraph,
    Status,
    Tone,
    text_of,
)
from bot.messages.text import Mention, Text, lines, plain, spans

MENU = "menu:"
"""The prefix of a select menu's id. The value that is picked from such a menu is an action."""
MOST_TEXT, _MOST_PARTS, _IN_A_ROW, IN_A_MENU = 4000, 40, 5, 25
_MOST_CONTENT = 2000
_PREFIXES = {"small": "-# ", "normal": "", "large": "## "}
_LONG_LEAD = 64
"""The most characters of large text drawn at the largest size. More would fill a phone."""
_MARKUP = re.compile(
    r"(?=[^\w ]|_)"  # Most characters need none of the tests below.
    r"(?:[\\*_~|`\[\]<]|@(?=everyone|here)|:(?=//)|^[>#+-]|(?<=^\d)\.|(?<=^\d\d)\.)",
    re.MULTILINE,
)
# Discord makes these live with no https://. A word joiner cannot be seen, and breaks them.
_INVITE = re.compile(r"\.(?<=(?:scord|rdapp)\.)(?=gg|com|io|me)|\.(?=gg/)", re.IGNORECASE)
_DEFUSED = ".\N{WORD JOINER}"
_MENTIONS = {"channel": "<#{}>", "person": "<@{}>", "role": "<@&{}>", "time": "<t:{}:F>"}


def _escaped(markup: re.Match[str]) -> str:
    return "\\" + markup[0]


def markdown(text: Text) -> str:
    """Convert text to Discord markdown, escaped so that every character shows as it is.

    The only markup is the bot's own bold, its times, and its links to people, roles and channels.
    """
    parts = []
    for (bold, link), run in groupby(spans(text), lambda s: (s.bold, isinstance(s.text, Mention))):
        pieces: list[Any] = [span.text for span in run]
        if link:
            drawn = "".join(_MENTIONS[one.kind].format(one.id) for one in pieces)
        else:
            drawn = _INVITE.sub(_DEFUSED, _MARKUP.sub(_escaped, "".join(pieces)))
        parts.append(f"**{drawn}**" if bold else drawn)
    return "".join(parts)


class _Part(NamedTuple):
    """One part of a message: some text, with any button beside it or component under it."""

    text: str
    beside: Button | None = None
    under: ui.Item[Any] | None = None


def message(
    panel: Panel, picture: Picture | None = None, number: int | None = None
) -> dict[str, Any]:
    """Return the arguments that send a panel as a layout.

    `number` is a component id by which the message can be found again.
    """
    buttons, parts = list(panel.each(Button)), _merged(_fitted(list(_parts(panel, picture))))
    if _count(parts, buttons) + bool(panel.file) > _MOST_PARTS:
        buttons = [*(part.beside for part in parts if part.beside), *buttons][:MOST_BUTTONS]
        parts = _merged(part._replace(beside=None) for part in parts)
    lined = _count(parts, buttons) + len(parts) < _MOST_PARTS
    view, items = ui.LayoutView(timeout=None), list(_items(parts, lined=lined))
    if panel.tone is not Tone.BARE:
        items = [ui.Container(*items, accent_colour=panel.tone.value)]
    items[0].id = number
    for item in items:
        view.add_item(item)
    files = [discord.File(io.BytesIO(picture.png), picture.file_name)] if picture else []
    if panel.file:
        files.append(discord.File(io.BytesIO(panel.file.data), panel.file.name))
        view.add_item(ui.File(files[-1]))
    for start in range(0, min(len(buttons), MOST_BUTTONS), _IN_A_ROW):
        view.add_item(ui.ActionRow(*map(_button, buttons[start : start + _IN_A_ROW])))
    # Presses are read from their ids, so discord.py must not keep the view in memory.
    view.stop()
    sent = {"view": view, "allowed_mentions": _allowed_mentions(panel)}
    return sent | ({"files": files} if files else {})


def _allowed_mentions(panel: Panel) -> discord.AllowedMentions:
    users = [discord.Object(int(one)) for one in panel.pings if one[0] != "&"]
    roles = [discord.Object(int(one[1:])) for one in panel.pings if one[0] == "&"]
    return discord.AllowedMentions(
        everyone=False, users=users or False, roles=roles or False, replied_user=False
    )


def notifying(panel: Panel) -> dict[str, Any] | None:
    """Return the arguments that send a panel as a classic message, or None if it cannot be one.

    A classic message's text shows in a phone's notification, and a layout's does not. A panel needs
    a layout if it has a menu, a file, or too much text.
    """
    parts = _merged(_parts(panel, None))
    if len(parts) > 1 or any(parts[0][1:]) or panel.file or size(parts[0].text) > _MOST_CONTENT:
        return None
    view = ui.View(timeout=None)
    for button in panel.buttons[:MOST_BUTTONS]:
        view.add_item(_button(button))
    view.stop()
    mentions = _allowed_mentions(panel)
    return {"content": parts[0].text, "view": view, "allowed_mentions": mentions}


def sound(panel: Panel, file: File) -> dict[str, Any]:
    """Return the arguments that send a panel's text with a sound as a plain attachment.

    Only a plain attachment gets an audio player. In a layout it would be a download.
    """
    sent = discord.File(io.BytesIO(file.data), file.name)
    return {"content": fit(markdown(panel.text), _MOST_CONTENT), "file": sent}


def edit(panel: Panel, picture: Picture | None = None) -> dict[str, Any]:
    """Return the arguments that edit a message to show a panel.

    They clear the message's content and embeds, which Discord does not allow beside a layout.
    """
    sent = message(panel, picture)
    return {"content": None, "embeds": [], "attachments": sent.pop("files", []), **sent}


def _sized(text: Text, how: str) -> str:
    rows = markdown(text).split("\n")
    prefix = "### " if how == "large" and len(plain(text)) > _LONG_LEAD else _PREFIXES[how]
    return "\n".join(row and prefix + row for row in rows)


def _countdown(deadline: Deadline) -> str:
    at = round(deadline.at)
    return f"⏳ **{deadline.label}** <t:{at}:R>" + (f", on <t:{at}:F>" if deadline.distant else "")


def _parts(panel: Panel, picture: Picture | None) -> Iterator[_Part]:
    menus = count()
    for label, run in groupby(
        panel.blocks, lambda block: isinstance(block, Choices) and block.label
    ):
        blocks: list[Any] = list(run)
        if label is False:
            yield from (_part(block, picture) for block in blocks)
            continue
        each = IN_A_MENU // max(len(choices.buttons) for choices in blocks) or 1
        for start in range(0, len(blocks), each):
            yield _menu(blocks[start : start + each], next(menus))


def _part(block: Block, picture: Picture | None) -> _Part:
    match block:
        case Heading(title, small):
            return _Part(("-# " if small else "### ") + markdown(title))
        case Paragraph(text, how):
            return _Part(_sized(text, how))
        case Item(name, text, button, small=True):
            return _Part(f"{_sized(name, 'small')}\n{markdown(text)}".strip(), button)
        case Item(button=button):
            return _Part(markdown(text_of(block)), button)
        case Media() if picture and block is picture.media:
            shown = discord.MediaGalleryItem(
                f"attachment://{picture.file_name}", description=fit(picture.alt, 1024)
            )
            return _Part("", under=ui.MediaGallery(shown))
        case Status(text, small=True):
            return _Part(_sized(text, "small"))
        case Deadline():
            return _Part(_countdown(block))
    return _Part(markdown(text_of(block)))


def _menu(group: list[Choices], number: int) -> _Part:
    options = [
        discord.SelectOption(label=fit(button.label, 100), value=button.action)
        for choices in group
        for button in choices.buttons[:IN_A_MENU]
    ]
    menu: ui.Select[Any] = ui.Select(
        custom_id=f"{MENU}{number}", placeholder=fit(group[0].label, 150), options=options
    )
    return _Part(_sized(lines(*(one.summary for one in group)), "small"), under=ui.ActionRow(menu))


def _merged(parts: Iterable[_Part]) -> list[_Part]:
    """Join neighbouring parts of text into one, since a message can have only so many parts."""
    merged: list[_Part] = []
    for part in filter(any, parts):
        if merged and not (merged[-1].beside or merged[-1].under or part.beside):
            before = merged.pop().text
            # Headings and small print bring their own space, and a countdown needs none.
            ends = (text.rpartition("\n")[2] for text in (before, part.text))
            close = any(end.startswith(("#", "-#", "⏳")) for end in ends)
            part = part._replace(text=(before + ("\n" if close else "\n\n") + part.text).rstrip())
        merged.append(part)
    return merged or [_Part("…")]


def _count(parts: list[_Part], buttons: list[Button]) -> int:
    inside = sum(bool(part.text) + (2 if part.beside or part.under else 0) for part in parts)
    return 1 + inside + len(buttons) + ceil(len(buttons) / _IN_A_ROW)


def _fitted(parts: list[_Part]) -> list[_Part]:
    room = MOST_TEXT - 2 * sum(bool(part.text) for part in parts)  # Less the breaks between them.
    texts = share_out([part.text for part in parts], room)
    return [part._replace(text=text) for part, text in zip(parts, texts, strict=True)]


def _items(parts: list[_Part], *, lined: bool) -> Iterator[ui.Item[Any]]:
    """Yield the Discord components for these parts.

    With `lined`, a separator follows each part that has a button. On a phone a button may drop
    below its text, and the line shows which text it belongs to.
    """
    for number, (text, beside, under) in enumerate(parts, 1):
        if beside:
            yield ui.Section(text, accessory=_button(beside))
            yield from [ui.Separator()] if lined and number < len(parts) else ()
        elif text:
            yield ui.TextDisplay(text)
        if under:
            yield under


def _button(button: Button) -> ui.Button[Any]:
    style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
    return ui.Button(label=fit(button.label, 80), custom_id=button.action, style=style)

"""Panels as embeds and buttons; forms as modals."""

import io
import re
from itertools import groupby
from typing import Any

import discord

from adapters.shared.limits import box_size, fit, share_out, size
from bot.messages.panels import Deadline, Form, Item, Media, Panel, Paragraph, text_of
from bot.messages.text import Mention, Text, spans

TEXT_INPUT = "text"
CHOICE_INPUT = "choice"

_DESCRIPTION = 4096
_FIELD = 1024
_WHOLE_EMBED = 6000
_NO_NAME = "\u200b"
_MARKUP = re.compile(
    r"(?=[^\w ]|_)"  # Most characters need none of the tests below.
    r"(?:[\\*_~|`\[\]<]|@(?=everyone|here)|:(?=//)|^[>#+-]|(?<=^\d)\.|(?<=^\d\d)\.)",
    re.MULTILINE,
)
# Discord makes these live with no https://. A word joiner cannot be seen, and breaks them.
_INVITE = re.compile(r"\.(?<=(?:scord|rdapp)\.)(?=gg|com|io|me)|\.(?=gg/)", re.IGNORECASE)
_DEFUSED = ".\N{WORD JOINER}"
_SIGILS = {"channel": "#", "person": "@", "role": "@&"}


def _escaped(markup: re.Match[str]) -> str:
    return "\\" + markup[0]


def markdown(text: Text) -> str:
    """Every character shows as it is. The only markup is our own bold, and links."""
    parts = []
    for (bold, link), run in groupby(spans(text), lambda s: (s.bold, isinstance(s.text, Mention))):
        pieces: list[Any] = [span.text for span in run]
        if link:
            drawn = "".join(f"<{_SIGILS[one.kind]}{one.id}>" for one in pieces)
        else:
            drawn = _INVITE.sub(_DEFUSED, _MARKUP.sub(_escaped, "".join(pieces)))
        parts.append(f"**{drawn}**" if bold else drawn)
    return "".join(parts)


def message(panel: Panel) -> dict[str, Any]:
    """The arguments for a send or an edit. Edits parse mentions afresh, so both forbid them."""
    file = (
        {"file": discord.File(io.BytesIO(panel.file.data), panel.file.name)} if panel.file else {}
    )
    return {
        **file,
        "embed": _embed(panel),
        "view": _view(panel),
        "allowed_mentions": discord.AllowedMentions.none(),
    }


def title(panel: Panel) -> str | None:
    return fit(panel.title, 256) or None


def _countdown(deadline: Deadline) -> str:
    at = round(deadline.at)
    return f"⏳ {deadline.label} <t:{at}:R>" + (f", on <t:{at}:F>" if deadline.distant else "")


def _body(panel: Panel) -> tuple[str, list[tuple[str, str]]]:
    """The description, and then the fields. A lone item that is too long for one runs on."""
    opening: list[str] = []
    fields: list[tuple[str, str]] = []
    many = len(panel.each(Item)) > 1
    for block in panel.each(Paragraph, Item, Media):
        if isinstance(block, Item) and (size(text := markdown(block.text)) <= _FIELD or many):
            fields.append((fit(block.name, 256), fit(text, _FIELD)))
        elif fields:
            fields.append((_NO_NAME, fit(markdown(text_of(block)), _FIELD)))
        else:
            opening.append(markdown(text_of(block)))
    return "\n\n".join(opening), fields[:24]


def _embed(panel: Panel) -> discord.Embed:
    status = fit(markdown(panel.status), _FIELD - 150)
    live = "\n".join(filter(None, (status, *map(_countdown, panel.each(Deadline)))))
    embed = discord.Embed(title=title(panel), colour=panel.tone.value)
    text, fields = _body(panel)
    names = [name for name, _ in fields]
    text = fit(text, _DESCRIPTION - (0 if fields else size(live) + 2))
    room = _WHOLE_EMBED - sum(map(size, (embed.title or "", live, *names))) - 2
    text, *values = share_out([text, *(value for _, value in fields)], room)
    for name, value in zip(names, values, strict=True):
        embed.add_field(name=name, value=value, inline=False)
    if not fields:
        text = "\n\n".join(filter(None, (text, live)))
    elif live:
        embed.add_field(name=_NO_NAME, value=live, inline=False)
    embed.description = text or None
    return embed


def _view(panel: Panel) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in panel.buttons[:25]:
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        view.add_item(
            discord.ui.Button(label=fit(button.label, 80), custom_id=button.action, style=style)
        )
    # Presses are read from their ids, so discord.py must not keep the view in memory.
    view.stop()
    return view


def modal(form: Form) -> discord.ui.Modal:
    dialog = discord.ui.Modal(title=fit(form.title, 45), custom_id=form.action)
    if form.text:
        dialog.add_item(discord.ui.TextDisplay(fit(markdown(form.text), 4000)))
    if form.choice:
        offered = list(form.choice.by_value().items())[:25]
        options = [discord.SelectOption(label=fit(label, 100), value=v) for v, label in offered]
        select: discord.ui.Select[Any] = discord.ui.Select(custom_id=CHOICE_INPUT, options=options)
        dialog.add_item(discord.ui.Label(text=fit(form.choice.label, 45), component=select))
    limit = box_size(form, 4000)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=TEXT_INPUT,
        style=discord.TextStyle.paragraph if form.long else discord.TextStyle.short,
        default=fit(form.value, limit) or None,
        max_length=limit,
    )
    dialog.add_item(discord.ui.Label(text=fit(form.label, 45), component=box))
    dialog.stop()
    return dialog

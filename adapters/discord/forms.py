"""Drawing forms as Discord modals, and reading what was typed in them."""

from collections.abc import Iterator
from typing import Any

import discord
from discord import ui

from adapters.discord.render import IN_A_MENU, MOST_TEXT, markdown
from adapters.shared.limits import box_size, fit
from bot.messages.panels import Form, FormField

TEXT_INPUT = "text"
CHOICE_INPUT = "choice"


def inputs(components: list[Any]) -> Iterator[tuple[str, str]]:
    for part in components:
        if "custom_id" in part:
            yield part["custom_id"], part.get("value") or " ".join(part.get("values") or ())
        yield from inputs(
            part.get("components") or ([part["component"]] if "component" in part else [])
        )


def _chosen(field: FormField) -> list[discord.Object]:
    return [discord.Object(int(one)) for one in field.value.split()]


def _field(field: FormField, limit: int) -> ui.Label[Any]:
    part: ui.Item[Any]
    kinds = [discord.ChannelType.text, discord.ChannelType.news]
    if field.kind == "text":
        value = fit(field.value, limit) or None
        part = ui.TextInput(custom_id=field.name, default=value, max_length=limit, required=False)
    elif field.kind == "person":
        part = ui.UserSelect(custom_id=field.name, required=True)
    elif field.kind == "channels":
        part = ui.ChannelSelect(
            custom_id=field.name,
            channel_types=[*kinds, discord.ChannelType.voice, discord.ChannelType.forum],
            default_values=_chosen(field),
            min_values=0,
            max_values=IN_A_MENU,
        )
    elif field.kind == "channel":
        part = ui.ChannelSelect(
            custom_id=field.name, channel_types=kinds, default_values=_chosen(field), required=True
        )
    else:
        part = ui.RoleSelect(custom_id=field.name, default_values=_chosen(field), min_values=0)
    return ui.Label(
        text=fit(field.label, 45), description=fit(field.hint, 100) or None, component=part
    )


def modal(form: Form) -> ui.Modal:
    dialog = ui.Modal(title=fit(form.title, 45), custom_id=form.action)
    for part in [_field(field, form.limit) for field in form.fields] or _parts(form):
        dialog.add_item(part)
    dialog.stop()
    return dialog


def _parts(form: Form) -> list[ui.Item[Any]]:
    parts: list[ui.Item[Any]] = []
    if form.choice:
        offered = list(form.choice.by_value().items())[:IN_A_MENU]
        options = [discord.SelectOption(label=fit(label, 100), value=v) for v, label in offered]
        select: ui.Select[Any] = ui.Select(custom_id=CHOICE_INPUT, options=options)
        parts.append(ui.Label(text=fit(form.choice.label, 45), component=select))
    limit = box_size(form, MOST_TEXT)
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=TEXT_INPUT,
        style=discord.TextStyle.paragraph if form.long else discord.TextStyle.short,
        default=fit(form.value, limit) or None,
        max_length=limit,
    )
    parts.append(
        ui.Label(text=fit(form.label, 45), description=fit(form.hint, 100) or None, component=box)
    )
    if form.text:
        text: ui.TextDisplay[Any] = ui.TextDisplay(fit(markdown(form.text), MOST_TEXT))
        parts.insert(0 if form.text_first else len(parts), text)
    return parts

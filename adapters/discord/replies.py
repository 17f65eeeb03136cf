"""Sending private replies and forms on Discord.

A player has one private message for a game, not a pile of them.
"""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

import aiohttp
import discord

from adapters.discord import forms, render
from adapters.discord.errors import chat_errors
from adapters.pictures.draw import Picture
from adapters.shared.drawing import drawn
from bot.messages.panels import FORM_MISSED, Form, Panel, Reply
from bot.ports.chat import ChatError
from bot.ports.metrics import Metrics
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

UNSENT = (discord.HTTPException, aiohttp.ClientError, OSError)
_TOKEN_LASTS = 14 * 60


class _Sent(NamedTuple):
    """A private message that was sent, with the token that is the only way to delete it."""

    message: int
    token: str
    at: float


def _on_a_private_message(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def _on_a_layout(interaction: discord.Interaction) -> bool:
    """Return True if the interaction came from a private layout, which a reply may replace.

    A private message with a sound is not a layout. It stays as it is, to be played again.
    """
    message = interaction.message
    return _on_a_private_message(interaction) and not (message and message.content)


class Replies:
    """Sends private replies, and tracks each player's latest about a game in each channel."""

    def __init__(self, time: Timekeeper, metrics: Metrics) -> None:
        self._time, self._metrics = time, metrics
        self._latest: Recent[dict[int, _Sent]] = Recent()
        """Each player's latest private reply about a game, by channel id and then player id."""

    def forget_channel(self, channel: int) -> None:
        """Forget the private replies in a channel whose game is over, without deleting them."""
        self._latest.pop(channel, None)

    async def send(
        self,
        interaction: discord.Interaction,
        reply: Reply,
        picture: Picture | None,
        *,
        about_a_game: bool,
    ) -> bool:
        """Answer an interaction with a form, a panel or nothing, and return False if that fails."""
        response = interaction.response
        if isinstance(reply, Form) and response.is_done():
            reply = FORM_MISSED
        try:
            with chat_errors("open form" if isinstance(reply, Form) else "reply"):
                if isinstance(reply, Form):
                    await response.send_modal(forms.modal(reply))
                elif reply:
                    message = await self._show(interaction, reply, picture)
                    is_latest = about_a_game and not reply.only_copy
                    await self._record_latest(interaction, message if is_latest else None)
                else:
                    await self._dismiss(interaction)
        except ChatError:
            self._metrics.platform_error("discord")
            return bool(picture) and await self.send(
                interaction, reply, None, about_a_game=about_a_game
            )
        return True

    async def _show(
        self, interaction: discord.Interaction, panel: Panel, picture: Picture | None
    ) -> int | None:
        """Show a panel privately, and return its message's id.

        If a button on a private layout was pressed, the panel replaces that message.
        """
        response = interaction.response
        if panel.file and panel.file.is_sound:
            content = render.sound(panel, panel.file)
        elif interaction.message and _on_a_layout(interaction):
            edit = (
                interaction.edit_original_response if response.is_done() else response.edit_message
            )
            await edit(**drawn(partial(render.edit, picture=picture), panel))
            return interaction.message.id
        else:
            content = drawn(partial(render.message, picture=picture), panel)
        if response.type is discord.InteractionResponseType.deferred_channel_message:
            # A deferred command's first answer must replace "Gabfest is thinking".
            files = [content.pop("file")] if "file" in content else content.pop("files", [])
            return (await interaction.edit_original_response(attachments=files, **content)).id
        if response.is_done():
            sent: discord.WebhookMessage = await interaction.followup.send(
                ephemeral=True, wait=True, **content
            )
            return sent.id
        return (await response.send_message(ephemeral=True, **content)).message_id

    async def _record_latest(self, interaction: discord.Interaction, message: int | None) -> None:
        """Record a message as the player's latest reply, and delete the reply that it outdates.

        With None, nothing is deleted, and the pressed message stops counting as the latest.
        """
        player, now = interaction.user.id, self._time.now()
        latest = self._latest.get(interaction.channel_id, {})
        before = latest.get(player)
        if before and interaction.message and before.message == interaction.message.id:
            if message is None:
                del latest[player]
            return
        if message is None:
            return
        latest[player] = _Sent(message, interaction.token, now)
        self._latest[interaction.channel_id] = latest
        if before and now < before.at + _TOKEN_LASTS:
            hook = discord.Webhook.partial(
                interaction.application_id, before.token, client=interaction.client
            )
            with suppress(*UNSENT):  # They may have dismissed it.
                await hook.delete_message(before.message)

    async def _dismiss(self, interaction: discord.Interaction) -> None:
        """Acknowledge an interaction that has no reply, and delete its message if it is private.

        A private message whose button has done its work has nothing more to say.
        """
        if not interaction.response.is_done():
            await interaction.response.defer()
        if _on_a_private_message(interaction):
            await self._record_latest(interaction, None)
            await interaction.delete_original_response()

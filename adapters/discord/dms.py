"""Turning a Discord DM into the bot's event, whether it arrived live or was read back later."""

import re

import discord

from bot.ports.events import DirectMessage, Person

_CUSTOM_EMOJI = re.compile(r"<a?(:\w+:)\d+>")


def without_emoji_ids(text: str) -> str:
    return _CUSTOM_EMOJI.sub(r"\1", text)


def direct_message(message: discord.Message) -> DirectMessage:
    author, first_sent_at = message.author, message.created_at.timestamp()
    edited_at = message.edited_at and message.edited_at.timestamp()
    return DirectMessage(
        Person(str(author.id), author.display_name),
        without_emoji_ids(message.content),
        sent_at=edited_at or first_sent_at,
        first_sent_at=first_sent_at,
        id=f"{message.id}/{edited_at:.3f}" if edited_at else str(message.id),
    )

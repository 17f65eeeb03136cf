"""What each of Discord's refusals means, for the calls that the bot makes."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from adapters.discord.access import CANNOT_POST
from bot.ports.chat import (
    BlockedError,
    ChannelLostError,
    ChatError,
    MalformedError,
    MessageLostError,
    RefusedError,
)

# Slow mode, write limits, DMs opened too fast, sending switched off or blocked for now, overload.
_PASSING = {20016, 20028, 20029, 30046, 40003, 40004, 40062, 40333, 130000}
_NO_CHANNEL = {
    10003: "This channel is gone.",
    10004: "This server is gone, or has removed me.",
    50001: CANNOT_POST,
    50013: CANNOT_POST,
    50008: "This channel takes no messages. Use a text channel or a thread.",
    50024: "This channel takes no messages. Use a text channel or a thread.",
    160005: "This thread is locked. Ask a moderator to unlock it, or use another.",
}
_CLASSES: dict[type[RefusedError], set[int]] = {
    # Gone, or archived: a new post wakes an archived thread, where an edit does not.
    MessageLostError: {10008, 50083},
    # AutoMod and the link filter; then closed DMs, no shared server, and no such person.
    BlockedError: {200000, 200001, 240000, 50007, 50278, 10013, 50033},
    # Too big, empty, or not valid.
    MalformedError: {40005, 50006, 50035, 50109},
}
"""Any other code is a plain refusal: a bad token, another's message, too many reactions."""


def _meaning(error: discord.HTTPException) -> ChatError:
    reason = f"HTTP {error.status}, code {error.code}"
    if error.code in _PASSING or error.status in (408, 429) or error.status >= 500:
        return ChatError(reason)
    if error.code in _NO_CHANNEL:
        return ChannelLostError(_NO_CHANNEL[error.code])
    return next((kind for kind in _CLASSES if error.code in _CLASSES[kind]), RefusedError)(reason)


@contextmanager
def chat_errors() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        raise _meaning(error) from None
    except (aiohttp.ClientError, OSError, discord.RateLimited) as error:
        raise ChatError(type(error).__name__) from None

"""What each of Discord's refusals means, for the calls that the bot makes."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord

from adapters.discord.access import CANNOT_POST
from adapters.shared.failures import described, log_failure
from bot.ports.chat import (
    BlockedError,
    ChannelGoneError,
    ChannelLostError,
    ChatError,
    MalformedError,
    MessageLostError,
    RefusedError,
    UneditableError,
)
from bot.ports.metrics import Metrics

_CALLS_AT_ONCE = 100
"""The most calls to Discord that may be in progress at once.

After an outage every game edits its countdown, and discord.py would open a socket for each.
"""
_UNKNOWN_CHANNEL, THREAD_ARCHIVED = 10003, 50083
# Slow mode, write limits, DMs opened too fast, sending switched off or blocked for now, overload.
_TEMPORARY_CODES = {20016, 20028, 20029, 30046, 40003, 40004, 40062, 40333, 130000}
_NO_CHANNEL = {
    _UNKNOWN_CHANNEL: "This channel is gone.",
    10004: "This server is gone, or has removed me.",
    50001: CANNOT_POST,
    50013: CANNOT_POST,
    50008: "This channel takes no messages. Use a text channel or a thread.",
    50024: "This channel takes no messages. Use a text channel or a thread.",
    160005: "This thread is locked. Ask a moderator to unlock it, or use another.",
}
_CLASSES: dict[type[RefusedError], set[int]] = {
    MessageLostError: {10008},
    # Posted by an earlier application, or in a thread that cannot be reopened.
    UneditableError: {50005, THREAD_ARCHIVED},
    # AutoMod and the link filter; then closed DMs, no shared server, and no such person.
    BlockedError: {200000, 200001, 240000, 50007, 50278, 10013, 50033},
    # Too big, empty, or not valid.
    MalformedError: {40005, 50006, 50035, 50109},
}
"""The Discord error codes that each class of error stands for.

Any other code is a plain refusal, such as a bad token or too many reactions.
"""


def _fields_at_fault(errors: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield the path of each field that Discord rejected, with its code for the fault.

    Discord's messages are left out, because they may quote a player.
    """
    for key, inside in errors.items() if isinstance(errors, dict) else ():
        if key == "_errors":
            codes = " ".join(str(one.get("code")) for one in inside)
            yield f"{'.'.join(path) or 'the body'}: {codes}"
        else:
            yield from _fields_at_fault(inside, (*path, key))


def cause_of(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    return described(error.status, error.code, _fields_at_fault(getattr(error, "_errors", None)))


def _as_chat_error(error: Exception) -> ChatError:
    if not isinstance(error, discord.HTTPException):
        return ChatError(cause_of(error))
    code = error.code
    if code in _TEMPORARY_CODES or error.status in (408, 429) or error.status >= 500:
        return ChatError(cause_of(error), code)
    if code in _NO_CHANNEL:
        lost = ChannelGoneError if code == _UNKNOWN_CHANNEL else ChannelLostError
        return lost(_NO_CHANNEL[code], code)
    kind = next((kind for kind in _CLASSES if code in _CLASSES[kind]), RefusedError)
    return kind(cause_of(error), code)


@contextmanager
def chat_errors(call: str) -> Iterator[None]:
    """Log a failure of this call, and raise the `ChatError` that it means."""
    try:
        yield
    except (discord.HTTPException, aiohttp.ClientError, OSError, discord.RateLimited) as error:
        log_failure("discord", call, cause_of(error), meaning := _as_chat_error(error))
        raise meaning from None


class Calls:
    """Makes the bot's calls to Discord a limited number at a time, and counts those that fail."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics, self._slots = metrics, asyncio.Semaphore(_CALLS_AT_ONCE)

    @asynccontextmanager
    async def __call__(self, call: str) -> AsyncIterator[None]:
        try:
            async with self._slots:
                with chat_errors(call):
                    yield
        except ChatError:
            self._metrics.platform_error("discord")
            raise

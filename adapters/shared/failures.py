"""Logging a failed platform call in one line, which never holds a message's text or a token."""

import logging
from collections.abc import Iterable
from itertools import islice

from bot.faults import log
from bot.ports.chat import BlockedError, ChatError, MessageLostError

_MOST_FIELDS = 5


def described(status: object, code: object = "", fields: Iterable[str] = ()) -> str:
    """Describe a platform call that failed, as in "HTTP 400, code 50035, at content"."""
    at_fault = " and ".join(islice(fields, _MOST_FIELDS))
    parts = (f"HTTP {status}", code and f"code {code}", at_fault and f"at {at_fault}")
    return ", ".join(str(part) for part in parts if part)


def log_failure(platform: str, call: str, cause: str, error: ChatError) -> None:
    is_ordinary = isinstance(error, BlockedError | MessageLostError)  # Such as closed DMs.
    level = logging.INFO if is_ordinary else logging.WARNING
    log.log(level, "%s: %s failed (%s)", platform, call, cause)

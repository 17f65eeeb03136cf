"""Logging a fault without logging anyone's writing."""

import logging
import traceback

log = logging.getLogger("gabfest")
quotes_messages = False
"""Set where the only writing is that of whoever reads the log: the terminal, or a simulation."""


class BadGameError(Exception):
    """A mistake in a game's code: one sentence for its author, with the cause and the fix."""


def log_fault(doing: str, error: BaseException) -> None:
    """Log the kind of error and where it arose. Its message may quote a player, so it stays out."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    message = f": {error}" if quotes_messages or isinstance(error, BadGameError) else ""
    log.error("%s while %s%s\n%s", type(error).__name__, doing, message, frames.rstrip())

"""Logs errors without logging anything that a player wrote."""

import logging
import traceback

log = logging.getLogger("gabfest")
quotes_messages = False
"""True if error messages, which may quote a player, are logged too.

It is set only where whoever reads the log wrote all the text: in the terminal or a simulation.
"""


class BadGameError(Exception):
    """A mistake in a game's code. The message tells the game's author the cause and the fix."""


def log_fault(doing: str, error: BaseException) -> None:
    """Log an error's type and traceback, normally without its message, which may quote a player."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    message = f": {error}" if quotes_messages or isinstance(error, BadGameError) else ""
    log.error("%s while %s%s\n%s", type(error).__name__, doing, message, frames.rstrip())

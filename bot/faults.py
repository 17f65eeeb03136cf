"""Logging a fault without logging anyone's writing."""

import logging
import traceback

log = logging.getLogger("gabfest")


def log_fault(doing: str, error: BaseException) -> None:
    """Log the kind of error and where it arose. Its message may quote a player, so it stays out."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s while %s\n%s", type(error).__name__, doing, frames.rstrip())

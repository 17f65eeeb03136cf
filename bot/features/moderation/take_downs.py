"""Saying truthfully how far a set of take-downs has got."""

from collections.abc import Sequence

from bot.commands.scope import Scope
from bot.coordinator.notices.notices import Key, cannot_take_down
from bot.messages.text import Text, counted, lines
from bot.ports.chat import RefusedError

_TRIED_AT_ONCE = 5
"""The number of take-downs tried at once. The rest wait, so that they hold up no game's edits."""


async def what_is_still_up(scope: Scope, keys: Sequence[Key]) -> Text:
    """Try the first few take-downs now, and describe any that remain, or return "" if none do."""
    first = [key for key in keys if scope.context.partition.owns(key[0])][:_TRIED_AT_ONCE]
    failures = dict(zip(first, await scope.notices.first_try(*first), strict=True))
    refused = [key for key, failure in failures.items() if isinstance(failure, RefusedError)]
    stuck = [notice.place for key in refused if (notice := await scope.notices.get(*key))]
    waiting = len(keys) - list(failures.values()).count(None) - len(stuck)
    promise = "I will DM you if there is any that I cannot change."
    return lines(
        cannot_take_down(stuck) if stuck else "",
        f"I have {counted(waiting, 'message')} still to take down. {promise}" if waiting else "",
    )

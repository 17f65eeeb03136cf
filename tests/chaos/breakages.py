"""make breakages: break a copy of the bot on purpose, in many ways, and see chaos catch each."""

import asyncio
import re
import shutil
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from tests.chaos.channels import DiscordChannel, SlackChannel
from tests.chaos.history import watched
from tests.chaos.regulars import Organiser
from tests.chaos.run import Chaos
from tests.gabfest.program import ROOT

_AT_ONCE = 6
_MIGRATING = asyncio.Lock()
"""Alembic can migrate only one database at a time in a process."""


class Breakage(NamedTuple):
    file: str
    old: str
    new: str
    plans: tuple[str, ...]
    fault: str
    """A pattern that one of the faults must match, for the breakage to count as caught."""
    platform: type = DiscordChannel


_REMINDERS = "bot/features/schedules/reminders.py"
BREAKAGES = {
    "no reminder is sent": Breakage(
        _REMINDERS,
        "await _remind_everyone(scope, schedule)",
        "pass",
        ("schedules",),
        "late: .* no reminder",
    ),
    "reminders come after the start": Breakage(
        _REMINDERS,
        "expires_at=",
        "due_at=1 + ",
        ("schedules",),
        "late: .* no reminder",
    ),
    "a change of plan is announced twice": Breakage(
        _REMINDERS,
        'await _post(scope, new or old, "changed" if new else "cancelled", call)',
        'for kind in ("changed", "again"): await _post(scope, new or old, kind, call)',
        ("schedules",),
        "doubled: “has moved”",
    ),
    "no placing is saved": Breakage(
        "storage/store.py",
        "for placing in result.placings:",
        "for placing in ():",
        ("race",),
        "lost: .* the leaderboard has {}",
    ),
    "no entry is saved": Breakage(
        "storage/store.py",
        "enumerate(changes.records)",
        "()",
        ("whosaid",),
        "lost: .* not in the records",
    ),
    "no streak is saved": Breakage(
        "bot/features/daily/progress.py",
        "daily.save(here, result, records)",
        "daily.save(here, result, [])",
        ("daily",),
        "lost: “A streak",
    ),
    "the Daily is not posted": Breakage(
        "bot/features/daily/post.py",
        "if not await scope.notices.get(here, key_of(day)):",
        "if False:",
        ("daily",),
        "lost: the Daily was posted 0 times",
    ),
    "a receipt does not wait for its save": Breakage(
        "bot/coordinator/table/checkpoint.py",
        "outcome = self._next or self._writing",
        "outcome = None",
        ("stories", "court", "a crowd"),
        "lost: .* answered with",
    ),
    "a round is paid twice": Breakage(
        "bot/engine/game.py",
        "self.scores.get(side, 0) + points",
        "self.scores.get(side, 0) + 2 * points",
        ("a take-down", "a crowd"),
        "scored twice",
    ),
    "a hidden entry stays in the channel": Breakage(
        "bot/features/moderation/hide.py",
        "keys.append(await notices.take_down(place, message, HIDDEN, requested_by=by))",
        "pass",
        ("a take-down",),
        "left up: .* still quotes",
    ),
    "a voided game is not announced": Breakage(
        "bot/features/leaderboard/corrections.py",
        "await _announce(request, game.channel, news)",
        "pass",
        ("a voided game",),
        "lost: .* never told",
    ),
    "a DM gets no reply": Breakage(
        "bot/coordinator/direct_messages.py",
        "await send_reply(self._context, dm.person.id, reply)",
        "pass",
        ("a crowd",),
        "unanswered",
    ),
    "Slack's limits are ignored": Breakage(
        "adapters/slack/api.py",
        "await budget.wait()",
        "pass",
        ("stories", "race"),
        "over a limit",
        SlackChannel,
    ),
    "a game is posted twice": Breakage(
        "adapters/slack/chat.py",
        "self._pictures.add_when_ready(place, message, panel)",
        "await self._send(place, render.message(panel, place.thread), nonce)",
        ("a voided game",),
        "doubled",
        SlackChannel,
    ),
}


def broken_copy(breakage, folder):
    for package in ("adapters", "bot", "gabfest", "storage"):
        shutil.copytree(ROOT / package, folder / package)
    source = (file := folder / breakage.file).read_text(encoding="utf-8")
    file.write_text(source.replace(breakage.old, breakage.new), encoding="utf-8")
    return folder


async def fault_found_in(breakage, folder):
    """Run a broken bot with no kills, and return the fault that shows the breakage, if any."""
    source = broken_copy(breakage, folder / "source")
    async with AsyncExitStack() as stack:
        async with _MIGRATING:
            history = await stack.enter_async_context(watched(str(folder / "gabfest.db")))
        chaos = Chaos(folder, history, 1, 0, breakage.plans, source)
        chaos.platforms, chaos.patience = (breakage.platform,), 30
        faults = (f"{kind}: {detail}" for kind, detail in (await chaos.run()).faults)
    return next((fault for fault in faults if re.match(breakage.fault, fault)), None)


async def main(names):
    Organiser.ahead = 2 * 60 + 5  # The last call, two minutes before a start, is then the reminder.
    turns = asyncio.Semaphore(_AT_ONCE)

    async def is_caught(name):
        async with turns:
            with tempfile.TemporaryDirectory(prefix="gabfest-breakage-") as folder:
                fault = await fault_found_in(BREAKAGES[name], Path(folder))
        print(f"{'caught' if fault else 'MISSED'}  {name}\n        {fault or ''}", flush=True)
        return bool(fault)

    caught = sum(await asyncio.gather(*map(is_caught, names)))
    print(f"{caught} of {len(names)} breakages were caught.")
    return caught == len(names)


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(sys.argv[1:] or BREAKAGES)))

"""People who play the Daily and ask for reminders, checked straight against the database."""

import asyncio
import json
import time
from contextlib import suppress
from datetime import UTC, datetime

from bot.games.daily.days import number_at, puzzles_of
from tests.servers.loopback import until

_AHEAD = 6 * 60
"""So that the reminder is due within a minute."""


class Regulars:
    def __init__(self, channel, bot, history, ledger):
        self._channel, self._bot, self._history, self._ledger = channel, bot, history, ledger
        self._owed = []
        """Each receipt's words, and a query that must find a row from then on."""
        self._reminded = []

    async def _until_told(self, words, send, *arguments, promise=None):
        told = []

        def hear(said):
            if any(one in said for one in words):
                told.append(said)
                if promise and words[0] in said:
                    self._owed.append((words[0], promise))
                    self._check(words[0], promise)
                    self._ledger.counts["receipts for the Daily and reminders"] += 1

        while not told:
            await until(lambda: self._channel.is_heard and self._bot.is_alive, 3600, every=0.1)
            await send(hear, *arguments)
            with suppress(TimeoutError):
                await until(lambda: told, 3, every=0.05)

    def _check(self, words, promise):
        if not self._history.rows(promise):
            self._ledger.faults.append(("lost", f"“{words}” was said, but not: {promise}"))

    async def play_the_daily(self):
        me, day = self._channel.newcomer(), number_at(time.time(), None)
        for place, card in enumerate(puzzles_of(day)):
            words = ("The answers" if place == 2 else "Yes! ", "behind you", "earlier day")
            saved = f"player = '{me}' AND day = {day} AND length(marks) > {place}"
            guess = (me, f"c|daily guess {day} {place}", card.answer, "")
            promise = f"SELECT 1 FROM daily_results WHERE {saved}"
            await self._until_told(words, self._channel.submit, *guess, promise=promise)
        await asyncio.sleep(2)

    async def be_reminded(self, stop):
        channel, me = self._channel, self._channel.newcomer()
        if not self._reminded:
            self._organiser = channel.moderator()
        asked = f"SELECT 1 FROM reminders WHERE player = '{me}'"
        await self._until_told(("I will remind you",), channel.press, me, "c|remind", promise=asked)
        start = (time.time() + _AHEAD) // 60 * 60 + 60
        line = f"c|schedule {datetime.fromtimestamp(start, UTC):%Y-%m-%d %H:%M} UTC stories"
        # On Slack the bot may not live long enough to learn who is a moderator, until too late.
        answers = ("Scheduled", "already", "has passed")
        await self._until_told(answers, channel.press, self._organiser, line)
        self._reminded.append(me)
        with suppress(TimeoutError):
            await until(lambda: channel.dms_to(me) or stop(), start - time.time() - 240, every=0.2)
        self._owed.remove(("I will remind you", asked))
        self._check("I will remind you", asked)
        await self._until_told(("will not remind",), channel.press, me, "c|remind off")
        ours = f"SELECT id FROM schedules WHERE channel = '{channel.id}'"
        for (schedule,) in self._history.rows(ours):
            cancel = (channel.press, self._organiser, f"c|schedule cancel {schedule}")
            await self._until_told(("Cancelled", "no such"), *cancel)

    def audit(self):
        for words, promise in dict.fromkeys(self._owed):
            self._check(words, promise)
        for player in self._reminded:
            sent = sum("about to start" in dm for dm in self._channel.dms_to(player))
            outcome = "sent" if sent else "not sent"
            self._ledger.counts[f"reminders {outcome} on {self._channel.platform}"] += 1
            if sent > 1:
                self._ledger.faults.append(("doubled", f"{player} had {sent} reminders"))


class DailyPosts:
    """Servers whose post for the day falls due, one after another, through the run."""

    def __init__(self, server, history, count, seconds):
        self._server, self._channels = server, [str(500_000 + number) for number in range(count)]
        now = time.time()
        daily = {"time": f"{datetime.fromtimestamp(now - 60, UTC):%H:%M}"}
        self._due = {one: now + seconds * at / count for at, one in enumerate(self._channels)}
        for channel, due in self._due.items():
            settings = json.dumps(
                {
                    "home": channel,
                    "daily": daily | {"channel": channel, "since": number_at(now, None)},
                }
            )
            history.rows(f"INSERT INTO settings VALUES ('discord:{channel}', '{settings}')")
            history.rows(f"INSERT INTO jobs VALUES ('discord:{channel}', 'daily', {due})")

    def audit(self, ledger):
        for channel in (one for one, due in self._due.items() if due < time.time()):
            posts = len(self._server.channels[channel])
            ledger.counts["Daily posts made" if posts else "Daily posts not made"] += 1
            if posts > 1:
                ledger.faults.append(
                    ("doubled", f"the Daily was posted {posts} times in {channel}")
                )

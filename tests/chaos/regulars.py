"""What goes on away from the tables: the Daily, and an organiser's schedules and settings."""

import asyncio
import json
import re
import time
from contextlib import suppress
from datetime import UTC, datetime

from bot.games.daily.days import number_at, puzzles_of
from tests.servers.loopback import until

_A_FULL_DAILY = "points = 6 AND days = 1 AND streak = 1"


class Regulars:
    """People who keep asking until the bot says that it is done, and then hold it to its word."""

    def __init__(self, channel, bot, history, ledger):
        self._channel, self._bot, self._history, self._ledger = channel, bot, history, ledger
        self._for_good = []
        """The rows that must still be there at the end, each with the receipt that promised it."""

    def _fault(self, kind, detail):
        self._ledger.faults.append((kind, f"{detail}, on {self._channel.platform}"))

    def _check(self, receipt, query):
        if not self._history.rows(query):
            self._fault("lost", f"“{receipt}” was said, but not: {query}")

    async def _insist(self, receipt, query, send, *arguments, lasts=False):
        """Act until there is a receipt, or the query finds a row. A receipt promises that row."""
        told = []

        def hear(said):
            if receipt in said and not told:
                told.append(said)
                self._check(receipt, query)
                self._ledger.counts["receipts away from a table"] += 1

        while not (told or self._history.rows(query)):
            await until(lambda: self._channel.is_heard and self._bot.is_alive, 3600, every=0.1)
            await send(hear, *arguments)
            with suppress(TimeoutError):
                await until(lambda: told, 4, every=0.05)
        told.append("A later receipt may answer a repeat, after the row has rightly changed.")
        if lasts:
            self._for_good.append((receipt, query))

    def audit(self):
        for receipt, query in self._for_good:
            self._check(receipt, query)


class DailyPlayers(Regulars):
    async def visit(self):
        me, day = self._channel.newcomer(), number_at(time.time(), None)
        for place, card in enumerate(puzzles_of(day)):
            saved = f"player = '{me}' AND day = {day} AND length(marks) > {place}"
            guess = (self._channel.submit, me, f"c|daily guess {day} {place}", card.answer, "")
            receipt = "The answers" if place == 2 else "Yes! "
            await self._insist(receipt, f"SELECT 1 FROM daily_results WHERE {saved}", *guess)
        streak = f"SELECT 1 FROM daily_records WHERE player = '{me}' AND {_A_FULL_DAILY}"
        self._for_good.append(("A streak of 1", streak))
        self._ledger.counts["streaks"] += 1
        await asyncio.sleep(2)


class Organiser(Regulars):
    """An organiser who blocks a word, and then schedules a game, moves it and deletes it."""

    ahead = 6 * 60
    """How far off the game is at least, so that its reminder is due in a minute or two."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._me, self._notices = self._channel.moderator(), []
        self._channel.stays_in_one_thread = True

    async def visit(self):
        channel, asker, guest = self._channel, self._channel.newcomer(), self._channel.newcomer()
        word = "".join(chr(ord("p") + int(digit)) for digit in asker if digit.isdigit()) + "qx"
        blocked = f"SELECT 1 FROM settings WHERE settings LIKE '%\"{word}\"%'"
        await self._does("Blocked", blocked, f"settings block={word}", lasts=True)
        asked = f"FROM reminders WHERE player = '{asker}'"
        await self._insist("I will remind", f"SELECT 1 {asked}", channel.press, asker, "c|remind")
        start = (time.time() + self.ahead) // 60 * 60 + 60
        ours = f"FROM schedules WHERE channel = '{channel.id}'"
        when = f"{datetime.fromtimestamp(start, UTC):%Y-%m-%d %H:%M} UTC"
        await self._does("Scheduled", f"SELECT 1 {ours}", f"schedule {when} stories")
        ((schedule,),) = self._history.rows(f"SELECT id {ours}")
        if await self._is_reminded(asker, start):
            rsvp = (channel.press, guest, f"c|rsvp in {schedule} {start:.0f}")
            await self._insist("You're in", f"SELECT 1 FROM rsvps WHERE player = '{guest}'", *rsvp)
            move = f"plan move-to {schedule} {start:.0f} {start + 3600:.0f}"
            await self._does("It is moved", f"SELECT 1 {ours} AND next_at > {start}", move)
            await self._expect_notice("has moved", guest)
            gone = f"SELECT 1 WHERE NOT EXISTS (SELECT 1 {ours})"
            await self._does("Deleted", gone, f"schedule cancel {schedule}")
            await self._expect_notice("has been cancelled", guest)
        off = f"SELECT 1 WHERE NOT EXISTS (SELECT 1 {asked})"
        await self._insist("will not remind", off, channel.press, asker, "c|remind off")

    async def _does(self, receipt, query, line, lasts=False):
        await self._insist(receipt, query, self._channel.press, self._me, f"c|{line}", lasts=lasts)

    async def _is_reminded(self, player, start):
        """Wait for a reminder, which may be a DM or a mention but must come before the start."""

        def count():
            return max(self._reminders(player), self._notices_to(player, "about to start"))

        self._notices.append((f"the reminder to {player}", count))
        try:
            await until(count, start - time.time(), every=0.2)
        except TimeoutError:
            self._fault("late", f"{player} had no reminder before the start")
            return False
        self._ledger.counts[f"reminders in time on {self._channel.platform}"] += 1
        return True

    def _reminders(self, player):
        return sum("about to start" in dm for dm in self._channel.dms_to(player))

    def _notices_to(self, player, words):
        posts = (post for post in self._channel.ever_posted if words in post)
        return sum(bool(re.search(rf'[@"]{player}[>"]', post)) for post in posts)

    async def _expect_notice(self, words, player):
        self._notices.append((f"“{words}” to {player}", lambda: self._notices_to(player, words)))
        try:
            await until(self._notices[-1][1], 300, every=0.2)
        except TimeoutError:
            self._fault("lost", f"{player} was never told that the game {words}")
        self._ledger.counts["notices of changed plans"] += 1

    def audit(self):
        super().audit()
        for notice, count in self._notices:
            if count() > 1:
                self._fault("doubled", f"{notice} came {count()} times")


class DailyPosts:
    """Servers whose post for the day falls due, one each second, through the run."""

    def __init__(self, server, history, ledger, count):
        self._server, self._ledger = server, ledger
        self._channels = [str(500_000 + number) for number in range(count)]
        now = time.time()
        daily = {"time": "00:00", "since": number_at(now, None)}
        for due, channel in enumerate(self._channels, round(now)):
            server.guilds.add(channel)
            settings = json.dumps({"home": channel, "daily": daily | {"channel": channel}})
            history.rows(f"INSERT INTO settings VALUES ('discord:{channel}', '{settings}')")
            history.rows(f"INSERT INTO jobs VALUES ('discord:{channel}', 'daily', {due})")

    def audit(self):
        for channel in self._channels:
            self._ledger.counts["Daily posts"] += 1
            if (posts := len(self._server.ever_posted[channel])) != 1:
                kind = "doubled" if posts else "lost"
                self._ledger.faults.append(
                    (kind, f"the Daily was posted {posts} times in {channel}")
                )

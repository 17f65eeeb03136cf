"""A club that acts at random, on a platform that fails at random, ends up shown truthfully."""

import os
import re
from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest

from bot.coordinator.notices.content import Content
from bot.games.daily.days import number_at
from bot.messages.panels import Panel, text_of
from bot.messages.text import Mention, spans
from tests.rooms.club import skips
from tests.rooms.daily import DAY, HOUR, plays_daily
from tests.rooms.stories import signature
from tests.scenarios.test_club import a_game

STEPS = 40
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class Club:
    """Acts through the platform, and keeps its own account of what should be on show."""

    def __init__(self, room, seed):
        self.room, self.random = room, Random(seed)
        self.organiser = room.person("Mo", moderator=True)
        self.players, self._arrivals = [], 0
        self.weekday, self.has_daily = None, False
        self.start, self.usual_start, self.is_paused = None, None, False
        """When the next game starts, and when it would have if it had not been moved."""
        self.coming = set()
        self.corrections = 0
        self.days_owed = set()
        self.erased_texts, self.erased_names = set(), set()
        self.writers = []
        self.log = []

    def three_players(self):
        while len(self.players) < 3:
            self._arrivals += 1
            self.players.append(self.room.person(f"Player{self._arrivals}q"))
        return self.players

    def anyone(self):
        return self.random.choice(self.three_players())

    def invitations(self):
        return [message for message in self.room.messages if "I'm In" in message.buttons]

    # What people do. Any of these may meet a platform that is failing.

    async def set_up(self):
        ahead = self.random.choice((1, 1, 4))
        start = (self.room.now // DAY + ahead) * DAY + 8 * HOUR
        weekday = f"{datetime.fromtimestamp(start, UTC):%A}"
        if self.weekday and weekday != self.weekday and self.usual_start > self.room.now + 7 * DAY:
            return  # Which week a skipped game then falls in is tested with the plans.
        if weekday != self.weekday:
            self.weekday, self.start, self.usual_start = weekday, start, start
        self.has_daily = self.random.random() < 0.8
        daily = "9am" if self.has_daily else "off"
        await self.organiser.sets_up(zone="UTC", weekly=f"{self.weekday} 8am stories", daily=daily)

    async def cancel(self):
        await self.organiser.types("schedule cancel 1")
        self.weekday, self.is_paused, self.coming = None, False, set()

    async def bend_the_plan(self):
        if not self.weekday:
            return
        taps = self.random.choice((["Skip"], ["Move", "30 minutes later"], ["Pause"]))
        taps = ["Resume"] if self.is_paused else taps
        await (
            skips(self.organiser)
            if taps == ["Skip"]
            else self.organiser.taps_through("Plans", *taps)
        )
        if self.is_paused:
            self.is_paused = False
            while self.start <= self.room.now:
                self.next_week()
        elif taps == ["Skip"]:
            self.next_week()
        elif taps == ["Pause"]:
            self.is_paused = True
        else:
            self.start += HOUR / 2

    def next_week(self):
        self.start = self.usual_start = self.usual_start + 7 * DAY

    async def say_i_am_in(self):
        for invitation in self.invitations():
            if "You're in" in await (player := self.anyone()).presses("I'm In", on=invitation):
                self.coming.add(player.name)

    async def ban(self):
        form = await self.organiser.taps_through("People", "Ban someone")
        await self.organiser.submits(form, person=(player := self.anyone()))
        self.players.remove(player)
        self.coming.discard(player.name)

    async def void_or_restore(self):
        games = await self.organiser.taps_through("Leaderboard", "Void a game")
        if labels := [label for label in games.buttons if label.startswith(("Void", "Restore"))]:
            await self.organiser.presses(self.random.choice(labels), on=games)
            self.corrections += 1

    async def play_the_daily(self):
        player = self.anyone()
        if "puzzle 1 of 3" in (panel := await player.types("daily")):
            await player.presses("Share", on=await plays_daily(player, "uxx", panel=panel))

    async def share_the_hall_of_fame(self):
        if "Show the channel" in (fame := await (player := self.anyone()).types("fame")).buttons:
            await player.presses("Show the channel", on=fame)

    async def hide(self):
        if self.writers:
            writer = self.writers.pop()
            assert "out of the records" in await self.organiser.types(f"hide {signature(writer)}")
            self.erased_texts.add(signature(writer))

    async def forget(self):
        player = self.random.choice([*self.writers, self.anyone()])
        assert "are erased" in await player.types("forget-me yes")
        self.players = [one for one in self.players if one.id != player.id]
        self.writers = [one for one in self.writers if one.id != player.id]
        self.erased_texts.add(signature(player))
        self.erased_names.add(player.name)

    # What needs the platform to work.

    async def play(self):
        if self.room.is_free:
            self._arrivals += 1
            self.writers.append(writer := self.room.person(f"Writer{self._arrivals}q"))
            await a_game(self.room, [writer, *self.three_players()[:2]])

    async def pass_a_day(self):
        """Go on to noon tomorrow, past a scheduled start and the Daily's time."""
        room, until = self.room, (self.room.now // DAY + 1) * DAY + 12 * HOUR
        if self.random.random() < 0.4:
            await room.restart(down_for=until - room.now - HOUR)
        else:
            await room.time_passes(until - room.now - 3 * HOUR - 20)
            room.fails_to_send()
            await room.time_passes(60)
            room.recovers()
        await room.time_passes(until - room.now)
        if self.weekday and not self.is_paused and self.start <= room.now:
            self.next_week()
            self.coming = set()
        if self.has_daily:
            self.days_owed.add(number_at(room.now, None))
        await self.play_the_daily()  # Or the post would take a rest.

    async def step(self):
        at_risk = (self.set_up, self.cancel, self.hide, self.forget, self.share_the_hall_of_fame)
        at_risk += (self.set_up, self.say_i_am_in, self.say_i_am_in, self.play_the_daily)
        at_risk += (self.bend_the_plan, self.bend_the_plan, self.ban, self.void_or_restore)
        action = self.random.choice((*at_risk, self.play, self.pass_a_day, self.pass_a_day))
        trouble = self.random.choice(("", "503", "503 and a kill")) if action in at_risk else ""
        self.log.append(f"{action.__name__} {trouble}")
        if trouble:
            self.room.fails_to_send()
        await action()
        if "kill" in trouble:
            await self.room.restart()
        self.room.recovers()
        await self.room.time_passes(120)

    # What must then be true.

    async def notices(self):
        notices, community = self.room.store.notices, self.room.place.community
        kinds = ("plans", "daily", "invitation", "call", "share", "recap")
        kinds += ("changed", "cancelled", "opened", "correction", "season")
        return [notice for kind in kinds for notice in await notices.under(community, kind)]

    async def check_each_notice_against_a_fresh_drawing(self):
        scope_of = self.room.dispatcher.coordinator.notices.scope_of
        for notice in await self.notices():
            assert not notice.is_pending or notice.due_at > self.room.now, notice.key
            if notice.message:
                shown = self.room.message_with_id(notice.message)
                assert not [name for name in self.erased_names if name in shown], notice.key
                if isinstance(
                    fresh := await Content.of(notice).draw(scope_of(notice.place)), Panel
                ):
                    assert list(shown.buttons) == [button.label for button in fresh.buttons]
                    assert [words for words in words_of(fresh) if words not in shown] == []

    def check_against_our_own_account(self):
        texts = [message.text for message in self.room.messages]
        assert [one for one in self.erased_texts if any(one in text for text in texts)] == []
        posts = (re.search(r"#(\d+)", text)[1] for text in texts if "Three new puzzles" in text)
        assert Counter(map(int, posts)) == Counter(self.days_owed)
        cards = [text for text in texts if "Gabfest plays here" in text]
        assert len(cards) == bool(self.weekday or self.has_daily)
        for card in cards:
            assert [day for day in WEEKDAYS if day in card] == [self.weekday] * bool(self.weekday)
            assert ("The Daily" in card) == self.has_daily
        assert sum(" the game of " in text for text in texts) == self.corrections
        is_soon = self.weekday and not self.is_paused and self.start <= self.room.now + DAY
        invitations = self.invitations()
        assert len(invitations) == bool(is_soon)
        for invitation in invitations:
            assert invitation.buttons["I'm In"].endswith(f" {self.start:.0f}")
            assert (
                set(re.findall(r"Player\d+q", invitation.text)) == self.coming - self.erased_names
            )


def words_of(panel):
    parts = (span.text for block in panel.blocks for span in spans(text_of(block)))
    return [part.strip() for part in parts if not isinstance(part, Mention)]


@pytest.mark.parametrize("seed", range(1, int(os.environ.get("SEEDS", 1)) + 1))
async def test_once_things_settle_the_platform_shows_what_is_saved(room, seed):
    club = Club(room, seed)
    await room.restart(down_for=(12 * HOUR - room.now) % DAY)
    await club.play()
    for _ in range(STEPS):
        await club.step()
        print(club.log[-1])
        await club.check_each_notice_against_a_fresh_drawing()
        club.check_against_our_own_account()

"""One game in one channel.

A move is applied synchronously, so moves cannot interleave and there is no lock. The game in
memory may run ahead of the disk, but no receipt and no panel ever does.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot.coordinator.alarm import Alarm
from bot.coordinator.club import Club
from bot.coordinator.courier import Courier
from bot.coordinator.house import House
from bot.coordinator.manners import Manners, screened
from bot.coordinator.posts import Post
from bot.coordinator.saver import Saver
from bot.coordinator.scribe import Scribe
from bot.coordinator.teller import Teller
from bot.coordinator.version import Version, state_of, version_of
from bot.events import Place, Reaction
from bot.faults import log_fault
from bot.games import controls, engine, playlist
from bot.games.game import Game
from bot.games.outcome import Ending
from bot.games.phase import Moment, Move
from bot.panels import Form, Reply
from bot.ports import ChannelLostError
from bot.refusal import Refusal

UNDELIVERED_LIMIT = 60
_RETRY = 5
_MOST_FAULTS = 3
_LAST_WORDS = 600
"""How long a finished game keeps trying to post its result."""


class Room(Protocol):
    def saved(self, table: "Table") -> None: ...
    def clear(self, table: "Table", *, broken: bool = False) -> None: ...


class Table:
    def __init__(
        self,
        game: Game,
        place: Place,
        club: Club,
        house: House,
        room: Room,
        posts: dict[str, Post] | None = None,
    ) -> None:
        """A game that is being resumed comes with its `posts`."""
        self.game, self.place, self.club, self.house = game, place, club, house
        self._room = room
        self._shown_step = None if posts is None else game.step
        self._current = self._saved = self._version(state_of(game))
        self._new_thumbs = False
        """The game holds votes that `_current` does not."""
        self._courier = Courier(game.id, place, house.chat, house.time, self, posts or {})
        self._scribe = Scribe(house, place, club.dealer, self._courier)
        self.teller = Teller(self)
        self._saver = Saver(house.time, self._write, self._write_failed)
        self._undelivered_since: float | None = None
        self._alarm = Alarm(house.time, self._on_timer)
        self.unheard_for: float | None = None
        """An outage whose time is yet to be given back."""
        self._manners = Manners()
        self._faults = 0
        self._unwell = False
        self._cleared = False
        self._first_post: asyncio.Future[ChannelLostError | None] | None = None

    # Coming and going.

    async def open(self) -> None:
        """Save a new game and post its lobby. If either cannot be done, there is no game."""
        self._first_post = asyncio.get_running_loop().create_future()
        self._change(lambda at: None)
        self._saver.save_soon()
        await self._saver.saved()
        if error := await self._first_post:
            raise Refusal("no_access", str(error))

    def resume(self) -> None:
        self._undelivered_since = self.house.time.now()
        self.teller.may_have_missed_votes()
        self._show(self._saved, new_prompt=True)
        if self.house.share.home:
            self._saver.save_soon()  # One process may have had every shard, and listed no players.
        self.recover()
        if self._courier.is_idle:
            self.all_delivered()

    def recover(self) -> None:
        unheard_for, self.unheard_for = self.unheard_for or 0, None
        self.unprompted(lambda at: engine.recover(self.game, at, unheard_for))

    def mask_blocked_words(self) -> None:
        self.unprompted(lambda at: self.game.mask(self.club.blocked))

    def stop_sending(self) -> None:
        self._courier.stop()

    def halt(self) -> None:
        self._cleared = True
        self.stop_sending()
        self._arm()
        self._attempted(None)

    # What people do.

    async def play(self, move: Move, letter: str = "") -> Reply:
        try:
            self._manners.check_pace(move, self.house.time.now())
            clean = screened(move, self.club.blocked, is_reposted=not self.game.against_the_clock)
            reply = self._change(lambda at: engine.apply(self.game, clean, at))
            if isinstance(reply, Form):
                # A form promises nothing, and platforms want it at once.
                return self._manners.with_draft(reply, move.player)
            if letter:
                self._scribe.letters.append(letter)
            await self._saver.saved()
        except Refusal as refusal:
            form = self.game.action("say" if move.verb == "chat" else move.verb, move.arg)
            raise self._manners.refused(move, refusal, form) from None
        self._manners.accepted(move)
        return reply

    def shrugs_off(self, player: str, text: str) -> bool:
        return self._manners.shrugs_off(player, text, self.game, self.house.time.now())

    def react(self, reaction: Reaction) -> None:
        """A thumb gets no receipt and seldom changes a panel, so most only wait for a save."""
        key, person = self._courier.key_of(reaction.message), reaction.person
        if key is None:
            # A message can be seen, and voted on, before the call that posted it returns.
            if self._courier.is_posting:
                self.teller.may_have_missed_votes()
        elif not self._cleared:
            self.teller.heard(key, person)
            effect = engine.react(self.game, key, person, reaction.thumb, added=reaction.added)
            if effect is engine.Effect.RECORD_ONLY:
                self._new_thumbs = True
                self._saver.save_soon()
            elif effect is engine.Effect.MORE:
                self._new_thumbs = False  # The change takes them all in.
                self.unprompted(lambda at: None)

    def shows(self, message: str) -> bool:
        return self._courier.key_of(message) is not None

    def message_of(self, key: str) -> str | None:
        post = self._courier.posts.get(key)
        return post.message if post else None

    @property
    def backlog(self) -> int:
        return self._courier.backlog

    # Changing the game.

    def _version(self, state: str) -> Version:
        return version_of(
            self.game,
            state,
            self.house.time.now(),
            new_phase=self.game.step != self._shown_step,
            every_game_counts=self.house.chat.ranks_every_game,
        )

    def _take_in_thumbs(self) -> None:
        if self._new_thumbs:
            self._new_thumbs = False
            self._current = self._current.with_state(state_of(self.game))

    def _go_back_to(self, version: Version) -> None:
        self.game, self._current, self._new_thumbs = version.game(), version, False
        self._manners.sieve = None
        self.teller.may_have_missed_votes()

    def _change(self, act: Callable[[Moment], Reply]) -> Reply:
        """Apply a change whole or not at all, and start saving it."""
        if self.house.closing:
            raise Refusal("restarting", "I am restarting. Please send that again in a moment.")
        if self._cleared:
            raise engine.game_over()
        if self.unheard_for is not None:
            self.recover()
        self._take_in_thumbs()
        at = Moment(self.house.time.now(), self.club.dealer)
        try:
            reply = act(at)
            self._settle(at)
        except Refusal as refusal:
            if not refusal.changed_nothing and state_of(self.game) != self._current.state:
                self.game = self._current.game()
            raise
        except Exception as error:
            log_fault(f"playing {self.game.name}", error)
            self._go_back_to(self._current)
            text = "Something went wrong on my side, so that did not count. The game is as it was."
            raise Refusal("fault", (text, " Please try again.")) from None
        if not self.teller.is_counting and engine.is_due(self.game):
            self.teller.recount()
        self._arm()
        return reply

    def _settle(self, at: Moment) -> None:
        if self._manners.tried and engine.is_due(self.game):
            while self._manners.tried:
                engine.acted(self.game, self._manners.tried.pop())
        engine.settle(self.game, at, hold_juries=self.teller.holds_juries)
        if self.game.ending is Ending.HANDED_OVER:
            self.game = playlist.next_game(self.game, at)
            engine.settle(self.game, at)
        if (state := state_of(self.game)) != self._current.state:
            version = self._version(state)
            if version.step != self._current.step:
                self._undelivered_since = at.now
                self._scribe.overtaken += filter(None, [self._current.news])
            self._current, self._manners.sieve = version, None
            self._saver.save_soon()

    def unprompted(self, act: Callable[[Moment], None]) -> None:
        """A change that no player is waiting on. If the game keeps failing, it is set aside."""
        if self._cleared or self.house.closing:
            return
        try:
            self._change(act)
            self._faults = 0
        except Refusal:
            self._faults += 1
            if self._faults >= _MOST_FAULTS:
                self._room.clear(self, broken=True)
            self._set_timer(self.house.time.now() + _RETRY)

    # The timer.

    def _arm(self) -> None:
        due = engine.wakes_at(self.game)
        if self.game.ending:
            due = self._alarm.due if self._saved is self._current else None
        elif self._undelivered_since is not None and not self.game.clock.paused:
            due = self._undelivered_since + UNDELIVERED_LIMIT
        elif self.game.clock.up and self.teller.is_counting:
            due = None
        self._set_timer(due)

    def _set_timer(self, due: float | None) -> None:
        self._alarm.set(None if self._cleared else due)

    def _on_timer(self, due: float) -> None:
        if self.game.ending:
            self._room.clear(self)
        elif not self.house.hears(self.place):
            return  # `recover` sets it again.
        elif self._unwell or self.unheard_for is not None:
            self._unwell = False
            self.recover()
        elif self._undelivered_since is not None and not self.game.clock.paused:
            self.unprompted(self._pause_undelivered)
        else:
            self.unprompted(lambda at: engine.tick(self.game, replace(at, now=max(at.now, due))))

    def _pause_undelivered(self, at: Moment) -> None:
        self.game.clock.delay(UNDELIVERED_LIMIT, at.now)
        controls.pause(self.game, None, at)

    # Saving.

    async def _write(self) -> None:
        if self._cleared:
            return
        self._take_in_thumbs()
        version, news = self._current, self._current.news
        await self._scribe.write(self.game, version)
        self._saved = version
        if news and not self._cleared:
            self._unwell = False
            self._room.saved(self)
            self._show(version, new_prompt=version.step != self._shown_step)
        elif self._courier.is_idle:
            self.all_delivered()

    def _show(self, version: Version, *, new_prompt: bool) -> None:
        news, version.news, self._shown_step = version.news, None, version.step
        assert news is not None
        self._courier.show(news.panels, version.step, new_prompt=new_prompt)
        if new_prompt or version.over:
            self._manners.new_phase()
            self._courier.whisper(news.whispers)
        if version.over:
            self._set_timer(self.house.time.now() + _LAST_WORDS)

    def _write_failed(self) -> None:
        if self._shown_step is None:
            self._room.clear(self)
            return
        if self._current.step != self._saved.step:
            self._undelivered_since = None
        self._go_back_to(self._saved)
        self._scribe.start_afresh()
        self._unwell = True
        self._set_timer(self.house.time.now() + _RETRY)

    @property
    def finished(self) -> bool:
        """The game's end is on disk, so nothing can bring it back."""
        return self.game.ending is not None and self._saved is self._current

    # News from the courier.

    def _attempted(self, error: ChannelLostError | None) -> None:
        if self._first_post and not self._first_post.done():
            self._first_post.set_result(error)

    def posted(self) -> None:
        self._attempted(None)
        self._saver.save_soon()

    def delivery_delayed(self) -> None:
        self._attempted(None)

    def prompt_delivered(self) -> None:
        if self._undelivered_since is None or self._shown_step != self.game.step:
            return
        delay, self._undelivered_since = self.house.time.now() - self._undelivered_since, None
        self.unprompted(lambda at: self.game.clock.delay(delay, at.now))

    def channel_lost(self, error: ChannelLostError) -> None:
        self._attempted(error)
        self._room.clear(self)

    def all_delivered(self) -> None:
        if self.finished and self._courier.sightings:
            self._saver.save_soon()  # The game is cleared once the last of them is written.
        elif self.finished:
            self._room.clear(self)

    async def flushed(self) -> None:
        with suppress(Refusal):
            await self._saver.saved()

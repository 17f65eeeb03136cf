"""One game in one channel.

A move is applied synchronously, so moves cannot interleave and there is no lock. The game in
memory may run ahead of the disk, but no receipt and no panel ever does.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from bot.coordinator.community import Community
from bot.coordinator.context import PlatformContext
from bot.coordinator.delivery.outbox import Outbox
from bot.coordinator.delivery.posts import Post
from bot.coordinator.delivery.vote_sync import VoteSync
from bot.coordinator.table.alarm import Alarm
from bot.coordinator.table.player_limits import PlayerLimits, screened
from bot.coordinator.table.saver import Saver
from bot.coordinator.table.scribe import Scribe
from bot.coordinator.table.version import Version, state_of, version_of
from bot.engine import controls, engine
from bot.engine.game import Game
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Move
from bot.faults import log_fault
from bot.games import playlist
from bot.messages.panels import Form, Reply
from bot.messages.refusal import Refusal
from bot.ports.chat import ChannelLostError
from bot.ports.events import Place, Reaction

UNDELIVERED_LIMIT = 60
_RETRY = 5
_MOST_FAULTS = 3
_LAST_WORDS = 600
"""How long a finished game keeps trying to post its result."""


class TableOwner(Protocol):
    def saved(self, table: "Table") -> None: ...
    def clear(self, table: "Table", *, broken: bool = False) -> None: ...


class Table:
    def __init__(
        self,
        game: Game,
        place: Place,
        community: Community,
        context: PlatformContext,
        owner: TableOwner,
        posts: dict[str, Post] | None = None,
    ) -> None:
        """A game that is being resumed comes with its `posts`."""
        self.game, self.place, self.community, self.context = game, place, community, context
        self._owner = owner
        self._shown_step = None if posts is None else game.step
        self._current = self._saved = self._version(state_of(game))
        self._new_thumbs = False
        """The game holds votes that `_current` does not."""
        self._outbox = Outbox(game.id, place, context.chat, context.time, self, posts or {})
        self._scribe = Scribe(context, place, community.dealer, self._outbox)
        self.vote_sync = VoteSync(self)
        self._saver = Saver(context.time, self._write, self._write_failed)
        self._undelivered_since: float | None = None
        self._alarm = Alarm(context.time, self._on_timer)
        self.offline_for: float | None = None
        """An outage whose time is yet to be given back."""
        self._limits = PlayerLimits()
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
        self._undelivered_since = self.context.time.now()
        self.vote_sync.may_have_missed_votes()
        self._show(self._saved, new_prompt=True)
        if self.context.partition.home:
            self._saver.save_soon()  # One process may have had every shard, and listed no players.
        self.recover()
        if self._outbox.is_idle:
            self.all_delivered()

    def recover(self) -> None:
        offline_for, self.offline_for = self.offline_for or 0, None
        self.apply_system_change(lambda at: engine.recover(self.game, at, offline_for))

    def mask_blocked_words(self) -> None:
        self.apply_system_change(lambda at: self.game.mask(self.community.blocked))

    def stop_sending(self) -> None:
        self._outbox.stop()

    def halt(self) -> None:
        self._cleared = True
        self.stop_sending()
        self._arm()
        self._attempted(None)

    # What people do.

    async def play(self, move: Move, letter: str = "") -> Reply:
        try:
            self._limits.check_pace(move, self.context.time.now())
            clean = screened(
                move, self.community.blocked, is_reposted=not self.game.against_the_clock
            )
            reply = self._change(lambda at: engine.apply(self.game, clean, at))
            if isinstance(reply, Form):
                # A form promises nothing, and platforms want it at once.
                return self._limits.with_draft(reply, move.player)
            if letter:
                self._scribe.letters.append(letter)
            await self._saver.saved()
        except Refusal as refusal:
            form = self.game.action("say" if move.verb == "chat" else move.verb, move.arg)
            raise self._limits.refused(move, refusal, form) from None
        self._limits.accepted(move)
        return reply

    def filter_chat(self, player: str, text: str) -> bool:
        return self._limits.filter_chat(player, text, self.game, self.context.time.now())

    def react(self, reaction: Reaction) -> None:
        """A thumb gets no receipt and seldom changes a panel, so most only wait for a save."""
        key, person = self._outbox.key_of(reaction.message), reaction.person
        if key is None:
            # A message can be seen, and voted on, before the call that posted it returns.
            if self._outbox.is_posting:
                self.vote_sync.may_have_missed_votes()
        elif not self._cleared:
            self.vote_sync.heard(key, person)
            effect = engine.react(self.game, key, person, reaction.thumb, added=reaction.added)
            if effect is engine.Effect.RECORD_ONLY:
                self._new_thumbs = True
                self._saver.save_soon()
            elif effect is engine.Effect.MORE:
                self._new_thumbs = False  # The change takes them all in.
                self.apply_system_change(lambda at: None)

    def shows(self, message: str) -> bool:
        return self._outbox.key_of(message) is not None

    def message_of(self, key: str) -> str | None:
        post = self._outbox.posts.get(key)
        return post.message if post else None

    @property
    def backlog(self) -> int:
        return self._outbox.backlog

    # Changing the game.

    def _version(self, state: str) -> Version:
        return version_of(
            self.game,
            state,
            self.context.time.now(),
            new_phase=self.game.step != self._shown_step,
            every_game_counts=self.context.chat.ranks_every_game,
        )

    def _take_in_thumbs(self) -> None:
        if self._new_thumbs:
            self._new_thumbs = False
            self._current = self._current.with_state(state_of(self.game))

    def _go_back_to(self, version: Version) -> None:
        self.game, self._current, self._new_thumbs = version.game(), version, False
        self._limits.sieve = None
        self.vote_sync.may_have_missed_votes()

    def _change(self, act: Callable[[Moment], Reply]) -> Reply:
        """Apply a change whole or not at all, and start saving it."""
        if self.context.closing:
            raise Refusal("restarting", "I am restarting. Please send that again in a moment.")
        if self._cleared:
            raise engine.game_over()
        if self.offline_for is not None:
            self.recover()
        self._take_in_thumbs()
        at = Moment(self.context.time.now(), self.community.dealer)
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
        if not self.vote_sync.is_counting and engine.is_due(self.game):
            self.vote_sync.recount()
        self._arm()
        return reply

    def _settle(self, at: Moment) -> None:
        if self._limits.tried and engine.is_due(self.game):
            while self._limits.tried:
                engine.acted(self.game, self._limits.tried.pop())
        engine.settle(self.game, at, hold_juries=self.vote_sync.holds_juries)
        if self.game.ending is Ending.HANDED_OVER:
            self.game = playlist.next_game(self.game, at)
            engine.settle(self.game, at)
        if (state := state_of(self.game)) != self._current.state:
            version = self._version(state)
            if version.step != self._current.step:
                self._undelivered_since = at.now
                self._scribe.overtaken += filter(None, [self._current.news])
            self._current, self._limits.sieve = version, None
            self._saver.save_soon()

    def apply_system_change(self, act: Callable[[Moment], None]) -> None:
        """A change that no player is waiting on. If the game keeps failing, it is set aside."""
        if self._cleared or self.context.closing:
            return
        try:
            self._change(act)
            self._faults = 0
        except Refusal:
            self._faults += 1
            if self._faults >= _MOST_FAULTS:
                self._owner.clear(self, broken=True)
            self._set_timer(self.context.time.now() + _RETRY)

    # The timer.

    def _arm(self) -> None:
        due = engine.wakes_at(self.game)
        if self.game.ending:
            due = self._alarm.due if self._saved is self._current else None
        elif self._undelivered_since is not None and not self.game.clock.paused:
            due = self._undelivered_since + UNDELIVERED_LIMIT
        elif self.game.clock.up and self.vote_sync.is_counting:
            due = None
        self._set_timer(due)

    def _set_timer(self, due: float | None) -> None:
        self._alarm.set(None if self._cleared else due)

    def _on_timer(self, due: float) -> None:
        if self.game.ending:
            self._owner.clear(self)
        elif not self.context.hears(self.place):
            return  # `recover` sets it again.
        elif self._unwell or self.offline_for is not None:
            self._unwell = False
            self.recover()
        elif self._undelivered_since is not None and not self.game.clock.paused:
            self.apply_system_change(self._pause_undelivered)
        else:
            self.apply_system_change(
                lambda at: engine.tick(self.game, replace(at, now=max(at.now, due)))
            )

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
            self._owner.saved(self)
            self._show(version, new_prompt=version.step != self._shown_step)
        elif self._outbox.is_idle:
            self.all_delivered()

    def _show(self, version: Version, *, new_prompt: bool) -> None:
        news, version.news, self._shown_step = version.news, None, version.step
        assert news is not None
        self._outbox.show(news.panels, version.step, new_prompt=new_prompt)
        if new_prompt or version.over:
            self._limits.new_phase()
            self._outbox.whisper(news.whispers)
        if version.over:
            self._set_timer(self.context.time.now() + _LAST_WORDS)

    def _write_failed(self) -> None:
        if self._shown_step is None:
            self._owner.clear(self)
            return
        if self._current.step != self._saved.step:
            self._undelivered_since = None
        self._go_back_to(self._saved)
        self._scribe.start_afresh()
        self._unwell = True
        self._set_timer(self.context.time.now() + _RETRY)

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
        delay, self._undelivered_since = self.context.time.now() - self._undelivered_since, None
        self.apply_system_change(lambda at: self.game.clock.delay(delay, at.now))

    def channel_lost(self, error: ChannelLostError) -> None:
        self._attempted(error)
        self._owner.clear(self)

    def all_delivered(self) -> None:
        if self.finished and self._outbox.quotes:
            self._saver.save_soon()  # The game is cleared once the last of them is written.
        elif self.finished:
            self._owner.clear(self)

    async def flushed(self) -> None:
        with suppress(Refusal):
            await self._saver.saved()

"""One game in one channel.

A move is applied synchronously, so moves cannot interleave and there is no lock. The game in
memory may run ahead of the disk, but no receipt and no panel ever does.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Protocol

from bot.coordinator.alarm import Alarm
from bot.coordinator.community import Community
from bot.coordinator.context import PlatformContext
from bot.coordinator.delivery.channel_view import ChannelView
from bot.coordinator.delivery.posts import Post
from bot.coordinator.delivery.vote_sync import Recount
from bot.coordinator.notices.notices import Notices
from bot.coordinator.table.checkpoint import Checkpoint, Output, SavePolicy, Version
from bot.coordinator.table.gap import Gap
from bot.coordinator.table.player_limits import PlayerLimits, screened
from bot.engine import controls, engine, moderation, views
from bot.engine.game import Game
from bot.engine.outcome import Ending
from bot.engine.phase import Alert, Moment, Move
from bot.faults import log_fault
from bot.games import playlist
from bot.messages.panels import Form, Panel, Reply, Tone
from bot.messages.refusal import Refusal
from bot.ports.chat import ChannelLostError, ChatError, RefusedError
from bot.ports.events import Person, Place, Reaction
from bot.ports.store import StoreError
from bot.retry import retry_delay

_MOST_FAULTS = 3
_LONGEST_RETRY = 5
_LOBBY_WAITS = 9 * 60
"""The extra seconds for which a lobby that nobody has seen is still worth posting."""
_MISPLACED_THUMB = Panel(
    text="That thumb was not on anything being voted on. Put it on the message with the writing.",
    tone=Tone.WARN,
)


class TableStatus(Enum):
    RUNNING = auto()
    RULES_FAILED = auto()
    SAVE_FAILED = auto()
    BACK_ONLINE = auto()
    """The table is back online, and is yet to be given back the time lost to the outage."""
    CLOSED = auto()


class Wake(Enum):
    TICK = auto()
    RECOVER = auto()
    PAUSE = auto()
    CLOSE = auto()


class TableOwner(Protocol):
    notices: Notices

    def saved(self, table: "Table") -> None: ...

    def clear(self, table: "Table", *, broken: bool = False) -> None: ...


class Table:
    """Applies moves to a game. Its `Checkpoint` saves them, and its `ChannelView` shows them."""

    def __init__(
        self,
        game: Game,
        place: Place,
        community: Community,
        context: PlatformContext,
        owner: TableOwner,
        posts: dict[str, Post] | None = None,
    ) -> None:
        """Set up a table. `posts` is given only for a game that is being resumed."""
        self.community, self._context, self._owner = community, context, owner
        chat, time = context.chat, context.time
        self.view = ChannelView(game.id, place, posts or {}, chat, context.store.people, time, self)
        policy = SavePolicy(
            context.store,
            time,
            context.when_idle,
            chat.ranks_every_game,
            chat.resumes_games,
            bool(context.partition.home),
        )
        self._checkpoint = Checkpoint(
            game, place, community, self.view.outbox, policy, self, resumed=posts is not None
        )
        self._limits, self._alarm = PlayerLimits(), Alarm(time, self._wake)
        self.status = TableStatus.RUNNING
        self._retry_at = self._offline_for = 0.0
        self._faults = 0
        self.gap: Gap | None = None

    @property
    def game(self) -> Game:
        return self._checkpoint.game

    @property
    def place(self) -> Place:
        return self.view.place

    @property
    def finished(self) -> bool:
        return self._checkpoint.finished

    @property
    def is_reachable(self) -> bool:
        return self.place.community not in self._context.out_of_touch_since

    # Opening and closing.

    async def open(self) -> bool:
        """Save a new game and post its lobby, or refuse. False if the post is to be tried again."""
        first_try = self.view.outbox.first_try()
        self._apply(lambda at: None)
        self._checkpoint.save_soon()
        await self._checkpoint.until_saved()
        await self._context.time.wait_for(first_try, _LOBBY_WAITS)
        error = first_try.result() if first_try.done() else ChatError("no answer yet")
        if isinstance(error, RefusedError):
            self._owner.clear(self)
            raise Refusal("no_access", _why_not_posted(error))
        if error and not self.view.outbox.has_posted:
            self.view.expect_prompt(self.game.step)  # The clock waits until the lobby is up.
            self._set_alarm()
        return error is None

    def resume(self) -> None:
        self.view.expect_prompt(self.game.step)
        self.view.votes.may_have_missed_votes()
        self.may_have_missed_dms()
        self._checkpoint.announce()
        if self._context.partition.home:
            self._checkpoint.save_soon()  # The last process may have listed no players.
        self.recover()

    def may_have_missed_dms(self) -> None:
        """Hold this phase open, if it takes DMs, until `dms_were_read` is called."""
        game, earlier = self.game, self.gap
        if game.phase.takes_dms and not game.ending and self._context.partition.receives_dms:
            is_same_gap = earlier and earlier.step == game.step and not earlier.is_read
            opened = earlier.clock_opened if earlier and is_same_gap else game.clock.opened
            self.gap = Gap(game.step, opened, self._context.time.now())

    def dms_were_read(self, gap: Gap) -> None:
        gap.is_read = True
        self.close_if_due()

    def close_if_due(self) -> None:
        if engine.is_due(self.game):
            self.apply_system_change(lambda at: None)

    @property
    def _awaits_dms(self) -> bool:
        gap, game = self.gap, self.game
        is_unread = gap is not None and not gap.is_read and gap.step == game.step
        return is_unread or (not self._context.hears_dms and game.phase.takes_dms)

    def came_online(self, offline_for: float) -> None:
        self._offline_for += offline_for
        self._set_status(TableStatus.BACK_ONLINE)

    def recover(self) -> None:
        offline_for, self._offline_for = self._offline_for, 0
        self._set_status(TableStatus.RUNNING)
        self.apply_system_change(lambda at: engine.recover(self.game, at, offline_for))

    def mask_blocked_words(self) -> None:
        self.apply_system_change(lambda at: self.game.mask(self.community.blocked))

    def expel(self, person: str, *, by: Person) -> None:
        if not self.game.ending:
            self.apply_system_change(lambda at: moderation.expel(self.game, person, by=by))

    async def make_way(self) -> None:
        """Close this table's lobby, so that another game can open in its place."""
        if not (self.game.started or self.game.ending):
            self.apply_system_change(lambda at: self.game.end(Ending.MADE_WAY))
        await self.flushed()

    async def flushed(self) -> None:
        with suppress(Refusal):
            await self._checkpoint.until_saved()

    def close(self) -> None:
        self._set_status(TableStatus.CLOSED)
        self.view.outbox.stop()
        self._checkpoint.stop()

    # What people do.

    async def play(self, move: Move, letter: str = "") -> Reply:
        alerts: list[Alert] = []
        if (person := self.community.recognised(move.person)) is not move.person:
            move = replace(move, person=person)
        move = self.gap.placed(move, self.game) if self.gap else move
        if move.verb == "forget":
            self._checkpoint.note_names_on_show()
        try:
            if move.seconds_in is None:  # DMs that are read back come in a rush.
                self._limits.check_pace(move, self._context.time.now())
            if move.verb != "forget":
                self.community.require_not_banned(move.player)
            clean = screened(move, self.community.blocked, reposted=not self.game.against_the_clock)
            reply = self._apply(lambda at: engine.apply(self.game, clean, at), alerts)
            if isinstance(reply, Form):
                # A form promises nothing, and platforms want it at once.
                return self._limits.with_draft(reply, move.player)
            self._checkpoint.note_played(move, letter)
            await self._checkpoint.until_saved()
        except Refusal as refusal:
            form = self.game.action("say" if move.verb == "chat" else move.verb, move.arg)
            raise self._limits.refused(move, refusal, form) from None
        self._limits.accepted(move)
        for alert in alerts:
            self._alert(alert)
        return reply

    def _alert(self, alert: Alert) -> None:
        game, organisers = self.game, self.community.named_organisers
        # A schedule's owner is on the staff of its games without ever turning up.
        seen_here = game.roster.seats.keys() | (game.moderation.staff.keys() - {game.owner})
        in_charge = {game.roster.host or "", *game.moderation.staff, *organisers}
        for person in in_charge - {"", *alert.but_not}:
            has_been_here = person in seen_here
            self._context.time.spawn(self._tell(person, alert.panel, has_been_here=has_been_here))

    async def _tell(self, person: str, panel: Panel, *, has_been_here: bool) -> None:
        """DM someone about this game, if they can read its channel.

        Where the platform cannot say, only someone who `has_been_here` is told.
        """
        can_read = await self._context.chat.can_read(self.place, person)
        authors = self.game.transcript().authors if panel.shows else {}
        is_still_shown = all(reference in authors for reference in panel.shows)
        if is_still_shown and (has_been_here if can_read is None else can_read):
            key, quoting = f"alert/{secrets.token_hex(8)}", [authors[one] for one in panel.shows]
            with suppress(StoreError):  # The game's Menu shows the same.
                await self._owner.notices.tell(person, self.place, key, panel, quoting)

    def filter_chat(self, player: str, text: str) -> bool:
        return self._limits.filter_chat(player, text, self.game, self._context.time.now())

    def is_seated(self, person: str) -> bool:
        """Return True if a person has a seat.

        This is asked at every chat message, so the cached sieve is tried first.
        """
        sieve = self._limits.sieve
        return (sieve is not None and person in sieve.players) or self.game.roster.is_seated(person)

    def react(self, reaction: Reaction) -> None:
        """Apply a thumb that was added to one of the game's messages, or taken off.

        A thumb gets no receipt and seldom changes a panel, so most wait until the bot is idle.
        """
        person = reaction.person
        if person in self.community.banned:
            return
        if key := self.view.key_reacted_to(reaction.message, person):
            effect = engine.react(self.game, key, person, reaction.thumb, added=reaction.added)
            if effect is engine.Effect.MISPLACED and self._limits.first_time(person, "thumb"):
                self._context.time.spawn(self._tell(person, _MISPLACED_THUMB, has_been_here=True))
            if effect in (engine.Effect.RECORD_ONLY, engine.Effect.MORE):
                self._checkpoint.note_vote(redraws=effect is engine.Effect.MORE)
            if effect is engine.Effect.MORE:
                self.apply_system_change(lambda at: None)

    def recount(self, then: Callable[[], None] = lambda: None) -> bool:
        """Read the open juries back, and close them if they are due. False if there is no need."""
        juries = {key: self.view.message_of(key) for key in engine.open_juries(self.game)}
        step, closing = self.game.step, engine.is_due(self.game) and not self._awaits_dms

        def apply(recount: Recount, at: Moment) -> None:
            for key, thumbs in recount.read.items():
                engine.recount(self.game, key, thumbs, recount.fresher[key] | self.community.banned)
            if closing and self.game.step == step and engine.is_due(self.game):
                engine.advance(self.game, at)

        def done(recount: Recount | None) -> None:
            if recount:
                self.apply_system_change(lambda at: apply(recount, at))
            then()

        if needed := closing or any(juries.values()):
            self.view.votes.recount(juries, done, last=closing)
        return needed

    # Changing the game.

    def _apply(self, change: Callable[[Moment], Reply], alerts: list[Alert] | None = None) -> Reply:
        """Apply a change whole or not at all, and start saving it."""
        if self._context.closing:
            raise Refusal("restarting", "I am restarting. Please send that again in a moment.")
        if self.status is TableStatus.CLOSED:
            raise engine.game_over()
        if self.status is TableStatus.BACK_ONLINE:
            self.recover()
        self._checkpoint.take_in_votes()
        now, step, alerts = (
            self._context.time.now(),
            self.game.step,
            [] if alerts is None else alerts,
        )
        chat, has_voice = self._context.chat, self._context.voice is not None
        at = Moment(now, self.community.dealer, chat.grace, alerts, chat.reads_chat, has_voice)
        try:
            reply = change(at)
            if self._checkpoint.commit(self._settled(at)):
                self._limits.game_changed()
        except Refusal as refusal:
            if not refusal.changed_nothing:
                self._checkpoint.undo()
            raise
        except Exception as error:
            log_fault(f"playing {self.game.name}", error)
            self._checkpoint.undo()
            self.view.votes.may_have_missed_votes()
            text = "Something went wrong on my side, so that did not count. The game is as it was."
            raise Refusal("fault", (text, " Please try again.")) from None
        if self.game.step != step:
            self.view.expect_prompt(self.game.step)
        if not self.view.votes.is_counting and engine.is_due(self.game) and not self._awaits_dms:
            self.recount()
        self._set_alarm()
        return reply

    def _settled(self, at: Moment) -> Game:
        """Move the game on as far as it can go, and return it, or the next game of its night."""
        game = self.game
        if self._limits.tried and engine.is_due(game):
            while self._limits.tried:
                engine.note_attempt(game, self._limits.tried.pop())
        engine.settle(game, at, is_held=self._is_held)
        if game.ending is Ending.HANDED_OVER:
            engine.settle(game := playlist.next_game(game, at), at)
        return game

    def _is_held(self) -> bool:
        """Return True while votes or DMs must be read back before the phase may close."""
        is_unsure = self.view.votes.is_unsure or not self._context.hears(self.place)
        return self._awaits_dms or (is_unsure and bool(engine.open_juries(self.game)))

    def apply_system_change(self, change: Callable[[Moment], None]) -> None:
        """Apply a change that no player waits on, and set the game aside if it keeps failing."""
        if self.status is TableStatus.CLOSED or self._context.closing:
            return
        try:
            self._apply(change)
            self._faults = 0
        except Refusal:
            self._faults += 1
            self._retry(TableStatus.RULES_FAILED, self._faults)
            if self._faults >= _MOST_FAULTS:
                self._owner.clear(self, broken=True)

    # The status and the alarm.

    def _set_status(self, status: TableStatus) -> None:
        if self.status is not TableStatus.CLOSED:
            self.status = status
            self._set_alarm()

    def _retry(self, status: TableStatus, failures: int) -> None:
        self._retry_at = self._context.time.now() + retry_delay(failures, _LONGEST_RETRY)
        if self.status is not TableStatus.BACK_ONLINE:
            self._set_status(status)

    def next_wake(self) -> tuple[float, Wake] | None:
        """Return when this table next has something to do by itself, and what, or else None."""
        game, deadline = self.game, self.view.deadline
        if self.status in (TableStatus.CLOSED, TableStatus.BACK_ONLINE):
            return None
        if self.status is TableStatus.SAVE_FAILED:
            return self._retry_at, Wake.RECOVER
        if game.ending:
            return (deadline, Wake.CLOSE) if self.finished and deadline is not None else None
        if deadline is not None and not game.clock.paused:
            unseen = not (game.started or self.view.outbox.has_posted)
            when, reason = (
                (deadline + _LOBBY_WAITS, Wake.CLOSE) if unseen else (deadline, Wake.PAUSE)
            )
        elif game.clock.up and (self.view.votes.is_counting or self._awaits_dms):
            return None
        else:
            when, reason = engine.wakes_at(game, self._context.chat.grace) or 0, Wake.TICK
        return self._retry_at if self.status is TableStatus.RULES_FAILED else when, reason

    def _set_alarm(self) -> None:
        self._alarm.set(self.next_wake())

    def _wake(self, when: float, reason: Wake) -> None:
        if reason is Wake.CLOSE and self.is_reachable:
            self._owner.clear(self)
        elif not self._context.hears(self.place):
            return  # `came_online` will follow.
        elif reason is Wake.RECOVER:
            self.recover()
        else:
            self.status = TableStatus.RUNNING
            pause = partial(_pause_undelivered, self.view.waited)
            change = pause if reason is Wake.PAUSE else engine.tick
            step, nudged = self.game.step, len(self.game.this_phase.nudged)
            # A timer can fire a hair early by the clock.
            self.apply_system_change(
                lambda at: change(self.game, replace(at, now=max(at.now, when)))
            )
            if self.game.step == step and (players := self.game.this_phase.nudged[nudged:]):
                self._context.time.spawn(self._nudge(step, players))

    async def _nudge(self, step: int, players: list[str]) -> None:
        with suppress(Refusal):
            await self._checkpoint.until_saved()  # So that no restart sends it again.
            if self.game.step == step and not self.game.ending:
                self.view.outbox.whisper({one: views.nudge(self.game, one) for one in players})

    # What the checkpoint and the outbox report.

    def saved(self, version: Version, output: Output | None) -> None:
        if output:
            self._owner.saved(self)
            if self.view.show(output.panels, output.whispers, version.step, over=version.over):
                self._limits.new_phase()
                self._set_alarm()
            if self.status is TableStatus.SAVE_FAILED:
                self._set_status(TableStatus.RUNNING)
        if self.view.outbox.is_idle:
            self.all_delivered()

    def not_saved(self, failures: int | None) -> None:
        if failures is None:
            self._owner.clear(self)
            return
        self.view.rolled_back()
        self._limits.game_changed()
        self._retry(TableStatus.SAVE_FAILED, failures)

    def posts_changed(self) -> None:
        self._checkpoint.save_soon()

    def progressed(self) -> None:
        self.view.progressed()
        self._set_alarm()

    def prompt_delivered(self) -> None:
        if (waited := self.view.stop_waiting()) is not None:
            self.apply_system_change(lambda at: self.game.clock.delay(waited, at.now))

    def refused(self, error: RefusedError) -> None:
        if not self._context.hears(self.place):
            return  # The refusal may be part of an outage, so it is not believed yet.
        lost = isinstance(error, ChannelLostError)
        if not self.game.ending:
            title = "Your game has ended" if lost else "Your game is waiting"
            self._alert(Alert(Panel(title, _why_not_posted(error), tone=Tone.WARN)))
        if lost:
            self._owner.clear(self)

    def all_delivered(self) -> None:
        if self.finished and self.view.outbox.quotes:
            self._checkpoint.save_soon()  # The game is cleared once the last of them is written.
        elif self.finished and self.is_reachable:
            self._owner.clear(self)


def _why_not_posted(error: RefusedError) -> str:
    if isinstance(error, ChannelLostError):
        return str(error)
    return f"My message was refused ({error}). Try another channel, or tell whoever hosts me."


def _pause_undelivered(waited: float, game: Game, at: Moment) -> None:
    game.clock.delay(waited, at.now)
    controls.pause(game, None, at)

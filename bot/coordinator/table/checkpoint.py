"""Saving a game, and going back to an earlier version of it."""

import asyncio
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from bot.coordinator.community import Community
from bot.coordinator.delivery.outbox import Outbox
from bot.coordinator.delivery.posts import POSTS
from bot.coordinator.dm_replies import spare_receipt
from bot.coordinator.idle import IdleCallbacks
from bot.coordinator.table.weekly_limit import within_the_limit
from bot.engine import views
from bot.engine.game import Game
from bot.engine.phase import Move
from bot.engine.scoreboard import result_to_keep
from bot.engine.transcript import Transcript
from bot.faults import log, log_fault
from bot.messages.panels import Panel, text_of
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Source, Text, Typed
from bot.ports.events import Place
from bot.ports.history import Result
from bot.ports.store import Changes, Quote, SavedGame, Store, StoreError
from bot.ports.timekeeper import Timekeeper


@dataclass(frozen=True, slots=True)
class Output:
    """What is written and sent along with a version, so that saving and sending run no rules."""

    panels: Sequence[Panel]
    whispers: Mapping[str, Panel]
    transcript: Transcript | None
    result: Result | None


@dataclass(slots=True)
class Version:
    kind: type[Game]
    packed: bytes
    """The game's state, compressed to about a quarter because every live game keeps a copy."""
    step: int
    over: bool
    output: Output | None
    """What to write and send with this version, or None once the version has been saved."""


@dataclass(frozen=True, slots=True)
class SavePolicy:
    """What the checkpoints on one platform share."""

    store: Store
    time: Timekeeper
    when_idle: IdleCallbacks
    ranks_every_game: bool
    resumes_games: bool
    lists_players: bool
    """Whether a save lists the game's players, which only other processes need to know."""


class CheckpointListener(Protocol):
    def saved(self, version: Version, output: Output | None) -> None: ...

    def not_saved(self, failures: int | None) -> None:
        """Handle a failed save. `failures` counts those in a row, or is None if never saved."""


def _names_in(text: Text) -> set[str]:
    if isinstance(text, Typed):
        return {text.text} if text.source is Source.NAME else set()
    if isinstance(text, Bold):
        return _names_in(text.text)
    return set() if isinstance(text, str) else set().union(*map(_names_in, text))


def _packed(game: Game) -> bytes:
    state = game.model_dump_json(warnings="error")  # A warning would quote what players wrote.
    # The usual window and tables take longer to set up than a state takes to pack.
    packer = zlib.compressobj(level=1, wbits=12, memLevel=5)
    return packer.compress(state.encode()) + packer.flush()


class Checkpoint:
    """Saves a game's current version, and rolls back to the last saved one if that fails.

    Changes made during one write share the next, and a burst of votes costs one write.
    """

    def __init__(
        self,
        game: Game,
        place: Place,
        community: Community,
        outbox: Outbox,
        policy: SavePolicy,
        listener: CheckpointListener,
        *,
        resumed: bool,
    ) -> None:
        self.game, self._place, self._community, self._outbox = game, place, community, outbox
        self._policy, self._listener = policy, listener
        self._current = self._version(_packed(game), new_phase=not resumed, resumed=resumed)
        self._saved = self._current if resumed else None
        self._new_votes = False
        """Whether the game holds votes that the current version does not."""
        self._stopped = False
        self._failures = 0
        self._players: tuple[str, ...] = ()
        self._letters: tuple[str, ...] = ()
        self._named: dict[str, list[str]] = {}
        self._dms: tuple[tuple[str, str], ...] = ()
        self._overtaken: tuple[Output, ...] = ()
        """The outputs of phases that ended unsaved, whose writing and result must be saved."""
        self._writing: asyncio.Future[bool] | None = None
        self._next: asyncio.Future[bool] | None = None

    def _version(self, packed: bytes, *, new_phase: bool, resumed: bool = False) -> Version:
        game, policy, over = self.game, self._policy, self.game.ending is not None
        # Between rounds, writing can still be revealed, reported or taken down.
        keeps = new_phase or over or game.phase.runs_its_length
        output = Output(
            views.panels(game),
            views.whispers(game) if new_phase or (over and not resumed) else {},
            game.transcript() if keeps else None,
            result_to_keep(game, policy.time.now(), every_game_counts=policy.ranks_every_game),
        )
        return Version(type(game), packed, game.step, over, output)

    @property
    def finished(self) -> bool:
        """Whether the game's end is on disk, so that nothing can bring the game back."""
        return self._saved is not None and self._saved.over

    def commit(self, game: Game) -> bool:
        """Make `game` the current version and start saving it. Return False if it is unchanged."""
        self.game, before = game, self._current
        if (packed := _packed(game)) == before.packed:
            return False
        new_phase = self._saved is None or game.step != self._saved.step
        self._current = self._version(packed, new_phase=new_phase, resumed=self.finished)
        if before.output and game.step != before.step:
            self._overtaken += (before.output,)
        self.save_soon()
        return True

    def note_vote(self, *, redraws: bool) -> None:
        """Have a new vote saved once the bot is idle.

        If the vote `redraws` a panel, the caller must also call `commit`.
        """
        self._new_votes = not redraws
        self._policy.when_idle.add(self.save_soon)

    def take_in_votes(self) -> None:
        if self._new_votes:
            self._new_votes = False
            self._current = replace(self._current, packed=_packed(self.game))

    def note_played(self, move: Move, letter: str) -> None:
        """Mark the move's letter and DM in the same save, so that neither is played again."""
        if letter:
            self._letters += (letter,)
        if move.dm:
            self._dms += ((move.player, move.dm),)

    def note_names_on_show(self) -> None:
        """Save whom each message names now, because a forget-me may end the phase that draws it."""
        self._named |= self._players_named_in(self._outbox.on_show())

    def undo(self) -> None:
        """Discard the changes made to the game since the current version."""
        self._new_votes = False
        self.game = self._current.kind.model_validate_json(zlib.decompress(self._current.packed))

    def announce(self) -> None:
        """Tell the listener of the version that is on disk."""
        assert self._saved is not None
        output, self._saved.output = self._saved.output, None
        self._listener.saved(self._saved, output)

    def stop(self) -> None:
        self._stopped = True

    def save_soon(self) -> None:
        if self._next is None:
            self._next = asyncio.get_running_loop().create_future()
            if self._writing is None:
                self._policy.time.spawn(self._run())

    async def until_saved(self) -> None:
        """Return once every change so far is on disk."""
        outcome = self._next or self._writing
        if outcome and not await asyncio.shield(outcome):
            text = "I could not save that, so it does not count yet. Try again in a moment."
            raise Refusal("not_saved", text)

    async def _run(self) -> None:
        while self._next:
            self._writing, self._next = self._next, None
            try:
                if not self._stopped:
                    await self._write()
            except Exception as error:
                self._roll_back(error)
            else:
                self._writing.set_result(True)
        self._writing = None

    async def _write(self) -> None:
        self.take_in_votes()
        version, outbox, game = self._current, self._outbox, self.game
        outputs, self._overtaken = self._overtaken, ()
        if version.output:
            missed = [panel for output in outputs for panel in output.panels]
            outbox.plan(version.output.panels, version.step, missed)
            outputs += (version.output,)
        players = tuple(game.roster.seats) if self._policy.lists_players else ()
        transcripts = [output.transcript for output in outputs if output.transcript]
        named, self._named = self._named, {}
        changes = Changes(
            now := self._policy.time.now(),
            self._community.dealer.take_unsaved(),
            next((output.result for output in reversed(outputs) if output.result), None),
            [record for transcript in transcripts for record in transcript.records],
            withdrawn=transcripts[-1].withdrawn if transcripts else (),
            quotes=self._quotes_with_authors(),
            named=self._players_named_in(retired := dict(outbox.retired)) | named,
            players=players if players != self._players else (),
            letters=self._letters,
            dms=self._dms,
            notices=[spare_receipt(game, self._place, *dm, now) for dm in self._dms],
        )
        state = zlib.decompress(version.packed) if self._policy.resumes_games else b""
        posts = POSTS.dump_json(outbox.posts)
        saved = SavedGame(game.id, self._place, game.name, state.decode(), posts.decode())
        try:
            await self._save(saved, changes)
        except StoreError:
            self._community.dealer.not_saved(changes.seen)
            raise
        self._saved, self._players, self._failures = version, players, 0
        self._letters = self._letters[len(changes.letters) :]
        self._dms = self._dms[len(changes.dms) :]
        outbox.quotes_saved(len(changes.quotes))
        for message in retired:
            del outbox.retired[message]
        if not self._stopped:
            self.announce()

    async def _save(self, saved: SavedGame, changes: Changes) -> None:
        store, community, result = self._policy.store, self._community, changes.result
        if not (result and result.placings):
            return await store.save(saved, changes)
        async with community.editing:  # Two games that end together share one limit.
            here, zone = self._place.community, community.settings.zone
            result = await within_the_limit(result, store.board, here, zone)
            return await store.save(saved, replace(changes, result=result))

    def _quotes_with_authors(self) -> list[Quote]:
        quotes = self._outbox.quotes
        authors = self.game.transcript().authors if quotes else {}
        return [quote._replace(author=authors.get(quote.reference, "")) for quote in quotes]

    def _players_named_in(self, panels: Mapping[str, Panel]) -> dict[str, list[str]]:
        """Return the players whom each message names, leaving out those that name nobody."""
        if not panels or self.game.ending:
            return {}
        people = {named.id: named.name for named in self.game.people_named()}
        people |= {player: seat.name for player, seat in self.game.roster.seats.items()}
        named = {}
        for message, panel in panels.items():
            names = _names_in(tuple(map(text_of, panel.blocks)))
            named[message] = [player for player, name in people.items() if name in names]
        return {message: players for message, players in named.items() if players}

    def _roll_back(self, error: Exception) -> None:
        if isinstance(error, StoreError):
            log.error("A game was not saved: %s", error)
        else:
            log_fault("saving a game", error)
        # Later changes were built on the lost one, so they go with it.
        for outcome in filter(None, (self._writing, self._next)):
            outcome.set_result(False)
        self._next, self._letters, self._dms, self._overtaken = None, (), (), ()
        self._current, self._failures = self._saved or self._current, self._failures + 1
        self.undo()
        self._listener.not_saved(self._failures if self._saved else None)

"""Finding a player's tables, and playing at those that another process runs.

Discord sends every DM to shard 0, whichever shard has the game. So a move goes as a letter
through the database, where it keeps even while its game's process is being replaced.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from pydantic import ValidationError

from bot.coordinator.context import PlatformContext
from bot.coordinator.index import TableIndex
from bot.coordinator.remote.letters import MoveLetter, ReplyLetter, read_letter
from bot.coordinator.table.table import Table
from bot.engine import engine
from bot.engine.game import Game
from bot.engine.phase import Move
from bot.faults import log, log_fault
from bot.games.playlist import load_game
from bot.messages.panels import Panel, Reply, Tone, note
from bot.messages.refusal import Refusal, Silence
from bot.ports.events import Place
from bot.ports.store import Letter, SavedGame, StoreError
from bot.retry import retry_delay

_COLLECT_EVERY = 0.1
_TIMEOUT = 5
_KEPT_FOR = 24 * 3600
"""The seconds after which a letter for a shard that nobody runs is thrown away."""
_DELAYED = Panel(
    text="I cannot reach that game just now. I have kept this, and will answer when I can.",
    tone=Tone.WARN,
)
_PLAYED = note("That reached the game, and is saved.")


@dataclass(frozen=True, slots=True)
class RemoteTable:
    game: Game
    """The game as it was last saved."""
    place: Place
    play: Callable[[Move], Awaitable[Reply]]


AnyTable = Table | RemoteTable


class RemoteTables:
    """Finds tables in any process, and carries moves and replies between processes as letters."""

    def __init__(self, context: PlatformContext, index: TableIndex) -> None:
        self._context, self._index = context, index
        self._awaited: dict[str, asyncio.Future[Reply]] = {}

    def start(self) -> None:
        if self._context.partition.home:
            self._collect_in(0)

    # Finding tables.

    async def table(self, game_id: str) -> AnyTable | None:
        if game_id in self._index.by_game or not self._context.partition.home:
            return self._index.by_game.get(game_id)
        saved = await self._context.store.mail.game(game_id)
        return next(iter(self._remote([saved] if saved else [])), None)

    async def tables_of(self, player: str) -> list[AnyTable]:
        """Return the tables, in any process, at which a player has a seat now."""
        remote = await self.remote_tables_of(player)
        seated = (table for table in remote if table.game.roster.is_seated(player))
        return [*self._index.tables_of(player), *seated]

    async def remote_tables_of(self, player: str) -> list[RemoteTable]:
        """Return the tables in other processes at which a player has, or once had, a seat."""
        context = self._context
        if not context.partition.home:
            return []
        return self._remote(await context.store.mail.games_of(context.chat.platform, player))

    async def every_remote_table(self) -> list[RemoteTable]:
        return self._remote(await self._context.store.saved_games(self._context.chat.platform))

    def _remote(self, saved_games: Sequence[SavedGame]) -> list[RemoteTable]:
        tables = []
        for saved in saved_games:
            # One that is corrupt is for its own process to set aside.
            with suppress(ValidationError):
                game = load_game(saved.game, saved.state)
                if game and not (
                    game.ending or self._context.partition.owns(saved.place.community)
                ):
                    tables.append(RemoteTable(game, saved.place, partial(self._ask, saved, game)))
        return tables

    # Sending a move.

    def _letter(self, address: str, message: MoveLetter | ReplyLetter) -> Letter:
        return Letter(
            secrets.token_hex(8), address, message.model_dump_json(), self._context.time.now()
        )

    async def _ask(self, saved: SavedGame, game: Game, move: Move) -> Reply:
        context = self._context
        letter = self._letter(
            saved.place.community,
            MoveLetter(game=game.id, step=game.step, move=move, sender=context.partition.home),
        )
        answer: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._awaited[letter.id] = answer
        try:
            await context.store.mail.exchange(send=letter)
            await context.time.wait_for(answer, _TIMEOUT)
            return answer.result() if answer.done() else _DELAYED
        finally:
            self._awaited.pop(letter.id, None)

    def _answered(self, letter_id: str, reply: Reply) -> bool:
        """Hand a reply to the task that awaits it. Return False if none is waiting any longer."""
        if (answer := self._awaited.pop(letter_id, None)) and not answer.done():
            answer.set_result(reply)
            return True
        return False

    # Collecting letters.

    def _collect_in(self, seconds: float, failures: int = 0) -> None:
        when = self._context.time.now() + seconds
        self._context.agenda.at("collect letters", when, partial(self._collect, failures))

    async def _collect(self, failures: int) -> None:
        context, failures = self._context, failures + 1
        try:
            letters = await context.store.mail.waiting()
            stale = context.time.now() - _KEPT_FOR
            ours = (
                one for one in letters if context.partition.owns(one.address) or one.sent_at < stale
            )
            await asyncio.gather(*map(self._deal_with, ours))
            failures = 0
        except StoreError as error:
            log.error("Letters from other processes were not collected: %s", error)
        finally:
            wait = retry_delay(failures, _TIMEOUT) if failures else _COLLECT_EVERY
            self._collect_in(wait, failures)

    async def _deal_with(self, letter: Letter) -> None:
        answer = None
        if self._context.closing:
            return
        try:
            if self._context.partition.owns(letter.address):
                answer = await self._read(letter)
        except Exception as error:
            log_fault("reading a letter", error)
        await self._context.store.mail.exchange(remove=letter, send=answer)

    async def _read(self, letter: Letter) -> Letter | None:
        message = read_letter(letter.body)
        if isinstance(message, MoveLetter):
            reply = _PLAYED if letter.played else await self._run(message, letter)
            answer = ReplyLetter(letter=letter.id, person=message.move.player, reply=reply)
            return self._letter(message.sender, answer)
        if not self._answered(message.letter, message.reply) and isinstance(message.reply, Panel):
            self._context.time.spawn(
                self._context.chat.try_to_whisper(message.person, message.reply)
            )
        return None

    async def _run(self, message: MoveLetter, letter: Letter) -> Reply:
        move = message.move
        try:
            if (table := self._index.by_game.get(message.game)) is None:
                raise engine.game_over()
            late = move.step is None and table.game.step != message.step
            return await table.play(replace(move, step=message.step) if late else move, letter.id)
        except Silence:
            return None
        except Refusal as refusal:
            return refusal.panel(move.text)

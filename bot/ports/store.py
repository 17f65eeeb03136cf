"""What the bot needs from a database."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from bot.ports.board import Board
from bot.ports.club import Club, Daily
from bot.ports.communities import Communities
from bot.ports.events import Place
from bot.ports.history import History, Record, Result
from bot.ports.notices import JobStore, Notice, NoticeStore


class StoreError(Exception):
    """The database could not be used. The message is safe to show and to log."""


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: str
    place: Place
    game: str
    state: str
    """The game's state as JSON, or empty if the game is not to be resumed."""
    posts: str


class Quote(NamedTuple):
    """A game's message that shows a player's text."""

    reference: str
    message: str
    dm_channel: str = ""
    """The DM channel that holds the message, or empty if the message is not a DM."""
    author: str = ""
    """The id of the text's author, which may be empty if the text is stored as a `Record`."""


@dataclass(frozen=True, slots=True)
class Changes:
    """Everything that is saved along with a game. Results and records are written only once."""

    now: float = 0
    seen: Mapping[str, Sequence[str]] = field(default_factory=dict)
    result: Result | None = None
    records: Sequence[Record] = ()
    quotes: Sequence[Quote] = ()
    named: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The players who are named in each message that the game has stopped drawing."""
    players: Sequence[str] = ()
    """The players who have sat in the game, so that `Mail.games_of` can find it."""
    letters: Sequence[str] = ()
    """The ids of the letters that are to be marked as played."""
    dms: Sequence[tuple[str, str]] = ()
    """The sender and the id of each DM that is to be marked as handled."""
    withdrawn: Sequence[str] = ()
    """The references of records that are not to be kept after all."""
    notices: Sequence[Notice] = ()


class People(Protocol):
    """Each person's DM preference and DM channel, and which of their DMs have been handled."""

    async def without_dms(self, platform: str, people: Collection[str]) -> set[str]:
        """Return those of `people` who have turned the courtesy DMs off."""

    async def set_dms(self, platform: str, player: str, *, wanted: bool) -> None: ...

    async def dm_channel(self, platform: str, player: str, bot: str) -> str | None: ...

    async def save_dm_channel(self, platform: str, player: str, bot: str, channel: str) -> None: ...

    async def was_dm_handled(self, platform: str, player: str, message: str) -> bool: ...

    async def note_dm_handled(
        self, platform: str, player: str, message: str, now: float
    ) -> None: ...

    async def dms_recorded_since(self) -> float:
        """Return the time before which DMs were handled without being recorded."""

    async def forget_dms_before(self, before: float) -> None: ...


class Pictures(Protocol):
    """The uploaded files that each message has shown, so that they can be deleted."""

    async def add(self, place: Place, message: str, file: str) -> None: ...

    async def files_of(self, place: Place, message: str) -> list[str]:
        """Return the files' ids. An empty id means that only the message itself can tell."""

    async def remove(self, place: Place, message: str, file: str) -> None: ...


class Claim(NamedTuple):
    """A process's right to serve one part of a platform: a Discord shard or a Slack workspace."""

    platform: str
    part: str
    parts: int = 0
    """The number of parts, or zero if the platform itself is what divides them."""

    def __str__(self) -> str:
        return f"{self.platform} {self.part}" + (f" of {self.parts}" if self.parts else "")


class Claims(Protocol):
    async def take(self, wanted: Sequence[Claim]) -> bool:
        """Take all these claims until this process ends, or none if another process holds any.

        Return True if they were taken.
        """


class Letter(NamedTuple):
    """A message from one process to another, which is passed through the database."""

    id: str
    address: str
    """The community that the letter is addressed to. Whichever process serves it reads it."""
    body: str
    sent_at: float
    played: bool = False
    """Whether the letter's move is already saved, though the letter is yet to be answered."""


class Mail(Protocol):
    """The mailbox through which processes that share a platform reach each other's games."""

    async def games_of(self, platform: str, player: str) -> list[SavedGame]:
        """Return every running game in which a player has had a seat."""

    async def game(self, game_id: str) -> SavedGame | None: ...

    async def note_dms_heard(self, platform: str, now: float) -> None: ...

    async def dms_heard_at(self, platform: str) -> float:
        """Return when the process that receives DMs last said that it was hearing them."""

    async def waiting(self) -> list[Letter]:
        """Return the letters that are waiting to be dealt with, oldest first."""

    async def exchange(self, *, remove: Letter | None = None, send: Letter | None = None) -> None:
        """Remove one letter and send another in one transaction. Either may be left out."""


class Store(Protocol):
    """The whole database: the running games, and an interface for each other part of it."""

    @property
    def claims(self) -> Claims: ...

    @property
    def mail(self) -> Mail: ...

    @property
    def history(self) -> History: ...

    @property
    def board(self) -> Board: ...

    @property
    def communities(self) -> Communities: ...

    @property
    def people(self) -> People: ...

    @property
    def daily(self) -> Daily: ...

    @property
    def club(self) -> Club: ...

    @property
    def notices(self) -> NoticeStore: ...

    @property
    def jobs(self) -> JobStore: ...

    @property
    def pictures(self) -> Pictures: ...

    def transaction(self) -> AbstractAsyncContextManager[None]:
        """Gather this task's writes, and commit them together if the block succeeds.

        A read inside the block does not see those writes. A nested block joins the outer one.
        """

    def after_commit(self, callback: Callable[[], None]) -> None:
        """Call `callback` once the task's transaction is committed, or at once if it has none."""

    async def save(self, game: SavedGame, changes: Changes) -> None:
        """Save a game and the changes that go with it in one transaction."""

    async def remove(self, game_id: str) -> None: ...

    async def set_aside(self, game_id: str) -> None:
        """Keep a game that cannot be played on, but never load it again."""

    async def saved_games(self, platform: str) -> list[SavedGame]: ...

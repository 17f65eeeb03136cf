"""What the bot needs from a database."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from bot.ports.board import Board
from bot.ports.club import Club, Daily
from bot.ports.events import Place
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


@dataclass(frozen=True, slots=True)
class Placing:
    """How one person did in one game: `points` for the leaderboard, `score` in the game itself."""

    player: str
    name: str
    points: int
    won: bool
    score: int


@dataclass(frozen=True, slots=True)
class Honour:
    """An award or a night's title that a player won. `game_id` is the id of the table."""

    game_id: str
    player: str
    name: str
    title: str


def group_of(players: Collection[str]) -> str:
    """Return the key under which a group's score is stored, in a game that they play together."""
    return " ".join(sorted(players))


@dataclass(frozen=True, slots=True)
class Result:
    """A game that has ended. An unranked one has no placings, but can still be replayed."""

    id: str
    game: str
    options: str
    finished_at: float
    placings: tuple[Placing, ...] = ()
    solo: tuple[tuple[str, int], ...] = ()
    """A solo game's player or group, and the score, which counts only towards their best."""
    honours: tuple[Honour, ...] = ()
    channel: str = ""
    """The parent channel of a game in a public thread. Empty means the table's own place."""
    victories: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each player, a key for each of their points, which says whom they beat to get it."""


@dataclass(frozen=True, slots=True)
class Record:
    """A stored entry. Its reference is its table's id, round and number, with dots between."""

    reference: str
    game: str
    chapter: str
    set_words: str
    player: str
    name: str
    text: str
    points: int
    votes: int
    channel: str = field(default="", compare=False)
    """The channel in which the entry was written. The store fills it in."""
    brief: str = ""
    sum: str = ""
    """How the points were made, such as "3 votes + 5 words = 40", where votes decided."""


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
    """What is saved along with a game. Results and records are written only once."""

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


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player: str
    name: str
    points: int
    wins: int
    games: int


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's record in one game."""

    game: str
    games: int
    wins: int
    best_score: int


@dataclass(frozen=True, slots=True)
class Schedule:
    id: str
    place: Place
    days: str
    """An iCalendar rule for the days, which `Days` in `bot.times.recurrence` reads and writes."""
    time: str
    """The time of day, such as "20:00". From "24:00" on, it is in the next morning."""
    zone: str
    command: str
    next_at: float
    owner: str = ""
    """The id of the person who made the schedule, or empty if that is not known."""
    moved_from: float = 0
    """The usual start that `next_at` takes the place of, or 0 if the next game is not moved."""
    is_paused: bool = False
    remind_before: int = 5 * 60
    """How many seconds before a start its reminders go out."""
    revision: int = 0
    """How often the next start has been changed. Each change gets its own notices."""

    @property
    def usual_start(self) -> float:
        """The time that the next game would have started at, had it not been moved."""
        return self.moved_from or self.next_at


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A suggested card that waits for an organiser's approval."""

    id: str
    deck: str
    cells: str
    """The card's cells, as a JSON object keyed by column."""
    player: str
    name: str
    made_at: float


class StoredPack(NamedTuple):
    """What is known of an uploaded pack without reading its cards."""

    name: str
    header: str
    """The pack's first line, which tells its deck."""
    digest: str
    """The SHA-256 of the pack's data."""
    size: int
    """The number of cards in the pack."""


@dataclass(slots=True)
class Setup:
    """The stored settings, schedules and packs that a community's tables need."""

    settings: str = "{}"
    schedules: list[Schedule] = field(default_factory=list)
    packs: list[StoredPack] = field(default_factory=list)
    seen: dict[str, str] = field(default_factory=dict)
    """A JSON list for each deck of the cards dealt in the community. Empty unless asked for."""


class Served(NamedTuple):
    """The application and the communities that a database serves on one platform."""

    application: str
    """The application that the database belongs to, or empty until one has been recorded."""
    communities: set[str]


class History(Protocol):
    """The results and writing of games that are over."""

    async def result(self, community: str, game_id: str) -> Result | None: ...

    async def scores_in(self, community: str, result: str) -> dict[str, int]:
        """Return each player's score in a finished game, or nothing if the game was unranked."""

    async def standings(
        self,
        community: str,
        *,
        game: str | None,
        since: float,
        top: int,
        asker: str = "",
        until: float | None = None,
        channels: Collection[str] | None = None,
        without: Collection[str] = (),
    ) -> list[Standing]:
        """Return the first `top` rows and the asker's own, from these channels or else from all.

        The players in `without` are left out, and take no rank.
        """

    async def result_channels(self, community: str) -> dict[str, bool]:
        """Return each channel that has results, and whether it was open to all at the time."""

    async def channels_of_unknown_parent(self, community: str) -> list[str]:
        """Return the channels that have entries and are not yet known to be threads or not."""

    async def honours(
        self,
        community: str,
        *,
        game_id: str = "",
        player: str = "",
        channels: Collection[str] | None = None,
    ) -> list[Honour]:
        """Return the honours won at one table, or those won by one player."""

    async def bests(self, community: str, player: str) -> dict[str, int]:
        """Return a player's best score in each solo game."""

    async def best_runs(self, community: str, game: str, player: str) -> dict[str, int]:
        """Return the best score in a game of each group that a player has played in."""

    async def last_winners(
        self, community: str, game: str, channels: Collection[str]
    ) -> dict[str, str]:
        """Return the names, by id, of those who last won `game` in these channels."""

    async def last_holders(
        self, community: str, title: str, channels: Collection[str]
    ) -> dict[str, str]:
        """Return the names, by id, of those who last won the honour `title` in these channels."""

    async def tallies(
        self, community: str, player: str, channels: Collection[str] | None = None
    ) -> list[Tally]: ...

    async def records(self, community: str, under: str) -> list[Record]:
        """Return the entries whose reference is or starts with `under`, in the order written.

        `under` can name one entry, a round or a table.
        """

    async def latest(self, place: Place, most: int, containing: str = "") -> list[Record]: ...

    async def best_loved(
        self,
        community: str,
        most: int,
        player: str = "",
        outside: Collection[str] = (),
        during: tuple[float, float] | None = None,
    ) -> list[Record]:
        """Return the entries with the most votes, leaving out those from the channels `outside`."""

    async def place_of(self, reference: str) -> Place | None: ...

    async def messages_showing(self, platform: str, player: str) -> list[tuple[Place, str]]:
        """Return the games' messages that quote a person, and running games' that name them."""

    async def expire(self, community: str, before: float) -> None:
        """Erase the writing from before the time `before`, and any game that was set aside."""

    async def hide(self, community: str, reference: str) -> list[tuple[Place, str]]:
        """Delete an entry, and return the messages that quote it."""

    async def forget(self, platform: str, player: str, installed: Collection[str]) -> None:
        """Erase a player's results and writing on a platform.

        Their saved games that are set aside or not `installed` go too, since none can be edited.
        """


class Communities(Protocol):
    """What a community has set up."""

    async def setups(
        self, communities: Collection[str], *, with_seen: bool = False
    ) -> dict[str, Setup]: ...

    async def seen_cards(self, community: str) -> dict[str, str]:
        """Return, by deck, a JSON list of the cards that the community has been dealt."""

    async def settings_with(self, platform: str, text: str) -> dict[str, str]:
        """Return the settings of each community whose stored JSON contains this text."""

    async def save_settings(self, community: str, chosen: str) -> None: ...

    async def pack_data(self, community: str, name: str) -> bytes:
        """Return a pack as CSV in UTF-8, or nothing if there is no such pack."""

    async def save_pack(self, community: str, pack: StoredPack, data: bytes) -> None: ...

    async def remove_pack(self, community: str, name: str) -> None: ...

    async def suggestions(self, community: str) -> list[Suggestion]:
        """Return the suggested cards that wait for approval, oldest first."""

    async def add_suggestions(self, community: str, made: Sequence[Suggestion]) -> None: ...

    async def remove_suggestions(self, community: str, ids: Collection[str]) -> None: ...

    async def schedules(self, platform: str) -> list[Schedule]: ...

    async def save_schedule(self, schedule: Schedule) -> None: ...

    async def remove_schedule(self, schedule_id: str) -> None: ...

    async def known(self, platform: str) -> set[str]:
        """Return every community on a platform of which anything is stored."""

    async def departures(self) -> dict[str, float]:
        """Return the communities that have removed the bot, and when each is to be erased."""

    async def note_departure(self, community: str, erase_at: float) -> None:
        """Mark a community for erasure. Marking it again does not put the day off."""

    async def note_arrival(self, community: str) -> None:
        """Record that the bot is in a community, which is then neither departed nor inherited."""

    async def inherited(self) -> set[str]:
        """Return the communities that only an earlier application is known to have been in."""

    async def served(self, platform: str) -> Served: ...

    async def serve(self, platform: str, application: str, inherited: Collection[str]) -> None:
        """Record the application that this database belongs to."""

    async def parent_of(self, place: Place) -> str | None: ...

    async def note_thread(self, place: Place, parent: str) -> None: ...

    async def note_channel(self, place: Place, *, was_open: bool) -> None:
        """Record whether a channel was open to all when its latest game began."""

    async def channels_used(self, community: str) -> set[str]:
        """Return every channel of which anything is stored."""

    async def erase(self, community: str) -> None: ...


class People(Protocol):
    """What each person has chosen for themselves."""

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
    """One of the `parts` into which a platform is cut: a Discord shard, or a Slack workspace."""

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

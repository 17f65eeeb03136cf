"""The base of every phase. A phase holds no state: all that it knows is in the game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from bot.engine.jury import Jury
from bot.messages.panels import Form, Item, Panel
from bot.packs.dealer import Dealer
from bot.ports.events import Person

G = TypeVar("G", default=Any)

DAY = 24 * 3600


class Alert(NamedTuple):
    """A DM that is sent to those in charge of the game, once the move is saved."""

    panel: Panel
    but_not: Collection[str] = ()


@dataclass(frozen=True, slots=True)
class Moment:
    """All that a game is told about the world."""

    now: float
    dealer: Dealer
    grace: float = 0
    """How long a move that was sent in time may take to arrive."""
    alerts: list[Alert] = field(default_factory=list)
    reads_chat: bool = True
    has_voice: bool = False


@dataclass(frozen=True, slots=True)
class Move:
    """Something that a person did: a button, a form, a command or a message.

    `step` is the phase that a button or form was made for. A command or a DM has none.
    """

    person: Person
    verb: str
    arg: str = ""
    text: str = ""
    choice: str = ""
    step: int | None = None
    sent_at: float | None = None
    """When the platform says that the move was sent, if it says."""
    first_sent_at: float | None = None
    """When the original message was sent, if the move is an edit of one."""
    dm: str = ""
    """The id of the DM that the move came in."""
    seconds_in: float | None = None
    """What the phase's clock read at the time, if this is a DM that the bot read back later."""

    @property
    def player(self) -> str:
        return self.person.id


class Sieve(NamedTuple):
    """Sorts chat into possible moves, wrong guesses and mere talk, without touching the game."""

    players: Collection[str] = ()
    """The players whose chat may be a move."""
    is_miss: Callable[[str], bool] | None = None
    """Tests whether a message is a wrong guess, which counts as a try and gets no reply."""
    is_for_anyone: Callable[[str], bool] | None = None
    """Tests whether a message is a move even from outside `players`, as a right answer is."""

    def lets_through(self, person: str, text: str) -> bool:
        return person in self.players or bool(self.is_for_anyone and self.is_for_anyone(text))


class Phase(ABC, Generic[G]):
    """A step of a game, which draws the live panel and takes the moves that are made in it.

    A move with the verb "write" goes to the method `on_write(game, move, at)`, and so on. A DM
    arrives as "say", and a message in the channel as "chat" if it gets through `sieve`.
    """

    name: ClassVar[str]
    seconds: ClassVar[float] = 30
    runs_its_length: ClassVar[bool] = False
    """Whether the phase lasts its whole time even when nobody is awaited."""
    ends: ClassVar[str] = "Ends"
    """The words before the countdown."""
    takes_a_day: ClassVar[bool] = False
    """Whether the phase lasts for hours with pace=day."""
    is_a_vote: ClassVar[bool] = False
    """Whether, with pace=day, it lasts all of `voting_hours`, so that sleepers can vote."""
    ends_its_half: ClassVar[bool] = True
    """False if another day-long phase follows this one in the round's writing or voting."""
    carries_on: ClassVar[tuple[str, ...]] = ()
    """Verbs whose buttons from the phase before still work in this one."""
    open_to_onlookers: ClassVar[bool] = False
    """Whether anyone who can see the channel has all that they need to send an entry by DM."""
    against_the_clock: ClassVar[bool] = False
    """Whether speed matters. If so, a pause refuses moves, and computers take their time."""

    @property
    def takes_dms(self) -> bool:
        return hasattr(self, "on_say")

    def open(self, game: G, at: Moment) -> float:
        """Set the phase up, and return how many seconds it lasts."""
        return self.seconds

    @abstractmethod
    def prompt(self, game: G) -> Panel:
        """Draw the live panel. The countdown and the Menu button are added to it."""

    def awaited(self, game: G) -> list[str]:
        return []

    def awaits(self, game: G, person: str) -> bool:
        """True if the phase waits for this person. Override it where `awaited` is slow."""
        return person in self.awaited(game)

    def has_handed_in(self, game: G, player: str) -> bool:
        """True if the player is awaited only to press Done, and so needs no nudge."""
        return False

    def finished(self, game: G) -> bool:
        return not (self.runs_its_length or self.awaited(game))

    def close(self, game: G, at: Moment) -> None:
        return

    def alarm(self, game: G) -> float | None:
        """Return how many seconds into the phase `ring` is next due, if it is."""
        return None

    def ring(self, game: G, at: Moment) -> None:
        """Do whatever was due at the time that `alarm` gave, such as showing a hint."""
        return

    def juries(self, game: G) -> dict[str, Jury]:
        """Return the juries now sitting, by the key of the panel that carries their thumbs."""
        return {}

    def jury_on(self, game: G, key: str) -> Jury | None:
        """Return the jury that sits on this panel. Override it where `juries` is slow."""
        return self.juries(game).get(key)

    def waits_for_thumbs(self, game: G) -> bool:
        """True if a thumb can change who is awaited."""
        return True

    def sieve(self, game: G) -> Sieve:
        """Return the filter that says which of the channel's messages may be moves."""
        return Sieve()

    def private(self, game: G, player: str) -> list[Item]:
        """Return what `status` adds to the live panel for this player alone."""
        return []

    def in_view(self, game: G) -> list[Panel]:
        """Return the earlier panels that a screen must show, though they have nothing to press."""
        return []

    def offers(self, game: G, player: str, verb: str) -> bool:
        """Return False if one of this phase's buttons is not for this player."""
        return True

    def standing_form(self, game: G, player: str) -> Form | None:
        """Return the form that this player may send again and again, if there is one."""
        return None

    def onward(self, game: G) -> tuple[str, str]:
        """Return the verb and the argument of the host's Next button."""
        return "skip", ""

    def turn_of(self, game: G) -> str | None:
        """Return the one player whom everyone is waiting for, so that they can be mentioned."""
        return None

    def whisper(self, game: G, player: str) -> Panel | None:
        """Return a DM to send as the phase opens. DMs can fail, so a button must give the same."""
        return None

    def thinking_time(self, game: Any, rng: Random) -> float:
        """Return how many seconds into the phase a computer player acts."""
        return float(game.clock.length) * rng.uniform(0.1, 0.6)

    def computer(self, game: G, me: Person, rng: Random) -> Iterator[Move]:
        """Yield a computer player's moves. Each is made before the next is asked for."""
        return iter(())

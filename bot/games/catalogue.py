"""The catalogue of games, both those built in and those that other packages add."""

from collections import UserDict
from collections.abc import Iterable
from importlib.metadata import entry_points

from bot.engine import engine
from bot.engine.game import Game
from bot.faults import BadGameError, log
from bot.games.checks import check_game
from bot.games.court.game import Court
from bot.games.draw import Draw
from bot.games.guessing.smuggle import Smuggle
from bot.games.guessing.whosaid import WhoSaidIt
from bot.games.relay import Relay
from bot.games.show import Show
from bot.games.solitaire import Solitaire
from bot.games.soundalikes.game import Soundalikes
from bot.games.soundalikes.race import Race
from bot.games.soundalikes.together import Together
from bot.games.spokes import Spokes, SpokesSolo
from bot.games.stories.game import Stories
from bot.games.stud import Stud
from bot.messages.refusal import unknown
from bot.packs.brief_card import BRIEFS
from bot.packs.cards import Card
from bot.packs.deck import Deck

_RESERVED = {"night", "icebreaker", "all", "games", "more", "commands", "daily"}
"""Words that cannot name a game, because commands accept them in place of a game's name."""


def _normalised(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _names(kind: type[Game]) -> set[str]:
    return {_normalised(name) for name in (kind.name, *kind.aliases)}


class Catalogue(UserDict[str, type[Game]]):
    """Maps names to games. It checks each game that is added, and finds one by name or alias."""

    def __init__(self, games: Iterable[type[Game]]) -> None:
        """List games that are known to be sound. Checking them would slow every start."""
        super().__init__()
        for kind in games:
            engine.prepare(kind)
            self.data[kind.name] = kind
        self.plug_ins: dict[str, str] = {}
        """Maps each entry point that has been tried to why it failed, or to "" if it loaded."""

    def __setitem__(self, name: str, kind: type[Game]) -> None:
        self.data[name] = check_game(kind)

    def register(self, candidate: object) -> None:
        kind = check_game(candidate)
        if taken := _names(kind) & _RESERVED.union(*map(_names, self.values())):
            raise BadGameError(f"The name “{min(taken)}” is taken. Give it another.")
        if kind.deck.packs and self.decks.get(kind.deck.name, kind.deck).card is not kind.deck.card:
            raise BadGameError(
                f"There is a deck called “{kind.deck.name}”. Rename its cards' game."
            )
        self.data[kind.name] = kind

    def load_plug_ins(self) -> None:
        for point in sorted(entry_points(group="gabfest.games"), key=lambda point: point.name):
            if (name := f"{point.name} ({point.value})") in self.plug_ins:
                continue
            self.plug_ins[name] = ""
            try:
                self.register(point.load())
            except (Exception, SystemExit) as error:
                kind = "" if isinstance(error, BadGameError) else f"{type(error).__name__}: "
                self.plug_ins[name] = fault = f"The plug-in {name} was left out. {kind}{error}"
                log.error("%s", fault)

    def find(self, name: str) -> type[Game]:
        for kind in self.values():
            if _normalised(name) in _names(kind):
                return kind
        raise unknown("game", name, self)

    def is_named(self, *names: str) -> bool:
        """Return True if any of these names is a game's name or alias."""
        return any(_normalised(name) in _names(kind) for kind in self.values() for name in names)

    def find_deck(self, name: str) -> Deck:
        """Find a deck by its own name, or by the name of a game that uses it."""
        return self.decks.get(name.lower()) or self.find(name).deck

    def title(self, name: str) -> str:
        """Return a game's title, or the stored name if the game is no longer installed."""
        return self[name].title if name in self else name

    @property
    def decks(self) -> dict[str, Deck]:
        decks = (*(kind.deck for kind in self.values()), BRIEFS)
        return {deck.name: deck for deck in decks if deck.name}

    @property
    def card_types(self) -> list[type[Card]]:
        return [deck.card for deck in self.decks.values()]

    @property
    def pack_names(self) -> set[str]:
        return {name for deck in self.decks.values() for name in deck.packs}


BUILT_IN = (
    Stories,
    Court,
    Soundalikes,
    WhoSaidIt,
    Smuggle,
    Race,
    Together,
    Solitaire,
    Stud,
    Draw,
    Spokes,
    SpokesSolo,
    Relay,
    Show,
)
GAMES = Catalogue(BUILT_IN)

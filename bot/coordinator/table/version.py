"""A game at one moment, with all that follows from it, so that saving and sending run no rules."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.engine import views
from bot.engine.game import Game
from bot.engine.scoreboard import placings, solo_scores
from bot.messages.panels import Panel
from bot.ports.store import Record, Result


@dataclass(frozen=True, slots=True)
class News:
    """What is to be written and sent along with a version."""

    panels: Sequence[Panel]
    whispers: Mapping[str, Panel]
    records: Sequence[Record]
    result: Result | None


@dataclass(slots=True)
class Version:
    kind: type[Game]
    packed: bytes
    """Every live game keeps one, and it shrinks to a quarter."""
    step: int
    over: bool
    news: News | None
    """Let go of once it has gone out."""

    @property
    def state(self) -> str:
        return zlib.decompress(self.packed).decode()

    def with_state(self, state: str) -> "Version":
        return replace(self, packed=_packed(state))

    def game(self) -> Game:
        return self.kind.model_validate_json(self.state)


def _packed(state: str) -> bytes:
    return zlib.compress(state.encode(), level=1)


def state_of(game: Game) -> str:
    # A warning would quote what players wrote.
    return game.model_dump_json(warnings="error")


def version_of(
    game: Game, state: str, now: float, *, new_phase: bool, every_game_counts: bool
) -> Version:
    over, result = game.ending is not None, None
    if over or game.won:
        ranked = placings(game, every_game_counts=every_game_counts)
        result_id = f"{game.id}.{game.night.at}" if game.night else game.id
        result = Result(
            result_id, game.name, game.options.model_dump_json(), now, ranked, solo_scores(game)
        )
    whispers = views.whispers(game) if new_phase else {}
    records = game.records() if new_phase or over else ()
    news = News(views.panels(game), whispers, records, result)
    return Version(type(game), _packed(state), game.step, over, news)

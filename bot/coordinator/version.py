"""A game at one moment, with all that follows from it, so that saving and sending run no rules."""

from typing import NamedTuple

from bot.games import views
from bot.games.game import Game
from bot.games.scoreboard import placings, solo_scores
from bot.panels import Panel
from bot.store import Record, Result


class Version(NamedTuple):
    kind: type[Game]
    state: str
    step: int
    over: bool
    panels: list[Panel]
    whispers: dict[str, Panel]
    records: list[Record]
    result: Result | None

    def game(self) -> Game:
        return self.kind.model_validate_json(self.state)


def version_of(
    game: Game, state: str, before: Version | None, now: float, *, every_game_counts: bool
) -> Version:
    over, result = game.ending is not None, None
    if over or game.won:
        ranked = placings(game, every_game_counts=every_game_counts)
        result_id = f"{game.id}.{game.night.at}" if game.night else game.id
        result = Result(
            result_id, game.name, game.options.model_dump_json(), now, ranked, solo_scores(game)
        )
    same_phase = before is not None and before.step == game.step and not over
    whispers = before.whispers if before and same_phase else views.whispers(game)
    panels = views.panels(game)
    return Version(type(game), state, game.step, over, panels, whispers, game.records(), result)

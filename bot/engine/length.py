"""How long a game will take, and making it shorter or longer."""

from math import ceil

from bot.engine.game import Game
from bot.engine.options import Options

USUAL_TABLE = 5
_BETWEEN_GAMES = 15


def _scaled(number: float, stretch: float) -> int:
    return ceil(number * stretch)


def length_of(game: Game) -> dict[str, int]:
    """Return the options that end the game, as it opened. Empty if its rules settle its length."""
    values = {"target": game.target, "rounds": game.rounds, "minutes": game.options.minutes}
    offered = game.options.offered()
    return game.length.original or {key: n for key, n in values.items() if n and key in offered}


def stretched(game: Game, stretch: float) -> Options:
    """Return the game's options with its target, rounds or minutes multiplied by `stretch`."""
    limits = game.options.offered()
    return game.options.changed(
        **{
            key: min(_scaled(number, stretch), limits[key].metadata[-1].le)
            for key, number in length_of(game).items()
        }
    )


def rounds_expected(game: Game, players: int) -> float:
    """Estimate how many rounds the game will last, or return 0 if there is no telling."""
    options, each = game.options, game.round_seconds(players) * game.options.slow
    limits = (
        game.rounds,
        options.minutes and each and ceil(options.minutes * 60 / each),
        game.target and (points := game.expected_points_a_round) and ceil(game.target / points),
    )
    return min(filter(None, limits), default=0)


def minutes_expected(game: Game, stretch: float) -> int:
    """Estimate the minutes that the game or its whole night will take. 0 means unknown."""
    players = max(len(game.roster.present()), game.fewest_players)
    then = game.model_copy(update={"options": stretched(game, stretch)})
    seconds = [rounds_expected(then, players) * game.round_seconds(players) * game.options.slow]
    for leg in game.night.legs[1:] if game.night else ():
        seconds += [_scaled(leg.rounds, stretch) * leg.round_seconds, _BETWEEN_GAMES]
    if game.options.pace != "live" or not all(seconds):
        return 0
    minutes = ceil(sum(seconds) / 60)
    return minutes if minutes <= 12 else 5 * round(minutes / 5)

"""The scores in a game, and what they are worth on the leaderboard."""

from collections.abc import Callable

from bot.engine.fanfare import awards
from bot.engine.game import Game
from bot.engine.outcome import Ending
from bot.engine.ranking import places
from bot.messages.panels import Button, command_button
from bot.messages.text import Bold, Text, and_more, bar, counted, lines
from bot.ports.history import Honour, Placing, Result

_MOST_SHOWN_WHOLE, _TOP = 10, 5
_MOST_ROWS = 25
"""The most rows in an unranked game's final scores, where nobody can ask for their own."""


def _rank(game: Game, side: str) -> int:
    return 1 + sum(game.scores[other] > game.scores[side] for other in game.contenders())


def rows_shown(ranked: list[str], rank: Callable[[str], int], game: Game) -> list[str]:
    """Return the top of a ranked list. Anyone else's row is one press away."""
    if game.options.scoreboard == "top3":
        ranked = [side for side in ranked if rank(side) <= 3]
    if game.ending and not _is_on_leaderboard(game):
        return ranked[:_MOST_ROWS]
    return ranked if len(ranked) <= _MOST_SHOWN_WHOLE else ranked[:_TOP]


def _is_on_leaderboard(game: Game) -> bool:
    return bool(placings(game, every_game_counts=False))


def _sides_shown(game: Game) -> list[str]:
    ranked = sorted(
        game.contenders(), key=lambda side: (-game.scores[side], side not in game.winners)
    )
    return rows_shown(ranked, lambda side: _rank(game, side), game)


def scoreboard(game: Game, *, with_moves: bool = False) -> Text:
    shown, full = _sides_shown(game), max([game.target or 1, *game.scores.values()])
    rest = len(game.contenders()) - len(shown)
    moves = _moves(game) if with_moves and game.round > 1 else {}
    return lines(
        *((_row(game, side, full), moves.get(side, "")) for side in shown),
        and_more(rest),
    )


def _moves(game: Game) -> dict[str, str]:
    """Return, for each side that changed places in this round, an arrow and how far it moved."""
    now = game.contenders()
    before = places({side: score - game.gains.get(side, 0) for side, score in now.items()})
    climbs = {side: before[side] - place for side, place in places(now).items()}
    return {side: f" ▲{by}" if by > 0 else f" ▼{-by}" for side, by in climbs.items() if by}


def own_score_button(game: Game) -> tuple[Button, ...]:
    """Return a My score button if the scoreboard leaves anyone out."""
    if len(_sides_shown(game)) == len(game.contenders()):
        return ()
    if not game.ending:
        return (game.button("My score", "my_score"),)
    return (
        (command_button("My score", f"score {_result_id(game)}"),)
        if _is_on_leaderboard(game)
        else ()
    )


def _result_id(game: Game) -> str:
    return f"{game.id}.{game.night.at}" if game.night else game.id


def _row(game: Game, side: str, full: int) -> Text:
    score, gain = game.scores[side], game.gains.get(side)
    return (
        bar(score, full),
        " ",
        Bold(str(score)),
        " ",
        game.roster.shown(side),
        f" ({gain:+})" if gain else "",
    )


def own_score(game: Game, person: str) -> Text:
    side = game.roster.side_of(person)
    if side not in game.scores:
        return ""
    if game.is_revealing:
        return "Your score comes at the end of the reveal."
    who = "You have" if side == person else f"{game.roster.name(side)} has"
    place = f"place {_rank(game, side)} of {len(game.contenders())}"
    return f"{who} {counted(game.scores[side], game.unit)}: {place} ({game.goal()})."


def _outscored(game: Game) -> dict[str, list[str]]:
    """List, for each player who finished a round, the others whom they beat."""
    roster = game.roster
    played = [
        p for p, seat in roster.seats.items() if seat.played and roster.side_of(p) in game.scores
    ]
    sides = {player: roster.side_of(player) for player in played}
    # Whoever wins a tie-break has beaten those with the same score.
    merits = {player: (side in game.winners, game.scores[side]) for player, side in sides.items()}
    return {
        player: [other for other in merits if merits[other] < merits[player]] for player in merits
    }


def placings(game: Game, *, every_game_counts: bool) -> tuple[Placing, ...]:
    """Work out leaderboard points, before the weekly limit: 1 for each opponent beaten.

    An unranked game has none.
    """
    roster, outscored = game.roster, _outscored(game)
    contest = len(roster.sides(list(outscored))) >= 2 and game.options.ranked
    counts = game.won and game.past.is_ranked and (contest or every_game_counts)
    if game.solo or game.keeps_best_runs or not counts:
        return ()
    return tuple(
        Placing(
            player,
            roster.seats[player].own_name or roster.name(player),
            len(beaten),
            roster.side_of(player) in game.winners,
            game.scores[roster.side_of(player)],
        )
        for player, beaten in outscored.items()
        if not roster.seats[player].computer
    )


def _solo_scores(game: Game) -> tuple[tuple[str, int], ...]:
    if run := game.run_to_keep():
        return (run,)
    people = (p for p in game.winners if game.solo and not game.roster.seats[p].computer)
    return tuple(
        (player, game.scores[player]) for player in people if player not in game.roster.banned
    )


def _honours(game: Game) -> tuple[Honour, ...]:
    """Return the awards and titles to record. They need two people and no computer player."""
    if not game.options.ranked or len(game.roster.seats) < 2:
        return ()
    titles = [(award.player, award.title) for award in awards(game)]
    if game.night and game.ending in (Ending.FINISHED, Ending.IDLE):
        titles += [(player, f"{game.night.title} champion") for player in game.night.champions()]
    return tuple(
        Honour(game.id, player, game.roster.name(player), title)
        for player, title in titles
        if player not in game.roster.banned
    )


def result_to_keep(game: Game, now: float, *, every_game_counts: bool) -> Result | None:
    """Return the result to store, or None if the game has none yet."""
    if not (game.ending or game.won):
        return None
    ranked = placings(game, every_game_counts=every_game_counts)
    honours = _honours(game) if game.ending else ()
    beaten = _outscored(game)
    return Result(
        _result_id(game),
        game.name,
        game.options.model_dump_json(),
        now,
        ranked,
        _solo_scores(game),
        honours,
        game.past.channel,
        {one.player: [f"{one.player}>{other}" for other in beaten[one.player]] for one in ranked},
    )


def add_to_night(game: Game) -> None:
    """Add this game's points to the night's. Unlike the leaderboard's, they have no limit."""
    assert game.night is not None
    night, outscored = game.night, _outscored(game)
    night.legs[night.at].winners = [p for p in outscored if game.roster.side_of(p) in game.winners]
    seats = game.roster.seats
    night.legs[night.at].played |= any(game.unattended or not seats[p].computer for p in outscored)
    night.legs[night.at].points = {player: 1 + len(beaten) for player, beaten in outscored.items()}
    for player, gain in night.legs[night.at].points.items():
        night.points[player] = night.points.get(player, 0) + gain

    game.highlights.note_places(night.points)

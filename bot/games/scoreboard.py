"""The scores in a game, and what they are worth on the leaderboard."""

from bot.games.game import Ending, Game
from bot.ports import Placing
from bot.text import Bold, Text, counted, lines

_BAR = 10
_MOST_ROWS = 25
_MOST_OPPONENTS = 10


def _rank(game: Game, side: str) -> int:
    return 1 + sum(score > game.scores[side] for score in game.scores.values())


def scoreboard(game: Game) -> Text:
    ranked = sorted(game.scores, key=lambda side: -game.scores[side])
    shown = ranked
    if game.options.scoreboard == "top3":
        shown = [side for side in ranked if _rank(game, side) <= 3]
    shown = shown[:_MOST_ROWS]
    full = max([game.target or 1, *game.scores.values()])
    rest = len(ranked) - len(shown)
    return lines(*(_row(game, side, full) for side in shown), f"…and {rest} more" if rest else "")


def _row(game: Game, side: str, full: int) -> Text:
    score, gain = game.scores[side], game.gains.get(side)
    filled = max(1, _BAR * score // full) if score > 0 else 0
    bar = "▰" * filled + "▱" * (_BAR - filled)
    return (
        bar,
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
    who = "You have" if side == person else f"{game.roster.name(side)} has"
    place = f"place {_rank(game, side)} of {len(game.scores)}"
    return f"{who} {counted(game.scores[side], 'point')}: {place} ({game.goal()})."


def placings(game: Game, *, every_game_counts: bool) -> tuple[Placing, ...]:
    """One point for finishing, and one for each opponent outscored. Empty if unranked."""
    roster = game.roster
    played = {
        player: roster.side_of(player) for player, seat in roster.seats.items() if seat.played
    }
    contest = len(set(played.values())) >= 2 and not game.options.computers
    if game.ending is not Ending.FINISHED or not ((contest and game.ranked) or every_game_counts):
        return ()
    score = {player: game.scores[side] for player, side in played.items()}
    return tuple(
        Placing(
            player,
            roster.name(player),
            1 + min(_MOST_OPPONENTS, sum(other < score[player] for other in score.values())),
            side in game.winners,
            score[player],
        )
        for player, side in played.items()
        if not roster.seats[player].computer
    )

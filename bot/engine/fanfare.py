"""What the final scores carry besides the result: the line of the game, awards and a picture."""

from collections.abc import Iterator

from bot.engine.game import Game
from bot.engine.highlights import Award, Line
from bot.engine.outcome import Ending
from bot.engine.ranking import places
from bot.messages.panels import Block, Item, Media
from bot.messages.podium import STEPS, QuotedLine, Step, podium_picture
from bot.messages.text import Bold, Typed, counted, joined, lines, printed


def has_fanfare(game: Game) -> bool:
    crowned = game.night and game.night.points and game.ending is Ending.IDLE
    return (
        game.options.fanfare and not game.solo and bool(crowned or game.ending is Ending.FINISHED)
    )


def winning_players(game: Game) -> list[str]:
    if game.night:
        return game.night.champions()
    return [player for player in game.roster.seats if game.roster.side_of(player) in game.winners]


def awards(game: Game) -> list[Award]:
    others = game.roster.seats.keys() - {*winning_players(game), *game.roster.banned}
    return game.highlights.awards(others) if has_fanfare(game) else []


def best_line(game: Game) -> Line | None:
    return next(iter(game.highlights.lines), None) if has_fanfare(game) else None


def _title(game: Game) -> str:
    return (
        "Line of the night"
        if game.night and game.night.title == "Game night"
        else "Line of the game"
    )


def honours(game: Game) -> Iterator[Block]:
    """Yield the blocks for the best line and the awards."""
    if line := best_line(game):
        by = joined(" · ", (Bold(game.roster.shown(line.author)), counted(line.votes, "vote")))
        brief = ("For: ", printed(line.brief)) if line.brief else ""
        yield Item(f"⭐ {_title(game)}", lines(brief, ("“", Typed(line.text), "”"), by))
    if given := awards(game):
        rows = (
            (f"{one.title}: ", Bold(game.roster.shown(one.player)), f" ({one.why})")
            for one in given
        )
        yield Item("🏅 Awards", lines(*rows))


def picture(game: Game) -> Iterator[Media]:
    scores, unit = (game.night.points, "point") if game.night else (game.contenders(), game.unit)
    if not (has_fanfare(game) and any(scores.values())):
        return
    winners = winning_players(game) if game.night else game.winners
    # The winners stand alone on the top step, even if it took a tie-break to put them there.
    above_all = max(scores.values()) + 1
    place = places({side: above_all if side in winners else scores[side] for side in scores})
    steps = [
        Step(step, list(map(game.roster.name, sides)), counted(scores[sides[0]], unit))
        for step in range(1, STEPS + 1)
        if (sides := [side for side in scores if place[side] == step])
    ]
    quoted = None
    if line := best_line(game):
        author, votes = game.roster.name(line.author), counted(line.votes, "vote")
        quoted = QuotedLine(_title(game), line.text, line.bold, author, votes)
    yield podium_picture((game.night or game).title, steps, quoted)

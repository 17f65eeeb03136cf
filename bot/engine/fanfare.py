"""What the final scores carry besides the result: the line of the game, awards and a picture."""

import json
from collections.abc import Iterator

from bot.engine.game import Game
from bot.engine.highlights import Award, Line, places
from bot.engine.outcome import Ending
from bot.messages.panels import Block, Item, Media
from bot.messages.text import Bold, Text, Typed, counted, joined, lines, printed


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
    top = sorted(scores, key=lambda side: (-scores[side], side not in winners))[:3]
    place, line = places(scores), best_line(game)
    if winners:  # A tie may have been broken.
        place |= {side: max(2, place[side]) for side in scores if side not in winners}
    podium = [(place[side], game.roster.name(side), counted(scores[side], unit)) for side in top]
    subject: dict[str, object] = {"title": (game.night or game).title, "podium": podium}
    said: list[Text] = [
        (f"Place {place[s]}: ", game.roster.shown(s), f", {scores[s]}.") for s in top
    ]
    if line:
        author = game.roster.name(line.author)
        subject["line"] = [_title(game), line.text, line.bold, author, counted(line.votes, "vote")]
        said.append((f"{_title(game)}: ", Typed(line.text)))
    yield Media("picture", "finale", joined(" ", said), (json.dumps(subject),), extra=True)

"""What the final scores carry besides the result: the line of the game, awards and a picture."""

import json
from collections.abc import Iterator

from bot.engine.game import Game
from bot.engine.highlights import Award, Line, places
from bot.engine.outcome import Ending
from bot.messages.panels import Block, Item, Media
from bot.messages.text import Bold, Text, Typed, counted, joined, lines, printed

_STEPS = 3
"""How many places the podium has. Sides that tie share a step."""
_MOST_NAMES_SAID = 5
"""The most names for one step in the picture's description, which platforms keep short."""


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
    # The winners stand alone on the top step, even if it took a tie-break to put them there.
    above_all = max(scores.values()) + 1
    place = places({side: above_all if side in winners else scores[side] for side in scores})
    line = best_line(game)
    podium: list[tuple[int, list[str], str]] = []
    said: list[Text] = []
    for step in range(1, _STEPS + 1):
        if sides := [side for side in scores if place[side] == step]:
            score = scores[sides[0]]
            podium.append((step, list(map(game.roster.name, sides)), counted(score, unit)))
            said.append((f"Place {step}: ", game.names(sides, _MOST_NAMES_SAID), f", {score}."))
    subject: dict[str, object] = {"title": (game.night or game).title, "podium": podium}
    if line:
        author = game.roster.name(line.author)
        subject["line"] = [_title(game), line.text, line.bold, author, counted(line.votes, "vote")]
        said.append((f"{_title(game)}: ", Typed(line.text)))
    yield Media("picture", "finale", joined(" ", said), (json.dumps(subject),), extra=True)

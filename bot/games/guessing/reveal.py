"""The reveal of a guessing game, which builds up to the entry that surprised most people."""

from collections.abc import Iterator

from bot.games.entries.entry import Entry
from bot.games.guessing.questions import AsksQuestions
from bot.games.phases.reveal import Reveal, reveal_frame
from bot.messages.panels import Block, Item, Panel, Paragraph
from bot.messages.text import Typed, counted, lines

MOST_SHOWN_WHOLE = 8
"""The most entries that a reveal shows. A round with more shows only its best few."""
_BEST_FEW = 5


def _revealed(game: AsksQuestions) -> list[Entry]:
    entries = sorted(filter(game.is_on_show, game.in_order()), key=game.surprise)
    return entries[-_BEST_FEW:] if len(game.entries) > MOST_SHOWN_WHOLE else entries


def _blocks(game: AsksQuestions, entries: list[Entry], told: int) -> Iterator[Block]:
    """Draw the entries that have come up so far. The first `told` of them are solved."""
    runner_up = max([0, *map(game.surprise, entries[:-1])])
    for place, entry in enumerate(entries[: told + 1]):
        is_best = entry is entries[-1] and game.surprise(entry) > runner_up
        text = lines(entry.shown(), game.solution(entry)) if place < told else Typed(entry.text)
        label = f"🤯 {game.best_title}" if is_best else game.label(entry)
        yield Item(label, lines(text, game.ask if place == told else ""), small=not is_best)


def _notes(game: AsksQuestions) -> Iterator[Block]:
    if held := sum(map(game.is_withheld, game.entries.values())):
        how_many = counted(held, game.wording.noun, game.wording.nouns)
        yield Paragraph(f"Reported, and so not shown: {how_many}.", "small")
    if text := game.standings_note():
        yield Paragraph(text, "small")


def solutions_panel(game: AsksQuestions) -> Panel:
    entries = _revealed(game)
    told = game.beat if game.is_revealing else len(entries)
    return reveal_frame(game, entries[: told + 1], _blocks(game, entries, told), _notes(game))


class Solutions(Reveal[AsksQuestions]):
    def steps(self, game: AsksQuestions) -> int:
        return len(_revealed(game))

    def prompt(self, game: AsksQuestions) -> Panel:
        return solutions_panel(game)


SOLUTIONS = Solutions()

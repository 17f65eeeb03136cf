"""Working with packs of cards."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal
from bot.messages.text import counted
from gabfest.commands.shared import Json, print_json


def export(game: str, as_json: Json = False) -> None:
    """Print a game's built-in cards, or the briefs: as a CSV pack, or as JSON."""
    from bot.packs.writer import pack_csv

    if not (cards := (GAMES.decks.get(game.lower()) or GAMES.find(game).deck).cards):
        raise Refusal("no_cards", "That game has no cards of its own. Name another.")
    if as_json:
        for card in cards:
            print_json(card.export())
    else:
        print(pack_csv(cards), end="")


def check(file: Path, as_json: Json = False) -> None:
    """Read a pack, and print its cards or each of its faults."""
    from bot.packs.reader import read_pack_file
    from bot.packs.writer import pack_csv

    pack = read_pack_file(file, GAMES.card_types)
    if as_json:
        for card in pack.cards:
            print_json(card.export())
    else:
        print(pack_csv(pack.cards), end="")
        print(
            f"{counted(len(pack.cards), 'card')} for {pack.game}, and no faults.", file=sys.stderr
        )


def suggest(
    phrase: list[str],
    count: Annotated[int, typer.Option(min=1, max=200)] = 15,
    as_json: Json = False,
) -> None:
    """Find Soundalikes clues for a phrase."""
    from bot.language import suggest as generator
    from bot.language.sounds import likeness

    answer = " ".join(phrase)
    clues = generator.suggest(answer, count)
    if not clues:
        raise Refusal("no_clue", "No common words sound like that. Try a longer phrase.")
    for clue in clues:
        distance, moved = likeness(clue, answer)
        if as_json:
            print_json({"clue": clue, "answer": answer, "distance": distance, "moved": moved})
        else:
            print(clue)

"""The `gabfest packs` commands, for working with packs of cards."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal
from bot.messages.text import counted
from gabfest.commands.shared import Config, Json, print_json, settings_of


def export(game: str, as_json: Json = False) -> None:
    """Print a game's built-in cards, or the briefs: as a CSV pack, or as JSON."""
    from bot.packs.writer import pack_csv

    if not (cards := GAMES.find_deck(game).cards):
        raise Refusal("no_cards", "That game has no cards of its own. Name another.")
    if as_json:
        for card in cards:
            print_json(card.export())
    else:
        print(pack_csv(cards), end="")


def check(
    file: Path,
    game: Annotated[str, typer.Option(help="Which game it is for, if it has no header.")] = "",
    as_json: Json = False,
) -> None:
    """Read a pack and print its good cards. Each row that is skipped is named."""
    from bot.packs.importer import import_file
    from bot.packs.layout import WhichGameError
    from bot.packs.writer import pack_csv

    try:
        found = import_file(file, GAMES.card_types, game and GAMES.find_deck(game).name)
    except WhichGameError as error:
        choices = ", ".join(GAMES.decks)
        raise Refusal(error.name, f"{error} Say which game with --game: {choices}.") from None
    for line in (*found.notes, *found.skipped):
        print(line, file=sys.stderr)
    if as_json:
        for card in found.pack.cards:
            print_json(card.export())
    else:
        print(pack_csv(found.pack.cards), end="")
        faults = f"{counted(len(found.skipped), 'row')} skipped" if found.skipped else "no faults"
        cards = counted(len(found.pack.cards), "card")
        print(f"{cards} for {found.pack.game}, and {faults}.", file=sys.stderr)
    if found.skipped:
        raise typer.Exit(1)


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


def say(context: typer.Context, clue: str, answer: str, file: Path, config: Config = None) -> None:
    """Write a clue's spoken hint as an MP3. It needs the voice extra."""
    from gabfest.voice import write_hint

    asyncio.run(write_hint(settings_of(context, config), clue, answer, file))
    print(f"Wrote {file}.")

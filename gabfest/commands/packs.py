"""The `gabfest packs` commands, for working with packs of cards."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.games.catalogue import GAMES
from bot.language.languages import NAMES, likeliest
from bot.messages.refusal import Refusal
from bot.messages.text import counted
from bot.packs.questions import EVERY_CELL, WHOLE_ROW, Answers, UnclearError, language_code
from bot.packs.reader import PackError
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


_COLUMN = "OURS=THEIRS, such as word=2 or clue=front. Give it once for each column."


def check(
    file: Path,
    game: Annotated[str, typer.Option(help="Which game it is for, if it has no header.")] = "",
    column: Annotated[list[str] | None, typer.Option(help=_COLUMN)] = None,
    language: Annotated[str, typer.Option(help="The language of its words, such as de.")] = "",
    as_json: Json = False,
) -> None:
    """Read a pack and print its good cards. Each row that is skipped is named."""
    from bot.packs.importer import import_file
    from bot.packs.writer import pack_csv

    try:
        found = import_file(file, GAMES.card_types, _answers(game, column or [], language))
    except UnclearError as error:
        options = (f"  {one.flag}    ({one.label})" for one in error.options)
        rows = (f"  {row}" for row in error.first_rows)
        raise PackError(
            "It begins:", *rows, f"{error.question} Add one of these:", *options
        ) from None
    for line in (*found.notes, *found.skipped):
        print(line, file=sys.stderr)
    if as_json:
        for card in found.pack.cards:
            print_json(card.export())
    else:
        print(pack_csv(found.pack.cards), end="")
    likely = likeliest(words := found.words_of_unknown_language)
    if words:
        seems = (
            f"They look {NAMES[likely]}: add --language {likely}" if likely else "Add --language"
        )
        print(f"Most of its words are not English. {seems} to say what they are.", file=sys.stderr)
    if not (as_json or likely):
        faults = f"{counted(len(found.skipped), 'row')} skipped" if found.skipped else "no faults"
        cards = counted(len(found.pack.cards), "card")
        print(f"{cards} for {found.pack.game}, and {faults}.", file=sys.stderr)
    if found.skipped or likely:
        raise typer.Exit(1)


def _answers(game: str, columns: list[str], language: str) -> Answers:
    """Turn the options into answers. A column that is named by its heading implies a header."""
    if not all("=" in one for one in columns):
        raise Refusal("bad_option", f"--column takes {_COLUMN}")
    named = {
        ours.strip().lower(): theirs.strip()
        for ours, _, theirs in (one.partition("=") for one in columns)
    }
    headings = set(named.values()) - {"", EVERY_CELL, WHOLE_ROW}
    has_header = not all(map(str.isdecimal, headings)) if named else None
    return Answers(
        game and GAMES.find_deck(game).name, named, has_header, language and language_code(language)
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


def say(context: typer.Context, clue: str, answer: str, file: Path, config: Config = None) -> None:
    """Write a clue's spoken hint as an MP3. It needs the voice extra."""
    from gabfest.voice import write_hint

    asyncio.run(write_hint(settings_of(context, config), clue, answer, file))
    print(f"Wrote {file}.")

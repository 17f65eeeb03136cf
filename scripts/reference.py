"""Prints docs/reference.md from the declared commands and options. `make docs` saves it."""

from collections.abc import Iterable, Iterator

from bot.commands.run import LISTED
from bot.games.catalogue import GAMES
from bot.games.game import Game
from bot.games.options import PRESETS

INTRODUCTION = """\
# Commands and options

`make docs` writes this page from the code.

Options follow the game's name: `/gab play stories classic rounds=3 teams=2`. They go on top of
the preset. Setting any of `target`, `rounds` and `minutes` replaces the preset's length; with
several, the game ends at whichever comes first. With none, it runs to the game's own target.
"""


def table(header: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    for row in (header, ["---"] * len(header), *rows):
        yield f"| {' | '.join(row)} |"


def options(game: type[Game]) -> Iterator[list[str]]:
    model = game.options_type()
    presets = [model.build(preset) for preset in PRESETS]
    for key, field in model.offered().items():
        if key != "preset":
            values = [preset.spelled(key) for preset in presets]
            yield [f"`{key}`", field.description or "", model.accepts(key), *values]


def page() -> str:
    commands = ([f"`/gab {command.usage}`", command.summary] for command in LISTED)
    parts = [INTRODUCTION, "## Chat commands\n", *table(["Command", "Does"], commands)]
    alone = ", ".join(f"`/{command.name}`" for command in LISTED if command.stands_alone)
    parts.append(f"\n{alone} also works without `/gab`.")
    for game in GAMES.values():
        parts.append(f"\n## Options for `{game.name}`\n")
        parts += table(["Option", "Meaning", "Values", *PRESETS], options(game))
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    print(page(), end="")

"""Prints docs/reference.md from the declared commands and options. `make docs` saves it."""

from collections.abc import Iterable, Iterator
from typing import Any

import typer

from bot.dispatcher import LISTED
from bot.engine.game import Game
from bot.engine.options import PRESETS
from bot.games.catalogue import GAMES
from gabfest.cli import app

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


def command_line(group: Any, path: str = "gabfest") -> Iterator[list[str]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from command_line(command, f"{path} {name}")
        else:
            words = (_spelled(one) for one in command.params if one.name != "config")
            yield [f"`{' '.join([path, name, *words])}`", command.help]


def _spelled(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return parameter.name.upper() if parameter.required else f"[{parameter.name.upper()}]"
    return f"[{parameter.opts[0]}{'' if parameter.is_flag else ' …'}]"


def page() -> str:
    commands = ([f"`/gab {command.usage}`", command.summary] for command in LISTED)
    parts = [INTRODUCTION, "## Chat commands\n", *table(["Command", "Does"], commands)]
    alone = ", ".join(f"`/{command.name}`" for command in LISTED if command.stands_alone)
    parts.append(f"\n{alone} also works without `/gab`.")
    parts.append("\n## Command line\n\nEach takes `--help`, and `--config` if it reads settings.\n")
    parts += table(["Command", "Does"], command_line(typer.main.get_command(app)))
    for game in GAMES.values():
        parts.append(f"\n## Options for `{game.name}`\n")
        parts += table(["Option", "Meaning", "Values", *PRESETS], options(game))
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    print(page(), end="")

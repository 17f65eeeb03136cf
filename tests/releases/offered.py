"""What this version offers to people and to programs, in a form that a release can freeze."""

import typer

from bot.features.catalogue import COMMANDS
from bot.games.catalogue import GAMES
from gabfest.cli import app
from gabfest.settings import known_keys


def _flags(group, path):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _flags(command, f"{path} {name}")
        else:
            yield f"{path} {name}"
            yield from (f"{path} {name} {flag}" for one in command.params for flag in one.opts)


def typed_names():
    """Each command, parameter, option, choice, flag and setting, as one string."""
    for command in COMMANDS.values():
        yield f"/gab {command.name}"
        yield from (f"/gab {command.name} {parameter.name}" for parameter in command.parameters)
    for game in GAMES.values():
        model = game.options_type()
        yield from (f"game {name}" for name in (game.name, *game.aliases))
        for key in model.accepted():
            yield from (f"{game.name} {key}={value}" for value in model.choices(key) or [""])
    yield from _flags(typer.main.get_command(app), "gabfest")
    yield from (f"setting {key}" for key in known_keys())

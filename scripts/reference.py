"""Prints docs/reference.md from the declared commands and options. `make docs` saves it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import typer

from bot.dispatcher import LISTED
from bot.engine.game import Game
from bot.engine.options import PRESETS
from bot.features.catalogue import FEATURES
from bot.games.catalogue import GAMES
from gabfest.cli import app

INTRODUCTION = """\
# Commands and options

This page is for looking up every command, game option and [community setting](#community-settings).
The developers generate it from the code, with `make docs`.

## The options that most people want

Type options after the game's name, as many as you like. On Discord, they go in the command's
`options` box. An organiser can [make any option the default](nights.md#settings).
"""
MOST_WANTED = (
    ("Play a shorter or longer game", "stories rounds=2"),
    ("Give three minutes to write, and leave the other timers alone", "stories timer=180"),
    ("Double every timer, for slow typists or screen readers", "stories slow=2"),
    ("Play in two teams", "court teams=2"),
    ("Add computer players, in a game that is left off the leaderboard", "stories computers=2"),
    ("Add a theme, or [your own cards](packs.md)", "court packs=sport"),
    ("Give everyone [a day to write and a day to vote](nights.md#pace)", "stories pace=day"),
)
"""What each of the commonest options is for, and what to type after `/gab play`."""
ABOUT_PRESETS = """
## Presets

A preset is a set of options with a name: `/gab play stories classic`. Any options that you type
override the preset's.

| Preset | For | What stands out |
| --- | --- | --- |
| `party` | Game nights. The default, except on Slack | Votes decide, and authors are hidden |
| `work` | Short games. The default on Slack | Fewer rounds, only the top three scores \
shown, and no points lost for a failed objection. The bot offers jurors only a 👍 to tap |
| `classic` | The table games' rules | [The cards decide](rules.md#playing-by-the-cards), authors \
are named, and there are ten seats |

Setting `target`, `rounds` or `minutes` replaces the preset's length. If you set several, the game
ends at whichever comes first. If the preset does not say how long a game lasts, see that game's
page for its usual length.
"""
ABOUT_COMMANDS = """\
## Chat commands
"""
ABOUT_SETTINGS = """
## Community settings

An organiser types these after `/gab settings`. They are not options of any one game.
"""
SETTINGS = {
    "block": ("one,two-words", "[Blocks words or phrases](keeping-order.md#blocked-words)"),
    "unblock": ("one", "Takes words off the blocked list"),
    "ranked": ("scheduled", "Counts only scheduled games on the leaderboard. `all` undoes this"),
    "retention": ("90", "[Erases writing](privacy.md#old-writing) after 90 days (moderator)"),
    "zone": ("Chicago", "Sets the [time zone](nights.md#days-times-and-zones)"),
    "organisers": ("@Ann,@Bob", "[Names the organisers](keeping-order.md) (moderator)"),
    "channel": ("open", "Lets this channel's writing be [shown in others](privacy.md)"),
    "recap": ("off", "Stops the [weekly recap](nights.md#the-weekly-recap). `on` undoes this"),
}
"""An example value for each setting that a feature declares, and what that example does."""
ABOUT_SHARED_OPTIONS = """
## Options that games share

The last three columns give each option's value in each preset. Each game's section below says
which of these options the game takes. Typing an option that would do nothing gets a warning. An
unranked game is one that does not count on the leaderboard.
"""
OPTION_COLUMNS = ("Option", "Meaning", "Values", *PRESETS)

Row = tuple[str, ...]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for row in (header, ["---"] * len(header), *rows):
        yield f"| {' | '.join(row)} |"


def options(game: type[Game]) -> Iterator[Row]:
    model = game.options_type()
    presets = [model.build(preset) for preset in PRESETS]
    for key, field in model.offered().items():
        if key != "preset":
            values = [preset.spelled(key) for preset in presets]
            yield (f"`{key}`", field.description or "", model.accepts(key), *values)


def shared_options() -> list[Row]:
    """Return each row that is the same in several games, and in most games that have its option."""
    rows = [row for game in GAMES.values() for row in options(game)]
    games_with = Counter(row[0] for row in rows)
    return [row for row, count in Counter(rows).items() if count > max(1, games_with[row[0]] / 2)]


def game_section(game: type[Game], shared: Sequence[Row]) -> Iterator[str]:
    rows = list(options(game))
    names = ", ".join(row[0] for row in rows if row in shared)
    yield f"\n## Options for `{game.name}`\n"
    yield f"{game.title} takes these [shared options](#options-that-games-share): {names}."
    if own := [row for row in rows if row not in shared]:
        yield ""
        yield from table(OPTION_COLUMNS, own)


def community_settings() -> Iterator[Row]:
    for feature in FEATURES:
        for setting in feature.settings:
            example, effect = SETTINGS[setting.name]
            yield (f"`{setting.name}={example}`", effect)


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
    examples = ([purpose, f"`/gab play {typed}`"] for purpose, typed in MOST_WANTED)
    parts = [INTRODUCTION, *table(["To", "Type"], examples), ABOUT_PRESETS]
    parts += [ABOUT_COMMANDS, *table(["Command", "Does"], commands)]
    alone = ", ".join(f"`/{command.name}`" for command in LISTED if command.stands_alone)
    parts.append(f"\n{alone} also works without `/gab`.")
    parts += [ABOUT_SETTINGS, *table(["Setting", "Does"], community_settings())]
    shared = shared_options()
    parts += [ABOUT_SHARED_OPTIONS, *table(OPTION_COLUMNS, shared)]
    for game in GAMES.values():
        parts += game_section(game, shared)
    parts.append("\n## Command line\n")
    parts.append("Each command takes `--help`, and `--config` if it reads settings.\n")
    parts += table(["Command", "Does"], command_line(typer.main.get_command(app)))
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    print(page(), end="")

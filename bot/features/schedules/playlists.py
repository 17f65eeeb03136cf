"""Changing the games or the pace in a schedule's command, and leaving the rest as it is."""

from collections.abc import Sequence

from bot.commands.options import options_of, packs_of, typed_options
from bot.commands.run import read_command
from bot.commands.scope import Scope
from bot.engine.options import option_name
from bot.games.catalogue import GAMES


def with_pace(line: str, pace: str) -> str:
    return " ".join(
        [*(word for word in line.split() if not word.lower().startswith("pace=")), f"pace={pace}"]
    )


async def with_games(
    scope: Scope, line: str, games: Sequence[str], command: str = ""
) -> tuple[str, list[str]]:
    """Return a command for other games, and those of its options that none of them can use.

    `command` is "night" or "icebreaker", if the games are that command's own.
    """
    kinds = [GAMES.find(one) for one in games]
    options = typed_options(read_command(scope, line, {})[1])
    known, packs = options_of(kinds), packs_of(kinds, (await scope.community()).dealer)
    kept, dropped = list[str](), list[str]()
    for key, value in options.items():
        is_of_use = (
            set(value.lower().split(",")) <= packs
            if key.lower() == "packs"
            else option_name(key) in known
        )
        (kept if is_of_use else dropped).append(f"{key}={value}")
    head = command or f"{'night' if games[1:] else 'play'} {','.join(games)}"
    return " ".join([head, *kept]), dropped

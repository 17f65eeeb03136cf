"""What a button or form stands for, packed into the short id that platforms hand back."""

from typing import NamedTuple

LONGEST_ACTION = 100
"""The length of the longest id that every adapter can carry."""


class GameAction(NamedTuple):
    """A move in one game. `step` counts that game's phases, so a stale button is known."""

    game: str
    step: int
    verb: str
    arg: str = ""

    def __str__(self) -> str:
        return f"g|{self.game}|{self.step}|{self.verb}|{self.arg}"


class CommandAction(NamedTuple):
    """A command, as if /gab and this line were typed. It works whether or not a game is on."""

    line: str

    def __str__(self) -> str:
        return f"c|{self.line}"


class PickAction(NamedTuple):
    """A player's choice of the game that their held DM was meant for."""

    held: str
    game: str
    step: int

    def __str__(self) -> str:
        return f"p|{self.held}|{self.game}|{self.step}"


def read_action(action: str) -> GameAction | CommandAction | PickAction | None:
    match action.split("|"):
        case ["g", game, step, verb, arg] if step.isdecimal():
            return GameAction(game, int(step), verb, arg)
        case ["c", line]:
            return CommandAction(line)
        case ["p", held, game, step] if step.isdecimal():
            return PickAction(held, game, int(step))
    return None


def fits_a_button(line: str) -> bool:
    """Return True if a button can carry this command."""
    return len(str(CommandAction(line))) <= LONGEST_ACTION

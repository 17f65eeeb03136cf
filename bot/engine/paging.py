"""Splits a long list of buttons, such as one for each player, into pages."""

from collections.abc import Sequence

from bot.engine.game import Game
from bot.engine.phase import Move
from bot.messages.panels import MOST_BUTTONS, Button


def page_of(buttons: Sequence[Button], game: Game, move: Move) -> tuple[Button, ...]:
    """Return the page of buttons that this move asks for, with More if another page follows."""
    pages = {f"from{start}": start for start in range(0, len(buttons), MOST_BUTTONS - 1)}
    start = pages.get(move.arg, 0)
    if len(buttons) - start <= MOST_BUTTONS:
        return tuple(buttons[start:])
    end = start + MOST_BUTTONS - 1
    return (*buttons[start:end], game.button("More", move.verb, f"from{end}"))

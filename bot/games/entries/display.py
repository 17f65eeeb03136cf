"""Shows an entry in public, unless it has been taken down or is held back."""

from typing import TYPE_CHECKING

from bot.engine.phase import Move
from bot.engine.reports import READERS_DECIDE_AFTER
from bot.games.entries.entry import TAKEN_DOWN, Entry
from bot.messages.panels import Button, Item
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, quoted

if TYPE_CHECKING:
    from bot.games.entries.game import EntryGame

_LEFT_HELD = "This one was reported, and its round ended before anyone decided. It is not shown."
_HELD = (
    "This one was reported, and is held back. If nobody in charge decides in "
    f"{READERS_DECIDE_AFTER} seconds, other players can: press Reports."
)


def displayed(game: "EntryGame", entry: Entry) -> Text:
    """Return the entry as the channel may see it, or a sentence that says why it is not shown."""
    if entry.forfeit == TAKEN_DOWN:
        can_pick_again = game.has_ballot and game.phase.is_a_vote and not game.ending
        again = " If you picked it, pick another." if can_pick_again else ""
        return f"This one was taken down.{again}"
    if game.is_withheld(entry):
        return _LEFT_HELD if game.scored or game.ending else _HELD
    return game.exhibit(entry)


def excerpt(game: "EntryGame", entry: Entry, limit: int) -> Text:
    """Quote the start of an entry, or only "…" if it has been taken down or is held back."""
    return quoted(entry.text if entry.text and not game.is_withheld(entry) else "…", limit)


def entry_item(game: "EntryGame", entry: Entry, button: Button | None, byline: Text = "") -> Item:
    """Show an entry as one item in a list, with the button that acts on it."""
    return Item(game.label(entry), lines(displayed(game, entry), byline), button, small=True)


def others_entry(
    game: "EntryGame", move: Move, refusal: str, *, even_if_held: bool = False
) -> Entry:
    """Return the entry that a button names.

    Refuse if it is gone, held back, or belongs to the player's own side.
    """
    entry = next((e for e in game.entries.values() if str(e.number) == move.arg), None)
    if entry is None or entry.forfeit == TAKEN_DOWN:
        raise Refusal("stale", game.wording.gone)
    if game.is_withheld(entry) and not even_if_held:
        raise Refusal("held", _HELD)
    if entry.side == game.roster.side_of(move.player):
        raise Refusal("own_entry", f"That one is yours. {refusal}")
    return entry

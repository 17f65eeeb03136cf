"""Flags let readers say privately that an entry makes no sense, in a review without thumbs."""

from bot.engine.phase import Move
from bot.games.entries.entry import Entry, Trial
from bot.games.entries.game import EntryGame
from bot.games.phases.exhibits import is_up
from bot.messages.panels import MOST_BUTTONS, Button, Item, Panel, Tone
from bot.messages.refusal import Refusal
from bot.ports.events import Person

FLAGS_TO_TRY = 2


def others_entries(game: EntryGame, player: str) -> list[Entry]:
    side = game.roster.side_of(player)
    return [entry for entry in game.in_order() if entry.side != side and is_up(game, entry)]


def flag_button(game: EntryGame, entry: Entry, player: str) -> Button:
    verb = "unflag" if player in entry.flags else "flag"
    return game.button(f"{verb.title()} {entry.number}", verb, entry.number)


def set_flag(game: EntryGame, entry: Entry, player: str, *, raised: bool) -> str:
    """Raise or remove a player's flag on an entry, and return the receipt to show them."""
    entry.flags = [other for other in entry.flags if other != player]
    if raised:
        entry.flags.append(player)
    return game.wording.flagged.format(number=entry.number) if raised else "Your flag is off."


def flag_panel(game: EntryGame, person: Person, receipt: str = "") -> Panel:
    report = game.button("Report abuse", "report_entry")
    if not game.takes_flags:
        raise Refusal("no_flags", "This game has no flags.")
    if game.require_seat(person) not in game.entries:  # Flags are secret, so a seat is too cheap.
        raise Refusal("no_flags", "Only those who wrote in this round can flag.", report)
    entries = others_entries(game, person.id)[: MOST_BUTTONS - 1]
    items = (
        Item(game.label(e), game.excerpt(e, 80), flag_button(game, e, person.id), small=True)
        for e in entries
    )
    effect = (
        "Two flags send it to trial." if game.holds_trials else "If half of you do, it scores 0."
    )
    text = f"Flag any that makes no sense. {effect} Nobody sees who flagged."
    return Panel(text=text, fields=tuple(items), status=receipt, buttons=(report,), tone=Tone.VOTE)


def flag(game: EntryGame, move: Move, *, raised: bool) -> Panel:
    entry = game.others_entry(move, "Leave it to the others.")
    return flag_panel(game, move.person, set_flag(game, entry, move.player, raised=raised))


def weigh_flags(game: EntryGame, entry: Entry) -> None:
    """Send an entry with enough flags to trial, or reject it if the game has no trials.

    Rejection takes flags from at least half of the readers. The author has no trial in which to
    answer, so a few rivals' flags must not be enough.
    """
    if not game.holds_trials:
        sides = game.entries.keys() - {entry.side}
        readers = sum(game.roster.side_of(player) in sides for player in game.active())
        entry.rejected = len(entry.flags) >= max(game.options.thumbs_to_reject, readers / 2)
    elif len(entry.flags) >= FLAGS_TO_TRY and not game.trials_of(entry):
        game.trials.append(
            Trial(entry=entry.number, objector="", reason="", jury=game.new_jury(entry.side))
        )

"""Objecting with one tap. Such objections give no reason, are private, and are counted."""

from bot.engine.phase import Move
from bot.games.entries.display import excerpt, others_entry
from bot.games.entries.entry import Entry
from bot.games.entries.game import EntryGame
from bot.games.phases.exhibits import is_up
from bot.messages.panels import MOST_BUTTONS, Button, Item, Panel, Tone
from bot.messages.refusal import Refusal
from bot.ports.events import Person


def others_entries(game: EntryGame, player: str) -> list[Entry]:
    side = game.roster.side_of(player)
    return [entry for entry in game.in_order() if entry.side != side and is_up(game, entry)]


def flag_button(game: EntryGame, entry: Entry, player: str) -> Button:
    if player in entry.flags:
        return game.button(f"Withdraw {entry.number}", "unflag", entry.number)
    return game.button(f"Object {entry.number}", "flag", entry.number)


def may_flag(game: EntryGame, player: str) -> bool:
    return game.roster.side_of(player) in game.entries and game.may_object(player)


def require_flagger(game: EntryGame, person: Person) -> None:
    """Refuse anyone who may not object. These objections are secret, so a seat is not enough."""
    if game.require_seat(person) not in game.entries:
        raise Refusal("no_flags", "Only those who wrote in this round can object.")
    if not game.may_object(person.id):
        raise Refusal("no_flags", "An objection of yours failed, so you cannot object again.")


def set_flag(game: EntryGame, entry: Entry, player: str, *, raised: bool) -> str:
    """Make or withdraw a player's objection, and return the receipt to show them."""
    has_only_one = raised and game.votes_decide and game.options.objections == "one"
    for one in game.entries.values() if has_only_one and game.holds_trials else [entry]:
        one.flags = [other for other in one.flags if other != player]
    if not raised:
        return "Your objection is withdrawn."
    entry.flags.append(player)
    return game.wording.flagged.format(number=entry.number)


def what_objecting_does(game: EntryGame) -> str:
    if game.holds_trials:
        risk = "If it stands, you cannot object again in this game."
        return f"The one with the most objections goes on trial. {risk}"
    loses = f"loses {game.points_at_stake}" if game.votes_decide else "scores 0"
    return f"If half of you object to one, it {loses}."


def flag_panel(game: EntryGame, person: Person, receipt: str = "") -> Panel:
    if not game.takes_flags:
        raise Refusal("no_flags", "That kind of objection is not part of this game.")
    require_flagger(game, person)
    items = (
        Item(game.label(e), excerpt(game, e, 80), flag_button(game, e, person.id), small=True)
        for e in others_entries(game, person.id)[:MOST_BUTTONS]
    )
    text = f"Object if one makes no sense. {what_objecting_does(game)} Nobody sees who objected."
    return Panel(text=text, fields=tuple(items), status=receipt, tone=Tone.VOTE)


def flag(game: EntryGame, move: Move, *, raised: bool) -> Panel:
    entry = others_entry(game, move, "Leave it to the others.")
    return flag_panel(game, move.person, set_flag(game, entry, move.player, raised=raised))


def is_flagged_out(game: EntryGame, entry: Entry) -> bool:
    """Return True if half of the other writers objected, in a game that has no trials.

    The author has no trial in which to answer, so a few rivals must not be enough.
    """
    readers = [p for p in game.writers() if game.roster.side_of(p) != entry.side]
    here = len(set(readers) & set(game.active()))
    return len(entry.flags) >= max(game.options.thumbs_to_reject, here / 2)

"""Lists what players have typed in a round of entries, with the records that store it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from bot.engine.transcript import GONE, PlayerText
from bot.games.entries.entry import Trial
from bot.messages.actions import CommandAction
from bot.messages.panels import Button
from bot.ports.history import Record

if TYPE_CHECKING:
    from bot.games.entries.game import EntryGame


def texts_of_entries(game: "EntryGame") -> Iterator[PlayerText]:
    records = _records(game)
    for entry in game.in_order():
        yield PlayerText(
            game.reference(entry),
            entry.author,
            entry,
            "text",
            partial(game.take_down, entry),
            shown=bool(entry.number),
            is_entry=True,
            record=records.get(entry.number),
        )


def _records(game: "EntryGame") -> dict[int, Record]:
    """Make each entry's record, by its number. There are none until the result is public."""
    if not game.result_is_public:
        return {}
    computers = [player for player, seat in game.roster.seats.items() if seat.computer]
    votes = game.votes(without=computers)
    return {e.number: game.record(e, votes[e.number]) for e in game.entries.values()}


def texts_of_trials(game: "EntryGame") -> Iterator[PlayerText]:
    """List each trial's reason and defence."""
    for trial in game.trials:
        reason, defence = game.remarks(trial)
        if trial.objector:
            was_removed = trial.reason in ("", GONE)  # It may have a record, to be deleted.
            shown = was_removed or trial.stage not in ("waiting", "dropped")
            yield PlayerText(
                reason, trial.objector, trial, "reason", trial.remove_reason, shown=shown
            )
        if trial.defender:
            remove = partial(_remove_defence, game, trial)
            yield PlayerText(defence, trial.defender, trial, "defence", remove, shown=trial.shown)


def _remove_defence(game: "EntryGame", trial: Trial) -> None:
    """Take a defence down from every case in which it was given."""
    said = trial.defence
    for case in game.trials:
        if (case.entry, case.defence) == (trial.entry, said):
            case.defence = ""


def reading_buttons(game: "EntryGame") -> tuple[Button, ...]:
    """Return the buttons with which a crowd looks back at a round that has been scored."""
    offered = {"My round": "my-round"} if game.votes_decide else {}
    return tuple(
        Button(label, str(CommandAction(f"{command} {game.round_reference}")), lasting=True)
        for label, command in (offered | {"Read them all": "read"}).items()
    )

"""Taking an entry down, and out of the records."""

from collections.abc import Mapping

from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.references import game_of, number_of, round_of
from bot.coordinator.table.table import Table
from bot.engine.controls import is_in_charge
from bot.engine.phase import Move
from bot.faults import log
from bot.messages.panels import Panel, Reply, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import shortened
from bot.ports.chat import ChatError

_MOST_BUTTONS = 20
_TAKEN_DOWN = Panel(text="This was taken down by the host or a moderator.")


def _on_show(table: Table | None) -> Mapping[str, str]:
    return table.game.transcript().on_show if table else {}


async def _matches(request: Request, table: Table | None, typed: str) -> dict[str, str]:
    """Entries by reference, with their text: this round's first, then the channel's latest."""
    live, history = _on_show(table), request.store.history
    if numbered := [ref for ref in live if typed in (ref, number_of(ref))]:
        return {numbered[0]: live[numbered[0]]}
    community = request.place.community
    if typed.isdecimal():  # A number is an entry's, in the last round scored, and never its words.
        latest = await history.latest(request.place, 1)
        last_round = round_of(latest[0].reference) if latest else ""
        live, kept = {}, await history.records(community, f"{last_round}.{typed}")
    else:
        kept = [r for r in await history.records(community, typed) if r.reference == typed]
        kept = kept or await history.latest(request.place, _MOST_BUTTONS, typed)
    if not request.asker.moderator:  # A host answers for their own table only.
        kept = [r for r in kept if table and game_of(r.reference) == table.game.id]
    found = {ref: text for ref, text in live.items() if typed.casefold() in text.casefold()}
    return found | {record.reference: record.text for record in kept}


def _which(found: dict[str, str]) -> Panel:
    buttons = [
        command_button(shortened(f"{number_of(ref)}: {' '.join(text.split())}", 70), f"hide {ref}")
        for ref, text in found.items()
    ]
    ask = "Hide which? You can also type some of its words."
    return Panel(text=ask, buttons=tuple(buttons[:_MOST_BUTTONS]))


async def _hide(request: Request) -> Reply:
    table = request.coordinator.index.by_place.get(request.place)
    if not (request.asker.moderator or (table and is_in_charge(table.game, request.asker))):
        raise Refusal("not_host", "Only a moderator can do that, or the host while a game is on.")
    typed = " ".join(request.words)
    found = await _matches(request, table, typed)
    if not found:
        raise Refusal(
            "not_found", "I found no such entry here. Give its number, or some of its words."
        )
    if len(found) > 1 or not typed:
        return _which(found)
    (reference,) = found
    live = table is not None and reference in _on_show(table)
    if table and live:
        await table.play(Move(request.asker, "hide", choice=reference))
    for place, message in await request.store.history.hide(request.place.community, reference):
        if not (table and table.view.outbox.key_of(message)):
            try:
                await request.context.chat.edit(place, message, _TAKEN_DOWN)
            except ChatError as error:
                log.warning("A hidden entry's message was not changed (%s)", error)
    unpaid = table and live and not table.game.won
    points = "It scores nothing." if unpaid else "Results that are settled stay as they were."
    return note(f"Taken down, and out of the records. {points}")


HIDE = ChatCommand(
    "hide",
    "Take an entry down and out of the records (host or moderator)",
    _hide,
    (Parameter("entry", "Its number in this round, or some of its words"),),
    reads_its_own=True,
)

"""Taking down what the bot has posted for a player, and erasing it from the records."""

from collections.abc import Mapping

from bot.commands.audience import Audience, latest_here
from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.references import game_of, number_of, round_of
from bot.commands.scope import Services
from bot.coordinator.notices.content import HIDDEN
from bot.coordinator.notices.notices import Key
from bot.coordinator.table.table import Table
from bot.engine.authority import Rank, rank_of
from bot.engine.phase import Move
from bot.features.moderation.take_downs import what_is_still_up
from bot.messages.panels import MOST_BUTTONS, Panel, Reply, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, in_chat, lines, name, plain, shortened
from bot.ports.chat import RefusedError
from bot.ports.events import Place
from bot.ports.history import Record

_MOST_SEARCHED = 100
_FROM = "from:"


async def _place_of_entry(services: Services, reference: str) -> Place:
    coordinator = services.coordinator
    table = coordinator.index.by_game.get(game_of(reference))
    place = table.place if table else await coordinator.context.store.history.place_of(reference)
    if place is None:
        raise Refusal("not_found", "That is not in the records, so there is nothing to hide.")
    return place


async def _rank(request: Request, table: Table | None) -> Rank:
    if table:
        return rank_of(table.game, table.community.recognised(request.asker))
    return Rank.ORGANISER if await request.is_organiser() else Rank.PLAYER


async def _matching_records(request: Request, typed: str) -> list[Record]:
    history, community = request.store.history, request.place.community
    if typed.isdecimal():  # A number is an entry's, in the last round scored, and never its words.
        latest = [one for one in await latest_here(request, _MOST_SEARCHED) if one.chapter]
        last_round = round_of(latest[0].reference) if latest else ""
        return await history.records(community, f"{last_round}.{typed}")
    named = [one for one in await history.records(community, typed) if one.reference == typed]
    return named or await latest_here(request, _MOST_SEARCHED, typed)


def _ask_which_entry(found: Mapping[str, str], typed: str, start: int) -> Panel:
    buttons = [
        command_button(shortened(f"{number_of(ref)}: {' '.join(text.split())}", 70), f"hide {ref}")
        for ref, text in found.items()
    ][start:]
    if len(buttons) > MOST_BUTTONS:
        words = typed.partition("|")[0][:60]
        more = command_button("More", f"hide {_FROM}{start + MOST_BUTTONS - 1} {words}")
        buttons[MOST_BUTTONS - 1 :] = [more]
    text = in_chat("Hide which? You can also type some of its words.", elsewhere="Hide which?")
    return Panel(text=text, buttons=buttons)


async def _hide_message(request: Request, message: str) -> Reply:
    notices, place = request.notices, request.place
    for table in request.coordinator.index.by_game.values():  # Even those that have just ended.
        if table.place == place and not table.view.outbox.release(message, even_if_drawn=True):
            raise Refusal("live", "The game needs that message. Give the words instead.")
    async with request.store.transaction():
        await notices.stop_drawing(place, message)
        key = await notices.take_down(place, message, HIDDEN, requested_by=request.asker.id)
    (failure,) = await notices.first_try(key)
    outcome = await notices.get(*key)
    if isinstance(failure, RefusedError) or not (outcome and outcome.message):
        await notices.remove(*key)
        raise Refusal("not_found", "I could not change that message. Is it mine, and still there?")
    done = (
        "I cannot reach it just now, and will keep trying."
        if failure
        else "That message is taken down."
    )
    return note(f"{done} To erase an entry from the records, give its words.")


async def _hide(request: Request) -> Reply:
    table = request.coordinator.index.by_place.get(request.place)
    if (rank := await _rank(request, table)) < Rank.HOST:
        text = "Only a moderator or an organiser can do that, or the host while a game is on."
        raise Refusal("not_host", text)
    words, start = list(request.words), 0
    if words and (page := words[0].removeprefix(_FROM)) != words[0] and page.isdecimal():
        words, start = words[1:], int(page)
    typed = " ".join(words)
    if message := request.context.chat.message_in(typed, request.place):
        await request.require_organiser()
        return await _hide_message(request, message)

    live = table.game.transcript().on_show if table else {}
    records = await _matching_records(request, typed)
    kept = {one.reference: one for one in await Audience.asker(request).fit_to_show(records)}
    if rank is Rank.HOST:  # A host answers for their own table only.
        kept = {ref: one for ref, one in kept.items() if table and game_of(ref) == table.game.id}
    found = {ref: text for ref, text in live.items() if typed in (ref, number_of(ref))}
    if not found:
        as_shown = (await request.community()).blocked.masked(typed).casefold()
        matching = (ref for ref in live if as_shown in live[ref].casefold())
        found = {ref: live[ref] for ref in matching if not typed.isdecimal()}
        found |= {ref: one.text for ref, one in kept.items()}
    if not found:
        fix = "Give its number, some of its words, or a link to the message."
        raise Refusal("not_found", f"I found no such entry here. {fix}")
    if len(found) > 1 or not typed:
        return _ask_which_entry(found, typed, start)
    (reference,) = found
    return await _hide_entry(request, table, reference, kept.get(reference))


async def _erase_and_take_down(request: Request, reference: str) -> list[Key]:
    notices, by = request.notices, request.asker.id
    async with request.store.transaction():
        keys = await notices.remove_subject(reference, HIDDEN, requested_by=by)
        for place, message in await request.store.history.hide(request.place.community, reference):
            keys.append(await notices.take_down(place, message, HIDDEN, requested_by=by))
    return keys


async def _hide_entry(
    request: Request, table: Table | None, reference: str, kept: Record | None
) -> Reply:
    # A game that has ended may still be editing its messages, and would put the text back.
    table = request.coordinator.index.by_game.get(game_of(reference), table)
    author, called, points = "", "", "Results that are settled stay as they were."
    if kept:
        author, called = kept.player, kept.name
    if table and reference in table.game.transcript().on_show:
        author = table.game.transcript().authors.get(reference, author)
        if number_of(reference).isdecimal() and not table.game.won:
            points = "It scores nothing."
        await table.play(Move(request.asker, "hide", choice=reference))
    elif table and any(line.reference == reference for line in table.game.highlights.lines):
        await table.play(Move(request.asker, "hide", choice=reference))
    still_up = await what_is_still_up(request, await _erase_and_take_down(request, reference))
    remove = []
    if table and author in (seats := table.game.roster.seats):
        called = table.game.roster.name(author)
        if author not in (request.asker.id, *table.game.roster.banned):
            remove = [table.game.button(f"Remove {called}", "kick", list(seats).index(author))]
    by = (" It was by ", Bold(name(called)), ".") if called else ""
    done = "It is out of the records." if plain(still_up) else "Taken down, and out of the records."
    return note(lines((f"{done} {points}", by), still_up), *remove)


HIDE = ChatCommand(
    "hide",
    "Take an entry down and out of the records (host or organiser)",
    _hide,
    (Parameter("entry", "Its number in this round, some of its words, or a link to the message"),),
    reads_its_own=True,
    find_place=_place_of_entry,
)

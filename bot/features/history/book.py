"""Reading a game's entries afterwards: a page at a time in chat, or as a book to keep."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from bot.commands.audience import Audience, latest_here
from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.references import game_of, round_of
from bot.features.history.records import credited
from bot.messages.panels import File, Item, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import counted
from bot.ports.history import Honour, Record

_PAGE_SIZE = 5
_TEMPLATE = Path(__file__).with_name("book.html")


async def _visible_records(request: Request, under: str) -> list[Record]:
    stored = await request.store.history.records(request.place.community, under)
    records = await Audience.asker(request).fit_to_show([one for one in stored if one.chapter])
    if not records:
        raise Refusal("not_found", "I have no writing from that. Play Stories or Court here first.")
    return records


async def _read(request: Request) -> Reply:
    under = request.values["round"]
    records = await _visible_records(request, under)
    pages = -(-len(records) // _PAGE_SIZE)
    typed = request.values.get("page", "")
    page = next((number for number in range(1, pages + 1) if str(number) == typed), 1)
    shown = records[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]
    turns = (("Back", page - 1), ("More", page + 1))
    return Panel(
        f"{records[0].chapter}: page {page} of {pages}",
        fields=tuple(Item(one.sum or counted(one.points, "point"), credited(one)) for one in shown),
        buttons=tuple(
            command_button(way, f"read {under} page={to}") for way, to in turns if 1 <= to <= pages
        ),
    )


async def _my_round(request: Request) -> Reply:
    records = await _visible_records(request, request.values["round"])
    for own in (one for one in records if one.player == request.asker.id):
        place = 1 + sum(other.points > own.points for other in records)
        return note(f"{own.chapter}: place {place} of {len(records)}.\n{own.sum}")
    raise Refusal(
        "no_entry", "I have no entry by you from that round. Read them all shows the rest."
    )


def book_html(records: list[Record], date: str, honours: Sequence[Honour] = ()) -> str:
    from jinja2 import Template  # Imported late: most runs make no book.

    rounds = groupby(records, key=lambda record: round_of(record.reference))
    chapters = [sorted(entries, key=lambda r: (-r.votes, -r.points)) for _, entries in rounds]
    authors = list(dict.fromkeys(record.name for record in records))
    template = Template(_TEMPLATE.read_text("utf-8"), autoescape=True)
    return str(
        template.render(
            chapters=chapters, authors=authors, date=date, honours=honours, counted=counted
        )
    )


async def _book(request: Request) -> Reply:
    latest = [one for one in await latest_here(request, 100) if one.chapter]
    game = request.values.get("game") or (game_of(latest[0].reference) if latest else "")
    records = await _visible_records(request, game)
    today = datetime.fromtimestamp(request.now, UTC)
    won = await request.store.history.honours(request.place.community, game_id=game_of(game))
    blocked = (await request.community()).blocked
    honours = [replace(honour, name=blocked.masked_name(honour.name)) for honour in won]
    html = book_html(records, f"{today.day} {today:%B %Y}", honours)
    file = File(f"gabfest-{today:%Y-%m-%d}-{records[0].reference[:4]}.html", html.encode())
    text = f"{counted(len(records), 'entry', 'entries')} to keep. Open it in any browser."
    return Panel("📖 The book", text, file=file, tone=Tone.GOOD)


BOOK = ChatCommand(
    "book",
    "The writing from this channel's latest game, as a page to keep",
    _book,
    (Parameter("game", "An earlier game's id; its own button fills this in"),),
)
READ = ChatCommand(
    "read",
    "Every entry from a round",
    _read,
    (Parameter("round", "Which round", required=True), Parameter("page", "Which page")),
    listed=False,
)
MY_ROUND = ChatCommand(
    "my-round",
    "Your place and your sum in a round",
    _my_round,
    (Parameter("round", "Which round", required=True),),
    listed=False,
)

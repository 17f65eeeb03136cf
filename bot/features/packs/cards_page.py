"""The organiser's page for the community's own cards, one at a time."""

from bot.commands.declare import Request
from bot.commands.pages import number_in, page, page_command, paging, stale
from bot.features.packs.single_cards import OwnCard, field_for, find_card, own_cards, replace_card
from bot.features.packs.suggestions import review_button
from bot.messages.actions import fits_a_button
from bot.messages.panels import (
    Form,
    FormField,
    Item,
    Panel,
    Paragraph,
    Reply,
    asking,
    command_button,
)
from bot.messages.refusal import Refusal
from bot.messages.text import Text, quoted
from bot.packs.reader import tidy_cell

_PAGE_SIZE, _MOST_FIELDS = 6, 5
_LONGEST_SEARCH, _LONGEST_CELL = 60, 3000


async def _list(request: Request, first: int = 0, search: str = "", said: Text = "") -> Panel:
    cards: list[OwnCard] = []
    async for card in own_cards(request, search):
        cards.append(card)
        if len(cards) > first + _PAGE_SIZE:
            break
    items = [
        Item(
            f"{number} · {card.pack}",
            card.shown,
            command_button(f"Open {number}", f"cards open {card.address}"),
            small=True,
        )
        for number, card in enumerate(cards[first : first + _PAGE_SIZE], first + 1)
    ]
    nothing = (
        ("No card of yours has ", quoted(search), " in it.")
        if search
        else "You have no cards of your own yet."
    )
    line = f"cards find {search}" if search else "cards list"
    return page(
        "Cards that match" if search else "Your own cards, the newest first",
        *items,
        None if items else Paragraph(nothing),
        await review_button(request),
        *paging(line, first, _PAGE_SIZE, has_more=len(cards) > first + _PAGE_SIZE),
        command_button("Search", "cards search") if cards or search else None,
        command_button("Add cards", "packs paste"),
        command_button("Whole packs", "packs"),
        said=said,
        back="cards" if search else "settings",
    )


def _card_page(card: OwnCard, said: Text = "") -> Panel:
    return page(
        f"A card in {card.pack}",
        Paragraph(card.shown, "large"),
        command_button("Mend it", f"cards mend {card.address}"),
        command_button("Remove it", f"cards remove {card.address}"),
        said=said,
        back="cards",
    )


def _form(card: OwnCard) -> Form:
    """Make the form that mends a card. If it has too many columns, empty ones are left out."""
    columns = card.card_type.columns()
    shown = sorted(columns, key=lambda column: not card.cells.get(column))[:_MOST_FIELDS]
    fields = (
        FormField(
            field_for(one),
            one.title(),
            value=card.cells.get(one, ""),
            hint="With | between" if one in card.card_type.lists else "",
        )
        for one in columns
        if one in shown
    )
    return asking("Mend the card", f"cards save {card.address}", *fields, limit=_LONGEST_CELL)


async def _save(request: Request, old: OwnCard) -> Panel:
    values, columns = request.values, old.card_type.columns()
    typed = {one: tidy_cell(values[field_for(one)]) for one in columns if field_for(one) in values}
    await replace_card(request, old, new := old._replace(cells=old.cells | typed))
    undo = command_button("Undo", f"cards undo {request.hold((new, old))}")
    return _card_page(new, "Saved.").plus(undo)


async def _remove(request: Request, card: OwnCard) -> Panel:
    await replace_card(request, card, None)
    undo = command_button("Undo", f"cards undo {request.hold((None, card))}")
    return page(
        "Cards", undo, said=("Removed: ", card.shown, ". It is not dealt again."), back="cards"
    )


async def _cards(request: Request) -> Reply:
    match request.words:
        case []:
            return await _list(request)
        case ["list", first]:
            return await _list(request, number_in(first))
        case ["search"] if "containing" not in request.values:
            field = FormField("containing", "Part of the card")
            return asking(
                "Search your cards", "cards search", field, submit="Search", limit=_LONGEST_SEARCH
            )
        case ["search"]:
            search = " ".join(request.values["containing"].replace("|", " ").split())
            if not fits_a_button(f"cards find {search} 00000"):
                raise Refusal("containing", f"Search for {_LONGEST_SEARCH} characters at most.")
            return await _list(request, search=search)
        case ["find", *words, first]:
            return await _list(request, number_in(first), " ".join(words))
        case ["open", pack, digest]:
            return _card_page(await find_card(request, pack, digest))
        case ["mend", pack, digest]:
            return _form(await find_card(request, pack, digest))
        case ["save", pack, digest]:
            return await _save(request, await find_card(request, pack, digest))
        case ["remove", pack, digest]:
            return await _remove(request, await find_card(request, pack, digest))
        case ["undo", token]:
            now, before = request.held(token, tuple)
            await replace_card(request, now, before)
            return _card_page(before, "It is back as it was.")
    raise stale()


CARDS_PAGE = page_command("cards", "Find, mend or remove one of the community's cards", _cards)

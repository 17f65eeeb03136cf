"""Finding, mending and removing one card in a community's stored packs."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.commands.declare import Request
from bot.commands.pages import stale
from bot.coordinator.delivery.posts import hash_of
from bot.features.packs.saving import require_no_blocked_word, save_pack
from bot.games.catalogue import GAMES
from bot.language.words import fold
from bot.messages.refusal import Refusal
from bot.messages.text import Text, Typed, joined, printed, shortened
from bot.packs.cards import Card
from bot.packs.reader import (
    CellError,
    card_type_for,
    check_count,
    make_card,
    read_pack,
    rows_of,
    stored_text,
)

Cells = dict[str, str]


class OwnCard(NamedTuple):
    pack: str
    card_type: type[Card]
    cells: Cells

    @property
    def address(self) -> str:
        """The words by which a button finds this card again, for as long as it is unchanged."""
        filled = {column: cell for column, cell in self.cells.items() if cell}
        return f"{self.pack} {hash_of(json.dumps(filled, sort_keys=True))[:12]}"

    @property
    def shown(self) -> Text:
        columns = dict.fromkeys([*self.card_type.needed(), "meaning"])
        return joined(
            " = ",
            (printed(shortened(self.cells[one], 150)) for one in columns if self.cells.get(one)),
        )


def field_for(column: str) -> str:
    """Return the name of a column's field in the form that mends a card."""
    return f"cell_{column}"


async def _cards_in(request: Request, pack: str) -> list[OwnCard]:
    data = await request.store.communities.pack_data(request.place.community, pack)
    card_type = data and card_type_for((text := data.decode()).partition("\n")[0], GAMES.card_types)
    if not card_type:
        return []
    return [OwnCard(pack, card_type, row) for row in await asyncio.to_thread(rows_of, text)]


async def own_cards(request: Request, containing: str = "") -> AsyncIterator[OwnCard]:
    """Yield the community's cards, or those with some text in them. Suggested cards come first."""
    stored, wanted = (await request.community()).packs.stored, fold(containing)

    def matching(cards: list[OwnCard]) -> list[OwnCard]:
        return [
            card for card in cards if not wanted or wanted in fold(" ".join(card.cells.values()))
        ]

    for pack in sorted(
        stored, key=lambda name: (not name.startswith("our-"), name != "our-words", name)
    ):
        for card in reversed(await asyncio.to_thread(matching, await _cards_in(request, pack))):
            yield card


async def find_card(request: Request, pack: str, digest: str) -> OwnCard:
    cards = await _cards_in(request, pack)
    found = await asyncio.to_thread(
        lambda: [one for one in cards if one.address == f"{pack} {digest}"]
    )
    if not found:
        raise stale()
    return found[0]


async def replace_card(request: Request, old: OwnCard | None, new: OwnCard | None) -> None:
    """Put `new` in the place of `old` in their pack. With only one, add it or remove it."""
    card = new or old
    assert card is not None
    community = await request.community()
    if new:
        await _require_valid(request, new)
    async with community.editing:
        cards = await _cards_in(request, card.pack)
        if (old and old not in cards) or (cards and cards[0].card_type is not card.card_type):
            raise stale()
        place = cards.index(old) if old else len(cards)
        cards[place : place + bool(old)] = [new] if new else []
        if not cards:
            await community.packs.remove(card.pack)
            return
        check_count(len(cards))
        text = await asyncio.to_thread(stored_text, card.card_type, (one.cells for one in cards))
        pack = await asyncio.to_thread(read_pack, text, GAMES.card_types)
        if new and len(pack.cards) < len(cards):
            raise Refusal("repeat", f"The pack {card.pack} has that card already.")
        await save_pack(request, card.pack, pack, text)


async def _require_valid(request: Request, card: OwnCard) -> None:
    try:
        make_card(card.card_type, card.cells)
    except CellError as error:
        raise Refusal(
            field_for(error.column), (Typed(str(error)), " Nothing was changed.")
        ) from None
    await require_no_blocked_word(request, " ".join(card.cells.values()))

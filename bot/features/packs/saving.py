"""Saving a community's packs, undoing that, and mixing one into its games."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from bot.commands.declare import Request
from bot.commands.pages import stale
from bot.features.settings.typed import set_default
from bot.games.catalogue import GAMES
from bot.language.languages import ENGLISH, NAMES
from bot.messages.panels import Button, Panel, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, Typed, counted, lines, printed, quoted, shortened
from bot.packs.cards import Card
from bot.packs.reader import Pack, read_pack
from bot.packs.word_card import languages_of

MOST_PACKS = 20
MOST_REMARKS = 8


def remarks(said: Sequence[str]) -> Text:
    """Format the importer's first few remarks as typed text, since they quote the file."""
    more = len(said) - MOST_REMARKS
    return lines(*map(Typed, said[:MOST_REMARKS]), f"And {more:,} more." if more > 0 else "")


def first_cards(cards: Sequence[Card]) -> Text:
    """Show the first three cards as they will be played, so that a misreading is noticed."""
    languages = [NAMES[code] for code in languages_of(cards) if code != ENGLISH]
    heading = f"The first cards, in {languages[0]}:" if languages else "The first cards:"
    shown = (("• ", printed(shortened(card.as_played, 220))) for card in cards[:3])
    return lines(heading if cards[1:] else heading.replace("first cards", "card"), *shown)


async def require_no_blocked_word(request: Request, text: str) -> None:
    if word := (await request.community()).blocked.found_in(text):
        raise Refusal("blocked", (quoted(word, 40), " is blocked in this community. Take it out."))


async def save_pack(request: Request, name: str, pack: Pack, text: str) -> None:
    packs = (await request.community()).packs
    if name not in packs.stored and len(packs.stored) >= MOST_PACKS:
        raise Refusal("too_many", f"There are {MOST_PACKS} packs already. Remove one first.")
    await packs.save(name, pack, text)


class _Replaced(NamedTuple):
    name: str
    before: bytes
    """The pack's stored form before the change. It is empty if there was no such pack."""
    digest: str
    """The digest of the pack after the change."""


async def replace_pack(request: Request, name: str, pack: Pack, text: str) -> Button:
    """Store a pack, and return the button that undoes it. The caller holds the editing lock."""
    before = await request.store.communities.pack_data(request.place.community, name)
    await save_pack(request, name, pack, text)
    digest = (await request.community()).packs.stored[name].digest
    token = request.hold(_Replaced(name, before, digest), len(before))
    return command_button("Undo", f"packs undo {token}")


async def undo(request: Request, token: str) -> Panel:
    """Put a pack back as it was, unless it has been changed again since."""
    community, (name, before, digest) = await request.community(), request.held(token, _Replaced)
    async with community.editing:
        if (now := community.packs.stored.get(name)) is None or now.digest != digest:
            raise stale()
        if not before:
            await community.packs.remove(name)
            return note(f"Undone. There is no pack called {name} any more.")
        pack = await asyncio.to_thread(read_pack, before.decode(), GAMES.card_types)
        await save_pack(request, name, pack, before.decode())
    return note(f"Undone. The pack {name} is as it was, with {counted(len(pack.cards), 'card')}.")


async def mix_in(request: Request, name: str) -> None:
    """Add a pack to those that every game in this community uses."""
    community = await request.community()
    existing = {*community.dealer.own_packs, *GAMES.pack_names}
    async with request.change() as change:
        in_use = change.settings.defaults.get("packs", "").split(",")
        packs = dict.fromkeys([*(one for one in in_use if one in existing), name])
        set_default(community, change.settings, "packs", ",".join(packs))

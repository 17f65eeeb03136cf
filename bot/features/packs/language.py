"""Changing the language of a pack that is already stored."""

import asyncio

from bot.commands.declare import Request
from bot.commands.pages import stale
from bot.features.packs.asking import language_chosen, likely_language, which_language
from bot.features.packs.saving import first_cards, replace_pack
from bot.games.catalogue import GAMES
from bot.language.languages import NAMES
from bot.messages.panels import Reply, note
from bot.messages.text import paragraphs
from bot.packs.reader import Pack, read_pack, rows_of, stored_text
from bot.packs.word_card import WordCard, languages_of


async def _word_pack(request: Request, name: str) -> Pack:
    packs = (await request.community()).packs
    pack = await packs.read(name) if name in packs.stored else None
    if pack is None or pack.game != WordCard.game:
        raise stale()
    return pack


async def ask(request: Request, name: str) -> Reply:
    cards = (await _word_pack(request, name)).cards
    now = NAMES[languages_of(cards).most_common(1)[0][0]]
    words = [card.wording for card in cards]
    why = f"The pack {name} is in {now} now."
    return which_language(words, await likely_language(words), f"packs speaks {name}", why)


async def change(request: Request, name: str, code: str) -> Reply:
    if not isinstance(language := language_chosen(request, code, f"packs speaks {name}"), str):
        return language
    async with (await request.community()).editing:
        await _word_pack(request, name)
        data = await request.store.communities.pack_data(request.place.community, name)
        text = await asyncio.to_thread(_in_language, data.decode(), language)
        pack = await asyncio.to_thread(read_pack, text, GAMES.card_types)
        undo = await replace_pack(request, name, pack, text)
    done = f"The pack {name} is in {NAMES[language]}, from the next round on."
    return note(paragraphs(done, first_cards(pack.cards)), undo)


def _in_language(text: str, language: str) -> str:
    return stored_text(WordCard, (row | {"language": language} for row in rows_of(text)))

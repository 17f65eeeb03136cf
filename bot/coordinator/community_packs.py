"""A community's packs. Each is read from the store only when its cards are needed."""

import asyncio
import hashlib
import json
from collections import OrderedDict
from collections.abc import Iterable, Mapping

from bot.coordinator.context import PlatformContext
from bot.engine.night import Night
from bot.engine.options import Options
from bot.faults import log
from bot.games.catalogue import GAMES
from bot.language.languages import ENGLISH, forms_in
from bot.packs.dealer import Dealer
from bot.packs.deck import Deck
from bot.packs.reader import MOST_CARDS, Pack, PackError, card_type_for, read_pack
from bot.packs.word_card import languages_of
from bot.ports.communities import StoredPack

MOST_CARDS_CACHED = 3 * MOST_CARDS


def packs_needed(options: Options, night: Night | None) -> set[str]:
    """Return the names of the packs that a game deals from, or that any game of its night does."""
    legs = filter(None, (*night.legs, night.stand_in)) if night else ()
    return set(options.packs).union(*(json.loads(leg.options)["packs"] for leg in legs))


class PackCache:
    """The most recently used packs, by digest, up to `MOST_CARDS_CACHED` cards in all."""

    def __init__(self) -> None:
        self._packs: OrderedDict[str, Pack] = OrderedDict()
        self._cards = 0

    def get(self, digest: str) -> Pack | None:
        if pack := self._packs.get(digest):
            self._packs.move_to_end(digest)
        return pack

    def add(self, digest: str, pack: Pack) -> None:
        if self.get(digest) is None:
            self._packs[digest] = pack
            self._cards += len(pack.cards)
        while self._cards > MOST_CARDS_CACHED:
            self._cards -= len(self._packs.popitem(last=False)[1].cards)


class CommunityPacks:
    """Owns a community's dealer, and gives it the cards that the community's games need.

    The dealer knows the name and deck of every pack, but a stored pack is empty there until
    `prepare` has been asked for it.
    """

    def __init__(
        self,
        community: str,
        stored: Iterable[StoredPack],
        context: PlatformContext,
        cache: PackCache,
    ) -> None:
        self._community, self._context, self._cache = community, context, cache
        self.stored = {pack.name: pack for pack in stored}
        """The uploaded packs by name, including any for a plug-in that is not installed."""
        self.dealer = Dealer()
        self.dealer.own_packs = dict(context.packs)
        for pack in self.stored.values():
            if card_type := card_type_for(pack.header, GAMES.card_types):
                self.dealer.own_packs[pack.name] = Pack(card_type.game, ())
        self._prepared: set[str] = set()
        self._has_seen_cards = False
        self._lock = asyncio.Lock()

    def sizes(self, deck: Deck) -> dict[str, int]:
        """Return the number of cards in each of a deck's packs, without reading any."""
        own = self.dealer.own_packs
        return {
            name: self.stored[name].size
            if name in self.stored and name in own and own[name].game == deck.name
            else len(cards)
            for name, cards in self.dealer.packs(deck).items()
        }

    async def prepare(self, names: Iterable[str], seen: Mapping[str, str] | None = None) -> None:
        """Give the dealer these packs and the lists of seen cards, so that a game can be dealt.

        A caller that has already read the lists from the store passes them as `seen`.
        """
        wanted = set(names)
        if self._has_seen_cards and wanted <= self._prepared:
            return
        async with self._lock:
            if not self._has_seen_cards:
                if seen is None:
                    seen = await self._context.store.communities.seen_cards(self._community)
                self.dealer.restore_seen({deck: json.loads(keys) for deck, keys in seen.items()})
                self._has_seen_cards = True
            for name in (wanted - self._prepared) & self.stored.keys():
                if pack := await self._parsed(self.stored[name]):
                    self.dealer.own_packs[name] = pack
            for name in (wanted - self._prepared) & self.dealer.own_packs.keys():
                await _load_word_forms(self.dealer.own_packs[name])
            if self.dealer.blocked:
                await self.prepare_for_blocking(wanted)
            self._prepared |= wanted

    async def prepare_for_blocking(self, names: Iterable[str] = ()) -> None:
        """Work out in a thread how the cards in use are spelled, so that no deal has to."""
        own = self.dealer.own_packs
        packs = [own[name].cards for name in self._prepared.union(names) if name in own]
        packs += [cards for deck in GAMES.decks.values() for cards in deck.packs.values()]
        await asyncio.to_thread(lambda: [card.spellings for cards in packs for card in cards])

    async def read(self, name: str) -> Pack | None:
        """Return an uploaded pack, or one from the host's folder, with its cards."""
        async with self._lock:
            if name in self.stored:
                return await self._parsed(self.stored[name])
        return self._context.packs.get(name)

    async def save(self, name: str, pack: Pack, text: str) -> None:
        """Add or replace a pack, whose stored form is `text`. Running games get the new cards."""
        data = text.encode()
        stored = StoredPack(name, text.partition("\n")[0], _digest(data), len(pack.cards))
        async with self._lock:
            await self._context.store.communities.save_pack(self._community, stored, data)
            self.stored[name] = stored
            self._cache.add(stored.digest, pack)
            if name in self._prepared:
                await _load_word_forms(pack)
            self.dealer.own_packs[name] = pack if name in self._prepared else Pack(pack.game, ())
            if name in self._prepared and self.dealer.blocked:
                await self.prepare_for_blocking()

    async def remove(self, name: str) -> None:
        async with self._lock:
            await self._context.store.communities.remove_pack(self._community, name)
            self.stored.pop(name, None)
            self.dealer.own_packs.pop(name, None)

    async def _parsed(self, stored: StoredPack) -> Pack | None:
        if pack := self._cache.get(stored.digest):
            return pack
        data = await self._context.store.communities.pack_data(self._community, stored.name)
        try:
            pack = await asyncio.to_thread(read_pack, data.decode(), GAMES.card_types)
        except PackError:  # The error quotes a card, so it must not reach the log.
            log.warning("A pack of %s fits no installed game, and is left out.", self._community)
            return None
        self._cache.add(_digest(data), pack)
        return pack


async def _load_word_forms(pack: Pack) -> None:
    """Load the dictionaries of a pack's languages in a thread, so that no story waits for one."""
    for language in languages_of(pack.cards).keys() - {ENGLISH}:
        await asyncio.to_thread(forms_in, language)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()

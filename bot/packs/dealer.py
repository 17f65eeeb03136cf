"""One community's decks, and its memory of the cards that it has seen."""

import sys
from collections.abc import Collection, Mapping, Sequence
from operator import is_
from random import Random
from typing import Generic, TypeVar

from bot.language.blocked import BlockedWords
from bot.packs.cards import Card
from bot.packs.deck import Deck
from bot.packs.reader import Pack

C = TypeVar("C", bound=Card)

_CACHE_DECKS_OVER = 2000


class Dealer:
    """Deals a community's cards, and repeats none until it has dealt them all.

    It remembers cards, not a place in a shuffle, so adding or mixing packs repeats nothing.
    """

    def __init__(self, seen: Mapping[str, Sequence[str]] | None = None) -> None:
        self.own_packs: dict[str, Pack] = {}
        self.blocked = BlockedWords()
        self.restore_seen(seen or {})
        self._unsaved: set[str] = set()
        self._cached_deck: tuple[tuple[object, ...], Sequence[Card]] = (), ()
        """The sources of the last big deck that was merged, and then its cards."""

    def restore_seen(self, seen: Mapping[str, Sequence[str]]) -> None:
        """Replace the memory of dealt cards with these saved keys, by deck."""
        self._seen = {game: list(map(sys.intern, keys)) for game, keys in seen.items()}

    def packs(self, deck: Deck) -> Mapping[str, Sequence[Card]]:
        """Return a deck's built-in packs and the community's own, by name."""
        own = {name: pack.cards for name, pack in self.own_packs.items() if pack.game == deck.name}
        return {**deck.packs, **own}

    def deck(self, deck: Deck, names: Sequence[str]) -> list[Card]:
        """Return the cards of the named packs, without repeats or blocked cards."""
        packs = self.packs(deck)
        sources = (self.blocked, *(packs.get(name, ()) for name in names))
        made_from, cards = self._cached_deck
        if len(sources) != len(made_from) or not all(map(is_, sources, made_from)):
            cards = self._merge([packs.get(name, ()) for name in names])
            if len(cards) > _CACHE_DECKS_OVER:
                self._cached_deck = sources, cards
        return list(cards)

    def _merge(self, packs: Sequence[Sequence[Card]]) -> list[Card]:
        cards = {card.key: card for pack in packs for card in pack}.values()
        if not (blocked := self.blocked):
            return list(cards)
        suspects = (card for card in cards if blocked.is_among(card.spellings))
        unfit = {card.key for card in suspects if blocked.found_in(card.wording)}
        return [card for card in cards if card.key not in unfit]

    def unseen(self, pile: Sequence[C]) -> list[C]:
        seen = set(self._seen.get(pile[0].game, ())) if pile else set()
        return [card for card in pile if card.key not in seen]

    def own_unseen(self, pile: Sequence[C]) -> list[C]:
        """Return the pile's cards that are in the community's own packs and are unseen."""
        packs = (pack for pack in self.own_packs.values() if pile and pack.game == pile[0].game)
        own = {card.key for pack in packs if pack.cards for card in pile if card.key in pack.by_key}
        own.difference_update(self._seen.get(pile[0].game, ()) if own else ())
        return [card for card in pile if card.key in own] if own else []

    def is_own(self, card: Card) -> bool:
        """Return True if this card object, not just an equal one, is from the community's packs."""
        return any(pack.by_key.get(card.key) is card for pack in self.own_packs.values())

    def draw(
        self, pile: Sequence[C], count: int, rng: Random, held: Collection[str] = ()
    ) -> list[C]:
        return Pile(self, pile).draw(count, rng, held)

    def note_seen(self, cards: Sequence[Card]) -> None:
        for card in cards:
            self._seen.setdefault(card.game, []).append(sys.intern(card.key))
            self._unsaved.add(card.game)

    def reshuffle(self, game: str, keys: Collection[str]) -> None:
        """Forget that these cards were seen, so that they can be dealt again."""
        self._seen[game] = [key for key in self._seen.get(game, ()) if key not in keys]
        self._unsaved.add(game)

    def take_unsaved(self) -> dict[str, list[str]]:
        """Return the lists of seen cards that have changed, and count them as saved."""
        unsaved, self._unsaved = self._unsaved, set()
        return {game: list(self._seen[game]) for game in unsaved}

    def not_saved(self, games: Collection[str]) -> None:
        """Mark these decks' lists of seen cards as unsaved again, after a save has failed."""
        self._unsaved.update(games)


class Pile(Generic[C]):
    """The cards to draw from during one deal, searched once however many hands are drawn."""

    def __init__(self, dealer: Dealer, cards: Sequence[C]) -> None:
        self._dealer, self.cards = dealer, cards
        self.keys = {card.key for card in cards}
        self._set_unseen(dealer.unseen(cards))

    def _set_unseen(self, cards: list[C]) -> None:
        self.unseen, self._unseen_keys = cards, {card.key for card in cards}

    def has(self, count: int, besides: Collection[str]) -> bool:
        """Return True if the pile holds `count` cards apart from the keys in `besides`."""
        return len(self.keys) - len(self.keys.intersection(besides)) >= count

    def draw(self, count: int, rng: Random, held: Collection[str] = ()) -> list[C]:
        """Draw unseen cards, reshuffling when they run out. Keys in `held` are never drawn."""
        if not self.cards or count < 1:
            return []
        if len(self.unseen) < count or not self._unseen_keys.isdisjoint(held):
            self._set_unseen([c for c in self._dealer.unseen(self.cards) if c.key not in held])
        last: list[C] = []
        if len(self.unseen) < count:
            last = rng.sample(self.unseen, len(self.unseen))
            self._dealer.reshuffle(self.cards[0].game, self.keys)
            out = {*held, *(card.key for card in last)}
            self._set_unseen([card for card in self.cards if card.key not in out])
        places = rng.sample(range(len(self.unseen)), min(count - len(last), len(self.unseen)))
        drawn = [self.unseen[place] for place in places]
        for place in sorted(places, reverse=True):
            self._unseen_keys.discard(self.unseen.pop(place).key)
        self._dealer.note_seen(drawn)
        return last + drawn

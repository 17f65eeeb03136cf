"""One community's decks, and its memory of the cards that it has seen."""

import sys
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import TypeVar

from bot.language.blocked import BlockedWords
from bot.packs.cards import Card
from bot.packs.deck import Deck
from bot.packs.reader import Pack

C = TypeVar("C", bound=Card)


class Dealer:
    """Remembers cards, not a place in a shuffle, so adding or mixing packs repeats nothing."""

    def __init__(self, seen: Mapping[str, Sequence[str]] | None = None) -> None:
        self.own_packs: dict[str, Pack] = {}
        self.blocked = BlockedWords()
        self._seen = {game: list(map(sys.intern, keys)) for game, keys in (seen or {}).items()}
        self._unsaved: set[str] = set()

    def packs(self, deck: Deck) -> Mapping[str, Sequence[Card]]:
        own = {name: pack.cards for name, pack in self.own_packs.items() if pack.game == deck.name}
        return {**deck.packs, **own}

    def deck(self, deck: Deck, names: Sequence[str]) -> list[Card]:
        """These packs shuffled together, with no card twice and none that is blocked."""
        packs = self.packs(deck)
        cards = {card.key: card for name in names for card in packs.get(name, ())}.values()
        if not self.blocked:
            return list(cards)
        return [card for card in cards if not self.blocked.found_in(card.wording)]

    def unseen(self, pile: Sequence[C]) -> list[C]:
        seen = set(self._seen.get(pile[0].game, ())) if pile else set()
        return [card for card in pile if card.key not in seen]

    def draw(
        self, pile: Sequence[C], count: int, rng: Random, held: Collection[str] = ()
    ) -> list[C]:
        """Draw unseen cards, reshuffling when they run out. Keys in `held` are never drawn."""
        if not pile or count < 1:
            return []
        game = pile[0].game
        seen = self._seen.setdefault(game, [])
        self._unsaved.add(game)
        fresh = [card for card in self.unseen(pile) if card.key not in held]
        last: list[C] = []
        if len(fresh) < count:
            last = rng.sample(fresh, len(fresh))
            reshuffled = {card.key for card in pile}
            seen[:] = [key for key in seen if key not in reshuffled]
            out = {*held, *(card.key for card in last)}
            fresh = [card for card in pile if card.key not in out]
        drawn = rng.sample(fresh, min(count - len(last), len(fresh)))
        seen.extend(sys.intern(card.key) for card in drawn)
        return last + drawn

    def take_unsaved(self) -> dict[str, list[str]]:
        unsaved, self._unsaved = self._unsaved, set()
        return {game: list(self._seen[game]) for game in unsaved}

    def not_saved(self, games: Collection[str]) -> None:
        self._unsaved.update(games)

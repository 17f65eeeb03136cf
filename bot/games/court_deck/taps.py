"""Shows a hand as a button for each word, and works out which word was tapped."""

from collections.abc import Container, Iterator, Sequence

from bot.engine.game import Game
from bot.games.court_deck.hands import card_words, suit_of
from bot.games.court_deck.reader import Play
from bot.messages.panels import Button, Choices
from bot.messages.refusal import Refusal
from bot.packs.court_card import CourtCard

WORD_LIMIT = 40


def _not_held() -> Refusal:
    return Refusal("stale", "That card is not in your hand. Use the game's newest message.")


def word_choices(
    game: Game, hand: Sequence[CourtCard], used: Container[int], verb: str, *, values: bool = True
) -> Iterator[Choices]:
    for place, card in enumerate(hand):
        if card.faces and place not in used:
            buttons = (
                game.button(
                    edge.text if edge.points == 5 or not values else f"{edge.text} ({edge.points})",
                    verb,
                    f"{place}.{number}",
                )
                for number, edge in enumerate(card.faces)
            )
            yield Choices(suit_of(card).menu, tuple(buttons), card_words(card, values=values))


def wild_buttons(
    game: Game, hand: Sequence[CourtCard], used: Container[int], verb: str
) -> Iterator[Button]:
    """Return a button for each unused wild. Identical wilds share one button."""
    wilds = {
        card.wild: place
        for place, card in enumerate(hand)
        if card.wild is not None and place not in used
    }
    return (game.button(f"Wild {letter}".strip(), verb, place) for letter, place in wilds.items())


def tapped(hand: Sequence[CourtCard], arg: str) -> Play:
    for place, card in enumerate(hand):
        for number, edge in enumerate(card.faces):
            if arg == f"{place}.{number}":
                return Play(place, edge.text, edge.points)
    raise _not_held()


def wild_of(hand: Sequence[CourtCard], arg: str) -> int:
    for place, card in enumerate(hand):
        if card.wild is not None and arg == str(place):
            return place
    raise _not_held()

"""Finds the cards in the packs that a table has chosen, and deals the community's own."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.messages.refusal import Refusal, unknown
from bot.messages.text import counted
from bot.packs.cards import Card
from bot.packs.dealer import C, Dealer

if TYPE_CHECKING:
    from bot.engine.game import Game


def chosen_cards(game: "Game", dealer: Dealer) -> list[Card]:
    main = game.deck.main_packs if game.options.builtin else ()
    return game.cards_from(dealer, (*main, *game.options.packs))


def check_packs(game: "Game", dealer: Dealer) -> None:
    """Refuse a pack that does not exist, or packs that hold too few cards for a deal."""
    for name in game.options.packs:
        if name not in game.pack_names(dealer):
            raise unknown("pack", name, game.pack_names(dealer))
    if (size := len(chosen_cards(game, dealer))) < game.deal_size:
        found = f"Those packs hold {counted(size, 'card')}, and a deal needs {game.deal_size}."
        raise Refusal("small_pack", f"{found} Add cards, or use builtin=on.")


def draw_own_card(game: "Game", pile: Sequence[C], dealer: Dealer) -> list[C]:
    """Draw an unseen custom card, at most once a round."""
    if game.own_cards_dealt.get(deck := pile[0].game if pile else "") == game.round:
        return []
    if not (unseen := dealer.own_unseen(pile)):
        return []
    game.own_cards_dealt[deck] = game.round
    dealer.note_seen(drawn := game.dice.throw().sample(unseen, 1))
    return drawn

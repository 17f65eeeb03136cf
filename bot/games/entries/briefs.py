"""Drawing the line that says what a round's entries are about."""

from collections.abc import Collection
from typing import cast

from bot.engine.dealing import draw_own_card
from bot.engine.game import Game
from bot.engine.phase import Moment
from bot.packs.brief_card import BRIEFS, BriefCard


def draw_brief(game: Game, at: Moment, written_for: Collection[str]) -> str:
    """Draw a brief that is for one of these games. "" stands for the briefs that name no game."""

    def pile(*packs: str) -> list[BriefCard]:
        cards = cast("list[BriefCard]", at.dealer.deck(BRIEFS, packs))
        return [card for card in cards if card.played_in in written_for]

    own = [] if game.options.builtin else pile(*game.options.packs)
    cards = own or pile(*BRIEFS.main_packs, *game.options.packs)
    drawn = draw_own_card(game, cards, at.dealer) or at.dealer.draw(cards, 1, game.dice.throw())
    return "".join(card.brief for card in drawn)

"""Solitaire: ten cards, and the most valuable sentence that you can make."""

from bot.engine.lobby import LOBBY
from bot.engine.options import EVERY_GAME
from bot.engine.phase import Moment, Phase
from bot.games.court_deck.builder import COMPOSING
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.options import ONE_DEAL, PLAIN, PlainOptions
from bot.games.entries.display import displayed
from bot.games.entries.options import NO_TRIALS, lasting
from bot.messages.text import Text, lines


class SolitaireOptions(PlainOptions):
    offers = (*EVERY_GAME, "timer")
    presets = lasting(1, timer=300)
    fixed = {**PLAIN, **ONE_DEAL, **NO_TRIALS}


class Solitaire(CardGame):
    name = "solitaire"
    title = "Solitaire"
    pitch = "Ten cards, on your own, against your best."
    in_brief = (
        "You get ten cards. Make the most valuable sentence you can, with one word from each.",
        "Words score 5, 10 or 20, and using all ten adds 10.",
        "There is no jury, so the grammar is on your conscience.",
    )
    phases = (COMPOSING,)
    most_players = 1

    options: SolitaireOptions

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is LOBBY:
            self.begin_round()
            self.deal_hands(self.roster.present(), at)
            return COMPOSING
        self.number_entries()
        self.score_round(at)
        self.end_if_due()
        return None

    def may_write(self, side: str) -> bool:
        return side in self.hands

    def brief(self) -> Text:
        best = f"Your best is {self.past.best}." if self.past.best is not None else ""
        return lines(super().brief(), best)

    def recap(self) -> Text:
        return lines(*(displayed(self, entry) for entry in self.in_order()))

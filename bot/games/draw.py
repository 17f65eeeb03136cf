"""Draw: bet, swap, bet again, and the funniest short sentence takes the pot."""

from bot.engine.lobby import LOBBY
from bot.engine.options import AT_A_TABLE, EVERY_GAME
from bot.engine.phase import Moment, Phase
from bot.games.court_deck.builder import COMPOSING
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.options import PLAIN, PlainOptions
from bot.games.court_deck.swapping import SWAPPING
from bot.games.entries.chips import ChipGame
from bot.games.entries.options import NO_TRIALS, lasting
from bot.games.phases.betting import BETTING
from bot.games.phases.reveal import REVEAL, after_scoring, is_to_be_revealed
from bot.games.phases.review import reading_time_for
from bot.games.phases.scores import SCORES
from bot.games.phases.showdown import SHOWDOWN, votes_cast
from bot.messages.text import Text, paragraphs


class DrawOptions(PlainOptions):
    offers = (*EVERY_GAME, *AT_A_TABLE, "rounds", "minutes", "timer")
    presets = lasting(5, at_work=2, timer=60)
    fixed = {**PLAIN, **NO_TRIALS}


class Draw(ChipGame, CardGame):
    name = "draw"
    title = "Draw"
    pitch = "Bet, swap cards, bet again. The funniest short sentence takes the pot."
    in_brief = (
        "You have 50 chips and seven private cards. Bet, swap up to three, and bet again.",
        "Whoever is still in writes a sentence of five cards at most.",
        "Everyone votes, and the funniest takes the pot.",
    )
    phases = (BETTING, SWAPPING, COMPOSING, SHOWDOWN, SCORES, REVEAL)
    hand_size, longest_sentence = 7, 5

    options: DrawOptions

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is REVEAL and is_to_be_revealed(self):
            return REVEAL
        phase = SCORES if phase is REVEAL else phase
        if phase is SCORES and self.end_if_due():  # The last with any chips may have just left.
            return None
        if phase in (LOBBY, SCORES):
            self.ante_up()
            self.deal_hands(self.pot.stakes, at)
        if phase in (LOBBY, SCORES, SWAPPING):
            self.open_betting()
        if phase in (LOBBY, SCORES, SWAPPING, BETTING) and len(self.pot.contenders) > 1:
            return BETTING if self.pot.to_act else SWAPPING if self.street == 1 else COMPOSING
        if phase is COMPOSING and len(self.entries) > 1:
            return SHOWDOWN
        if phase is COMPOSING:
            self.number_entries()
        votes = self.ballot.tally([entry.number for entry in self.entries.values()])
        self.pay_out({e.side: votes[e.number] for e in self.entries.values() if not e.rejected})
        return after_scoring(self)

    def round_seconds(self, players: int) -> float:
        betting = 2 * players * BETTING.usual_seconds
        return betting + SWAPPING.seconds + self.options.timer + reading_time_for(players)

    def face_up(self, player: str) -> Text:
        return ""

    def brief(self) -> Text:
        return "Press Build, and make the funniest sentence you can from five cards or fewer."

    def may_pick(self, player: str) -> bool:
        return True

    def recap(self) -> Text:
        return paragraphs("" if self.reveal_has_begun else votes_cast(self), super().recap())

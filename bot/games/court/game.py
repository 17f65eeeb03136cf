"""Court, as the catalogue lists it."""

from bot.games.court import manual
from bot.games.court.building import BUILDING
from bot.games.court.state import CourtState
from bot.games.court_deck.swapping import SWAPPING
from bot.games.judged import JUDGED_PHASES
from bot.games.phases.showdown import SHOWDOWN


class Court(CourtState):
    name = "court"
    title = "Court"
    aliases = ("You've Been Sentenced", "sentenced")
    pitch = "Build a sentence from ten cards, then defend it before a jury."
    in_brief, rules = manual.IN_BRIEF, manual.RULES
    phases = (*JUDGED_PHASES, SWAPPING, BUILDING, SHOWDOWN)
    building = BUILDING
    fewest_players = 2
    featured = True

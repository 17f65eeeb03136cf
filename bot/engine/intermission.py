"""The pause between two games of a night, whose card gives the next game's rules.

The result of the game that has just ended stands above it, and is drawn by `views`.
"""

from bot.engine.game import Game
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Phase
from bot.engine.views import step_key
from bot.messages.panels import Panel, Tone
from bot.messages.text import bullets


class Intermission(Phase[Game]):
    name = "intermission"
    seconds = 15
    runs_its_length = True
    ends = "It begins"

    def close(self, game: Game, at: Moment) -> None:
        game.ending = Ending.HANDED_OVER

    def prompt(self, game: Game) -> Panel:
        assert game.night and game.night.next_leg
        leg = game.night.next_leg
        rules = leg.in_brief if len(game.roster.present()) > 2 else leg.in_brief_for_two
        key = step_key(game.step + 1) if game.night.is_brief else game.key("next")
        return Panel(f"⏭️ Next: {leg.title}", bullets(*rules), tone=Tone.PLAY, key=key)


INTERMISSION = Intermission()

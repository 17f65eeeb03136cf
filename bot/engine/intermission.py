"""Between two games of a night: who won, how the night stands, and what comes next."""

from bot.engine.game import Game
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Phase
from bot.engine.scoreboard import own_score_button
from bot.engine.views import night_standings, result_of
from bot.messages.panels import Item, Panel, Tone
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
        leg, result, transcript = game.night.next_leg, result_of(game), game.transcript()
        following = Item(f"Next: {leg.title}", bullets(*leg.in_brief))
        if closing := game.closing_panel():
            return closing.plus(night_standings(game), following)
        return Panel(
            f"🏁 {game.title}: final scores",
            result,
            fields=(night_standings(game), following),
            buttons=(*transcript.reading_buttons, *own_score_button(game)),
            tone=Tone.WIN,
            shows=transcript.quoted_in(result),
        )


INTERMISSION = Intermission()

"""Between two games of a night: who won, how the night stands, and what comes next."""

from bot.engine.game import Game
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Phase
from bot.engine.views import night_standings, result_of
from bot.messages.panels import Item, Panel, Tone
from bot.messages.text import bullets

_SECONDS = 15


class Intermission(Phase[Game]):
    name = "intermission"
    ends = "It begins"

    def open(self, game: Game, at: Moment) -> float:
        return _SECONDS

    def finished(self, game: Game) -> bool:
        return False

    def close(self, game: Game, at: Moment) -> None:
        game.ending = Ending.HANDED_OVER

    def prompt(self, game: Game) -> Panel:
        assert game.night and game.night.next_leg
        leg, result, transcript = game.night.next_leg, result_of(game), game.transcript()
        return Panel(
            f"🏁 {game.title}: final scores",
            result,
            fields=(night_standings(game), Item(f"Next: {leg.title}", bullets(*leg.in_brief))),
            buttons=transcript.reading_buttons,
            tone=Tone.WIN,
            shows=transcript.quoted_in(result),
        )


INTERMISSION = Intermission()

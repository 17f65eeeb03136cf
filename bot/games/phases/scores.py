"""A breather between rounds."""

from bot.games.game import Game
from bot.games.phase import Moment, Phase
from bot.games.scoreboard import scoreboard
from bot.panels import Panel, Tone
from bot.text import paragraphs

_SECONDS = 10


class Scores(Phase[Game]):
    name = "scores"
    ends = "Next round"

    def open(self, game: Game, at: Moment) -> float:
        return _SECONDS

    def finished(self, game: Game) -> bool:
        return False

    def prompt(self, game: Game) -> Panel:
        goal = f" · first to {game.target}" if game.target else ""
        text = paragraphs(game.recap(), scoreboard(game))
        return Panel(f"📊 {game.round_title()}: scores{goal}", text, tone=Tone.GOOD)


SCORES = Scores()

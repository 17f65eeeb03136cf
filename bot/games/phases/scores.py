"""The phase that shows the scores in a short pause between rounds."""

from typing import TypeVar

from bot.engine.game import Game
from bot.engine.phase import Phase
from bot.engine.scoreboard import own_score_button, scoreboard
from bot.games.entries.game import EntryGame
from bot.messages.panels import Button, Panel, Tone
from bot.messages.text import paragraphs

G = TypeVar("G", bound=Game)


class Scores(Phase[G]):
    name = "scores"
    seconds = 10
    runs_its_length = True
    ends = "Next round"

    def buttons(self, game: G) -> tuple[Button, ...]:
        return game.transcript().reading_buttons

    def in_view(self, game: G) -> list[Panel]:
        """Return the round's entries and trials, since no reveal has shown how they did."""
        return game.backdrop() if isinstance(game, EntryGame) else []

    def prompt(self, game: G) -> Panel:
        goal = f" · first to {game.target}" if game.target else ""
        text = paragraphs(game.recap(), scoreboard(game))
        return Panel(
            f"📊 {game.named_round()}: scores{goal}",
            text,
            buttons=(*self.buttons(game), *own_score_button(game)),
            tone=Tone.GOOD,
            shows=game.transcript().quoted_in(text),
        )


SCORES: Scores[Game] = Scores()

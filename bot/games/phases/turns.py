"""The base of phases in which players move one at a time, on one panel that is edited in place."""

from abc import abstractmethod
from typing import TypeVar

from bot.engine.phase import Moment, Move, Phase
from bot.games.entries.game import EntryGame
from bot.messages.panels import Button, Heading, Panel, Paragraph, Reply, Tone
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, lines, paragraphs

E = TypeVar("E", bound=EntryGame)


class Turns(Phase[E]):
    """A phase that lasts for one player's turn.

    Each turn is a new phase, so the previous turn's buttons are stale. A move must call `end_turn`.
    """

    ends = "Time is up"
    seconds = 45

    @abstractmethod
    def mover(self, game: E) -> str: ...

    @abstractmethod
    def time_out(self, game: E, at: Moment) -> None:
        """Make the default move for a player who did not move in time."""

    @abstractmethod
    def heading(self, game: E) -> str:
        """Return the panel's heading.

        The panel is edited in place for as long as the heading stays the same.
        """

    @abstractmethod
    def table(self, game: E) -> Text: ...

    @abstractmethod
    def buttons(self, game: E) -> tuple[Button, ...]: ...

    def awaited(self, game: E) -> list[str]:
        mover = self.mover(game)
        return [mover] if mover in game.active() and not game.done else []

    def turn_of(self, game: E) -> str | None:
        return next(iter(self.awaited(game)), None)

    def close(self, game: E, at: Moment) -> None:
        if not game.done:
            self.time_out(game, at)

    def prompt(self, game: E) -> Panel:
        return Panel(
            status=paragraphs(
                lines(
                    *((game.roster.shown(player), f" {what}") for player, what in game.recent_moves)
                ),
                (Bold(game.roster.shown(self.mover(game))), " to play."),
            ),
            buttons=(*self.buttons(game), game.button("My Hand", "cards")),
            tone=Tone.PLAY,
            key=game.key(self.heading(game)),
        ).plus(Heading(self.heading(game), small=True), Paragraph(self.table(game)))

    def offers(self, game: E, player: str, verb: str) -> bool:
        if verb == "cards":
            return game.roster.is_seated(player)
        return player == self.mover(game) or not hasattr(self, f"on_{verb}")

    def require_turn(self, game: E, move: Move) -> None:
        if move.player != self.mover(game):
            whose = game.roster.shown(self.mover(game))
            away = game.roster.is_seated(move.player) and move.player not in game.active()
            back = " I had stopped waiting for you, but will again." if away else ""
            text = ("It is not your turn. ", whose, " is to play.", back)
            raise Refusal("not_your_turn", text, attempt=True)
        if game.done:
            raise Refusal("moved", "You have made your move.")

    def end_turn(self, game: E, what: str) -> Reply:
        game.note_move(self.mover(game), what)
        game.mark_done(self.mover(game))
        return None

"""A time in which a table could not hear its players' DMs."""

from dataclasses import dataclass, replace

from bot.engine.game import Game
from bot.engine.phase import Move


@dataclass(slots=True)
class Gap:
    step: int
    clock_opened: float
    """When the phase's clock started, before any time was given back."""
    ended_at: float
    is_read: bool = False
    """Whether the DMs have been read back, or reading has failed, so that the phase may close."""

    def placed(self, move: Move, game: Game) -> Move:
        """Give a DM from the gap its time on the phase's clock. Any other move is unchanged."""
        sent_at = move.sent_at
        if not move.dm or game.step != self.step or sent_at is None or sent_at > self.ended_at:
            return move
        seconds = min(sent_at - self.clock_opened, game.clock.elapsed(self.ended_at))
        return replace(move, seconds_in=max(0, seconds))

"""Dates each move by when the platform says that it was sent, however late it arrives."""

from dataclasses import replace

from bot.engine.game import Game
from bot.engine.phase import Moment, Move
from bot.messages.refusal import Refusal, Silence

CLOCKS_DIFFER = 2
"""How many seconds the platform's clock may be behind ours."""


def is_from_before(game: Game, move: Move) -> bool:
    """True if the move was sent before this phase began.

    An edit is as old as its message, except that an edited guess counts as a new one.
    """
    sent = move.sent_at if game.phase.against_the_clock else move.first_sent_at or move.sent_at
    return (
        move.step is None and sent is not None and sent < game.this_phase.began_at - CLOCKS_DIFFER
    )


def out_of_date(move: Move) -> Refusal:
    if move.verb == "chat":
        return Silence()
    text = "That message is from earlier in the game, so it was not entered. If you mean it now,"
    return Refusal("too_late", (text, " send it as a new one."))


def missed_the_deadline(game: Game, move: Move, at: Moment) -> bool:
    """True if the move was sent after the deadline, while the phase waits for moves in transit."""
    clock, sent = game.clock, min(at.now, move.sent_at or 0)
    return at.grace > 0 and game.started and not clock.paused and sent > clock.deadline


def place_in_order(game: Game, move: Move, at: Moment) -> dict[str, tuple[float, float]]:
    """Return what to add to `said_at`, or refuse writing that is older than what is already in."""
    if move.verb != "say" or game.phase.against_the_clock:
        return {}
    sent, side = move.sent_at or at.now, game.roster.side_of(move.player)
    when = (move.first_sent_at or sent, sent)
    if when < game.this_phase.said_at.get(side, when):
        text = "That message is older than what is already in, so it was not entered."
        raise Refusal("too_late", (text, " To use it, send it as a new one."))
    return {side: when}


def as_sent(game: Game, move: Move, at: Moment) -> Moment:
    """Return the moment at which the move was sent, going back no further than the grace."""
    if move.seconds_in is not None:
        return replace(at, now=min(at.now, game.clock.opened + move.seconds_in))
    if move.sent_at is None:
        return at
    return replace(at, now=min(at.now, max(move.sent_at, at.now - at.grace, game.clock.opened)))

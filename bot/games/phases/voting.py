"""The code shared by the phases in which juries vote."""

from bot.engine.jury import Jury, Verdict, Vote
from bot.engine.phase import Moment, Move, Phase
from bot.games.entries.game import EntryGame
from bot.messages.panels import Button, Reply, note
from bot.messages.refusal import Refusal


def decide(game: EntryGame, jury: Jury) -> Verdict:
    return jury.decide(game.roster, game.round, game.options.thumbs_to_reject)


def vote_buttons(game: EntryGame, jury: Jury, key: str) -> tuple[Button, ...]:
    both = (game.button("👍 Yes", "up", key), game.button("👎 No", "down", key))
    return both if jury.secret else ()


def cast_slip(game: EntryGame, move: Move, vote: Vote) -> Reply:
    jury = game.phase.jury_on(game, move.arg)
    if jury is None:
        raise Refusal("stale", "That vote has closed. Use the game's newest message.")
    if not jury.may_vote(game.roster, move.player):
        raise Refusal("own_entry", "You have a stake in this one, or it is for the judges.")
    jury.slips[move.player] = vote
    voted = "You voted yes." if vote == "up" else "You voted no."
    return note(f"{voted} You can change that until the vote closes.")


class Voting(Phase[EntryGame]):
    ends = "Voting ends"

    def on_up(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        return cast_slip(game, move, "up")

    def on_down(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        return cast_slip(game, move, "down")

"""The code shared by the phases in which juries or readers vote."""

from bot.engine.jury import Jury, Verdict, Vote
from bot.engine.phase import Moment, Move, Phase
from bot.games.entries.entry import Entry
from bot.games.entries.game import EntryGame
from bot.messages.panels import Button, Reply, note
from bot.messages.refusal import Refusal


def _thumbs_needed(game: EntryGame, jury: Jury) -> int:
    jurors, usual = len(jury.jurors(game.roster, game.round)), game.options.thumbs_to_reject
    if game.votes_decide:
        return max(1, min(usual, jurors))
    # A lone juror can decide as a judge, or by siding with an objector; never as the one rival.
    is_trusted = jury.only or len(set(jury.barred)) > 1
    return 1 if is_trusted and jurors == 1 else usual


def decide(game: EntryGame, jury: Jury) -> Verdict:
    """Reach a jury's verdict. In a game with favourites, onlookers alone cannot reject."""
    players = game.writers() if game.options.favourites or game.votes_decide else None
    return jury.decide(game.roster, _thumbs_needed(game, jury), players)


def how_to_vote(game: EntryGame) -> str:
    if game.options.votes == "secret":
        return "Press Yes or No"
    return "Tap 👍 or 👎" if game.options.offer_down else "Tap 👍, or add your own 👎,"


def how_vote_counts(game: EntryGame, voter: str) -> str:
    """Return a sentence for an onlooker's receipt about their shared vote, or else ""."""
    if not game.votes_decide or game.writing_side_of(voter):
        return ""
    return "Onlookers share one vote, which goes where most of you agree."


def computers_shortlist(game: EntryGame, entries: list[Entry]) -> list[Entry]:
    """Return the entries among which a computer player picks its favourite.

    It passes over heaps of words, unless all are heaps and it would be fined for not voting.
    """
    return game.fit_to_pick(entries) or (entries if game.votes_decide else [])


def vote_buttons(game: EntryGame, jury: Jury, key: str) -> tuple[Button, ...]:
    both = (game.button("👍 Yes", "up", key), game.button("👎 No", "down", key))
    return both if jury.secret else ()


def cast_slip(game: EntryGame, move: Move, vote: Vote) -> Reply:
    """Record a juror's vote by button, and return their receipt."""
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

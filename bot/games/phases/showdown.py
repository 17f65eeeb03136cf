"""The phase that shows every entry in one message, for the others to vote privately on the best."""

from collections.abc import Iterator
from random import Random

from bot.engine.phase import Moment, Move, Phase
from bot.games.entries.display import entry_item, excerpt, others_entry
from bot.games.entries.entry import Entry
from bot.games.entries.game import EntryGame
from bot.games.phases.review import reading_time
from bot.messages.panels import MOST_BUTTONS, Heading, Item, Panel, Reply, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, counted, lines
from bot.ports.events import Person


def votes_cast(game: EntryGame) -> Text:
    """List the first six entries of a showdown, each with its author and its votes."""
    votes, rows = game.ballot.tally([entry.number for entry in game.entries.values()]), []
    for entry in game.in_order()[:6]:
        count = counted(votes[entry.number], "vote")
        rows.append((game.roster.shown(entry.side), f", {count}: ", excerpt(game, entry, 150)))
    return lines(*rows)


class Showdown(Phase[EntryGame]):
    name = "showdown"
    ends = "Voting ends"
    takes_a_day = is_a_vote = True

    def open(self, game: EntryGame, at: Moment) -> float:
        game.number_entries()
        return reading_time(game)

    def _voters(self, game: EntryGame) -> list[str]:
        return [p for p in game.active() if game.may_pick(p)]

    def awaited(self, game: EntryGame) -> list[str]:
        return [player for player in self._voters(game) if player not in game.ballot.picks]

    def finished(self, game: EntryGame) -> bool:
        """Return True once every voter has voted.

        If every player is in the running, the phase runs its whole time so that onlookers can vote.
        """
        return bool(self._voters(game)) and not self.awaited(game)

    def prompt(self, game: EntryGame) -> Panel:
        def item(entry: Entry) -> Item:
            offered = entry.number < MOST_BUTTONS  # One is the Menu.
            vote = game.button(f"Vote {entry.number}", "best", entry.number) if offered else None
            return entry_item(game, entry, vote)

        return Panel(
            status="Nobody sees who picked what.",
            tone=Tone.VOTE,
            shows=tuple(game.transcript().on_show),
        ).plus(Heading(game.wording.which_is_best, small=True), *map(item, game.in_order()))

    def on_best(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        if not game.may_pick(move.player):
            raise Refusal("no_vote", "You are in the running, or no judge, so others decide.")
        entry = others_entry(game, move, "Vote for someone else's.")
        game.ballot.picks[move.player] = entry.number
        return note(game.wording.voted.format(number=entry.number))

    def computer(self, game: EntryGame, me: Person, rng: Random) -> Iterator[Move]:
        if standing := [
            entry
            for entry in game.fit_to_pick(game.in_order())
            if game.is_on_show(entry) and entry.side != game.roster.side_of(me.id)
        ]:
            yield Move(me, "best", str(rng.choice(standing).number))


SHOWDOWN = Showdown()

"""Every entry in one message, and a private vote by everyone else for the best."""

from collections.abc import Iterator
from random import Random

from bot.events import Person
from bot.games.phase import Moment, Move, Phase
from bot.games.phases.entries import EntryGame
from bot.games.phases.review import reading_time
from bot.panels import Panel, Reply, Tone, note
from bot.refusal import Refusal
from bot.text import Bold, lines, paragraphs


class Showdown(Phase[EntryGame]):
    name = "showdown"
    ends = "Voting ends"
    takes_a_day = True

    def open(self, game: EntryGame, at: Moment) -> float:
        game.number_entries()
        return reading_time(game)

    def _voters(self, game: EntryGame) -> list[str]:
        return [p for p in game.active() if game.roster.side_of(p) not in game.entries]

    def awaited(self, game: EntryGame) -> list[str]:
        return [player for player in self._voters(game) if player not in game.ballot.picks]

    def finished(self, game: EntryGame) -> bool:
        """If every player is in the running, onlookers get the whole time."""
        return bool(self._voters(game)) and not self.awaited(game)

    def prompt(self, game: EntryGame) -> Panel:
        entries = game.in_order()
        shown = (lines(Bold(game.label(entry)), game.displayed(entry)) for entry in entries)
        return Panel(
            f"🗳️ Which {game.noun} is best?",
            paragraphs(*shown),
            status="Everyone but their authors may vote. Nobody sees who picked what.",
            buttons=tuple(game.button(game.label(e), "best", e.number) for e in entries[:24]),
            tone=Tone.VOTE,
        )

    def on_best(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        if game.roster.side_of(move.player) in game.entries:
            raise Refusal("own_entry", "You are in the running, so the others decide.")
        entry = game.others_entry(move, "")
        game.ballot.picks[move.player] = entry.number
        return note(f"You voted for {game.label(entry).lower()}.")

    def computer(self, game: EntryGame, me: Person, rng: Random) -> Iterator[Move]:
        if standing := [entry for entry in game.in_order() if not entry.forfeit]:
            yield Move(me, "best", str(rng.choice(standing).number))


SHOWDOWN = Showdown()

"""The phases for a heat (a puzzle that everyone answers at once) and for showing its answer."""

from abc import abstractmethod
from bisect import insort
from collections.abc import Iterator
from random import Random

from bot.engine.phase import Moment, Move
from bot.engine.scoreboard import own_score_button, scoreboard
from bot.engine.views import live_panel
from bot.games.soundalikes.guessing import Guessing, P
from bot.games.soundalikes.puzzle import Puzzle, Solve
from bot.games.soundalikes.puzzles import PuzzleGame, Reveal
from bot.language.answers import Accuracy
from bot.messages.panels import Button, Panel, Paragraph, Reply, Tone, headlined
from bot.messages.refusal import Refusal
from bot.messages.text import Text, counted, lines, paragraphs, printed
from bot.ports.events import Person

USE_THE_BUTTON = "Next time press Guess, so that nobody can copy you."


class Heat(Guessing[P]):
    @abstractmethod
    def length(self, game: P) -> float:
        """Return the puzzle's time limit in seconds, before the `slow` option multiplies it."""

    def open(self, game: P, at: Moment) -> float:
        return self.length(game)

    def close(self, game: P, at: Moment) -> None:
        game.puzzle.panel = live_panel(game).key
        for first in (game.puzzle.fair_solvers if game.puzzle.solves else game.puzzle.solvers)[:1]:
            game.highlights.count("ear", first)

    def awaited(self, game: P) -> list[str]:
        active = set(game.active()) - set(game.done)
        return [player for player in self.guessers(game) if player in active]

    def not_now(self, game: P, player: str) -> str:
        return "You have solved this one. Keep it to yourself until the reveal!"

    # Hints.

    def hint_times(self, game: P) -> int:
        return 2

    def between_hints(self, game: P) -> float:
        length = self.length(game) * game.options.slow if game.live else game.clock.length
        return length / (self.hint_times(game) + 1)

    def alarm(self, game: P) -> float | None:
        given = game.puzzle.hint_times
        return (given + 1) * self.between_hints(game) if given < self.hint_times(game) else None

    def ring(self, game: P, at: Moment) -> None:
        """Reveal the next hints when the hint alarm rings.

        A pack's own hints come first, all together. The last alarm reveals all that remain.
        """
        puzzle, every = game.puzzle, len(game.puzzle.all_hints)
        puzzle.hint_times, puzzle.hinted_at = puzzle.hint_times + 1, at.now
        puzzle.hints = every if puzzle.hint_times == self.hint_times(game) else max(1, every - 2)

    # Answers.

    def note_solve(self, game: P, puzzle: Puzzle, move: Move, at: Moment) -> Solve:
        seconds, spoiled_at = game.clock.elapsed(at.now), puzzle.spoiled_at
        spoiled = spoiled_at is not None and seconds >= spoiled_at
        solve = Solve(player=move.player, seconds=seconds, spoiled=spoiled)
        insort(puzzle.solves, solve, key=lambda one: one.seconds)
        puzzle.solvers = [one.player for one in puzzle.solves]
        return solve

    def spoils(self, game: P, move: Move, at: Moment) -> bool:
        """Return True if this chat message gives the answer away, and record who did so and when.

        The sender is given a seat. Raise a refusal if the answer is already in the chat.
        """
        if game.puzzle.judge(move.text) is not Accuracy.CORRECT:
            return False
        if game.puzzle.spoiled_at is not None:
            text = "The answer is already in the chat, so repeating it there is worth nothing."
            raise Refusal("copied", text, once=True)
        game.seat(move.person, at)
        game.puzzle.spoiled_at, game.puzzle.spoiled_by = game.clock.elapsed(at.now), move.player
        return True

    def buttons(self, game: P) -> tuple[Button, ...]:
        return self.guess_button(game), *self.hear_button(game), game.button("I give up", "give_up")

    def gave_up(self, game: P) -> str:
        """Say how many players gave up, leaving out any who have solved the puzzle or left."""
        count = len(set(game.done).intersection(self.guessers(game)))
        return f"{counted(count, 'player')} gave up." if count else ""

    def on_give_up(self, game: P, move: Move, at: Moment) -> Reply:
        game.require_seat(move.person)
        game.mark_done(move.player)
        return None

    def computer(self, game: P, me: Person, rng: Random) -> Iterator[Move]:
        yield from super().computer(game, me, rng)
        yield Move(me, "give_up")


def how_it_went(game: PuzzleGame, outcome: Text) -> Text:
    """Describe a heat that has closed: its clue, who solved it first, and then `outcome`."""
    puzzle = game.puzzle
    fastest: Text = ""
    if first := puzzle.first:
        time = f", in {first.seconds:.1f} seconds" if game.live else ""
        fastest = ("⚡ First: ", game.roster.shown(first.player), time)
    clue = ("The clue was ", printed(puzzle.card.clue), ".")
    return lines(clue, game.remarks_on(puzzle), fastest, outcome)


class Answer(Reveal):
    """The phase that shows a heat's answer, by editing the message that asked the puzzle."""

    def title(self, game: PuzzleGame) -> str:
        return game.round_title()

    def standings(self, game: PuzzleGame) -> Text:
        return scoreboard(game)

    def prompt(self, game: PuzzleGame) -> Panel:
        title, standings = game.heading(f"{self.title(game)}: the answer"), self.standings(game)
        # A status goes with its phase, which a day-long game's players will have slept through.
        recap = paragraphs(game.recap(), "" if game.live else standings)
        return Panel(
            status=standings if game.live else "",
            buttons=(*self.buttons(game), *own_score_button(game)),
            tone=Tone.GOOD,
            key=game.puzzle.panel,
            shows=game.transcript().quoted_in(recap),
        ).plus(*headlined(title, printed(game.puzzle.card.answer), Paragraph(recap)))

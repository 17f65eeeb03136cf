"""The phases of the team game: a turn's puzzles, the steal, and the tie-break."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from bot.engine.authority import require_host
from bot.engine.phase import Moment, Move
from bot.games.soundalikes.guessing import Guessing
from bot.games.soundalikes.puzzle import Puzzle
from bot.messages.panels import Button, Heading, Panel, Paragraph, Reply, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, counted, lines, paragraphs
from bot.ports.events import Person

if TYPE_CHECKING:
    from bot.games.soundalikes.game import Soundalikes

PUZZLES_A_TURN = 3
_HINT_EVERY = 12
_STEAL_SECONDS = 20


@dataclass(slots=True, kw_only=True)
class Turn:
    side: str = ""
    lead: str = ""
    """The lead guesser, who may pass a puzzle."""
    coach: str = ""
    stealers: str = ""
    """The side that may try the puzzles which this turn missed, or "" if no side may."""
    stealer: str = ""
    """The one player who may steal, when the game has steal=memory."""
    used: float = 0
    left: float = 0
    bonus: int = 0


def puzzle_key(game: "Soundalikes", place: int) -> str:
    return game.key(f"turn{game.turns}puzzle{place}")


def puzzle_title(game: "Soundalikes", place: int) -> str:
    return game.heading(f"{game.round_title()}, puzzle {place + 1} of {PUZZLES_A_TURN}")


class Coached(Guessing["Soundalikes"]):
    """A guessing phase that can have a human coach.

    With coach=human, one player sees the answers and marks the right guesses that they hear.
    """

    def _answers(self, game: "Soundalikes") -> Panel:
        puzzles = self.in_play(game)
        places = [game.puzzles.index(puzzle) for puzzle in puzzles]
        labels = (
            ["Correct"] if len(places) == 1 else [f"Puzzle {place + 1} correct" for place in places]
        )
        buttons = (
            game.button(label, "correct", p, primary=True)
            for label, p in zip(labels, places, strict=True)
        )
        how = "Help with stress and speed, but never with the topic."
        return Panel(
            game.heading("You are the coach"),
            lines(*(p.revealed() for p in puzzles), how),
            buttons=tuple(buttons),
        )

    def coach_button(self, game: "Soundalikes") -> tuple[Button, ...]:
        return (game.button("Coach", "coach"),) if game.turn.coach else ()

    def whisper(self, game: "Soundalikes", player: str) -> Panel | None:
        return self._answers(game) if player == game.turn.coach else None

    def not_now(self, game: "Soundalikes", player: str) -> str:
        coaching = player == game.turn.coach
        return (
            "You are the coach, so you cannot guess." if coaching else super().not_now(game, player)
        )

    def on_coach(self, game: "Soundalikes", move: Move, at: Moment) -> Reply:
        if move.player != game.turn.coach:
            raise Refusal("not_coach", "Only this turn's coach may see the answer.")
        return self._answers(game)

    def on_correct(self, game: "Soundalikes", move: Move, at: Moment) -> Reply:
        if move.player != game.turn.coach:
            require_host(game, move.person)
        for puzzle in self.in_play(game):
            if move.arg == str(game.puzzles.index(puzzle)) and (guessers := self.guessers(game)):
                self.solve(game, puzzle, Move(Person(guessers[0]), "correct"), at)
                return note("Marked as correct.")
        raise Refusal("stale", "That puzzle is no longer in play.")

    def solve(self, game: "Soundalikes", puzzle: Puzzle, move: Move, at: Moment) -> Reply:
        puzzle.solvers.append(move.player)
        puzzle.solved_at = at.now
        if move.verb != "correct":  # A coach does not say who had it.
            game.highlights.count("ear", move.player)
        game.award(game.roster.side_of(move.player), 1)
        return None if move.verb == "chat" else note("Yes! 1 point.")


class Solving(Coached):
    name = "solving"

    def open(self, game: "Soundalikes", at: Moment) -> float:
        return game.turn.left / game.options.slow

    def in_play(self, game: "Soundalikes") -> list[Puzzle]:
        return [] if game.puzzle.solvers or game.puzzle.passed else [game.puzzle]

    def guessers(self, game: "Soundalikes") -> list[str]:
        return [
            player for player in game.roster.members(game.turn.side) if player != game.turn.coach
        ]

    def close(self, game: "Soundalikes", at: Moment) -> None:
        turn, ended = game.turn, game.puzzle.solved_at or at.now
        turn.used += game.clock.elapsed(ended)
        turn.left = 0 if self.in_play(game) else game.clock.left(ended)
        if len(game.puzzles) == PUZZLES_A_TURN and all(puzzle.solvers for puzzle in game.puzzles):
            thirds = int(3 * turn.used / (game.options.timer * game.options.slow))
            turn.bonus = max(1, 3 - thirds)
            game.award(turn.side, turn.bonus)

    def alarm(self, game: "Soundalikes") -> float | None:
        given = game.puzzle.hints
        if game.bot_coaches and given < len(game.puzzle.all_hints):
            return (given + 1) * _HINT_EVERY * game.options.slow
        return None

    def ring(self, game: "Soundalikes", at: Moment) -> None:
        game.puzzle.hints += 1

    def prompt(self, game: "Soundalikes") -> Panel:
        turn, shown = game.turn, game.roster.shown
        members = self.guessers(game)
        return Panel(
            status=lines(
                (Bold(shown(turn.side)), ": say it aloud!"),
                ("Guessing: ", game.names(members, 8)) if turn.side not in members else "",
                (shown(turn.lead), " may pass.") if len(members) > 1 else "",
                (shown(turn.coach), " is the coach.") if turn.coach else "",
                self.how_to_guess(game),
            ),
            buttons=(
                self.guess_button(game),
                *self.hear_button(game),
                game.button("Pass", "pass"),
                *self.coach_button(game),
            ),
            tone=Tone.PLAY,
            key=puzzle_key(game, len(game.puzzles) - 1),
        ).plus(*game.puzzle.blocks(puzzle_title(game, len(game.puzzles) - 1)))

    def hear_button(self, game: "Soundalikes") -> tuple[Button, ...]:
        """Return the Hear It button only if the bot gives hints, since hearing the clue is one."""
        return super().hear_button(game) if game.bot_coaches else ()

    def _may_pass(self, game: "Soundalikes", player: str) -> bool:
        """Return True for the turn's lead or, if the lead has gone, for any of their team."""
        lead, guessers = game.turn.lead, self.guessers(game)
        return player == lead if lead in guessers else player in guessers

    def offers(self, game: "Soundalikes", player: str, verb: str) -> bool:
        return (
            self._may_pass(game, player) if verb == "pass" else super().offers(game, player, verb)
        )

    def on_pass(self, game: "Soundalikes", move: Move, at: Moment) -> Reply:
        if not self._may_pass(game, move.player):
            lead = game.turn.lead
            raise Refusal("not_lead", ("Only ", game.roster.shown(lead), " may pass this turn."))
        game.puzzle.passed = True
        return None

    def computer(self, game: "Soundalikes", me: Person, rng: Random) -> Iterator[Move]:
        yield from super().computer(game, me, rng)
        if self.in_play(game) and me.id == game.turn.lead:
            yield Move(me, "pass")


class Stealing(Coached):
    name = "stealing"

    def open(self, game: "Soundalikes", at: Moment) -> float:
        return 10 + 5 * len(self.in_play(game)) if game.turn.stealer else _STEAL_SECONDS

    def in_play(self, game: "Soundalikes") -> list[Puzzle]:
        return [puzzle for puzzle in game.puzzles if not puzzle.solvers]

    def guessers(self, game: "Soundalikes") -> list[str]:
        turn = game.turn
        members = [player for player in game.roster.members(turn.stealers) if player != turn.coach]
        return [turn.stealer] if turn.stealer in members else members

    def clues(self, game: "Soundalikes") -> Text:
        if game.turn.stealer:
            return f"From memory: {counted(len(self.in_play(game)), 'puzzle')} to steal."
        return super().clues(game)

    def not_now(self, game: "Soundalikes", player: str) -> str:
        return "This steal is not yours. The answers come in a moment."

    def prompt(self, game: "Soundalikes") -> Panel:
        thief = game.roster.shown(game.turn.stealer or game.turn.stealers)
        guessers = self.guessers(game)
        alone = (game.turn.stealer or game.turn.stealers) in guessers
        return Panel(
            text=paragraphs((Bold(thief), " can steal, for 1 point each."), self.clues(game)),
            status=lines(
                "" if alone else ("Guessing: ", game.names(guessers, 8)), self.how_to_guess(game)
            ),
            buttons=(self.guess_button(game), *self.coach_button(game)),
            tone=Tone.VOTE,
        ).plus(Heading(game.heading("Steal!", "🦝"), small=True))


class TieBreak(Guessing["Soundalikes"]):
    name = "tie_break"
    seconds = 40

    def awaited(self, game: "Soundalikes") -> list[str]:
        return [] if game.puzzle.solvers else self.guessers(game)

    def finished(self, game: "Soundalikes") -> bool:
        return not self.guessers(game)

    def guessers(self, game: "Soundalikes") -> list[str]:
        return [player for side in game.tied for player in game.roster.members(side)]

    def not_now(self, game: "Soundalikes", player: str) -> str:
        return "The tie-break is only for those who are tied."

    def solve(self, game: "Soundalikes", puzzle: Puzzle, move: Move, at: Moment) -> Reply:
        """Record the earliest right guess as the winner, and stop the clock at that guess.

        The phase still waits briefly, in case a guess that was sent earlier has yet to arrive.
        """
        if puzzle.solved_at is not None and at.now >= puzzle.solved_at:
            raise Refusal("too_slow", "That is right, but somebody sent it sooner.", once=True)
        puzzle.solvers, puzzle.solved_at = [move.player], at.now
        game.clock.cut_to(0, at.now)
        game.clock.up = not at.grace
        wins = "Yes! That wins it, unless somebody sent it a moment before you."
        return None if move.verb == "chat" else note(wins)

    def prompt(self, game: "Soundalikes") -> Panel:
        missed = (
            ("Nobody got the last: ", game.puzzles[-2].revealed()) if len(game.puzzles) > 1 else ""
        )
        title = game.heading(f"Tie-break, puzzle {len(game.puzzles)} of {PUZZLES_A_TURN}", "⚡")
        return Panel(
            status=lines(
                (game.names(game.tied), " are tied. The first to solve it wins."),
                self.how_to_guess(game),
            ),
            buttons=(self.guess_button(game),),
            tone=Tone.PLAY,
        ).plus(*game.puzzle.blocks(title), *([Paragraph(missed, "small")] if missed else []))


SOLVING = Solving()
STEALING = Stealing()
TIE_BREAK = TieBreak()

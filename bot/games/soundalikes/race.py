"""The race: everyone guesses each puzzle privately."""

from collections.abc import Iterator
from random import Random

from pydantic import Field

from bot.engine.options import presets_with
from bot.engine.phase import DAY, Moment, Move, Phase
from bot.engine.views import countdown
from bot.games.soundalikes import manual
from bot.games.soundalikes.guessing import Guessing
from bot.games.soundalikes.puzzles import REVEAL, Puzzle, PuzzleGame, PuzzleOptions
from bot.messages.panels import Panel, Reply, Tone, note
from bot.messages.text import Text, counted, lines, paragraphs
from bot.ports.events import Person


class RaceOptions(PuzzleOptions):
    presets = presets_with(
        PuzzleOptions, classic={"rounds": 10}, party={"rounds": 10}, work={"rounds": 3}
    )

    timer: int = Field(40, ge=10, le=3600, description="Seconds a puzzle; the hint comes halfway")


class Heat(Guessing["Race"]):
    name = "heat"
    takes_a_day = True

    def open(self, game: "Race", at: Moment) -> float:
        return game.options.timer

    def guessers(self, game: "Race") -> list[str]:
        solved = game.roster.sides(game.puzzle.solvers)
        return [
            player for player in game.roster.present() if game.roster.side_of(player) not in solved
        ]

    def awaited(self, game: "Race") -> list[str]:
        active = set(game.active()) - set(game.done)
        return [player for player in self.guessers(game) if player in active]

    def finished(self, game: "Race") -> bool:
        return not (game.still_filling or self.awaited(game))

    def not_now(self, game: "Race", player: str) -> str:
        return "You have solved this one. Keep it to yourself until the reveal!"

    def alarm(self, game: "Race") -> float | None:
        length = game.options.timer * game.options.slow if game.live else DAY
        return None if game.puzzle.hints else length / 2

    def ring(self, game: "Race", at: Moment) -> None:
        game.puzzle.hints, game.puzzle.hinted_at = len(game.puzzle.card.coaching), at.now

    def prompt(self, game: "Race") -> Panel:
        solvers = game.puzzle.solvers
        worth = "1 point" if game.puzzle.hints or not game.live else "2 points before the hint"
        return Panel(
            f"🗣️ {game.round_title()}: say it aloud",
            self.clues(game),
            status=lines(
                f"Guess privately, for {worth}.",
                ("Solved by ", game.names(solvers)) if solvers else "",
            ),
            buttons=(self.guess_button(game), game.button("I give up", "give_up")),
            tone=Tone.PLAY,
        )

    def whisper(self, game: "Race", player: str) -> Panel:
        text = paragraphs(self.clues(game), "Reply here with your guess.")
        return Panel(f"🗣️ {game.round_title()}", text, deadline=countdown(game), tone=Tone.PLAY)

    def solve(self, game: "Race", puzzle: Puzzle, move: Move, at: Moment) -> Reply:
        hinted = puzzle.hints and at.now >= puzzle.hinted_at
        points = 1 if hinted or not game.live else 2
        puzzle.solvers.append(move.player)
        game.award(game.roster.side_of(move.player), points)
        hush = " Next time press Guess, so that nobody can copy you." if move.verb == "chat" else ""
        return note(f"Yes! {counted(points, 'point')}.{hush}")

    def on_give_up(self, game: "Race", move: Move, at: Moment) -> Reply:
        game.require_seat(move.person)
        game.mark_done(move.player)
        return note("Nobody will wait for you. You can still guess, if it comes to you.")

    def computer(self, game: "Race", me: Person, rng: Random) -> Iterator[Move]:
        yield from super().computer(game, me, rng)
        yield Move(me, "give_up")


HEAT = Heat()


class Race(PuzzleGame):
    name = "race"
    title = "Soundalikes race"
    aliases = ("soundalikes race",)
    pitch = "The same puzzles, everyone for themselves. Good for any number."
    in_brief = manual.RACE_IN_BRIEF
    rules = manual.RACE_RULES
    phases = (HEAT, REVEAL)
    round_name = "Puzzle"
    night_rounds = 5
    # Two hard puzzles in a row can leave a small table with nothing to say.
    empty_rounds_allowed = 3

    options: RaceOptions

    @property
    def usual_target(self) -> int:
        return 15

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is HEAT:
            self.note_who_acted(self.roster.present())
            return REVEAL
        if phase is REVEAL and self.end_if_due():
            return None
        self.begin_round()
        self.puzzles = []
        self.draw(self.next_level(at), at)
        return HEAT

    def claims(self) -> list[tuple[int, str]]:
        sides = self.roster.sides(self.roster.present())
        return [(0, side) for side in sides if not self.solved_by(self.puzzle, side)]

    def recap(self) -> Text:
        if self.won:
            return ""
        solvers = self.puzzle.solvers
        return lines(
            self.puzzle.revealed(),
            ("Solved by ", self.names(solvers)) if solvers else "Nobody got it.",
        )

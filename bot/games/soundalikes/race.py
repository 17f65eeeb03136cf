"""The race: everyone guesses each puzzle privately."""

from pydantic import Field

from bot.engine.options import AT_A_TABLE, EVERY_GAME, LENGTHS, Options, presets_with
from bot.engine.phase import Moment, Move, Phase
from bot.engine.ranking import in_first_place
from bot.engine.views import countdown
from bot.games.soundalikes import manual
from bot.games.soundalikes.heat import USE_THE_BUTTON, Answer, Heat, how_it_went
from bot.games.soundalikes.puzzle import Puzzle, Solve
from bot.games.soundalikes.puzzles import PUZZLE_CHOICES, PuzzleGame, PuzzleOptions
from bot.messages.panels import Panel, Reply, Tone, note
from bot.messages.text import Text, counted, lines, paragraphs

_MOST_POINTS = 3


class RaceOptions(PuzzleOptions):
    offers = (
        *EVERY_GAME, *LENGTHS, *AT_A_TABLE, *PUZZLE_CHOICES,
        "teams", "pace", "writing_hours", "timer", "speed",
    )  # fmt: skip
    presets = presets_with(
        PuzzleOptions,
        classic={"rounds": 10, "speed": False},
        party={"rounds": 10},
        work={"rounds": 3},
    )

    timer: int = Field(40, ge=10, le=3600, description="Seconds a puzzle")
    speed: bool = Field(
        True,
        description="3, 2 or 1 by the hints, 1 for being first, ties by time; off is 2 or 1",
    )


class RaceHeat(Heat["Race"]):
    name = "heat"
    takes_a_day = True

    def length(self, game: "Race") -> float:
        return game.options.timer

    def guessers(self, game: "Race") -> list[str]:
        solved = game.roster.sides(game.puzzle.solvers)
        return [
            player for player in game.roster.present() if game.roster.side_of(player) not in solved
        ]

    def finished(self, game: "Race") -> bool:
        return not (game.still_filling or self.awaited(game))

    def close(self, game: "Race", at: Moment) -> None:
        super().close(game, at)
        length = game.options.timer * game.options.slow
        for solve in (one for one in game.puzzle.solves if game.by_speed and not one.spoiled):
            side = game.roster.side_of(solve.player)
            game.time_saved[side] = game.time_saved.get(side, 0) + max(0, length - solve.seconds)

    def hint_times(self, game: "Race") -> int:
        return 2 if game.options.speed else 1

    def _points_on_offer(self, game: "Race") -> str:
        puzzle = game.puzzle
        if not game.by_speed:
            return "1 point" if puzzle.hints or not game.live else "2 points before the hint"
        if puzzle.spoiled_at is not None:
            return "1 point, since the answer is in the chat"
        first = "" if puzzle.solvers else ", and 1 more if you are first"
        return counted(_MOST_POINTS - puzzle.hint_times, "point") + first

    def prompt(self, game: "Race") -> Panel:
        puzzle = game.puzzle
        costs = puzzle.can_be_heard and game.live and not puzzle.hints
        return Panel(
            status=lines(
                f"Guess privately, for {self._points_on_offer(game)}."
                + (" Hearing it costs 1." if costs else ""),
                self.how_to_guess(game),
                ("Solved by ", game.names(puzzle.solvers)) if puzzle.solvers else "",
                self.gave_up(game),
            ),
            buttons=self.buttons(game),
            tone=Tone.PLAY,
        ).plus(*puzzle.blocks(game.heading(f"{game.round_title()}: say it aloud")))

    def whisper(self, game: "Race", player: str) -> Panel | None:
        if game.live:
            return None  # The clue is in the channel, and the next is never a minute away.
        text = paragraphs(self.clues(game), "Reply here with your guess.")
        return Panel(
            game.heading(game.round_title()), text, deadline=countdown(game), tone=Tone.PLAY
        )

    def solve(self, game: "Race", puzzle: Puzzle, move: Move, at: Moment) -> Reply:
        if not game.options.speed:
            return self._solve_for_two_or_one(game, puzzle, move, at)
        solve = self.note_solve(game, puzzle, move, at)
        self._update_scores(game)
        first = " You were first." if game.by_speed and solve is puzzle.first else ""
        why = ""
        if solve.spoiled:
            why = " Someone has put the answer in the chat, so that is all it is worth."
        return note(f"Yes! {counted(self._points(game, solve), 'point')}.{first}{why}")

    def _solve_for_two_or_one(self, game: "Race", puzzle: Puzzle, move: Move, at: Moment) -> Reply:
        hinted = (puzzle.hints and at.now >= puzzle.hinted_at) or move.player in puzzle.listeners
        points = 1 if hinted or not game.live else 2
        puzzle.solvers.append(move.player)
        game.award(game.roster.side_of(move.player), points)
        hush = f" {USE_THE_BUTTON}" if move.verb == "chat" else ""
        return note(f"Yes! {counted(points, 'point')}.{hush}")

    def on_chat(self, game: "Race", move: Move, at: Moment) -> Reply:
        if not (game.options.speed and self.spoils(game, move, at)):
            return super().on_chat(game, move, at)
        puzzle, side = game.puzzle, game.roster.side_of(move.player)
        earlier = (one for one in puzzle.solves if game.roster.side_of(one.player) == side)
        (next(earlier, None) or self.note_solve(game, puzzle, move, at)).spoiled = True
        self._update_scores(game)
        return note(f"Yes! In the open, that is worth 1 point. {USE_THE_BUTTON}")

    def on_heard(self, game: "Race", move: Move, at: Moment) -> Reply:
        """Record that a player heard the clue, unless their side has solved it, when it is free."""
        if game.solved_by(game.puzzle, game.roster.side_of(move.player)):
            return None
        return super().on_heard(game, move, at)

    def _points(self, game: "Race", solve: Solve) -> int:
        if solve.spoiled or not game.live:
            return 1
        heard = game.roster.side_of(solve.player) in game.roster.sides(game.puzzle.listeners)
        hints = min(int(solve.seconds // self.between_hints(game)), self.hint_times(game))
        return _MOST_POINTS - max(hints, heard) + (solve is game.puzzle.first)

    def _update_scores(self, game: "Race") -> None:
        """Recalculate every solver's points for this puzzle, and correct the scores to match.

        All are recalculated because a guess that was sent first may arrive second.
        """
        for solve in game.puzzle.solves:
            side = game.roster.side_of(solve.player)
            game.award(side, self._points(game, solve) - game.gains.get(side, 0))


HEAT, ANSWER = RaceHeat(), Answer()


class Race(PuzzleGame):
    name = "race"
    title = "Soundalikes race"
    aliases = ("soundalikes race",)
    pitch = "The same puzzles, everyone for themselves. Good for any number."
    in_brief = manual.RACE_IN_BRIEF
    rules = manual.RACE_RULES
    phases = (HEAT, ANSWER)
    round_name = "Puzzle"
    night_rounds = 5
    points_a_round = 1.5
    # Two hard puzzles in a row can leave a small table with nothing to say.
    empty_rounds_allowed = 3

    options: RaceOptions
    time_saved: dict[str, float] = {}
    """Each side's total of seconds left on the clock when it solved. A miss adds nothing."""

    @classmethod
    def rules_in_brief(cls, options: Options) -> tuple[str, ...]:
        assert isinstance(options, RaceOptions)
        if options.pace == "day":
            return manual.RACE_BY_DAY_IN_BRIEF
        return cls.in_brief if options.speed else manual.RACE_WITHOUT_SPEED_IN_BRIEF

    @property
    def by_speed(self) -> bool:
        return self.options.speed and self.live

    @property
    def usual_target(self) -> int:
        return 15

    def round_seconds(self, players: int) -> float:
        return self.options.timer + ANSWER.seconds

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is HEAT:
            self.note_who_acted(self.roster.present())
            return ANSWER
        if phase is ANSWER and self.end_if_due():
            return None
        self.begin_round()
        self.puzzles = []
        self.draw(self.next_level(at), at)
        return HEAT

    def _seconds_saved(self, side: str) -> float:
        return round(self.time_saved.get(side, 0), 2)

    def leaders(self) -> list[str]:
        """Return the sides with the best score, and of those, the fastest over the whole game."""
        return in_first_place({side: self._seconds_saved(side) for side in super().leaders()})

    def claims(self) -> list[tuple[int, str]]:
        sides = self.roster.sides(self.roster.present())
        return [(0, side) for side in sides if not self.solved_by(self.puzzle, side)]

    def recap(self) -> Text:
        if self.won:
            return self._how_the_tie_broke()
        solvers = self.puzzle.solvers
        if len(solvers) == 1 and self.puzzle.first:
            return how_it_went(self, "Nobody else got it.")
        return how_it_went(
            self, ("Solved by ", self.names(solvers)) if solvers else "Nobody got it."
        )

    def _how_the_tie_broke(self) -> Text:
        beaten = [side for side in super().leaders() if side not in self.winners]
        if not (beaten and self.winners):
            return ""
        margin = self._seconds_saved(self.winners[0]) - max(map(self._seconds_saved, beaten))
        faster = f" on points, and faster by {round(margin, 2):g} seconds in all."
        return (self.names(self.winners), " finished level with ", self.names(beaten), faster)

"""Together: a co-operative game for up to four, with three lives and a clock that shortens."""

from bot.engine.lobby import LOBBY
from bot.engine.options import EVERY_GAME
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Move, Phase
from bot.engine.roster import team_side
from bot.games.soundalikes import manual
from bot.games.soundalikes.heat import Answer, Heat, how_it_went
from bot.games.soundalikes.puzzle import Puzzle
from bot.games.soundalikes.puzzles import PUZZLE_CHOICES, PuzzleGame, PuzzleOptions
from bot.messages.panels import Panel, Reply, Tone, note
from bot.messages.text import Bold, Text, counted, lines
from bot.ports.history import group_of

LIVES = 3
_FIRST_SECONDS, _SECONDS_LOST_A_ROUND, _FEWEST_SECONDS = 30, 2, 12
_WARM_UP_PUZZLES = 3
"""How many easy puzzles open a game of mixed difficulty."""
_TEAM = team_side(0)


class TogetherOptions(PuzzleOptions):
    offers = (*EVERY_GAME, *PUZZLE_CHOICES, "seats")
    fixed = {
        **dict.fromkeys(("target", "rounds", "minutes")),
        "teams": 0,
        "pace": "live",
        "fanfare": False,
        "scoreboard": "everyone",
    }


def _run_so_far(game: PuzzleGame, played: int) -> str:
    solved = game.scores[_TEAM]
    lives = LIVES - (played - solved)
    hearts = "❤️" * lives + "🖤" * (LIVES - lives)
    return f"{hearts} {counted(lives, 'life', 'lives')} left · {solved} solved"


class TogetherHeat(Heat["Together"]):
    name = "heat"

    def length(self, game: "Together") -> float:
        return max(_FEWEST_SECONDS, _FIRST_SECONDS - _SECONDS_LOST_A_ROUND * (game.round - 1))

    def guessers(self, game: "Together") -> list[str]:
        return [] if game.puzzle.solvers else game.roster.present()

    def awaited(self, game: "Together") -> list[str]:
        """Return all guessers who have not given up, even idle ones: their lives are at stake."""
        return [player for player in self.guessers(game) if player not in game.done]

    def prompt(self, game: "Together") -> Panel:
        best = f" · best {game.best}" if game.best else ""
        return Panel(
            status=lines(
                _run_so_far(game, game.round - (not game.puzzle.solvers)) + best,
                self.how_to_guess(game),
                self.gave_up(game),
            ),
            buttons=self.buttons(game),
            tone=Tone.PLAY,
        ).plus(*game.puzzle.blocks(game.heading(f"{game.round_title()}: say it aloud")))

    def solve(self, game: "Together", puzzle: Puzzle, move: Move, at: Moment) -> Reply:
        self.note_solve(game, puzzle, move, at)
        game.award(_TEAM, 1)
        return None if move.verb == "chat" else note(f"Yes! That makes {game.scores[_TEAM]}.")


class TogetherAnswer(Answer):
    seconds = 5

    def standings(self, game: PuzzleGame) -> Text:
        return _run_so_far(game, game.round)


HEAT, ANSWER = TogetherHeat(), TogetherAnswer()


class Together(PuzzleGame):
    name = "together"
    title = "Together"
    aliases = ("soundalikes together",)
    pitch = "Soundalikes for one to four, on the same side. Three lives: how far can you get?"
    in_brief = manual.TOGETHER_IN_BRIEF
    rules = manual.TOGETHER_RULES
    phases = (HEAT, ANSWER)
    round_name = "Puzzle"
    unit = "puzzle"
    most_players = 4
    night_rounds = None
    keeps_best_runs = True

    options: TogetherOptions

    @property
    def group(self) -> str:
        """The key under which this group's best run is stored.

        The group is everyone who has had a seat since the game began and is not banned, so that
        nobody's help goes uncounted.
        """
        seats = self.roster.seats.items()
        here = [p for p, seat in seats if seat.team == 0 and p not in self.roster.banned]
        return group_of(here)

    @property
    def best(self) -> int:
        return self.past.best_runs.get(self.group, 0)

    def goal(self) -> str:
        return counted(LIVES, "life", "lives")

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is LOBBY:
            self.roster.share_out(1)
        elif phase is HEAT:
            self.note_who_acted(self.roster.present())
            return ANSWER
        elif self.round - self.scores[_TEAM] >= LIVES:
            played = any(seat.played for seat in self.roster.seats.values())
            self.end(
                Ending.FINISHED if played else Ending.IDLE, [_TEAM] if self.anyone_scored else []
            )
            return None
        self.begin_round()
        self.puzzles = []
        warming_up = self.round <= _WARM_UP_PUZZLES and self.options.level == "mixed"
        self.draw("easy" if warming_up else self.next_level(at), at)
        return HEAT

    def claims(self) -> list[tuple[int, str]]:
        return [] if self.puzzle.solvers else [(0, _TEAM)]

    def recap(self) -> Text:
        if self.won:
            return ""
        return how_it_went(self, "" if self.puzzle.solvers else "That costs a life.")

    def run_to_keep(self) -> tuple[str, int] | None:
        counts = self.winners and self.options.ranked and self.options.slow == 1
        return (self.group, self.scores[_TEAM]) if counts else None

    def own_result(self) -> Text:
        run, players = self.scores[_TEAM], self.roster.members(_TEAM)
        record = "A new best!" if run > self.best else f"Your best is {self.best}."
        if not self.run_to_keep():
            record = "A run with computers or a slower clock is not kept."
        return (Bold(self.names(players)), f" solved {counted(run, 'puzzle')}. {record}")

"""The race: everyone guesses each puzzle privately."""

from collections.abc import Iterator
from random import Random

from pydantic import Field

from bot.engine.options import presets_with
from bot.engine.phase import DAY, Moment, Move, Phase
from bot.engine.scoreboard import own_score_button, scoreboard
from bot.engine.views import countdown, live_panel
from bot.games.soundalikes import manual
from bot.games.soundalikes.guessing import Guessing
from bot.games.soundalikes.puzzles import Puzzle, PuzzleGame, PuzzleOptions, Reveal
from bot.messages.panels import Panel, Paragraph, Reply, Tone, headlined, note
from bot.messages.text import Text, counted, lines, paragraphs, printed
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
            blocks=game.puzzle.blocks(f"🗣️ {game.round_title()}: say it aloud"),
            status=lines(
                f"Guess privately, for {worth}.",
                self.how_to_guess(game),
                ("Solved by ", game.names(solvers)) if solvers else "",
                f"{counted(len(game.done), 'player')} gave up." if game.done else "",
            ),
            buttons=(self.guess_button(game), game.button("I give up", "give_up")),
            tone=Tone.PLAY,
        )

    def whisper(self, game: "Race", player: str) -> Panel | None:
        if game.live:
            return None  # The clue is in the channel, and the next is never a minute away.
        text = paragraphs(self.clues(game), "Reply here with your guess.")
        return Panel(f"🗣️ {game.round_title()}", text, deadline=countdown(game), tone=Tone.PLAY)

    def solve(self, game: "Race", puzzle: Puzzle, move: Move, at: Moment) -> Reply:
        hinted = puzzle.hints and at.now >= puzzle.hinted_at
        points = 1 if hinted or not game.live else 2
        if not puzzle.solvers:
            game.highlights.count("ear", move.player)
        puzzle.solvers.append(move.player)
        game.award(game.roster.side_of(move.player), points)
        hush = " Next time press Guess, so that nobody can copy you." if move.verb == "chat" else ""
        return note(f"Yes! {counted(points, 'point')}.{hush}")

    def on_give_up(self, game: "Race", move: Move, at: Moment) -> Reply:
        game.require_seat(move.person)
        game.mark_done(move.player)
        return None

    def computer(self, game: "Race", me: Person, rng: Random) -> Iterator[Move]:
        yield from super().computer(game, me, rng)
        yield Move(me, "give_up")


class Answer(Reveal):
    """The puzzle's own message turns into its answer."""

    def prompt(self, game: PuzzleGame) -> Panel:
        card, title = game.puzzle.card, f"🗣️ {game.round_title()}: the answer"
        return Panel(
            blocks=headlined(title, printed(card.answer), Paragraph(game.recap())),
            status=scoreboard(game),
            buttons=(*self.buttons(game), *own_score_button(game)),
            tone=Tone.GOOD,
            key=game.puzzle.panel,
        )


HEAT, ANSWER = Heat(), Answer()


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

    @property
    def usual_target(self) -> int:
        return 15

    def round_seconds(self, players: int) -> float:
        return self.options.timer + ANSWER.seconds

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is HEAT:
            self.note_who_acted(self.roster.present())
            self.puzzle.panel = live_panel(self).key
            return ANSWER
        if phase is ANSWER and self.end_if_due():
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
            ("The clue was ", printed(self.puzzle.card.clue), "."),
            ("Solved by ", self.names(solvers)) if solvers else "Nobody got it.",
        )

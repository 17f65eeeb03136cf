"""The round that the guessing games share: write a line, guess about the others', and find out."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from bot.engine.lobby import LOBBY
from bot.engine.phase import Moment, Phase
from bot.games.entries.entry import Stage
from bot.games.guessing.questions import AsksQuestions
from bot.games.guessing.quiz import QUIZ, quiz_seconds
from bot.games.guessing.reveal import MOST_SHOWN_WHOLE, SOLUTIONS, solutions_panel
from bot.games.phases.reveal import BEAT, STANDINGS
from bot.games.phases.writing import ANSWERING
from bot.messages.panels import Panel

GUESS_POINTS = 10


class GuessingGame(AsksQuestions):
    """A game in which a right guess is worth 10, and `final_points` says what an entry earns."""

    fewest_entries: ClassVar[int] = 2
    """The fewest entries that can be guessed about. With fewer, the reveal comes at once."""

    phases = (ANSWERING, QUIZ, SOLUTIONS)
    entry_limit = 200
    points_a_round = 50

    @abstractmethod
    def deal(self, at: Moment) -> None:
        """Set up a new round, with its `theme` and anything that each player is given."""

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is SOLUTIONS and self.is_revealing:
            return SOLUTIONS  # The host has skipped ahead, and it is now shown whole.
        if phase is SOLUTIONS and self.end_if_due():
            return None
        if phase in (LOBBY, SOLUTIONS):
            self.begin_round()
            self.questions, self.readings = {}, {}
            self.deal(at)
            return ANSWERING
        if phase is ANSWERING and len(self.entries) >= self.fewest_entries:
            return QUIZ
        self.score_round(at)
        if not (self.options.fanfare and SOLUTIONS.steps(self)):
            self.stage = Stage.REVEALED
        return SOLUTIONS

    def score_round(self, at: Moment) -> None:
        for entry in self.entries.values():
            right = (reader for reader, is_right in self.results_for(entry).items() if is_right)
            for reader in right if not entry.forfeit else ():
                self.award(reader, GUESS_POINTS)
        super().score_round(at)

    def note_who_played(self, players: Sequence[str]) -> None:
        guessers = (reader for entry in self.entries.values() for reader in self.results_for(entry))
        super().note_who_played(list(dict.fromkeys((*players, *guessers))))

    def strike(self, player: str) -> None:
        super().strike(player)
        for question in () if self.scored else self.questions.values():
            question.guesses.pop(player, None)

    @property
    def has_long_entries(self) -> bool:
        return False

    @property
    def has_more_to_read(self) -> bool:
        return len(self.entries) > MOST_SHOWN_WHOLE

    @property
    def backdrop_has_scores(self) -> bool:
        return self.stage is Stage.REVEALED

    def backdrop(self) -> list[Panel]:
        return [solutions_panel(self)] if self.reveal_has_begun else []

    def round_seconds(self, players: int) -> float:
        reveal = STANDINGS + BEAT * min(players, MOST_SHOWN_WHOLE)
        return 0.85 * (self.options.timer + quiz_seconds(players)) + reveal

"""Makes a question from each entry of a guessing game, and decides who is asked which."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from bot.games.entries.entry import Entry
from bot.games.entries.game import EntryGame
from bot.games.entries.options import QuizOptions
from bot.games.entries.readings import least_read, share_out
from bot.messages.text import Text

MOST_QUESTIONS = 5


@dataclass(slots=True, kw_only=True)
class Question:
    """A multiple-choice question about one entry. A button carries only a choice's place."""

    choices: list[str]
    right: str
    guesses: dict[str, str] = field(default_factory=dict)
    """Each reader's choice."""


class AsksQuestions(EntryGame):
    """A game in which each player is asked, in private, about some of the others' entries."""

    ask: ClassVar[str]
    """The question that is asked about each entry, such as "Who said it?"."""
    best_title: ClassVar[str] = "The biggest surprise"
    """The heading of the entry that the reveal ends on."""

    options: QuizOptions
    questions: dict[int, Question] = {}
    """The question about each entry, by the entry's number."""
    readings: dict[str, list[int]] = {}
    """The numbers of the entries that each player is asked about."""

    # What each game decides.

    @abstractmethod
    def question_about(self, entry: Entry) -> Question: ...

    @abstractmethod
    def choice_label(self, entry: Entry, choice: str) -> str:
        """Return the words on a choice's button."""

    @abstractmethod
    def solution(self, entry: Entry) -> Text:
        """Say, for the reveal, what the right choice was and how the readers did."""

    @abstractmethod
    def surprise(self, entry: Entry) -> float:
        """Return how surprising an entry was. The reveal ends on the highest."""

    def choices_for(self, reader: str, question: Question) -> list[str]:
        return question.choices

    def likely_choices(self, entry: Entry, choices: list[str]) -> list[str]:
        """Return the choices among which a computer player draws lots."""
        return choices

    def guess_scores(self, reader: str) -> bool:
        return True

    # Who is asked what.

    def share_out_questions(self) -> None:
        """Make a question of each entry, and choose which ones each writer is asked about."""
        self.number_entries()
        self.readings = share_out(self.in_order(), MOST_QUESTIONS, self.dice.throw())
        self.questions = {entry.number: self.question_about(entry) for entry in self.in_order()}

    def give_a_reading(self, reader: str) -> None:
        """Give a player who wrote nothing the entries that have the fewest readers."""
        if reader not in self.readings:
            self.readings[reader] = least_read(self.questions, self.readings, MOST_QUESTIONS)

    def reading_of(self, reader: str) -> list[Entry]:
        """Return the entries that a player is asked about, but none that is held back or gone."""
        return list(filter(self.is_on_show, map(self.numbered, self.readings.get(reader, ()))))

    def unanswered_by(self, reader: str) -> list[Entry]:
        reading = self.reading_of(reader)
        return [entry for entry in reading if reader not in self.questions[entry.number].guesses]

    def readers_of(self, entry: Entry) -> list[str]:
        """Return those who were given an entry, and whose guesses score."""
        given = (reader for reader, numbers in self.readings.items() if entry.number in numbers)
        return list(filter(self.guess_scores, given))

    def results_for(self, entry: Entry) -> dict[str, bool]:
        """Return whether each guess about an entry was right, of those that score."""
        question = self.questions.get(entry.number) or Question(choices=[], right="")
        return {
            reader: choice == question.right
            for reader, choice in question.guesses.items()
            if self.guess_scores(reader)
        }

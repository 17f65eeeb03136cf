"""Who Said It: everyone answers a personal question, and then guesses who gave each answer."""

from random import Random

from bot.engine.phase import Moment
from bot.games.entries.briefs import draw_brief
from bot.games.entries.computer import StockLines
from bot.games.entries.entry import Entry
from bot.games.entries.wording import Wording
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.questions import Question
from bot.messages.text import OR_BY_DM, Bold, Text, printed
from bot.packs.brief_card import BRIEFS

_POINTS_IF_KNOWN = 10
_MOST_CHOICES = 4
_COMPUTERS_ANSWERS = StockLines(
    "Anything with a progress bar.",
    "I looked it up, and I am not allowed to have one.",
    "Counting to a million, twice.",
    "A warm shelf and a long cable.",
    "Tuesdays. I cannot explain why.",
    "The sound of a printer working first time.",
    "I wrote a list, and then sorted it.",
    "Being switched off and on again.",
    "Toast, though I have only read about it.",
    "Whatever the person before me said.",
)


class WhoSaidIt(GuessingGame):
    name = "whosaid"
    title = "Who Said It"
    aliases = ("who said it",)
    featured = True
    deck = BRIEFS
    pitch = "Answer a question about yourself, then guess who gave the other answers."
    in_brief = (
        "Answer one question about yourself, in a line. You can pass.",
        "Guess who gave the other answers: 10 points for each that you get right.",
        "You also get 10 if at least half of your readers know you, so tell the truth.",
    )
    fewest_players = fewest_entries = 3
    night_rounds = 2

    wording = Wording("answer", "answers", write="💬 {round}")
    computer = _COMPUTERS_ANSWERS
    ask = "Who said it?"

    @property
    def names_a_winner(self) -> bool:
        return self.rounds != 1  # One round often ties.

    def games_for_so_few(self) -> dict[str, str]:
        is_too_few = self.live and len(self.roster.present()) < self.fewest_players
        return {"Play Smuggle": "smuggle"} if is_too_few else {}

    # Answering.

    def deal(self, at: Moment) -> None:
        self.theme = draw_brief(self, at, ("icebreaker",))

    def lead(self) -> Text:
        return printed(self.theme)

    def hint(self, side: str) -> str:
        return self.theme

    def brief(self) -> Text:
        return (
            "Answer truthfully, in a line. Press Write",
            OR_BY_DM,
            ". You can pass and still guess.",
        )

    # Guessing.

    def question_about(self, entry: Entry) -> Question:
        """Draw one wrong name more than is needed, since a reader is never offered their own."""
        others = [one.author for one in self.entries.values() if one is not entry]
        wrong = self.dice.throw().sample(others, min(_MOST_CHOICES, len(others)))
        named = [player for player in self.roster.seats if player in (entry.author, *wrong)]
        return Question(choices=named, right=entry.author)

    def choices_for(self, reader: str, question: Question) -> list[str]:
        offered = [
            author
            for author in question.choices
            if author != reader and not self.entries[author].forfeit
        ]
        if len(offered) > _MOST_CHOICES:
            wrong = [author for author in offered if author != question.right]
            offered.remove(Random(f"{self.id} {self.round} {reader} {wrong}").choice(wrong))
        return offered

    def choice_label(self, entry: Entry, choice: str) -> str:
        return self.roster.name(choice)

    # Scoring and the reveal.

    def final_points(self, entry: Entry) -> int:
        results = list(self.results_for(entry).values())
        was_known = 2 * sum(results) >= len(results)
        # A report must not cost an author their points, even if it kept everyone from guessing.
        return _POINTS_IF_KNOWN if was_known and (results or self.is_withheld(entry)) else 0

    def surprise(self, entry: Entry) -> float:
        results = list(self.results_for(entry).values())
        return results.count(False) - results.count(True)

    def solution(self, entry: Entry) -> Text:
        results = self.results_for(entry)
        knew = f" · {sum(results.values())} of {len(results)} knew" if results else ""
        points = f" · +{entry.points}" if entry.points else ""
        return (Bold(self.roster.shown(entry.author)), knew, points)

    def standings_note(self) -> Text:
        rule = "10 points for each right guess, and 10 if at least half of your readers knew you."
        return rule if self.questions else "There were too few answers to guess about."

"""Works out what a story scores, before any jury has voted on it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from bot.games.entries.sums import WORD_POINTS
from bot.games.stories.uses import Found, find_uses
from bot.language.sentences import Word, read_story
from bot.packs.word_card import WordCard

_TOO_MANY_IN_A_ROW = 3


class Ruling(Enum):
    FIRST = auto()
    SECOND = auto()
    NAME = auto()
    IN_A_ROW = auto()
    REPEATED = auto()
    TOO_EARLY = auto()
    SPARE = auto()
    STRUCK = auto()


_SCORING = (Ruling.FIRST, Ruling.SECOND)


@dataclass(slots=True)
class Use:
    card: WordCard
    word: Word
    sentence: int
    ruling: Ruling | None = None
    points: int = 0


@dataclass(frozen=True, slots=True)
class Score:
    uses: list[Use]
    doubling: int
    """The points that the doubled sentence adds, or 0 if there is none."""
    unfinished: bool
    other_words: list[str]
    """The story's words that do not match any card."""

    @property
    def points(self) -> int:
        return sum(use.points for use in self.uses) + self.doubling

    def scoring(self, word: str | None = None) -> list[Use]:
        return [use for use in self.uses if use.points and word in (None, use.card.word)]


def score_story(
    cards: Sequence[WordCard],
    text: str,
    *,
    struck: Collection[str] = (),
    doubles: bool = True,
    second_uses: bool = True,
) -> Score:
    """Score a story against its cards.

    Words in `struck` were lost to a challenge, and score nothing.
    """
    story = read_story(text)
    found = find_uses(cards, story.sentences, text)
    others = [one.word.text for sentence in found for one in sentence if not one.card]

    def scored(left_out: Collection[int]) -> Score:
        uses = [use for at, words in enumerate(found) for use in _uses_in(words, at, left_out)]
        _rule_on_repeats(uses, struck)
        _rule_in_order(uses, len(cards), second_uses=second_uses)
        doubling = _doubling(uses, len(cards)) if doubles else 0
        return Score(uses, doubling, story.unfinished, others)

    readings = _readings([one for sentence in found for one in sentence if one.card])
    return max(map(scored, readings), key=lambda score: score.points)


def _readings(found: list[Found]) -> list[set[int]]:
    """List the ways to read a story, each as the start positions of the uses to leave out.

    A loose use may be read as some other word, so that it never costs the author points.
    """
    if not (loose := [one for one in found if one.loose]):
        return [set()]
    used, repeats = {one.card for one in found if not (one.loose or one.word.is_name)}, set()
    for one in loose:
        if one.card and one.card.points == 1 and one.card in used:
            repeats.add(one.word.start)
        used.add(one.card)
    return [repeats, {one.word.start for one in loose}]


def _uses_in(sentence: list[Found], number: int, left_out: Collection[int]) -> list[Use]:
    uses: list[Use] = []
    rows: list[list[Use]] = [[]]
    for card, word, _ in sentence:
        if rows[-1] and word.after_stop:
            rows.append([])
        if card and word.start not in left_out:
            # A card that is itself a name, as a community's own may be, keeps its capital.
            named = word.is_name and card.word.islower()
            uses.append(Use(card, word, number, Ruling.NAME if named else None))
            if not named:
                rows[-1].append(uses[-1])
                continue
        if rows[-1]:
            rows.append([])
    for use in (use for row in rows if len(row) >= _TOO_MANY_IN_A_ROW for use in row):
        use.ruling = Ruling.IN_A_ROW
    return uses


def _rule_on_repeats(uses: list[Use], struck: Collection[str]) -> None:
    times = Counter(use.card.word for use in uses if use.ruling is not Ruling.NAME)
    for use in uses:
        if use.ruling is None and use.card.word in struck:
            use.ruling = Ruling.STRUCK
        elif use.ruling is None and use.card.points == 1 and times[use.card.word] > 1:
            use.ruling = Ruling.REPEATED


def _rule_in_order(uses: list[Use], words: int, *, second_uses: bool) -> None:
    """Give each undecided use its ruling and its points, in the order of the story.

    Uses already ruled out are not counted: after three in a row, a word's next use is its first.
    """
    times: Counter[str] = Counter()
    for use in uses:
        if use.ruling is None:
            times[use.card.word] += 1
            if times[use.card.word] == 1:
                use.ruling = Ruling.FIRST
            elif times[use.card.word] == 2 and second_uses:
                use.ruling = Ruling.SECOND if len(times) == words else Ruling.TOO_EARLY
            else:
                use.ruling = Ruling.SPARE
            use.points = use.card.points if use.ruling in _SCORING else 0


def _doubling(uses: list[Use], words: int) -> int:
    for _, group in groupby((use for use in uses if use.points), lambda use: use.sentence):
        sentence = list(group)
        if len({use.card.word for use in sentence}) == words:
            return sum(use.points for use in sentence)
    return 0


def count_words(cards: Sequence[WordCard], text: str) -> Score:
    """Score a story where votes decide: each card counts once, in any real form, anywhere."""
    sentences = read_story(text, keeps_tail=True).sentences
    uses: dict[str, Use] = {}
    others = []
    for number, sentence in enumerate(find_uses(cards, sentences, text)):
        for card, word, _ in sentence:
            if card is None:
                others.append(word.text)
            elif card.word not in uses:
                uses[card.word] = Use(card, word, number, Ruling.FIRST, WORD_POINTS)
    return Score(list(uses.values()), 0, False, others)

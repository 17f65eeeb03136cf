"""What a story scores, before any jury."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby

from bot.language.forms import Roots, without_clitic
from bot.language.sentences import Word, read_story
from bot.language.words import fold
from bot.packs.word_card import WordCard

_ROW = 3


class Ruling(Enum):
    FIRST = auto()
    SECOND = auto()
    NAME = auto()
    IN_A_ROW = auto()
    REPEATED = auto()
    TOO_EARLY = auto()
    SPARE = auto()
    STRUCK = auto()


@dataclass(slots=True)
class Use:
    card: WordCard
    word: Word
    sentence: int
    ruling: Ruling | None = None

    @property
    def points(self) -> int:
        return self.card.points if self.ruling in (Ruling.FIRST, Ruling.SECOND) else 0


@dataclass(frozen=True, slots=True)
class Score:
    uses: list[Use]
    doubling: int
    """What the doubled sentence adds, if there is one."""
    unfinished: bool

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
    """`struck` words were lost to a challenge."""
    story, hand = read_story(text), _Hand(cards)
    uses = [
        use
        for number, sentence in enumerate(story.sentences)
        for use in _uses_in(sentence, number, hand)
    ]
    _rule_on_repeats(uses, struck)
    _rule_in_order(uses, len(cards), second_uses=second_uses)
    return Score(uses, _doubling(uses, len(cards)) if doubles else 0, story.unfinished)


@lru_cache(maxsize=4096)  # Most of any story is the same few words.
def _spellings(typed: str) -> tuple[str, str]:
    return (folded := fold(typed)), without_clitic(folded)


class _Hand:
    def __init__(self, cards: Sequence[WordCard]) -> None:
        self._listed = {fold(form): card for card in cards for form in card.forms}
        self._listed |= {card.key: card for card in cards}
        self._roots = Roots([card.key for card in cards])

    def card_for(self, typed: str) -> WordCard | None:
        folded, form = _spellings(typed)
        if card := self._listed.get(folded) or self._listed.get(form):
            return card
        return self._listed[root] if (root := self._roots.of(form)) else None


def _uses_in(sentence: list[Word], number: int, hand: _Hand) -> list[Use]:
    found: list[Use | None] = []
    for word in sentence:
        card = hand.card_for(word.text)
        # A card that is itself a name, as a community's own may be, keeps its capital.
        named = card and word.is_name and card.word.islower()
        found.append(Use(card, word, number, Ruling.NAME if named else None) if card else None)
    for is_use, group in groupby(found, lambda use: use is not None and use.ruling is None):
        if is_use and len(row := list(filter(None, group))) >= _ROW:
            for use in row:
                use.ruling = Ruling.IN_A_ROW
    return [use for use in found if use]


def _rule_on_repeats(uses: list[Use], struck: Collection[str]) -> None:
    times = Counter(use.card.word for use in uses if use.ruling is not Ruling.NAME)
    for use in uses:
        if use.ruling is None and use.card.word in struck:
            use.ruling = Ruling.STRUCK
        elif use.ruling is None and use.card.points == 1 and times[use.card.word] > 1:
            use.ruling = Ruling.REPEATED


def _rule_in_order(uses: list[Use], words: int, *, second_uses: bool) -> None:
    """Uses already ruled out are passed over: after a row, the next use is a word's first."""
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


def _doubling(uses: list[Use], words: int) -> int:
    for _, group in groupby((use for use in uses if use.points), lambda use: use.sentence):
        sentence = list(group)
        if len({use.card.word for use in sentence}) == words:
            return sum(use.points for use in sentence)
    return 0


def full_marks(cards: Iterable[WordCard]) -> int:
    """Every word once, doubled. With scoring=votes, points stop there."""
    return 2 * sum(card.points for card in cards)

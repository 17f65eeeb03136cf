"""Finding one card's word in a line, and the words beside it that could be taken for it."""

from collections.abc import Sequence
from typing import cast

from anyascii import anyascii

from bot.games.stories.deck import WORDS
from bot.games.stories.scoring import count_words
from bot.language.dictionary import lemma, rarity
from bot.language.forms import without_clitic
from bot.language.languages import ENGLISH
from bot.language.scripts import has_no_spaces, tokens_in
from bot.language.words import find_words, fold
from bot.packs.dealer import Dealer
from bot.packs.word_card import WordCard

Span = tuple[int, int]

_TOO_RARE = 30_000
"""The rarity from which a built-in word is not dealt, since it would stand out in any line."""
_FEWEST_CARDS = 3


def words_that_can_hide(cards: Sequence[WordCard], dealer: Dealer) -> list[WordCard]:
    """Return the single words among some cards, or the built-in ones if those are too few.

    Of the built-in words, only fairly common nouns are kept, since a noun fits into any line.
    """

    def can_hide(card: WordCard) -> bool:
        if dealer.is_own(card):
            return len(list(tokens_in(card.word))) == 1 and not has_no_spaces(card.word)
        is_a_noun = card.kind in ("creature", "thing", "place")
        return is_a_noun and card.word.isalpha() and rarity(card.key) < _TOO_RARE

    if len(fit := list(filter(can_hide, cards))) >= _FEWEST_CARDS:
        return fit
    return list(filter(can_hide, cast("list[WordCard]", dealer.deck(WORDS, WORDS.main_packs))))


def span_of(card: WordCard, text: str) -> Span | None:
    """Return the start and end of the first use of a card in a text, in any of its forms."""
    return next(((use.word.start, use.word.end) for use in count_words([card], text).uses), None)


def rarest_words(card: WordCard, text: str) -> list[Span]:
    """Return a text's different words other than the card's, with the least common first.

    There are word frequencies only for English. In another language, the longest come first.
    """
    is_english, (start, end) = card.language == ENGLISH, span_of(card, text) or (0, 0)
    found: dict[str, Span] = {}
    for word in find_words(text) if is_english else tokens_in(text):
        # Letters from other alphabets could make three choices that all look like the card's.
        plain = anyascii(word[0]) if is_english else word[0]
        is_the_card = start <= word.start() < end or span_of(card, plain)
        if not is_the_card and any(map(str.isalpha, word[0])):
            found.setdefault(lemma(without_clitic(fold(plain))), word.span())

    def rareness(root: str) -> tuple[int, int]:
        typed = text[slice(*found[root])]
        is_a_contraction = "'" in root
        rank = 0 if is_a_contraction or not is_english else rarity(without_clitic(fold(typed)))
        return rank, len(typed)

    return [found[root] for root in sorted(found, key=rareness, reverse=True)]

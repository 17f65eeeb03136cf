import re
import statistics
from difflib import SequenceMatcher

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.games.catalogue import GAMES
from bot.games.daily.days import puzzles_of
from bot.language.answers import Accuracy, essence
from bot.language.sounds import likeness
from bot.language.suggest import suggest
from bot.language.unfit import is_unfit
from bot.language.words import fold, words_in

DECK = GAMES["soundalikes"].deck.cards
LIVE = [card for pack in GAMES["soundalikes"].deck.packs.values() for card in pack]
DAILY = GAMES["soundalikes"].deck.reserved_packs["daily"]


def words(text):
    return {fold(word) for word in words_in(text)}


def letters(text):
    return re.sub("[^a-z]", "", text.lower())


def test_there_are_600_answers_easy_and_hard_and_1100_more_for_the_daily():
    assert len({card.key for card in DECK}) == len(DECK) >= len(LIVE) + 1100
    assert min(sum(card.level == level for card in LIVE) for level in ("easy", "hard")) >= 300


def test_few_can_be_solved_by_eye():
    pairs = [(letters(card.clue), card.answer) for card in DECK]
    alike = sum(SequenceMatcher(None, c, letters(answer)).ratio() >= 0.8 for c, answer in pairs)
    inside = sum(
        any(len(word) >= 4 and word in clue for word in map(letters, answer.split()))
        for clue, answer in pairs
    )
    assert alike <= 0.07 * len(DECK) and inside <= 0.1 * len(DECK)


def test_every_clue_sounds_like_its_answer():
    measures = [likeness(card.clue, card.answer) for card in DECK]
    assert max(measure.distance for measure in measures) <= 0.55
    assert statistics.median(measure.distance for measure in measures) <= 0.35


def test_most_word_breaks_move_in_the_whole_deck_and_in_the_daily():
    for cards in (DECK, DAILY):
        # A one-word answer has no breaks, and `likeness` counts it as fully moved.
        phrases = [card for card in cards if len(words_in(card.answer)) > 1]
        assert statistics.mean(likeness(card.clue, card.answer).moved for card in phrases) >= 0.55


def test_each_days_third_puzzle_is_hard():
    assert not [number for number in range(1, 367) if puzzles_of(number)[2].level != "hard"]


def test_the_measure_itself():
    assert likeness("I Scream", "ice cream") == (0, 1)
    assert likeness("Eyes Cream", "ice cream") == (1 / 6, 0)


def test_no_clue_or_hint_gives_its_answer_away():
    for card in DECK:
        assert bool(card.hints) == (card in LIVE) and not words(card.clue) & words(card.answer)
        for hint in card.hints:
            assert words(hint.partition(":")[2]) == words(card.clue), card.clue
            assert card.key not in essence(hint), card.clue


def test_nothing_unfit_is_on_any_card():
    for game in ("stories", "court", "soundalikes"):
        cards = (str({**card.export(), "meaning": ""}) for card in GAMES[game].deck.cards)
        assert not [word for card in cards for word in words(card) if is_unfit(word)]
    assert is_unfit("bastards")


def test_a_card_accepts_its_answers_but_not_its_clue_or_another_cards():
    answers = [answer for card in DECK for answer in (card.answer, *card.also)]
    for card in DECK:
        own = (card.answer, *card.also)
        assert all(card.judge(answer) is Accuracy.CORRECT for answer in own)
        assert card.judge(card.clue) is Accuracy.WRONG
        near = (
            process.extract(one, answers, scorer=OSA.distance, processor=str.lower, limit=8)
            for one in own
        )
        rivals = {rival for found in near for rival, _, _ in found} - set(own)
        assert not [rival for rival in rivals if card.judge(rival) is Accuracy.CORRECT]


def test_suggestions_sound_right_and_use_none_of_the_phrase():
    for phrase in ("take out the trash", "the quarterly report", "you're on mute"):
        clues = suggest(phrase, 10)
        assert len(set(clues)) == 10 and not words(" ".join(clues)) & words(phrase)
        assert all(likeness(clue, phrase).distance <= 0.55 for clue in clues)
        assert likeness(clues[0], phrase).moved >= 0.5
    assert not any(map(is_unfit, words(" ".join(suggest("push it in", 50)))))

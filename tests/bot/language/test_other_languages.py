"""Words in other languages and scripts, and answers that hold names or symbols."""

import pytest

from bot.games.stories.scoring import count_words, score_story
from bot.language.answers import judge
from bot.language.blocked import BlockedWords
from bot.language.languages import NAMES, forms_in, likeliest
from bot.packs.word_card import WordCard


@pytest.mark.parametrize(
    ("language", "word", "text", "used"),
    [
        ("es", "flor", "Dos flores.", "flores"),
        ("es", "canción", "Una cancion.", "cancion"),
        ("es", "niño", "Un nino.", None),
        ("es", "papá", "Una papa.", None),
        ("es", "año", "Un an\u0303o.", "an\u0303o"),
        ("de", "schön", "Das ist schon da.", None),
        ("de", "Straße", "DIE STRASSE", "STRASSE"),
        ("fr", "aujourd'hui", "Il pleut aujourd’hui.", "aujourd’hui"),
        ("fr", "pomme de terre", "Des pommes de terre.", "pommes de terre"),
        ("tr", "ışık", "IŞIK var.", "IŞIK"),
        ("hi", "किताब", "यह किताब है।", "किताब"),
        ("zh", "火车", "我们坐火车去。", "火车"),
        ("zh", "火车", "着火，车跑了。", None),
        ("th", "แมว", "ฉันรักแมวมาก", "แมว"),
        ("ko", "고양이", "고양이가 잔다.", "고양이가"),
        ("he", "בית", "אני בבית.", "בבית"),
        ("ar", "شمس", "والشمس تشرق", "والشمس"),
        ("uk", "м'яч", "Це мʼяч.", "мʼяч"),
        ("fr", "œuf", "Des oeufs.", "oeufs"),
        ("other", "etxea", "Hau etxea da.", "etxea"),
        ("en", "猫", "猫が好き", "猫"),
        ("en", "Mr. Fox", "We met Mr Fox's aunt.", "Mr Fox"),
        ("en", "Mr. Fox", "Then Mr. Fox ran.", "Mr. Fox"),
    ],
)
def test_a_card_is_found_in_its_own_language(language, word, text, used):
    uses = count_words([WordCard(word=word, language=language)], text).uses
    assert [use.word.text for use in uses] == ([used] if used else [])


def test_a_hand_can_mix_languages_and_no_capital_makes_a_name():
    cards = [WordCard(word="hund", language="de"), WordCard(word="hot dog")]
    assert score_story(cards, "Mein Hund mag zwei hot dogs.", doubles=False).points == 2


@pytest.mark.parametrize(
    ("words", "language"),
    [
        ("cheval arbre fenêtre manger rouge", "fr"),
        ("кошка книга читать красный окно", "ru"),
        ("猫 本 読む 赤い 窓", "ja"),
        ("żółw łódź książka kot", "pl"),
        ("otter kettle violin", ""),
        ("zorblax quibnet frumple", ""),
    ],
)
def test_the_likeliest_language_is_found_without_keeping_a_dictionary(words, language):
    loaded = forms_in.cache_info().currsize
    assert likeliest(words.split()) == language
    assert forms_in.cache_info().currsize == loaded


def test_every_language_of_the_dictionary_that_is_still_spoken_has_a_name():
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    assert set(SUPPORTED_LANGUAGES) - set(NAMES) == {"enm", "grc"}


def test_a_word_that_was_blocked_before_letters_were_kept_matches_as_it_did():
    assert BlockedWords(["ano"]).masked("año y ano") == "••• y •••"


@pytest.mark.parametrize(
    ("answer", "guess", "accuracy"),
    [
        ("Denise Richards", "Denis Richards", "close"),
        ("Eric Clapton", "Erik Clapton", "close"),
        ("Denise Richards", "Denixe Richards", "correct"),
        ("Amazon.com", "amazon dot com", "correct"),
        ("Platform 9¾", "platform nine and three quarters", "correct"),
        ("Carla Bruni", "Karla Bruni", "close"),
        ("C++ coder", "c plus plus coder", "correct"),
        ("C++ coder", "c coder", "correct"),
        ("Disney+", "disney", "correct"),
        ("Disney+", "disney plus", "correct"),
        ("Marks & Spencer", "marks spencer", "correct"),
        ("AT&T", "att", "correct"),
        ("100% cotton", "100 cotton", "correct"),
        ("#1 fan", "number one fan", "correct"),
        ("$5 bill", "five dollar bill", "correct"),
        ("Ke$ha", "kesha", "correct"),
        ("P!nk", "pink", "correct"),
        ("I ❤️ New York", "i love new york", "correct"),
        ("E=mc²", "e equals mc squared", "correct"),
        ("360° turn", "360 turn", "correct"),
        ("Tetris™", "tetris", "correct"),
    ],
)
def test_another_name_is_close_and_no_symbol_has_to_be_typed(answer, guess, accuracy):
    assert judge(guess, "Some Odd Clue", [answer]) == accuracy

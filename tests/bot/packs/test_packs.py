from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.catalogue import GAMES
from bot.packs.dealer import Dealer
from bot.packs.reader import MOST_BYTES, PackError
from bot.packs.word_card import WordCard
from bot.packs.writer import pack_csv
from tests.packs import read_file
from tests.strategies import any_text

CLEAN = 'word,points,meaning,forms\ncafé,2,"small, cosy",cafés\nyak,1,a hairy ox,yaks|yakked\n'
SEMICOLONS = CLEAN.replace(",", ";").replace("small; ", "small, ")


def test_the_stories_deck():
    deck = GAMES["stories"].deck.cards
    assert len(deck) >= 600 and 0.3 < sum(card.points == 2 for card in deck) / len(deck) < 0.37
    assert all(card.meaning and card.kind for card in deck)
    spellings = [spelling for card in deck for spelling in (card.word, *card.forms)]
    assert len(spellings) == len(set(spellings))


@pytest.mark.parametrize("game", ["stories", "court", "race"])
def test_an_export_reads_back_the_same(game):
    cards = GAMES[game].deck.cards
    assert list(read_file(pack_csv(cards).encode()).cards) == cards


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        SEMICOLONS.encode(),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        f"sep=;\n{SEMICOLONS}".replace(";2;", ";2,0;").encode(),
        f"Our words,,,\n,,,\n{CLEAN}\n,,,\n".encode(),
        CLEAN.replace("word,points", " Word , POINTS").replace(",2,", ",2.0,").encode(),
    ],
)
def test_a_pack_as_spreadsheets_save_it(saved):
    assert read_file(saved).cards == (
        WordCard(word="café", points=2, meaning="small, cosy", forms=("cafés",)),
        WordCard(word="yak", points=1, meaning="a hairy ox", forms=("yaks", "yakked")),
    )


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (CLEAN + "\nemu,3,,\n", "Line 5: points “3” should be less than or equal to 2"),
        (CLEAN + "ice cream,1,,\n", "Line 4: word “ice cream” must be one word"),
        (CLEAN + ",1,lost,\n", "Line 4: “word” is empty"),
        (CLEAN + "emu,1,tall, fast,emus\n", "Line 4: there are more cells than columns"),
        (CLEAN + 'emu,1,"tall\n' + "ox,1,,\n" * 5, "Line 4: a quotation mark is never closed"),
        (CLEAN + 'emu,1,"tall\nox,1,,\n', "Line 4: a quotation mark is never closed"),
        (CLEAN.replace("points", "pionts"), "Did you mean “points”?"),
        ("yak,1\nemu,2\n", "no header"),
        ("word\n", "no cards"),
        ("PK\x03\x04", "workbook"),
        ("word\n" + "a\n" * 20_001, "over 20,000 cards"),
        ("x" * (MOST_BYTES + 1), "over 2 MB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_fault_is_named_with_its_line(text, fault):
    with pytest.raises(PackError) as refusal:
        read_file(text.encode())
    assert fault in str(refusal.value)


@given(
    st.sampled_from(["", "sep=", "word,points\n", "edges\n", "clue;answer\n"]),
    any_text("otter", "wild:", ",", ";", "\n", "9" * 5000, most=8),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be"]),
    st.just(b"") | st.binary(),
)
def test_any_file_is_read_or_refused(header, text, encoding, tail):
    try:
        cards = read_file((header + text).encode(encoding, "surrogatepass") + tail).cards
    except PackError as refusal:
        assert "".join(refusal.faults).encode()
    else:
        assert cards and all(card.key for card in cards)


def test_a_reshuffle_never_doubles_a_card_or_repeats_one_early():
    pile = [WordCard(word=word) for word in "abcdefg"]
    dealer, rng = Dealer(), Random(3)
    hands = [[card.word for card in dealer.draw(pile, 5, rng)] for _ in range(14)]
    assert all(len(set(hand)) == 5 for hand in hands)
    dealt = [word for hand in hands for word in hand]
    assert all(len(set(dealt[lap : lap + 7])) == 7 for lap in range(0, 70, 7))

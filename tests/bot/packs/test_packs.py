from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.catalogue import GAMES
from bot.packs.dealer import Dealer
from bot.packs.reader import MOST_BYTES, PackError, read_pack
from bot.packs.word_card import WordCard
from bot.packs.writer import pack_csv
from tests.packs import imported, read_file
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


@pytest.mark.parametrize("text", ["```\r\nyak\r\nemu\r\n```\r\n", '```json\n["yak", "emu"]\n```'])
def test_a_list_in_a_code_block_is_read_without_its_fences(text):
    found = imported(text.encode())
    assert [card.word for card in found.pack.cards] == ["yak", "emu"]
    assert found.skipped == []


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("\nemu,3,,\n", "Line 5: points “3” should be less than or equal to 2"),
        ("one for the road,1,,\n", "Line 4: word “one for the road” must be one to three words"),
        (",1,lost,\n", "Line 4: “word” is empty"),
        ("emu,1,tall, fast,emus\n", "Line 4: there are more cells than columns"),
        ('emu,1,"tall\n', "Line 4: a quotation mark is never closed"),
    ],
)
def test_a_bad_row_is_named_and_sinks_no_other(rows, fault):
    found = imported(f'{CLEAN}{rows}ox,1,,\nhen,1,"a bird, plain",\n'.encode())
    assert [card.word for card in found.pack.cards] == ["café", "yak", "ox", "hen"]
    assert len(found.skipped) == 1 and fault in found.skipped[0]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (CLEAN.replace("points", "pionts"), "Did you mean “points”?"),
        ("yak,1\nemu,2\n", "Which game is it for?"),
        ("word\n", "no cards"),
        ("word\nand/or\n", "Line 2: word “and/or”"),
        ("PK\x03\x04", "no workbook that I can open"),
        ("%PDF-1.7", "This is a PDF"),
        ('["yak", "emu"', "the JSON is broken"),
        ("[" * 100_000, "nested too deeply"),
        ("word\n" + "a\n" * 20_001, "over 20,000 cards"),
        ("x" * (MOST_BYTES + 1), "over 2 MB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_that_cannot_be_read_says_why(text, fault):
    with pytest.raises(PackError) as refusal:
        read_file(text.encode())
    assert fault in str(refusal.value)


@given(
    st.sampled_from(["", "sep=", '["', '{"a":[', "word,points\n", "edges\n", "clue;answer\n"]),
    any_text("otter", "wild:", ",", ";", "\n", "9" * 5000, most=8),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be"]),
    st.just(b"") | st.binary(),
)
def test_any_file_is_read_or_refused(header, text, encoding, tail):
    try:
        found = imported((header + text).encode(encoding, "surrogatepass") + tail)
    except PackError as refusal:
        assert "".join(refusal.faults).encode()
    else:
        assert found.pack.cards and read_pack(found.text, GAMES.card_types) == found.pack


def test_a_reshuffle_never_doubles_a_card_or_repeats_one_early():
    pile = [WordCard(word=word) for word in "abcdefg"]
    dealer, rng = Dealer(), Random(3)
    hands = [[card.word for card in dealer.draw(pile, 5, rng)] for _ in range(14)]
    assert all(len(set(hand)) == 5 for hand in hands)
    dealt = [word for hand in hands for word in hand]
    assert all(len(set(dealt[lap : lap + 7])) == 7 for lap in range(0, 70, 7))

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from bot.games.court.game import Court
from bot.games.court_deck.deck import CourtCase
from bot.games.court_deck.reader import read_one_card, read_sentence
from bot.games.court_deck.swapping import cards_named
from bot.messages.refusal import Refusal
from bot.packs.court_card import CourtCard
from tests.strategies import any_text

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[3] / "cases/court.jsonl").read_text("utf-8").splitlines()
]


def read(hand, text):
    return CourtCase(hand=hand, text=text).answer()


def fives(*edges):
    return [edge if edge.startswith("wild") else {edge: 5} for edge in edges]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_rulings(case):
    assert case["expect"].items() <= read(case["hand"], case["text"]).items()


@pytest.mark.parametrize(
    ("hand", "text", "points"),
    [
        (fives("otter's", "hat"), "Otter’s hat", 10),
        (fives("otter's", "hat"), "Otters hat", None),
        (fives("otter", "hat"), "Otter's hat", None),
        (fives("otters", "hat"), "Otters' hat", 10),
        (fives("don't", "go"), "Dont go", 10),
        (fives("we're", "here"), "Were here", None),
        (fives("with a", "owl"), "With an owl", 10),
        (fives("wild", "sang"), "Mary Jane Watson sang", 5),
        (fives("wild", "sang"), "Mary Jane Ann Watson sang", None),
        (fives("wild", "sang"), "mary jane sang", None),
        (fives("wild", "owl"), "well-known owl", 5),
        (fives("wild:E", "sang"), "Émile sang", 10),
        (fives("wild:B", "sang"), "Carl Bloom sang", None),
        (fives("wild:S", "otter", "hat"), "Otter's hat", None),
        (["wild"] * 10, "A B C D E F G H I J", 10),
    ],
)
def test_awkward_sentences(hand, text, points):
    assert read(hand, text).get("points") == points


@pytest.mark.parametrize(
    ("hand", "text", "reason"),
    [
        (
            fives("dugout", "fell"),
            "Dugouts fell",
            "“Dugouts” is not on your cards; you have “dugout”",
        ),
        (fives("its", "raining"), "It's raining", "“It's” is not on your cards; you have “its”"),
        (fives("New Zealand", "won"), "Zealand won", "you have “New Zealand”"),
        ([{"run": 5, "ran": 5}, {"I": 5}], "I ran run", "“ran” and “run” are on the same card"),
    ],
)
def test_a_refusal_names_the_word_and_the_nearest_edge(hand, text, reason):
    assert reason in read(hand, text)["reason"]


def brute_force(hand, words):
    """Every (points, cards) that these words can be played for, by trying everything."""
    if not words:
        return {(0, 0)}
    found = set()
    for index, card in enumerate(hand):
        for size in range(1, len(words) + 1):
            head = words[:size]
            if isinstance(card, dict):
                points = card.get(" ".join(head).lower())
            elif size == 1 or (size <= 3 and all(word.istitle() for word in head)):
                points = 0 if card == "wild" else 5 if head[0][0].upper() == card[-1] else None
            else:
                points = None
            if points is not None:
                rest = brute_force(hand[:index] + hand[index + 1 :], words[size:])
                found |= {(points + more, cards + 1) for more, cards in rest}
    return found


def test_the_reader_agrees_with_brute_force():
    rng, legal = Random(5), 0
    edges = ["bo", "cu", "di", "bo cu", "cu cu", "di bo cu"]
    for _ in range(1500):
        hand = [
            rng.choice(["wild", "wild:B", "wild:C"])
            if rng.random() < 0.25
            else {edge: rng.choice((5, 10, 20)) for edge in rng.sample(edges, rng.randint(1, 3))}
            for _ in range(rng.randint(2, 6))
        ]
        words = rng.choices(["bo", "cu", "di", "Bo", "Cu", "Zed"], k=rng.randint(1, 6))
        best = max((way for way in brute_force(hand, words) if way[1] >= 2), default=None)
        answer = read(hand, " ".join(words))
        assert ((answer["points"], answer["cards"]) if answer["legal"] else None) == best
        legal += answer["legal"]
    assert 300 < legal < 1200


def test_the_ten_card_bonus_can_decide_the_reading():
    hand = [*fives(*"bcdefghi"), {"x": 5, "x y": 15}, {"y": 5}]
    assert read(hand, "b c d e f g h i x y")["points"] == 60


@given(any_text("otter", "'s", "-", " ", "Bo"))
def test_any_text_is_read_or_refused(text):
    hand = [CourtCard(edges=edges) for edges in ("otter", "wild", "wild:B")]
    with suppress(Refusal):
        assert 2 <= len(read_sentence(hand, text).plays) <= 3
    with suppress(Refusal):
        assert read_one_card(hand, text).points in (0, 5)
    with suppress(Refusal):
        assert cards_named(hand, text) <= {0, 1, 2}


def test_a_printed_word_is_spent_before_a_wild():
    cards = Court.deck.cards
    first, second = [card for card in cards if card.kind == "noun"][:2]
    wild = next(card for card in cards if card.wild == "")
    text = f"{first.faces[0].text} {second.faces[0].text}"
    reading = read_sentence([first, second, wild], text, by_votes=True)
    assert [play.card for play in reading.plays] == [0, 1]

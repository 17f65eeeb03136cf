import json
from pathlib import Path

import pytest
from hypothesis import given

from bot.games.stories.deck import StoryCase
from bot.games.stories.scoring import score_story
from bot.packs.word_card import WordCard
from tests.strategies import any_text

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[3] / "cases/stories.jsonl").read_text("utf-8").splitlines()
]
WORDS = {"lantern": 1, "gallop": 1, "clumsy": 1, "whisper": 2, "meadow": 2}
ALL_FIVE = "A clumsy pony galloped {} through the meadow while I whispered to my lantern."


def points(text, words=WORDS):
    return StoryCase(words=words, text=text).answer()["points"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_rulings(case):
    assert points(case["text"], case["words"]) == case["expect"]["points"]


@pytest.mark.parametrize(
    "aside",
    [
        "\n",
        "…",
        ". . .",
        "past Prof. Ito",
        "past mr. ito",
        "at 3 a.m. sharp",
        "$1,000.50",
        "🐴",
        "(oh)",
    ],
)
def test_these_do_not_end_a_sentence(aside):
    assert points(ALL_FIVE.format(aside)) == 14


@pytest.mark.parametrize("stop", ["away.", "away!", "away?!", 'and said "hi."', "away.And"])
def test_these_do(stop):
    assert points(ALL_FIVE.format(stop)) == 7


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I lost my lantern. And the meadow,", 1),
        ("I lost my lantern. And the meadow —", 1),
        ("I lost my lantern. He said, “The meadow...” 😢", 1),
        ("I lost my lantern. ...", 1),
        ("I lost my lantern :-)", 1),
        ("I lost my lantern...?", 1),
        ("My *lantern* in the __meadow__ did ~~whisper~~.", 5),
        ("A clumsy-meadow-lantern fell.", 0),
        ("A clumsy 🐴 meadow :horse: <:pony:123> 1️⃣ lantern fell.", 0),
        ("A clumsy 2 meadow lantern fell.", 4),
        ("A clumsy meadow lantern fell. My lantern broke.", 0),
        ("A clumsy meadow lantern fell. The meadow burned.", 2),
        ("The clumsy Meadow lantern fell.", 2),
        ("My cat Lantern likes a lantern.", 1),
        ('"Hello," Whisper said.', 0),
        ('She said, "*Whisper* it."', 2),
        ("She said 'Gallop!' to me.", 1),
        ("I lit the LANTERN's wick.", 1),
        ("The lanterns' light.", 1),
        ("I saw :lantern: in chat.", 0),
        ("A lan\u200btern and a méadow.", 3),
        ("The meadow. A clumsy pony galloped as I whispered to a lantern in a meadow.", 16),
        ("", 0),
    ],
)
def test_awkward_stories(text, expected):
    assert points(text) == expected


@given(any_text(*WORDS, "Meadow", " ", ". ", "...", "Dr. ", most=40))
def test_any_text_scores_within_bounds(text):
    assert (
        0 <= score_story([WordCard(word=w, points=p) for w, p in WORDS.items()], text).points <= 22
    )


@pytest.mark.parametrize(
    ("word", "typed"),
    [("email", "e-mailed"), ("x-ray", "xrays"), ("popcorn", "pop corn"), ("hot dog", "hot-dogs")],
)
def test_a_word_counts_however_it_is_joined(word, typed):
    assert points(f"We saw the {typed} there.", {word: 2, "otter": 1}) == 2

import json
from pathlib import Path

import pytest
from hypothesis import given

from bot.language.answers import judge
from tests.strategies import any_text

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "cases/soundalikes.jsonl")
    .read_text("utf-8")
    .splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_rulings(case):
    assert judge(case["text"], case["clue"], [case["answer"]]) == case["expect"]["verdict"]


@pytest.mark.parametrize(
    ("answer", "guess", "verdict"),
    [
        ("Fish and chips", "fish &amp; chips!", "correct"),
        ("Fish and chips", "fish 'n' chips", "correct"),
        ("Fish and chips", "the fishandchips", "correct"),
        ("Fish and chips", "fish and chipz", "correct"),
        ("Fish and chips", "fish and chps", "correct"),
        ("Fish and chips", "fish and ships", "close"),
        ("Fish and chips", "fish and chip", "close"),
        ("Fish and chips", "fsh and chps", "close"),
        ("Fish and chips", "fish and chips, cod", "wrong"),
        ("Fish and chips", "fish and chips or cod", "wrong"),
        ("Take out the trash", "takeout the crash", "close"),
        ("Crème brûlée", "CREME BRULEE", "correct"),
        ("Catch twenty-two", "catch22", "correct"),
        ("Third time lucky", "3rd time lucky", "correct"),
        ("Back to square one", "back to square 2", "close"),
        ("Trick or treat", "trick, or treat?", "correct"),
        ("The early bird", "teh early bird", "correct"),
        ("It's a small world", "its small world", "close"),
        ("An apple", "a", "wrong"),
    ],
)
def test_awkward_guesses(answer, guess, verdict):
    assert judge(guess, "Some Clue", [answer]) == verdict


def test_a_clue_that_is_one_slip_from_its_answer_is_still_wrong():
    assert judge("ice kream", "Ice Kream", ["Ice cream"]) == "wrong"


@given(any_text("the ", " or ", "&amp;", "1st", "9" * 5000))
def test_noise_is_never_right(text):
    assert judge(text, "Day Cowed That Rash", ["Take out the trash"]) == "wrong"

"""The marks for a Daily puzzle (unaided, hinted or given up), and the points for each."""

from dataclasses import replace
from typing import NamedTuple

from bot.games.daily.days import PUZZLES_A_DAY
from bot.ports.club import DailyResult


class Mark(NamedTuple):
    square: str
    words: str
    points: int


UNAIDED, HINTED, GIVEN_UP = "u", "h", "x"
MARKS = {
    UNAIDED: Mark("🟩", "unaided", 2),
    HINTED: Mark("🟨", "hinted", 1),
    GIVEN_UP: Mark("⬛", "given up", 0),
}


def is_finished(result: DailyResult) -> bool:
    return len(result.marks) == PUZZLES_A_DAY


def marked(result: DailyResult, *, solved: bool) -> DailyResult:
    mark = GIVEN_UP if not solved else HINTED if result.hints or result.heard else UNAIDED
    points = result.points + MARKS[mark].points
    return replace(result, marks=result.marks + mark, points=points, hints=0, heard=False)


def squares(result: DailyResult) -> str:
    return "".join(MARKS[mark].square for mark in result.marks)


def in_words(result: DailyResult) -> str:
    if result.marks == result.marks[:1] * PUZZLES_A_DAY != "":
        return f"All three {MARKS[result.marks[0]].words}"
    return ", ".join(MARKS[mark].words for mark in result.marks).capitalize()

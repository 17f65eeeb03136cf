"""The picture of a podium, for the end of a game or a season."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.messages.panels import Media
from bot.messages.text import Text, Typed, joined, listed, name

STEPS = 3
"""How many places the podium has. Those who tie share a step."""
_MOST_NAMES_SAID = 5
"""The most names for one step in the picture's description, which platforms keep short."""


class Step(NamedTuple):
    place: int
    names: list[str]
    score: str


class QuotedLine(NamedTuple):
    """The best line, which is drawn above the podium."""

    title: str
    text: str
    bold: Sequence[tuple[int, int]]
    author: str
    votes: str


def podium_picture(title: str, steps: Sequence[Step], line: QuotedLine | None) -> Media:
    subject: dict[str, object] = {"title": title, "podium": steps}
    said: list[Text] = [
        (f"Place {place}: ", listed([*map(name, names)], most=_MOST_NAMES_SAID), f", {score}.")
        for place, names, score in steps
    ]
    if line:
        subject["line"] = line
        said.append((f"{line.title}: ", Typed(line.text)))
    return Media("picture", "finale", joined(" ", said), (json.dumps(subject),), extra=True)

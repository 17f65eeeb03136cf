"""The games that are played during a run, and what an organiser does after each."""

from typing import NamedTuple


class Plan(NamedTuple):
    players: int
    command: str
    values: dict
    afterwards: str = ""
    """What a moderator does once the game is over: "hide" an entry, or "void" the game."""


def _play(players, game, options="", afterwards=""):
    values = {"game": game, "options": f"preset=party {options}".strip()}
    return Plan(players, "play", values, afterwards)


PLANS = {
    "stories": _play(3, "stories", "rounds=1 flags=off"),
    "court": _play(3, "court", "rounds=1"),
    "soundalikes": _play(4, "soundalikes", "rounds=1"),
    "whosaid": _play(3, "whosaid", "rounds=1"),
    "smuggle": _play(3, "smuggle", "rounds=1"),
    "a take-down": _play(3, "stories", "rounds=1", afterwards="hide"),
    "a voided game": _play(3, "race", "rounds=1", afterwards="void"),
    "race": _play(3, "race", "rounds=2"),
    "solitaire": _play(1, "solitaire"),
    "stud": _play(3, "stud", "rounds=1"),
    "draw": _play(3, "draw", "rounds=1"),
    "spokes": _play(2, "spokes", "rounds=4"),
    "spokes-solo": _play(1, "spokes-solo"),
    "relay": _play(2, "relay", "rounds=4"),
    "show": _play(5, "show"),
    "secret votes": _play(4, "stories", "rounds=2 votes=secret flags=off"),
    "a crowd": _play(10, "stories", "rounds=1"),
    "a night": Plan(3, "icebreaker", {}),
    "teams": _play(6, "soundalikes", "rounds=1"),
    "together": _play(2, "together"),
}
AWAY_FROM_A_TABLE = ("daily", "schedules")
EVERYTHING = (*PLANS, *AWAY_FROM_A_TABLE)


class Release(NamedTuple):
    commit: str
    schema: str
    lacks: tuple[str, ...]
    """The plans that wait for the upgrade."""


_NEWEST = ("whosaid", "smuggle", "a take-down", "a voided game")
RELEASES = {
    "0.1.0": Release("20daa49", "0004", (*_NEWEST, "together")),
    "0.2.0": Release("63604ca", "0011", _NEWEST),
}

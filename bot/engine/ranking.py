"""Ranks sides by a score. Those who tie share a place."""

from collections.abc import Mapping


def places(scores: Mapping[str, int]) -> dict[str, int]:
    """Return each side's place, counting from 1."""
    ranked = sorted(scores.values(), reverse=True)
    return {side: ranked.index(score) + 1 for side, score in scores.items()}


def in_first_place(scores: Mapping[str, float]) -> list[str]:
    best = max(scores.values(), default=0)
    return [side for side, score in scores.items() if score == best]

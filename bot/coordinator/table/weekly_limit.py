"""The limit on how many leaderboard points one person can take from another in a week."""

from collections import Counter
from dataclasses import replace

from bot.coordinator.delivery.posts import hash_of
from bot.ports.board import Board
from bot.ports.history import Result
from bot.times.periods import period_start

MOST_POINTS_EACH = 4
"""The most points in a week for beating one person. An ordinary night has four games."""


async def within_the_limit(
    result: Result, board: Board, community: str, zone: str | None
) -> Result:
    """Return a result without the points that would pass the weekly limit.

    A result is saved again whenever its table is, so one that is stored already loses its placings.
    Otherwise a game that has been voided would come back.
    """
    if await board.game(community, result.id):
        return replace(result, placings=(), victories={})
    week = period_start("week", result.finished_at, zone)
    earlier = Counter(await board.victories_since(community, week))
    victories = {}
    for player, pairs in result.victories.items():
        # The keys are hashed, since they must outlast an opponent's forget-me.
        keys = (hash_of(f"{community} {pair}") for pair in pairs)
        victories[player] = [key for key in keys if earlier[key] < MOST_POINTS_EACH]
    placings = tuple(replace(one, points=len(victories[one.player])) for one in result.placings)
    return replace(result, placings=placings, victories=victories)

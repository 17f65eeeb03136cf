"""Works out, for pace=day, how long each phase lasts and when each player is nudged."""

from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.engine.game import Game
from bot.engine.phase import DAY

_HOUR = 3600
MARGIN = _HOUR
"""How long before the next scheduled game this one ends, to leave room for a short outage."""
_SHORTEST = 10 * 60
_DAYTIME = range(9, 21)
_QUARTER = 15 * 60


def _round_seconds(game: Game) -> float:
    votes = any(phase.takes_a_day and phase.is_a_vote for phase in game.phases)
    return (game.options.writing_hours + (game.options.voting_hours if votes else 0)) * _HOUR


def fit_rounds(game: Game, now: float) -> None:
    """Cut a scheduled day-long game to the rounds that it has time for, and at least one."""
    ends_by = game.schedule.ends_by if game.schedule else None
    if ends_by and not game.live and "rounds" in game.options.offered():
        games = len(game.night.legs) - game.night.at if game.night else 1
        fitting = int((ends_by + MARGIN - now) / games // _round_seconds(game))
        game.options = game.options.changed(
            rounds=max(1, min(fitting, game.rounds or fitting, 100))
        )


def phase_seconds(game: Game, now: float) -> float:
    """Return how long a day-long phase lasts, cut short if a scheduled game must end in time."""
    options, phase = game.options, game.phase
    if not game.started:
        return DAY
    asked = (options.voting_hours if phase.is_a_vote else options.writing_hours) * _HOUR
    ends_by = game.schedule.ends_by if game.schedule else None
    if not ends_by:
        return asked
    whole = _round_seconds(game)
    rounds_to_come = max(0, (game.rounds or 0) - game.round)
    games_to_come = len(game.night.legs) - game.night.at - 1 if game.night else 0
    to_come = (asked if phase.is_a_vote else whole) + rounds_to_come * whole
    share = asked / to_come / (1 + games_to_come) / (1 if phase.ends_its_half else 2)
    return max(_SHORTEST, min(asked, (ends_by - now) * share))


def _nudge_time(game: Game, zone: str) -> float | None:
    """Pick when to nudge: with a third of the phase left, or the nearest daytime in this zone."""
    clock = game.clock
    usual = clock.deadline - clock.length / 3
    try:
        where = ZoneInfo(zone)
    except (ValueError, ZoneInfoNotFoundError):
        return usual
    quarters = int(clock.length // _QUARTER)
    earlier = (usual - step * _QUARTER for step in range(quarters * 2 // 3 + 1))
    later = (usual + step * _QUARTER for step in range(1, quarters // 3))
    return next(
        (one for one in (*earlier, *later) if datetime.fromtimestamp(one, where).hour in _DAYTIME),
        None,
    )


def nudge_times(game: Game) -> dict[str, float]:
    """Return when to nudge each person who has something to do and has not yet been nudged."""
    if not (game.takes_a_day and game.started):
        return {}
    seats = game.roster.seats
    waiting = [
        p
        for p in game.phase.awaited(game)
        if not (seats[p].computer or p in game.this_phase.nudged)
    ]
    waiting = [player for player in waiting if not game.phase.has_handed_in(game, player)]
    times = {zone: _nudge_time(game, zone) for zone in {seats[player].zone for player in waiting}}
    found = ((player, times[seats[player].zone]) for player in waiting)
    # Whoever turned up after their time has just seen the deadline.
    return {player: at for player, at in found if at is not None and at > seats[player].seen_at}

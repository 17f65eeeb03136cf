"""Running a club: a weekly game, quick ranked games, and reading the leaderboard."""

import re
from datetime import UTC, datetime

from tests.rooms.daily import DAY, HOUR
from tests.rooms.soundalikes import answer

MINUTE, WEEK = 60, 7 * DAY


async def stored(room):
    (schedule,) = await room.store.communities.schedules(room.place.platform)
    return schedule


async def until(room, moment):
    await room.time_passes(moment - room.now)


async def a_weekly_game(room, what="night", days="{:%A}"):
    """Schedule a game for two or three hours from now. Return its organiser and its first start."""
    mo, start = room.person("Mo", moderator=True), (room.now // HOUR + 3) * HOUR
    local = datetime.fromtimestamp(start, UTC)
    await mo.sets_up(zone="UTC", weekly=f"{days.format(local)} {local:%I:%M%p} {what}")
    await room.time_passes(10)
    assert (await stored(room)).next_at == start
    return mo, start


async def to_the_end(room):
    while room.phase != "over":
        await room.phase_runs_out()
    await room.time_passes(10)


async def a_race(room, winner, *others):
    """Play a race of one puzzle, which only the first of these people solves."""
    await room.time_passes(10)  # Nobody may open more than eight tables a minute.
    await winner.types("play race rounds=1")
    for player in others:
        await player.presses("Join")
    await winner.presses("Start")
    await wins_the_race(room, winner, *others)


async def wins_the_race(room, winner, *others):
    while room.phase != "heat":
        await room.phase_runs_out()
    await winner.dms(answer(room))
    for player in others:
        await player.presses("I give up")
    await to_the_end(room)


async def points(player, period="all"):
    """Return the leaderboard as this player sees it, as points by name."""
    shown = await player.types(f"leaderboard all {period}")
    return {
        name: int(n) for name, n in re.findall(r"#\d+ (\w+)(?: \(you\))?: (\d+) point", shown.text)
    }


async def to_next_month(room):
    """Go on to just after 10:00 on the 1st, with the bot off for most of the way."""
    later = datetime.fromtimestamp(room.now, UTC).replace(day=28).timestamp() + 4 * DAY
    first = datetime.fromtimestamp(later, UTC).replace(day=1, hour=10, minute=0, second=0)
    await room.restart(down_for=first.timestamp() - MINUTE - room.now)
    await room.time_passes(2 * MINUTE)


async def skips(organiser, games_ahead=0, on=None):
    dates = await organiser.taps_through("Plans", "Skip", on=on)
    label = [one for one in dates.buttons if one.startswith("Skip")][games_ahead]
    return await organiser.presses(label, on=dates)

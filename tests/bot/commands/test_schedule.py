from datetime import UTC, datetime

import pytest

from bot.coordinator.schedules.recurrence import next_time

HOUR, DAY = 3600, 24 * 3600


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("time", "after", "expected"),
    [
        ("20:00", "2026-03-28T20:00", "2026-03-29T19:00"),
        ("01:30", "2026-03-28T12:00", "2026-03-29T01:30"),
        ("01:30", "2026-10-24T12:00", "2026-10-25T00:30"),
        ("01:30", "2026-10-25T00:30", "2026-10-26T01:30"),
    ],
    ids=["keeps local time", "a skipped hour", "a repeated hour", "and only once"],
)
def test_when_the_clocks_change(time, after, expected):
    assert next_time("0123456", time, "Europe/London", at(after)) == at(expected)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        (
            "every Tues and Thursdays at 9:30am New York icebreaker",
            "Tuesdays and Thursdays at 09:30",
        ),
        ("12am weekdays utc play court", "at 00:00, UTC time: court"),
        ("friday 8 Europe/London night", "I need the time"),
        ("someday 20:00 Europe/London night", "could not read “someday”"),
        ("friday 20:00 Europe/Londn night", "Did you mean Europe/London?"),
        ("friday 20:00 EST night", "such as Europe/London"),
        ("friday 20:00 UTC", "what to play"),
        ("friday 20:00 UTC stop", "no game called “stop”"),
        ("friday 20:00 UTC stories words=9", "from 3 to 7"),
        ("cancel 3", "no such schedule"),
    ],
)
async def test_schedules_as_people_type_them(table, line, reply):
    assert reply in await table.person("Mo", moderator=True).types(f"schedule {line}")


@pytest.mark.both_databases
async def test_it_fires_once_across_restarts_and_does_not_replay_what_it_missed(table):
    assert "moderators" in await table.person("Ann").types("schedule daily 13:00 UTC stories")
    await table.person("Mo", moderator=True).types("schedule daily 13:00 UTC stories")
    await table.restart(down_for=HOUR + 60)
    await table.time_passes(1)
    await table.restart()
    await table.time_passes(HOUR)
    assert table.count("who's in") == 1 and "lobby has closed" in table.last
    await table.restart(down_for=3 * DAY)
    await table.time_passes(22 * HOUR)
    assert table.count("who's in") == 1
    await table.time_passes(HOUR)
    assert table.count("who's in") == 2


async def test_a_busy_channel_is_told_and_another_community_sees_nothing(table):
    await table.person("Mo", moderator=True).types("schedule thursday 12:01 UTC court")
    await table.start("stories")
    await table.time_passes(61)
    assert "did not start" in table.last and table.game.name == "stories"
    stranger = table.other_channel("general", "terminal:elsewhere").person("Zed", moderator=True)
    assert "no such schedule" in await stranger.types("schedule cancel 1")


@pytest.mark.parametrize(("game", "button"), [("court", "Write"), ("race", "Guess")])
async def test_a_scheduled_day_long_game_needs_no_lobby(table, game, button):
    await table.person("Mo", moderator=True).types(f"schedule daily 13:00 UTC {game} pace=day")
    await table.time_passes(5 * HOUR)
    assert (await table.person("Ann").presses(button)).is_form
    assert table.game.roster.is_seated("id-Ann")


async def test_joining_and_leaving_does_not_cancel_a_scheduled_lobby(table):
    await table.person("Mo", moderator=True).types("schedule daily 12:01 UTC stories")
    await table.time_passes(60)
    for name, line in (("Troll", "join"), ("Troll", "leave"), ("Ann", "join")):
        await table.person(name).types(line)
    assert table.phase == "lobby" and "Ann" in table.last and "Troll" not in table.last

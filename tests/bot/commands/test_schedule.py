from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.ports.club import Reminder
from bot.times.recurrence import next_time, weekly_on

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
    assert next_time(weekly_on(*range(7)), time, "Europe/London", at(after)) == at(expected)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        (
            "every Tues and Thursdays at 9:30am New York icebreaker",
            "Tuesdays and Thursdays at 09:30",
        ),
        ("00:00 weekdays utc play court", "at 00:00, UTC time: court"),
        ("friday 8 Europe/London night", "Which do you mean?"),
        ("someday 20:00 Europe/London night", "could not read “someday”"),
        ("friday 20:00 Europe/Londn night", "Did you mean Europe/London?"),
        ("friday 20:00 Narnia night", "could not read “Narnia”"),
        ("friday 8pm Eastern night", "Fridays at 20:00, America/New_York time: night"),
        ("Friday night at 8 p.m. EST Baffle Gab", "at 20:00, America/New_York time: Baffle Gab"),
        ("mon-fri noon CET icebreaker", "Weekdays at 12:00, Europe/Berlin"),
        (
            "fri to mon 9 in the morning US/Eastern race",
            "Mondays, Fridays, Saturdays and Sundays at 09:00",
        ),
        ("8pm London time on tues/thurs night", "Tuesdays and Thursdays at 20:00, Europe/London"),
        ("sat 7 PM Pacific Standard Time court", "at 19:00, America/Los_Angeles"),
        ("sun 00:00 San Francisco show", "at 00:00, America/Los_Angeles time: show"),
        ("daily 18:30 São Paulo race", "America/Sao_Paulo"),
        ("daily 18:30 mumbai race", "Asia/Kolkata"),
        ("daily 18:30 Germany race", "Europe/Berlin"),
        ("daily 18:30 UTC+2 race", "UTC+2 time"),
        ("tomorrow 8pm ET night", "Once, on Friday 16 January at 20:00"),
        ("tonight at 8 UTC night", "Once, on Thursday 15 January at 20:00"),
        ("this saturday 8pm UTC night", "Once, on Saturday 17 January"),
        ("sat 8pm and sun 3pm UTC stories", "Add each on its own"),
        ("1st and 3rd friday 8pm UTC night", "The first and third Friday of the month"),
        (
            "stories friday 8pm (EST) words=3",
            "Fridays at 20:00, America/New_York time: stories words=3",
        ),
        ("game night fridays 8pm Texas", "Fridays at 20:00, America/Chicago time: night"),
        ("Jan 3rd 8pm UTC+5:30 night", "Once, on Sunday 3 January at 20:00, UTC+05:30"),
        ("20 March 8pm UTC night", "Once, on Friday 20 March"),
        ("friday 8pm USA night", "more than one time zone"),
        ("friday 8pm Georgia night", "more than one time zone"),
        ("today 9am UTC night", "has passed"),
        ("2026-02-30 9am UTC night", "no such date"),
        ("every other friday 8pm UTC night", "Every other Friday at 20:00"),
        ("every second tuesday of the month 8pm UTC night", "The second Tuesday of the month"),
        ("friday 20:00 UTC", "what to play"),
        ("friday 20:00 UTC stop", "could not read “stop”"),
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
    assert table.count("who's in") == 1 and "Too few came" in table.last
    await table.restart(down_for=3 * DAY)
    await table.time_passes(22 * HOUR)
    assert table.count("who's in") == 1
    await table.time_passes(HOUR)
    assert table.count("who's in") == 2


async def test_a_busy_channel_is_told_and_another_community_sees_nothing(table):
    await table.person("Mo", moderator=True).types("schedule thursday 12:01 UTC court")
    await table.start("stories")
    await table.time_passes(61)
    assert "Court is waiting" in table.last and table.game.name == "stories"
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


@pytest.mark.parametrize(
    ("when", "dates"),
    [
        ("tomorrow", ["01-16"]),
        ("every other friday", ["01-16", "01-30", "02-13", "02-27"]),
        ("first monday of the month", ["02-02", "03-02"]),
        ("last friday of the month", ["01-30", "02-27"]),
    ],
)
async def test_the_days_on_which_it_opens(table, when, dates):
    await table.person("Mo", moderator=True).types(f"schedule {when} 11am UTC stories")
    opened = []
    for day in range(48):
        await (table.restart() if day == 20 else table.time_passes(0))
        await table.time_passes(DAY)
        if table.count("who's in") > len(opened):
            opened.append(f"{datetime.fromtimestamp(table.now, UTC):%m-%d}")
    assert opened == dates
    assert ("Nothing is scheduled" in await table.person("Mo").types("schedule")) == (
        len(dates) == 1
    )


async def test_an_ambiguous_zone_offers_its_meanings(room):
    mo = room.person("Mo", moderator=True)
    asked = await mo.types("schedule friday 8pm IST stories rounds=3")
    assert list(asked.buttons) == ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]
    assert "Europe/Dublin time: stories rounds=3" in await mo.presses("Europe/Dublin", on=asked)


async def test_the_zone_is_asked_for_once(server):
    mo = server.person("Mo", moderator=True)
    form = await mo.presses("Choose it", on=await mo.types("schedule friday 8pm night"))
    scheduled = await mo.fills(form, "Seattle")
    assert "America/Los_Angeles" in scheduled and ":F>" in scheduled
    assert "America/Los_Angeles" in await mo.types("schedule monday noon race")


async def test_or_is_taken_from_the_slack_profile(workspace):
    mo = workspace.person("Mo", moderator=True, tz="Asia/Tokyo")
    assert "now this community's zone" in await mo.types("schedule friday 8pm night")
    assert "Asia/Tokyo" in await mo.types("settings")


async def test_the_zone_decides_when_the_week_turns(table):
    ann, bob = await table.start("race rounds=1", "Ann", "Bob")
    await bob.dms("no idea")
    await ann.dms(table.game.puzzle.card.answer)
    await table.time_passes(3 * DAY + 4 * HOUR)  # Sunday, 16:00 UTC.
    assert "Ann" in await ann.types("leaderboard week")
    assert "Pacific/Auckland" in await table.person("Mo", moderator=True).types(
        "settings zone=New Zealand"
    )
    assert "No ranked games" in await ann.types("leaderboard week")


async def test_a_start_that_was_stored_under_old_zone_data_is_corrected(table):
    await table.person("Mo", moderator=True).types("schedule friday 8pm Vancouver stories")
    (right,) = await table.store.communities.schedules("terminal")
    await table.store.communities.save_schedule(replace(right, next_at=right.next_at + 3600))
    await table.restart()
    await table.time_passes(right.next_at - table.now + 1)
    assert "who's in" in table.last


async def test_a_corrected_start_that_would_clash_stays_put_and_stops_nothing(table):
    mo = table.person("Mo", moderator=True)
    await mo.types("schedule friday 8pm Vancouver stories")
    (right,) = await table.store.communities.schedules("terminal")
    stale = replace(right, next_at=right.next_at + 3600)
    for schedule in (stale, replace(right, id="other")):
        await table.store.communities.save_schedule(schedule)
    await table.restart()
    assert stale in await table.store.communities.schedules("terminal")
    await table.time_passes(right.next_at - table.now + 1)
    assert table.count("who's in") == 1


async def test_games_can_be_a_hundred_days_apart_and_no_more(table):
    mo = table.person("Mo", moderator=True)
    assert "at most 100" in await mo.types("schedule every 101 days 8pm UTC stories")
    assert not await table.store.communities.schedules("terminal")
    await mo.types("schedule every 100 days 8pm UTC stories")
    assert await table.store.communities.schedules("terminal")


async def test_a_channel_reminds_five_hundred_people_and_no_more(table):
    ann, bob = table.people("Ann", "Bob")
    place = table.place
    others = [Reminder(place.channel, f"other-{number}") for number in range(499)]
    await table.store.club.save_reminders(place.community, others)
    for _ in range(2):
        assert "I will remind you" in await ann.types("remind")
    assert "500 people here already" in await bob.types("remind")
    assert len(await table.store.club.reminders(place.community, channel=place.channel)) == 500

"""A typed schedule means what its author meant, or they are asked. It is never misread."""

import json
import re
from datetime import UTC, datetime
from itertools import pairwise, takewhile
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.times.phrase import read_phrase
from bot.times.readings import readings
from bot.times.recurrence import Days, starts_after
from bot.times.spoken import typed_clock, typed_days

NEW_YORK = ZoneInfo("America/New_York")
END_OF_FEBRUARY = datetime(2026, 3, 1, tzinfo=NEW_YORK).timestamp()
_, *CASES = map(
    json.loads, (Path(__file__).parents[1] / "cases/times/schedules.jsonl").read_text().splitlines()
)


async def an_organiser(table):
    mo = table.person("Mo", moderator=True)
    await mo.types("settings zone=New York")
    return mo


async def planned_starts(table):
    """Return every start until the end of February, in New York's time."""
    return [
        datetime.fromtimestamp(start, NEW_YORK)
        for one in await table.store.communities.schedules("terminal")
        for start in takewhile(
            lambda start: start < END_OF_FEBRUARY,
            starts_after(one.days, one.time, one.zone, table.now),
        )
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["typed"])
async def test_a_phrase_is_read_rightly_or_asked_about(table, case):
    reply = await (await an_organiser(table)).types(f"schedule {case['typed']}")
    starts = await planned_starts(table)
    if "Scheduled" not in reply:
        assert case["may_ask"] and not starts
        return
    opens = [f"{start:%m-%d %H:%M}" for start in starts]
    assert opens == case.get("opens", opens)
    assert {one[6:] for one in opens} == {case.get("time", opens[0][6:])}
    assert len(opens) <= case.get("at_most", len(opens))
    assert all((b.date() - a.date()).days >= case.get("gap_days", 1) for a, b in pairwise(starts))


@pytest.mark.parametrize(
    ("typed", "buttons"),
    [
        ("fridays 4:30 icebreaker", ["Fridays, 4:30am", "Fridays, 4:30pm"]),
        ("fridays 10:30 race", ["Fridays, 10:30am", "Fridays, 10:30pm"]),
        (
            "friday midnight stories",
            ["Fridays, midnight, as the day begins", "Fridays, midnight, as the day ends"],
        ),
        (
            "next friday 8pm night",
            ["Friday 16 January, 8:00pm", "Friday 23 January, 8:00pm"],
        ),
        ("3/4 8pm night", ["Wednesday 4 March, 8:00pm", "Friday 3 April, 8:00pm"]),
    ],
)
async def test_each_reading_gets_a_button_and_nothing_is_saved_before_one_is_pressed(
    table, typed, buttons
):
    mo = await an_organiser(table)
    asked = await mo.types(f"schedule {typed}")
    assert sorted(asked.buttons) == sorted(buttons)
    assert not await table.store.communities.schedules("terminal")
    scheduled = await mo.presses(buttons[1], on=asked)
    assert (
        "Scheduled" in scheduled and len(await table.store.communities.schedules("terminal")) == 1
    )
    await mo.presses("Undo", on=scheduled)
    assert not await table.store.communities.schedules("terminal")


@pytest.mark.parametrize(
    ("typed", "first_starts"),
    [
        ("fridays 09:30 race", ["01-16 09:30", "01-23 09:30"]),
        ("fridays 10:30 in the evening race", ["01-16 22:30", "01-23 22:30"]),
        ("1st and 3rd friday 8pm night", ["01-16 20:00", "02-06 20:00"]),
        ("the 20th of every month 8pm night", ["01-20 20:00", "02-20 20:00"]),
        ("weekdays except friday 9am icebreaker", ["01-15 09:00", "01-19 09:00"]),
        ("fridays 8pm until 23 jan night stories,court", ["01-16 20:00", "01-23 20:00"]),
        ("a week from friday 8pm night", ["01-23 20:00"]),
        ("in two weeks on friday 8pm night", ["01-30 20:00"]),
        ("every 3 weeks on friday 8pm night", ["01-16 20:00", "02-06 20:00"]),
        ("every other friday 8pm starting jan 9 night", ["01-23 20:00", "02-06 20:00"]),
        ("every day but friday 8pm night", ["01-15 20:00", "01-17 20:00"]),
        ("friday 8pm Paris, France night", ["01-16 14:00", "01-23 14:00"]),
        ("friday 8pm London Ontario night", ["01-16 20:00", "01-23 20:00"]),
        ("friday 8pm Austin Texas night", ["01-16 21:00", "01-23 21:00"]),
        ("fridays 8pm UTC+5:45 night", ["01-16 09:15", "01-23 09:15"]),
        ("fridays 8pm UTC-3:30 night", ["01-16 18:30", "01-23 18:30"]),
    ],
)
async def test_a_plain_phrase_is_scheduled_at_once(table, typed, first_starts):
    assert "Scheduled" in await (await an_organiser(table)).types(f"schedule {typed}")
    assert [f"{one:%m-%d %H:%M}" for one in await planned_starts(table)][:2] == first_starts


@pytest.mark.parametrize("word", ["maybe", "ish", "quarterly", "usually", "not"])
async def test_no_word_is_thrown_away(table, word):
    reply = await (await an_organiser(table)).types(f"schedule friday {word} 8pm night")
    assert f"could not read “{word}”" in reply and not await planned_starts(table)


async def test_the_reply_gives_three_starts_in_the_readers_own_time(server):
    reply = await server.person("Mo", moderator=True).types("schedule every other fri 8pm UTC race")
    starts = [int(one) for one in re.findall(r"<t:(\d+):F>", reply.text)]
    assert [later - earlier for earlier, later in pairwise(starts)] == [14 * 24 * 3600] * 2
    assert f"{datetime.fromtimestamp(starts[0], UTC):%a %H:%M}" == "Fri 20:00"


_WEEKDAYS = st.sets(st.integers(0, 6), min_size=1).map(sorted).map(tuple)
_RULES = st.one_of(
    st.builds(Days, weekdays=_WEEKDAYS),
    st.builds(Days, weekdays=st.tuples(st.integers(0, 6)), every=st.integers(2, 9)),
    st.builds(Days, unit=st.just("DAILY"), every=st.integers(2, 40)),
    st.builds(
        Days, unit=st.just("MONTHLY"), month_days=st.tuples(st.sampled_from([-1, 1, 15, 31]))
    ),
    st.builds(
        Days,
        unit=st.just("MONTHLY"),
        weekdays=st.tuples(st.integers(0, 6)),
        places=st.tuples(st.sampled_from([1, 2, 3, 4, -1])),
    ),
)


@given(_RULES, st.integers(0, 27), st.integers(0, 59))
def test_what_a_form_is_filled_in_with_reads_back_as_the_same_schedule(rule, hour, minute):
    at = f"{hour:02}:{minute:02}"
    phrase = read_phrase(f"{typed_days(str(rule))} {typed_clock(at)}")
    (reading,) = readings(phrase, "UTC", END_OF_FEBRUARY)
    assert (Days.read(reading.days).pattern, reading.time) == (rule, at)


@pytest.mark.parametrize(
    "typed", ["friday week 8pm", "friday 12am", "friday 8-10pm", "friday 8pm Birmingham"]
)
async def test_what_is_not_plain_is_not_scheduled(table, typed):
    await (await an_organiser(table)).types(f"schedule {typed} race")
    assert not await planned_starts(table)


async def test_a_question_can_be_answered_only_once(table):
    mo = await an_organiser(table)
    asked = await mo.types("schedule fridays 10:30 race")
    await mo.presses("Fridays, 10:30am", on=asked)
    assert "has been used" in await mo.presses("Fridays, 10:30pm", on=asked)
    assert len(await table.store.communities.schedules("terminal")) == 1

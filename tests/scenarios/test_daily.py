"""The Daily: playing it, its streaks, and its post."""

import asyncio
import json
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.coordinator.community import CommunitySettings, DailyPost
from bot.games.daily.days import puzzles_of
from bot.ports.events import Place
from tests.gabfest.program import gabfest
from tests.rooms.daily import DAY, HOUR, plays_daily, todays


async def test_it_is_played_in_private_and_shared_with_no_spoiler(room):
    ann, cards = room.person("Ann"), todays(room)
    panel = await ann.types("daily")
    assert cards[0].clue in panel and cards[0].answer not in panel
    assert "Not that" in await ann.fills(await ann.presses("Guess", on=panel), "feed the yak")
    done = await plays_daily(ann, "uhx")
    assert "🟩🟨⬛ · 3 guesses\nUnaided, hinted, given up." in done and not room.messages
    await room.restart()
    assert "Share" not in (await ann.presses("Share", on=await ann.types("daily"))).buttons
    (shared,) = room.messages
    assert "Daily #" in shared and "🟩🟨⬛ · 3 guesses\nUnaided, hinted, given up." in shared
    assert not any(card.answer in shared or card.clue in shared for card in cards)
    assert "#1 Ann (you): 3 points in 1 day" in await ann.types("leaderboard daily")


async def test_a_doubled_or_stale_press_changes_nothing(table):
    ann = table.person("Ann")
    first = await ann.types("daily")
    await asyncio.gather(*(ann.presses("Hint", on=first) for _ in range(2)))
    assert (await ann.types("daily")).text.count("💡") == 1
    await asyncio.gather(*(ann.presses("Give up", on=first) for _ in range(2)))
    assert "puzzle 2 of 3" in await ann.types("daily")
    await table.time_passes(DAY)
    assert "earlier day" in (reply := await ann.presses("Give up", on=first))
    assert "puzzle 1 of 3" in reply and "just /gab daily" in await ann.types("daily polar bear")


async def test_hearing_it_is_a_hint(table, speaker):
    table.voice = speaker
    await table.restart()
    ann = table.person("Ann")
    assert (await ann.presses("🔊 Hear it", on=await ann.types("daily"))).file
    assert "🟨🟩🟩" in await plays_daily(ann)


@pytest.mark.parametrize(
    ("days", "when", "streak"),
    [  # From a Thursday.
        ("ppp", "9am", 3),
        ("p.pp", "9am", 3),
        ("p..p", "9am", 1),
        ("p.pp.p", "9am", 1),
        ("p.pppppp.p", "9am", 8),
        ("pp..pp", "weekdays 9am", 4),
        ("p...pp", "weekdays 9am", 3),
        ("pxxp", "9am", 1),
    ],
)
async def test_a_streak_forgives_one_day_a_week(table, days, when, streak):
    await table.person("Mo", moderator=True).sets_up(zone="UTC", daily=when)
    for day in days:
        if day != ".":
            done = await plays_daily(table.person("Ann"), "uxx" if day == "p" else "xxx")
        await table.time_passes(DAY)
    assert f"A streak of {streak} day" in done


@pytest.mark.both_databases
async def test_the_post_tells_of_yesterday_rests_after_a_week_and_wakes(table):
    ann, bob = table.people("Ann", "Bob")
    await table.person("Mo", moderator=True).sets_up(zone="UTC", daily="1pm")
    cards = todays(table)
    await plays_daily(ann, "uuh")
    await plays_daily(bob, "ux")
    await table.time_passes(DAY + HOUR)
    post = table.last
    assert f"{cards[0].answer} (2 of 2 solved it)" in post and "👑 Ann, with 5 points" in post
    assert f"{cards[1].answer} (1 of 2" in post and "going for 1 day" in post and table.is_free
    await table.time_passes(20 * DAY)
    assert table.count("Three new puzzles") == 8 and table.count("taking a rest") == 1
    await plays_daily(bob, "u", panel=await bob.presses("Play"))
    await table.time_passes(DAY)
    assert table.count("Three new puzzles") == 9
    await ann.types("forget-me yes")
    board = await bob.types("leaderboard daily all")
    assert "#1 Bob (you): 4 points in 2 days\n\n" in board and "🟩" not in await ann.types("daily")


async def test_one_post_a_local_day_through_restarts_outages_and_a_change_of_the_clocks(table):
    await table.restart(down_for=49 * DAY)  # To 5 March.
    mo, zone = table.person("Mo", moderator=True), "America/New_York"
    await mo.sets_up(zone="New York", daily="9am")
    posted = []
    for hour in range(6 * 24):
        await table.time_passes(HOUR)
        if hour % 7 == 0:
            await table.restart()
        if table.count("Three new puzzles") > len(posted):
            posted.append(f"{datetime.fromtimestamp(table.now, ZoneInfo(zone)):%d %H}")
    assert posted == [f"{day:02} 09" for day in range(5, 11)]
    await plays_daily(mo, zone=zone)
    await table.restart(down_for=2 * DAY + 3 * HOUR)
    await table.time_passes(60)
    await mo.sets_up(daily="5pm")
    await table.time_passes(8 * HOUR)
    assert table.count("Three new puzzles") == 7


async def test_posts_that_fall_at_one_minute_are_spread(table):
    settings = CommunitySettings(home="c", daily=DailyPost(channel="c", time="13:00", since=15))
    places = [Place(f"terminal:{number}", "c") for number in range(60)]
    for place in places:
        await table.store.communities.save_settings(place.community, settings.model_dump_json())
        await table.store.jobs.save(place.community, "daily", table.now + HOUR)
    await table.restart()
    await table.time_passes(HOUR - 0.01)
    each_second = Counter()
    for second in range(10):
        await table.time_passes(1)
        each_second[second] = len(table.chat.messages) - each_second.total()
    assert each_second.total() == 60 and max(each_second.values()) == 8


def test_a_year_on_the_command_line_repeats_nothing_and_runs_easy_to_hard(tmp_path):
    done = gabfest(tmp_path, "daily", "--date", "2027-03-01", "--days", "366", "--json")
    days = [json.loads(line) for line in done.stdout.splitlines()]
    assert (days[0]["date"], days[0]["number"], days[-1]["date"]) == (
        "2027-03-01",
        425,
        "2028-02-29",
    )
    assert len({puzzle["answer"] for day in days for puzzle in day["puzzles"]}) == 3 * 366
    levels = ([card.level for card in puzzles_of(day["number"])] for day in days)
    assert all(three == sorted(three) and three[0] == "easy" for three in levels)


def test_it_plays_in_the_terminal(tmp_path):
    (today,) = map(json.loads, gabfest(tmp_path, "daily", "--json").stdout.splitlines())
    typed = "".join(f"{puzzle['answer']}\n" for puzzle in today["puzzles"])
    assert "All three unaided" in gabfest(tmp_path, "play", "daily", stdin=typed).stdout


async def test_one_that_is_finished_just_after_midnight_counts(table):
    await table.time_passes(12 * HOUR - 60)
    ann, last = table.person("Ann"), todays(table)[-1]
    form = await ann.presses("Guess", on=await plays_daily(ann, "uu"))
    await table.time_passes(120)
    assert "All three unaided" in await ann.fills(form, last.answer)


async def test_a_post_that_fell_due_in_an_outage_follows_the_restart_at_once(workspace):
    await workspace.person("Mo", moderator=True).sets_up(zone="UTC", daily="1pm")
    await workspace.restart(down_for=2 * HOUR)
    await workspace.time_passes(2)
    assert "Three new puzzles" in workspace.last

"""`pace=day`."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.rooms.daily import DAY, HOUR
from tests.rooms.stories import favours, tale


async def test_the_hours_are_options_and_voting_runs_its_length(table):
    players = await table.start("stories pace=day rounds=1 writing_hours=6 voting_hours=3")
    for player in players:
        await player.hands_in(tale(player))
    assert table.seconds_left == 6 * HOUR
    await table.phase_runs_out()
    for voter, author in zip(players, [*players[1:], players[0]], strict=True):
        await favours(voter, author)
    assert table.phase == "review" and table.seconds_left == pytest.approx(3 * HOUR, abs=1)


@pytest.mark.parametrize(
    ("what", "hours"),
    [
        ("daily 13:00 UTC stories", 23),
        ("daily 13:00 UTC court discard=on", 23),
        ("daily 13:00 UTC race", 23),
        ("daily 13:00 UTC night stories,court", 23),
        ("daily 13:00 UTC stories writing_hours=4 voting_hours=4", 23),
        ("thu and tue 13:00 UTC stories", 96),
    ],
)
async def test_a_scheduled_one_ends_before_the_next_begins(table, what, hours):
    await table.person("Mo", moderator=True).types(f"schedule {what} pace=day computers=3")
    await table.time_passes(HOUR)
    began, ann = table.now, table.person("Ann")
    while table.phase != "over":
        await ann.types("join")
        await ann.dms("Nothing much.")
        await table.phase_runs_out()
    assert (table.now - began) / HOUR == pytest.approx(hours, abs=0.1) and table.game.won


async def test_it_is_in_a_thread_and_each_is_nudged_once_in_their_daytime_and_told_the_result(
    workspace,
):
    zones = {"Ann": "America/Los_Angeles", "Bob": "Europe/London", "Cy": "Asia/Tokyo", "Di": ""}
    ann, *others = players = [workspace.person(name, tz=zone) for name, zone in zones.items()]
    await ann.types("play stories pace=day rounds=1")
    (card,) = workspace.messages
    for player in others:
        await player.presses("Join")
    thread = workspace.other_channel("general", card.handle["ts"])
    await thread.person("Ann").presses("Start")
    await ann.dms(tale(thread.person("Ann")))
    sent = len(workspace.slack.calls)
    for _ in range(4):
        await workspace.time_passes(6 * HOUR - 60)
        await workspace.restart()
    dms = [
        (a["channel"], at) for m, a, at in workspace.slack.calls[sent:] if m == "chat.postMessage"
    ]
    hours = {
        p.name: [
            datetime.fromtimestamp(at, ZoneInfo(zones[p.name] or "UTC")).hour
            for to, at in dms
            if to == f"D{p.id}"
        ]
        for p in players
    }
    assert hours == {"Ann": [], "Bob": [20], "Cy": [13], "Di": [4]}
    await workspace.time_passes(DAY + 2 * HOUR)
    for player in players:
        assert "Stories is over\nAnn wins" in player.inbox[-1]
    assert len(workspace.messages) == 1


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("play stories pace=day timer=60", "timer does nothing with pace=day, which goes by"),
        ("play court voting_hours=3", "voting_hours does nothing without pace=day"),
        ("schedule daily 9am UTC court pace=day clock=casual", "clock does nothing with pace=day"),
    ],
)
async def test_an_option_that_would_be_ignored_gets_a_warning(table, line, warning):
    assert warning in await table.person("Mo", moderator=True).types(line)

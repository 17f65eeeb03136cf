"""Who may see what, and what is left once it is erased."""

from pathlib import Path

import discord
import pytest

from tests.gabfest.program import gabfest
from tests.rooms.stories import all_write, favours, signature, tale

DAY = 24 * 3600


async def ann_wins_a_vote(room):
    ann, bob = players = await room.start(
        "stories scoring=cards preset=party rounds=1", "Ann", "Bob"
    )
    await all_write(players)
    await favours(bob, ann)
    await room.phase_runs_out()
    assert room.phase == "over"
    return ann


async def private_channel(room, name):
    hidden = room.other_channel(name)
    if room.place.platform == "slack":
        room.slack.private_channels.add(hidden.channel)
    else:
        shut = discord.PermissionOverwrite(view_channel=False)
        role = room.guild.create_role("Outsiders")
        hidden.channel = room.guild.create_text_channel(f"{name}2", overwrites={role: shut})
    return hidden


def files_holding(text, folder):
    return [path.name for path in Path(folder).iterdir() if text.encode() in path.read_bytes()]


async def test_a_private_channels_writing_and_schedules_stay_there_until_it_is_marked_open(room):
    hidden = await private_channel(room, "board")
    ann, mo = await ann_wins_a_vote(hidden), hidden.person("Mo", moderator=True)
    finale = hidden.last
    await mo.types("schedule daily 13:00 UTC court scoring=cards")
    await room.restart()
    outside = room.person("Ann")
    for line in ("fame", "stats"):
        assert signature(ann) in await ann.types(line)
        assert signature(ann) not in await outside.types(line)
    assert "13:00" in await ann.types("schedule") and "13:00" not in await outside.types("schedule")
    book = await outside.types(f"book {finale.buttons['The book'].split()[-1]}")
    assert "no " in book.text.lower() and "DMs" not in book

    assert "is open" in await mo.types("settings channel=open")
    assert signature(ann) in await outside.types("fame")
    assert "13:00" in await outside.types("schedule")
    assert "stays there" in await mo.types("settings channel=default")
    assert signature(ann) not in await outside.types("fame")


async def test_an_open_channels_writing_shows_in_others(room):
    ann = await ann_wins_a_vote(room)
    assert signature(ann) in await room.other_channel("random").person("Zed").types("fame")


async def test_a_channel_is_private_from_guests_and_when_slack_cannot_say(workspace):
    ann, other = await ann_wins_a_vote(workspace), workspace.other_channel("random")
    assert signature(ann) not in await other.person("Gus", is_restricted=True).types("fame")
    workspace.slack.scopes.remove("channels:read")
    assert signature(ann) not in await other.person("Zed").types("fame")


@pytest.mark.parametrize("how", ["forget-me", "hide", "retention"])
async def test_erased_writing_is_in_no_file(table, tmp_path, how):
    ann, mo = await ann_wins_a_vote(table), table.person("Mo", moderator=True)
    assert files_holding(signature(ann), tmp_path)
    if how == "forget-me":
        question = await ann.types("forget-me")
        await ann.presses(next(iter(question.buttons)), on=question)
    elif how == "hide":
        await mo.types(f"hide {signature(ann)}")
    else:
        await mo.types("settings retention=1")
        await table.time_passes(DAY + 2 * 3600)
    assert not files_holding(signature(ann), tmp_path)
    assert how == "retention" or not table.count(signature(ann))


async def test_someone_forgotten_in_mid_game_is_in_no_file(table, tmp_path):
    ann, *_ = await table.start("stories")
    await ann.hands_in(tale(ann))
    question = await ann.types("forget-me")
    await ann.presses(next(iter(question.buttons)), on=question)
    assert table.phase == "writing" and not files_holding(signature(ann), tmp_path)


def test_closing_the_terminal_leaves_no_writing_behind(tmp_path):
    assert "Story saved" in gabfest(tmp_path, "play", stdin="A zebrafish tale.\n").stdout
    assert (tmp_path / "gabfest.db").exists() and not files_holding("zebrafish", tmp_path)


@pytest.mark.both_databases
async def test_writing_is_kept_unless_there_is_a_retention_and_scores_always_are(table):
    ann, mo = await ann_wins_a_vote(table), table.person("Mo", moderator=True)
    await table.restart(down_for=400 * DAY)
    assert signature(ann) in await ann.types("fame")
    assert "from 1 to 3650" in await mo.types("settings retention=0")
    assert "erased after 401 days" in await mo.types("settings retention=401")
    assert signature(ann) in await ann.types("fame")
    await table.restart(down_for=DAY)
    await table.time_passes(2 * 3600)
    assert signature(ann) not in await ann.types("fame")
    assert "#1 Ann" in await ann.types("leaderboard period=all")


async def test_every_dm_links_to_its_channel(room):
    rooms = [room, room.other_channel("random")]
    for one in rooms:
        ann, _ = await one.start("court", "Ann", "Bob")
    for one, hand in zip(rooms, ann.inbox, strict=True):
        assert f"<#{one.place.channel}>" in hand

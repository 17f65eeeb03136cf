"""A DM that is sent while the bot cannot hear is entered or handed back, exactly once."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.ports.events import DirectMessage
from storage.store import SqlStore
from tests.gabfest.program import ROOT, running
from tests.rooms.soundalikes import answer
from tests.rooms.stories import tale
from tests.servers.discord import ANN, GENERAL, LoopbackDiscord, dms_of
from tests.servers.discord_payloads import text_in
from tests.servers.loopback import until

HOUR = 3600


def receipts(player, words="Story saved"):
    return sum(words in dm for dm in player.inbox)


def history_reads(workspace):
    return [call for call in workspace.slack.calls if call[0] == "conversations.history"]


async def test_a_story_sent_during_a_restart_is_entered_once(room):
    ann, _ = await room.start("stories pace=day thread=off", "Ann", "Bob")
    await room.time_passes(HOUR)
    story = tale(ann)
    await room.restart(down_for=60, meanwhile=lambda: ann.dms_unheard(story))
    await room.time_passes(10)
    assert room.game.entries[ann.id].text == story
    await room.restart()
    await room.time_passes(10)
    assert receipts(ann) == 1


async def test_a_reply_that_fails_is_sent_again_once(room):
    ann, _ = await room.start("stories timer=600", "Ann", "Bob")
    await room.time_passes(10)
    room.fails_to_send(times=6)
    story = tale(ann)
    await room.restart(meanwhile=lambda: ann.dms_unheard(story))
    await room.time_passes(120)
    assert receipts(ann) == 1


async def test_a_dm_is_answered_even_if_the_bot_is_killed_before_its_reply(table):
    ann, _ = await table.start("stories timer=600", "Ann", "Bob")
    await table.send(DirectMessage(ann.person, tale(ann), id="1"))  # Nobody sends this reply.
    await table.dispatcher.answer_dm(DirectMessage(ann.person, tale(ann, 1), id="2"))
    await table.restart()
    await table.time_passes(60)
    assert receipts(ann) == 1
    assert receipts(ann, "had to restart") == 1


async def test_a_guess_that_was_overtaken_as_the_bot_died_is_still_answered(room):
    ann, _ = await room.start("race", "Ann", "Bob")
    await room.phase_runs_out()
    assert not room.game.phase.takes_dms
    await room.restart(meanwhile=lambda: ann.dms_unheard("my late guess"))
    await room.time_passes(5)
    assert receipts(ann, "my late guess") == 1


async def test_a_dm_that_was_answered_is_not_answered_again(room):
    ann, _ = await room.start("race pace=day thread=off", "Ann", "Bob")
    await ann.dms("no idea at all")
    await room.restart()
    await room.time_passes(10)
    assert receipts(ann, "Not that") == 1


async def test_the_later_of_two_stories_stands_and_one_too_long_is_handed_back(room):
    ann, _ = await room.start("stories timer=600", "Ann", "Bob")
    stories = [tale(ann, 1), tale(ann), "Far too long. " * 50]

    async def sends_them():
        for story in stories:
            await ann.dms_unheard(story)

    await room.restart(down_for=5, meanwhile=sends_them)
    await room.time_passes(10)
    assert room.game.entries[ann.id].text == stories[1]
    assert "Far too long." in ann.inbox[-1]


async def test_a_guess_is_paid_by_when_it_was_sent(room):
    ann, _ = await room.start("race preset=party timer=300", "Ann", "Bob")
    right = answer(room)
    await room.restart(down_for=250, meanwhile=lambda: ann.dms_unheard(right))
    await room.time_passes(10)
    assert ann.score == 4  # As before any hint.


async def test_a_phase_waits_for_every_players_dms_within_slacks_limits(workspace):
    players = await workspace.start("stories timer=200", *(f"P{n}" for n in range(40)))
    stories = {player.id: tale(player) for player in players}

    async def all_send():
        for player in players:
            await player.dms_unheard(stories[player.id])

    workspace.waits_for_budgets = False
    await workspace.restart(down_for=200, meanwhile=all_send)
    await workspace.time_passes(60)
    assert workspace.seconds_left < 0 and workspace.phase == "writing"
    await workspace.time_passes(45)
    assert {side: entry.text for side, entry in workspace.game.entries.items()} == stories
    assert workspace.phase != "writing" and not workspace.slack.over_the_limit


@pytest.mark.parametrize("fault", [503, "missing_scope"])
async def test_a_phase_goes_on_once_reading_back_has_failed(workspace, fault):
    await workspace.start("stories timer=60", "Ann", "Bob")
    workspace.slack.faults["conversations.history"] += [fault] * 100
    await workspace.restart()
    await workspace.time_passes(200)
    assert workspace.count("Round 2")


async def test_slacks_own_redelivery_is_not_applied_again(workspace):
    ann, _ = await workspace.start("stories timer=600", "Ann", "Bob")
    story = tale(ann)
    await workspace.restart(meanwhile=lambda: ann.dms_unheard(story))
    await workspace.restart()
    await workspace.slack.retry_unacked()
    await workspace.slack.event({"type": "pin_added"})  # Its ack shows that the repeat has arrived.
    await workspace.settle()
    assert [dm.text for dm in ann.inbox if story in dm or "saved" in dm] == [ann.inbox[-1].text]


async def test_a_dm_sent_in_an_outage_is_read_back_with_no_restart(workspace):
    ann, _ = await workspace.start("stories timer=600", "Ann", "Bob")
    await workspace.slack.drop_sockets()
    await ann.dms_unheard(tale(ann))
    await until(lambda: workspace.time.busy)
    await workspace.back_online()
    assert workspace.game.entries[ann.id].text == tale(ann)


async def test_an_edit_and_a_reply_in_a_thread_are_read_back_too(workspace):
    ann, bob = await workspace.start("stories timer=600", "Ann", "Bob")
    said, stories = await ann.dms_unheard("Teh end."), (tale(ann), tale(bob))
    await workspace.settle()

    async def meanwhile():
        await workspace.slack.edit(said, stories[0])
        await bob.dms_unheard(stories[1], thread=bob.inbox[-1].handle["ts"])

    await workspace.restart(meanwhile=meanwhile)
    assert tuple(workspace.game.entries[one.id].text for one in (ann, bob)) == stories


async def test_nothing_is_read_for_a_phase_that_takes_no_dms(workspace):
    await workspace.person("Ann").types("play stories")
    await workspace.restart()
    assert not history_reads(workspace)


async def test_the_first_start_after_an_upgrade_reads_only_what_the_old_version_missed(tmp_path):
    path = shutil.copy(ROOT / "tests/releases/0.2.0.sqlite3", tmp_path)
    with closing(sqlite3.connect(path)) as old:
        began = [
            json.loads(state)["began_at"] for (state,) in old.execute("SELECT state FROM games")
        ]
    async with await SqlStore.open(str(path)) as store:
        assert await store.people.dms_recorded_since() == max(began)


async def test_the_real_process_reads_back_after_a_kill(tmp_path):
    async with LoopbackDiscord() as discord:
        async with running(tmp_path, **discord.environment):
            await discord.gab("play", game="stories")
            await discord.press("Start")
            await until(lambda: "Write" in discord.buttons(GENERAL))
        await until(lambda: not discord.sockets)
        await discord.say("A tale for an empty house.", ANN, dms_of(ANN))
        async with running(tmp_path, **discord.environment):
            inbox = discord.channels[dms_of(ANN).channel]
            await until(lambda: any("Story saved" in text_in(dm) for dm in inbox))
            assert "A tale for an empty house." in json.dumps(await discord.press("Write"))

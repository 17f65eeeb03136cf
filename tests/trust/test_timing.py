"""A move counts from when it was sent."""

import pytest

from bot.ports.events import DirectMessage
from tests.rooms.discord import discord_room
from tests.rooms.soundalikes import answer
from tests.rooms.stories import tale


async def dm(player, text, **details):
    """Returns the event, for editing."""
    slack = player.slack
    said = await slack.say(player.id, slack.dm_channel(player.id), text, **details)
    await player.room.settle()
    return said


async def test_a_draft_redelivered_after_a_restart_does_not_replace_a_better_story(workspace):
    ann, _ = await workspace.start("stories timer=600", "Ann", "Bob")
    await workspace.stop()
    await workspace.slack.say(ann.id, workspace.slack.dm_channel(ann.id), "A first draft.")
    await workspace.slack.retry_unacked()
    await workspace.boot(workspace.now + 5)
    await ann.dms(tale(ann))
    await workspace.time_passes(60)
    await ann.does(workspace.slack.retry_unacked())
    await workspace.slack.event({"type": "pin_added"})  # Its ack shows that the draft has arrived.
    await workspace.settle()
    assert workspace.game.entries[ann.id].text == tale(ann)
    assert sum("Story saved" in dm for dm in ann.inbox) == 2  # One for each, and no more.


async def test_mending_last_rounds_dm_does_not_enter_it_in_this_one(workspace):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    said = await dm(ann, "Teh end.")
    await ann.does(workspace.slack.edit(said, "Thee end."))
    assert workspace.game.entries[ann.id].text == "Thee end."
    while (workspace.game.round, workspace.phase) != (2, "writing"):
        await workspace.phase_runs_out()
    reply = await ann.does(workspace.slack.edit(said, "The end."))
    assert "earlier in the game" in reply and "The end." in reply and not workspace.game.entries


async def test_mending_last_rounds_dm_on_discord(server):
    ann, _ = await server.start("stories", "Ann", "Bob")
    message = await ann.actor.send_dm("Teh end.")
    while (server.game.round, server.phase) != (2, "writing"):
        await server.phase_runs_out()
    await ann.actor.user.edit(message, "The end.")
    assert "earlier in the game" in ann.inbox[-1] and not server.game.entries


@pytest.mark.parametrize(
    ("share_of_heat", "sent", "points"),
    [(1 / 3, -0.2, 4), (1 / 3, 0.2, 3), (1, -0.2, 2), (1, 0.2, 0)],
    ids=["before the hint", "after the hint", "before the deadline", "after the deadline"],
)
async def test_a_guess_is_paid_by_when_it_was_sent(workspace, share_of_heat, sent, points):
    ann, _ = await workspace.start("race", "Ann", "Bob")
    clock, right = workspace.game.clock, answer(workspace)
    moment = clock.deadline - (1 - share_of_heat) * clock.length
    await workspace.time_passes(moment + 0.8 - workspace.now)
    await dm(ann, right, ts=f"{moment + sent:.6f}")
    await workspace.time_passes(2)
    assert workspace.game.scores.get(ann.id, 0) == points


async def test_the_grace_is_short(table):
    table.chat.grace = 1.5
    ann, _ = await table.start("stories", "Ann", "Bob")
    deadline = table.game.clock.deadline
    await table.time_passes(table.seconds_left + 2)
    reply = await table.send(DirectMessage(ann.person, "My tale.", sent_at=deadline - 1))
    assert "My tale." in reply and ann.id not in table.game.entries


async def test_an_edited_guess_is_a_new_guess(workspace):
    ann, _ = await workspace.start("race", "Ann", "Bob")
    said = await workspace.slack.say(ann.id, workspace.channel, "no idea")
    await workspace.time_passes(3)
    await ann.does(workspace.slack.edit(said, answer(workspace)))
    assert ann.score == 1


async def test_an_edited_guess_on_discord(database):
    async with discord_room(database, read_chat=True) as server:
        ann, _ = await server.start("race", "Ann", "Bob")
        message = await ann.actor.send(server.channel, "no idea")
        await server.time_passes(3)
        await ann.actor.edit(message, answer(server))
        assert ann.score == 1


async def test_a_reply_under_the_games_own_message_reaches_that_game(workspace):
    async def replies(player, text):
        under = workspace.last.handle["ts"]
        return await player.does(workspace.slack.say(player.id, workspace.channel, text, under))

    ann, _ = await workspace.start("race", "Ann", "Bob")
    cy = workspace.person("Cy")
    assert "You're in" in await replies(cy, "<@UBOT> join")
    await replies(cy, answer(workspace))
    assert cy.score == 1
    await ann.types("stop")
    await workspace.start("stories", "Ann", "Bob")
    assert "does not count" in await replies(ann, tale(ann))


async def test_a_draft_that_arrives_after_a_better_story_is_handed_back(workspace):
    ann, _ = await workspace.start("stories timer=600", "Ann", "Bob")
    await workspace.time_passes(10)
    await ann.dms(tale(ann))
    await dm(ann, "A first draft.", ts=f"{workspace.now - 5:.6f}")
    assert workspace.game.entries[ann.id].text == tale(ann)
    assert "older than" in ann.inbox[-1] and "A first draft." in ann.inbox[-1]


@pytest.mark.parametrize(("bob_sent", "winner"), [(-0.3, "Bob"), (0.3, "Ann")])
async def test_a_tie_break_goes_to_the_guess_that_was_sent_first(workspace, bob_sent, winner):
    ann, bob = await workspace.start("soundalikes rounds=1", "Ann", "Bob")
    while workspace.phase != "tie_break":
        if workspace.phase == "solving" and len(workspace.game.puzzles) == 1:
            await (ann if workspace.game.turn.side == ann.id else bob).dms(answer(workspace))
        await workspace.phase_runs_out()
    workspace.waits_for_budgets = False
    await workspace.time_passes(5)
    right, moment = answer(workspace), workspace.now - 0.4
    await dm(ann, right, ts=f"{moment:.6f}")
    await dm(bob, right, ts=f"{moment + bob_sent:.6f}")
    await workspace.time_passes(5)
    assert workspace.game.winners == [workspace.person(winner).id]

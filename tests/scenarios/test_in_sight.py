"""The live panel follows the chat down, a player is called to their turn, and threads."""

import discord
import pytest

from bot.ports.events import Place
from tests.rooms.stories import all_write, story_of, tale
from tests.rooms.turns import mover


async def chatter(room, messages=6):
    for number in range(messages):
        await room.person("Chatty").says(f"lol {number}")


def message_id(message):
    return message.handle["ts"] if isinstance(message.handle, dict) else message.handle.id


async def test_a_buried_panel_moves_down_at_most_once_in_twenty_seconds(room):
    ann, *_ = await room.start("stories")
    first, began, deadline = message_id(room.last), room.now, room.game.clock.deadline
    await chatter(room, 5)
    assert message_id(room.last) == first
    await chatter(room, 1)
    assert (second := message_id(room.last)) != first and room.count("write a story") == 1
    await chatter(room)
    await room.time_passes(began + 19 - room.now)
    assert message_id(room.last) == second
    await room.time_passes(4)
    assert message_id(room.last) != second and room.count("write a story") == 1
    await room.restart()
    assert "Story saved" in await ann.writes(tale(ann)) and room.count("write a story") == 1
    assert room.game.clock.deadline == pytest.approx(deadline, abs=2)


async def test_a_message_with_thumbs_never_moves(room):
    ann, bob, _ = players = await room.start("stories preset=party scoring=cards flags=off")
    await all_write(players)
    story, prompt = message_id(story_of(ann)), message_id(room.last)
    await chatter(room)
    assert message_id(story_of(ann)) == story and message_id(room.last) != prompt
    form = await bob.presses("Challenge", on=story_of(ann))
    await bob.fills(form, "No.", form.choices[0])
    await room.all_press("Done", players)
    await ann.presses("Stand by it")
    await room.time_passes(20)
    trial = message_id(room.last)
    await chatter(room)
    assert "on trial" in room.last and message_id(room.last) == trial


async def test_a_day_long_game_does_not_follow_the_conversation(server):
    await server.start("stories pace=day thread=off")
    first = message_id(server.last)
    await chatter(server)
    assert message_id(server.last) == first


async def test_only_the_player_to_move_is_called_and_the_call_goes_with_the_turn(room):
    players = await room.start("stud")
    for _ in range(2):
        player, call = mover(players), room.messages[-1]
        assert call.text == f"<@{player.id}>, it is your turn." and room.count("your turn") == 1
        if room.place.platform == "discord":
            assert [str(one.id) for one in call.handle.mentions] == [player.id]
        await player.presses("Check")


async def test_nobody_is_called_who_is_alone_with_computers(table):
    await table.start("stud computers=2", "Ann")
    assert "Ann to play" in table.messages[-1]


def thread_of(room):
    (table,) = room.dispatcher.coordinator.index.by_game.values()
    if room.place.platform == "slack":
        return room.other_channel("general", thread=table.place.thread)
    thread = room.other_channel("unused")
    (thread.channel,) = room.channel.threads
    assert thread.place == Place(room.place.community, table.place.channel)
    return thread


def cards(room):
    """Discord adds a line of its own about a new thread."""
    return [message for message in room.messages if message.buttons]


async def test_a_thread_leaves_one_card_that_goes_from_invitation_to_result(room):
    assert "in the thread" in await room.person("Ann").types(
        "play stories rounds=1 thread=on scoring=cards"
    )
    thread, (card,) = thread_of(room), cards(room)
    assert "Gathering" in card and "who's in?" in thread.last
    assert "You're in" in await room.person("Bob").presses("Join", on=card)
    assert "already open" in await room.person("Bob").types("play stories thread=on scoring=cards")
    await room.person("Ann").types("start")
    assert "is on in this channel" in await room.person("Ann").types("play race thread=on")
    await room.restart()
    assert "round 1 of 1, in the thread. 2 players." in cards(room)[0]
    ann, bob = thread.people("Ann", "Bob")
    await ann.hands_in(tale(ann))
    await bob.hands_in(tale(bob, 1))
    await thread.phase_runs_out()
    (card,) = cards(room)
    assert "Ann wins with" in card and "Ann wins with" in thread.last
    assert "in the thread" in await room.person("Bob").presses("Rematch", on=card)


async def test_without_the_permission_it_plays_in_the_channel_and_says_why(room):
    if room.place.platform == "discord":
        denied = discord.PermissionOverwrite(create_public_threads=False)
        room.channel = room.guild.create_text_channel(
            "strict", overwrites={room.guild.default_role: denied}
        )
        why = "Create Public Threads"
    else:
        room.slack.faults["chat.postMessage"] += [None, "restricted_action_non_threadable_channel"]
        why = "I could not post in one"
    await room.start("stories thread=on")
    lobby, prompt = room.messages
    assert "not in a thread" in lobby and why in lobby and "write a story" in prompt


async def test_a_card_that_is_deleted_does_not_stop_the_game(workspace):
    await workspace.person("Ann").types("play race thread=on")
    thread = thread_of(workspace)
    del workspace.slack.messages[thread.thread]
    await thread.person("Ann").presses("Start")
    assert "say it aloud" in thread.last and not workspace.messages

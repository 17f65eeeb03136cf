"""What the real platforms demand: outages, threads, pings and pictures."""

import asyncio
import logging

import pytest

from adapters.discord import client as discord_client
from bot.ports.events import Place
from tests.adapters.test_pictures import picture_in
from tests.rooms.loopback_discord import bot_on
from tests.rooms.stories import all_write, favours, signature, tale
from tests.servers import discord_payloads as payloads
from tests.servers.discord import GENERAL, LoopbackDiscord
from tests.servers.discord_payloads import MODERATOR, Where, text_in
from tests.servers.loopback import until
from tests.servers.slack import PROCESSING

DAY = 24 * 3600


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as server:
        yield server


def game_in(client, where=GENERAL):
    return client.dispatcher.coordinator.table_at(Place("discord:5", where.channel)).game


# One server's outage, and being removed.


async def test_an_unavailable_servers_clocks_wait(server):
    await server.start("stories timer=60")
    guild, left = server.env.bot.get_guild(server.guild.id), server.seconds_left
    with server.env.time_context():
        await server.env.bot.on_guild_unavailable(guild)
    await server.time_passes(280)
    with server.env.time_context():
        await server.env.bot.on_guild_available(guild)
    await server.time_passes(1)
    assert (server.game.round, server.phase) == (1, "writing")
    assert server.seconds_left == pytest.approx(left - 1, abs=1)


async def test_a_game_outlives_a_start_at_which_its_server_is_unavailable(discord, database):
    async with bot_on(discord, database):
        await discord.gab("play", game="stories")
        await discord.press("Start")
        await until(lambda: "Write" in discord.buttons(GENERAL))
    discord.unavailable.add("5")
    async with bot_on(discord, database) as client:
        await until(lambda: "discord:5" in client.dispatcher.coordinator.context.out_of_touch_since)
        assert "Paused" in text_in(await discord.gab("pause"))
        await discord.set_available("5", True)
        await until(lambda: "Resume" in discord.buttons(GENERAL))
        assert not discord.turned_away


async def test_schedules_rest_while_the_bot_is_out_and_go_on_when_it_is_back(table):
    await table.person("Mo", moderator=True).sets_up(zone="UTC", weekly="daily 8pm", daily="9am")
    await table.dispatcher.removed_from(table.place.community)
    before = len(table.messages)
    await table.restart(down_for=DAY)
    await table.time_passes(3600)
    assert len(table.messages) == before
    await table.dispatcher.added_to(table.place.community)
    await table.time_passes(DAY)
    assert table.count("Daily #") == 2 and table.count("who's in") == 1


async def test_a_server_that_invited_the_bot_while_it_was_off_is_welcomed_once(discord, database):
    discord.furnish(GENERAL)
    for _ in range(2):
        async with bot_on(discord, database):
            await until(lambda: discord.messages)
            await discord.gab("help")
    assert ["Hello" in text_in(message) for message in discord.channels["7"]] == [True]


async def test_a_slack_channel_that_did_so_is_welcomed_and_one_in_use_is_not(workspace):
    await workspace.start("stories")
    new = workspace.other_channel("new")
    for _ in range(2):
        await workspace.restart()
    assert (new.count("Hello"), workspace.count("Hello")) == (1, 0)


# Notifications and pings.


async def test_what_is_meant_for_a_phone_has_text_for_its_notification(server):
    mo, (ann, bob) = server.person("Mo", moderator=True), server.people("Ann", "Bob")
    await mo.types("schedule daily 13:00 UTC stories")
    (schedule,) = await server.store.communities.schedules("discord")
    await server.time_passes(max(10, schedule.next_at - server.now - 3600))
    await ann.presses("I'm In")
    await server.time_passes(schedule.next_at - server.now - 290)
    assert (
        "about to start" in server.last.handle.content and ann.mention in server.last.handle.content
    )
    other = server.other_channel("cards")
    await other.start("spokes", "Ann", "Bob")
    assert "your turn" in other.messages[-1].handle.content
    await server.other_channel("tales").start("stories", "Bob", "Cy")
    assert "Stories, round 1" in bob.inbox[-1].handle.content and "Write" in bob.inbox[-1].buttons


@pytest.mark.parametrize("mentionable", [True, False])
async def test_set_up_takes_only_a_role_that_can_be_pinged(discord, database, mentionable):
    discord.furnish(GENERAL, payloads.role("42", mentionable=mentionable))
    async with bot_on(discord, database):
        form = await discord.gab("setup", user=MODERATOR)
        values = {"channel": ["7"], "zone": "UTC", "weekly": "friday 8pm", "role": ["42"]}
        reply = text_in(await discord.fill_in(form, MODERATOR, **values))
    assert ("I ping <@&42>" in reply, "Nothing was saved" in reply) == (
        mentionable,
        not mentionable,
    )
    assert mentionable or "Allow anyone to" in reply


async def test_set_up_on_slack_pings_here_and_refuses_a_person(workspace):
    mo = workspace.person("Mo", moderator=True)
    values = {"zone": "UTC", "weekly": "thursday 1pm"}
    refused = await mo.sets_up(**values, role={"type": "user", "user_id": mo.id})
    assert "one user group" in refused and not await workspace.store.communities.schedules("slack")
    assert "I ping <!here>" in await mo.sets_up(
        **values, role={"type": "broadcast", "range": "here"}
    )
    await workspace.time_passes(3500)
    assert "<!here>" in workspace.find("about to start")


# Pictures.


def uploads(workspace):
    return sum(call[0] == "files.getUploadURLExternal" for call in workspace.slack.calls)


async def test_a_hand_comes_as_text_at_once_and_its_picture_follows(workspace):
    ann, *_ = await workspace.start("court")
    workspace.waits_for_budgets, began = False, workspace.now
    for _ in range(5):
        assert "Your cards" in await ann.presses("My Hand")
    assert workspace.now == began
    await workspace.time_passes(PROCESSING + 1)
    assert sum(bool(picture_in(one, workspace)) for one in ann.private_messages) == 1
    assert picture_in(await ann.presses("My Hand"), workspace) and uploads(workspace) == 1


@pytest.mark.parametrize("hidden", [False, True])
async def test_the_finales_picture_follows_unless_it_has_been_taken_down(workspace, hidden):
    ann, bob, cy = players = await workspace.start("stories rounds=1 preset=party")
    await all_write(players)
    for reader, author in ((ann, bob), (bob, ann), (cy, ann)):
        await favours(reader, author)
    mo, workspace.waits_for_budgets = workspace.person("Mo", moderator=True), False
    await workspace.phase_runs_out()
    assert "Ann wins" in workspace.last and not picture_in(workspace.last, workspace)
    if hidden:
        await mo.types(f"hide {signature(ann)}")
    await workspace.time_passes(60)
    assert bool(picture_in(workspace.last, workspace)) is not hidden
    assert bool(workspace.count(signature(ann))) is not hidden


# The log.


@pytest.mark.logs_errors
async def test_discords_refusal_is_logged_with_its_field_and_no_text(discord, database, caplog):
    fault = {"_errors": [{"code": "BASE_TYPE_MAX_LENGTH", "message": "A secret is too long."}]}
    async with bot_on(discord, database):
        discord.refusals["callback"] = (400, 50035, {"data": {"components": {"0": fault}}})
        await discord.interact(payloads.COMMAND, payloads.command("help", {}), "1", GENERAL)
        await until(lambda: "reply failed" in caplog.text)
    assert "HTTP 400, code 50035, at data.components.0: BASE_TYPE_MAX_LENGTH" in caplog.text
    assert "secret" not in caplog.text


@pytest.mark.logs_errors
async def test_slacks_refusals_are_logged_with_their_field_and_no_text(
    workspace, caplog, monkeypatch
):
    caplog.set_level(logging.INFO, "gabfest")
    ann, _ = players = await workspace.start("stories", "Ann", "Bob")
    workspace.slack.faults["respond"].append(404)
    await ann.types("help")
    assert "slack: response_url failed (HTTP 404, code expired_url)" in caplog.text
    monkeypatch.setattr("tests.servers.slack_rules.BLOCK_TYPES", {"header", "actions", "input"})
    for player in players:
        await player.dms(tale(player))
    workspace.slack.refusals.clear()  # They were asked for.
    assert "chat.postMessage failed (HTTP 200, code invalid_blocks, at /blocks/1)" in caplog.text
    assert "Story saved" not in caplog.text and signature(ann) not in caplog.text


# What people send.


async def test_an_emoji_in_a_slack_dm_stays_an_emoji(workspace):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    elements = [
        {"type": "emoji", "name": "joy", "unicode": "1f602"},
        {"type": "emoji", "name": "+1", "unicode": "1f44d-1f3fc", "skin_tone": 3},
        {"type": "emoji", "name": "our-logo"},
    ]
    blocks = [
        {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": elements}]}
    ]
    await ann.dms_unheard("At 1:joy: :+1::skin-tone-3: :our-logo: :tada:", blocks=blocks)
    await workspace.settle()
    assert workspace.game.entries[ann.id].text == "At 1😂 👍🏼 :our-logo: :tada:"


@pytest.mark.parametrize("slack_answers", [True, False])
async def test_just_after_a_restart_a_moderator_is_found_out(workspace, slack_answers):
    await workspace.start("stories")
    mo, workspace.waits_for_budgets = workspace.person("Mo", moderator=True), False
    await workspace.restart()
    workspace.slack.faults["users.info"] += [] if slack_answers else ["internal_error"] * 2
    await workspace.slack.command(mo.id, workspace.channel, "pause")
    await until(lambda: workspace.service.handling._tasks & workspace.time._asleep)
    workspace.waits_for_budgets = True
    await workspace.settle()
    assert workspace.game.clock.paused is slack_answers
    assert slack_answers or "would not tell me" in mo.private_messages[-1]


# Threads and commands.


async def test_an_archived_threads_stories_stay_in_fame_and_can_be_hidden(discord, database):
    discord.furnish(GENERAL)
    async with bot_on(discord, database) as client:
        await discord.gab("play", game="stories", options="thread=on rounds=1 scoring=cards")
        thread = Where("5", next(iter(discord.threads)))
        await discord.press("Join", "2", thread)
        await discord.press("Start", where=thread)
        for user in "12":
            form = await discord.press("Write", user, thread)
            await discord.submit(form, f"Tale number {user}.", user, thread)
        await discord.gab("skip", where=thread)
        game = game_in(client, thread)
        vote = payloads.button(game.action("favourite", game.entries["1"].number))
        await (await discord.interact(payloads.BUTTON, vote, "2", thread))
        await discord.gab("skip", where=thread)
        await until(lambda: not client.dispatcher.coordinator.index.by_game)
    await discord.archive(thread.channel)
    async with bot_on(discord, database):
        assert "Tale number 1" in text_in(await discord.gab("fame", where=Where("5", "8")))
        assert "Taken down" in text_in(await discord.gab("hide", MODERATOR, entry="Tale number 1"))
        await until(
            lambda: all("Tale number 1" not in text_in(m) for m in discord.messages.values())
        )


async def test_commands_are_for_servers_and_a_slow_one_edits_its_answer(
    discord, database, monkeypatch
):
    monkeypatch.setattr(discord_client, "ACK_WITHIN", 0)
    async with bot_on(discord, database):
        assert [command["integration_types"] for command in discord.commands] == [[0], [0]]
        reply = await asyncio.wait_for(discord.gab("leaderboard"), 5)
    assert "leaderboard" in text_in(reply) and reply["flags"] & 1 << 15

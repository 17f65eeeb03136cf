"""What the bot makes of a platform that says no, or is slow."""

import discord
import pytest
from aiohttp import web

from adapters.discord.access import PERMISSIONS, missing_permissions
from adapters.slack import render
from adapters.slack.manifest import manifest
from bot.ports.chat import ChatError
from tests.rooms.crowd import takes_part
from tests.rooms.stories import tale
from tests.servers.loopback import Loopback


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("restricted_action_read_only_channel", "read-only"),
        ("is_archived", "archived"),
        ("a_code_from_next_year", "a_code_from_next_year"),
    ],
)
async def test_a_lobby_that_slack_refuses_names_the_cause_and_frees_the_channel(
    workspace, code, cause
):
    ann = workspace.person("Ann")
    workspace.slack.faults["chat.postMessage"].append(code)
    assert cause in await ann.types("play stories")
    assert workspace.is_free and not await workspace.store.saved_games("slack")
    await workspace.start("stories")


@pytest.mark.parametrize(("code", "cause"), [(160005, "locked"), (987654, "987654")])
async def test_a_lobby_that_discord_refuses(server, code, cause):
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=400, code=code, times=1)
    assert cause in await server.person("Ann").types("play stories")
    assert server.is_free
    await server.start("stories")


@pytest.mark.parametrize("code", ["internal_error", "a_code_from_next_year"])
async def test_a_refused_prompt_is_tried_again_and_its_clock_waits(workspace, code):
    ann = workspace.person("Ann")
    await ann.types("play stories timer=60")
    workspace.slack.faults["chat.postMessage"] += [code] * 6
    await ann.presses("Start")
    assert "Write" in workspace.last.buttons and workspace.seconds_left > 55


async def test_the_host_is_told_once_why_a_prompt_is_not_there(server):
    ann = server.person("Ann")
    await ann.types("play stories timer=60")
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=400, code=987654, times=3)
    await ann.presses("Start")
    await server.time_passes(20)
    (told,) = [message for message in ann.inbox if "Your game is waiting" in message]
    assert "987654" in told and "Write" in server.last.buttons and server.seconds_left >= 40


@pytest.mark.logs_errors
async def test_a_panel_that_cannot_be_drawn_goes_as_plain_text_and_is_logged_once(
    workspace, monkeypatch, caplog
):
    def breaks_on_titles(panel, *args):
        return 1 / 0 if panel.title else draw(panel, *args)

    ann, _ = await workspace.start("stories", "Ann", "Bob")
    await ann.writes(tale(ann))
    draw = render.message
    monkeypatch.setattr(render, "message", breaks_on_titles)
    await ann.types("pause")
    faults = len([record for record in caplog.records if record.levelname == "ERROR"])
    assert "Ann paused the game" in workspace.last and "Resume" in workspace.last.buttons
    await workspace.time_passes(3600)
    assert 0 < faults == len([record for record in caplog.records if record.levelname == "ERROR"])


async def test_many_entries_that_are_slow_to_post_are_no_outage(table):
    host, *_ = players = await table.start(
        "stories crowds=off flags=off", *(f"P{n}" for n in range(70))
    )
    for player in players:
        await player.dms(tale(player))
    table.chat.post_takes = 1
    await host.types("skip")
    await table.time_passes(72)
    assert "read and vote" in table.last and not table.game.clock.paused
    assert table.seconds_left > table.game.clock.length - 75


async def test_a_prompt_that_closed_just_before_a_restart_loses_its_buttons(table):
    ann, *_ = await table.start("stories")
    await ann.writes(tale(ann))
    prompt = table.last.handle
    table.chat.fault = ChatError("busy")
    await ann.types("skip")
    assert table.chat.messages[prompt].panel.buttons
    await table.kill()
    table.chat.fault = None
    await table.boot(table.now)
    assert not table.chat.messages[prompt].panel.buttons


async def test_in_a_slack_dm_between_people_the_advice_is_to_use_a_channel(workspace):
    ann = workspace.person("Ann")
    reply = await ann.does(workspace.slack.command(ann.id, "DPAIR", "play stories"))
    assert "in a channel" in reply and "/invite" not in reply


async def test_a_story_with_a_clip_attached_is_a_story(workspace):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    clip = {"subtype": "file_share", "files": [{"name": "a.m4a", "mimetype": "audio/mp4"}]}
    sending = workspace.slack.say(ann.id, workspace.slack.dm_channel(ann.id), tale(ann), **clip)
    assert "Story saved" in await ann.does(sending)


async def test_a_grid_admin_is_a_moderator(workspace):
    grid = {"teams": ["T2", "T1"], "is_admin": True}
    admin = workspace.person("Mo", team_id="E1", enterprise_user=grid)
    assert "Settings saved" in await admin.types("settings preset=party")


def test_a_voice_channel_needs_connect():
    voice, text = (kind.__new__(kind) for kind in (discord.VoiceChannel, discord.TextChannel))
    assert missing_permissions(PERMISSIONS, voice) == ["Connect"]
    assert not missing_permissions(PERMISSIONS, text)


async def test_in_a_private_thread_the_advice_is_to_mention_the_bot(server):
    parent = server.env.bot.get_channel(server.channel.id)
    made = await parent.create_thread(name="ours", type=discord.ChannelType.private_thread)
    ann = server.person("Ann")
    await made.add_user(discord.Object(int(ann.id)))
    server.env.inject_error("POST", f"/channels/{made.id}/messages", status=403, code=50001)
    server.channel = next(one for one in server.channel.threads if one.id == made.id)
    assert "Mention me in it" in await ann.types("play stories")


async def test_files_and_private_replies_go_through_the_proxy(workspace):
    async def refuse(request):
        asked.append(request.path.split("/")[1])
        return web.Response(status=502)

    asked, proxy = [], Loopback()
    proxy.app.router.add_route("*", "/{path:.*}", refuse)
    mo = workspace.person("Mo", moderator=True)
    await mo.dms("help")
    async with proxy:
        workspace.service._api.web.proxy = f"http://{proxy.address}"
        await mo.types("help")
        await mo.uploads("a.csv", b"word\nyak\n")
    assert {"respond", "files", "api"} == set(asked) and not workspace.slack.private[mo.id]


async def test_one_persons_flood_does_not_hold_up_anyone_elses_receipt(workspace):
    ann, troll = await workspace.start("stories timer=600", "Ann", "Troll")
    for _ in range(180):
        await workspace.slack.say(troll.id, workspace.channel, "<@UBOT> help")
        await workspace.time_passes(1 / 3)
    form, began = await ann.presses("Write"), workspace.now
    assert "Story saved" in await ann.fills(form, tale(ann)) and workspace.now - began < 1
    assert len(workspace.slack.private[troll.id]) <= 25 and not workspace.slack.refusals


async def test_the_minimal_app_plays_by_button_and_dm(workspace):
    app = manifest(minimal=True)
    workspace.slack.scopes, workspace.slack.echoes = app["oauth_config"]["scopes"]["bot"], False
    assert [one for one in workspace.slack.scopes if "history" in one] == ["im:history"]
    assert not {"message.channels", "message.groups"} & {
        *app["settings"]["event_subscriptions"]["bot_events"]
    }
    ann, bob = workspace.people("Ann", "Bob")
    await ann.types("night race,stories,court rounds=1")
    await bob.presses("Join")
    await ann.presses("Start")
    workspace.slack.faults["chat.postMessage"].append(503)
    while workspace.phase != "over":
        step = workspace.game.step
        await takes_part(ann)
        if workspace.game.step == step:
            await workspace.phase_runs_out()
    assert "Ann is the champion" in workspace.last

"""What is Slack's own: invitations, threads, repeats, dropped sockets and shared rate limits."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import chain

import pytest

from adapters.slack.manifest import manifest
from adapters.slack.parsing import thumb, typed
from bot.dispatcher import LISTED
from tests.rooms.court import presses_object, trial_of
from tests.rooms.soundalikes import check_chat_guesses
from tests.rooms.stories import all_write, cards, favours, play_round, story_of, tale, value
from tests.servers.loopback import HANG_UP, until
from tests.servers.slack import BOT


def calls(workspace, method):
    return [args for name, args, _ in workspace.slack.calls if name == method]


async def test_gab_alone_is_a_menu_and_a_whole_game_needs_only_buttons(workspace):
    ann, guest = workspace.person("Ann"), workspace.person("Gus", moderator=True, team_id="TOTHER")
    await ann.presses("Play Stories", on=await ann.presses("Pick a game", on=await ann.types("")))
    assert "2 rounds · work rules" in workspace.last and "<!date^" in workspace.last
    await guest.presses("Join")
    await ann.presses("Start")
    assert "Stop the game" not in (await guest.presses("Menu")).buttons
    await play_round(workspace, [ann, guest])
    for _ in ("to the standings", "to the next round"):
        await ann.presses("Skip ahead", on=await ann.presses("Menu"))
    await play_round(workspace, [ann, guest])
    await workspace.phase_runs_out()
    assert "#2 Gus (you)" in await guest.presses("Leaderboard")
    board = await ann.does(workspace.slack.command(ann.id, "CGENERAL", "week", "/leaderboard"))
    assert "this week" in board and "#1 Ann" in board
    assert len(calls(workspace, "conversations.open")) == len(calls(workspace, "users.info")) == 2


async def test_a_mention_starts_a_game_in_a_thread_beside_the_channels_own(workspace):
    await workspace.start("stories", "Cy", "Di")
    thread = workspace.other_channel("general", thread="1600000000.000001")
    ann, bob, ed = players = thread.people("Ann", "Bob", "Ed")
    menu = await ann.says(f"<@{BOT}>", escape=False)
    await ann.presses("Play Stories", on=await ann.presses("Pick a game", on=menu))
    for guest in (bob, ed):
        await guest.presses("Join")
    await ann.presses("Start")
    await all_write(players)
    await presses_object(bob, ann)
    for voter, author in ((ann, bob), (bob, ed), (ed, ann)):
        await favours(voter, author)
    await ann.presses("Stand by it")
    await ed.thumbs_down(trial_of(ann))
    assert "👍 0 for, 👎 1 against" in trial_of(ann)
    assert workspace.slack.private[ann.id][-1]["thread_ts"] == thread.thread
    assert workspace.phase == "writing" and len(workspace.messages) == 2


async def test_a_channel_without_the_bot_asks_for_an_invite_and_starts_nothing(workspace):
    workspace.slack.channels[workspace.channel] = False
    assert "/invite" in await workspace.person("Ann").types("play stories")
    assert workspace.is_free and not await workspace.store.saved_games("slack")


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("fish &amp; chips &lt;b&gt; &amp;lt;", "fish & chips <b> &lt;"),
        ("my <http://dog.it|dog.it> ran", "my dog.it ran"),
        ("<https://a.b/?c=1&amp;d=2>", "https://a.b/?c=1&d=2"),
        ("<@U1> <@U2|bob> <#C1|games> <!here>", "@someone @bob #games @here"),
    ],
)
def test_text_is_unwrapped_then_unescaped(sent, meant):
    assert typed(sent) == meant


def test_thumbs_by_either_name_and_in_any_tone():
    names = ["+1", "thumbsup", "thumbsdown::skin-tone-3", "tada"]
    assert [thumb(name) for name in names] == ["+", "+", "-skin-tone-3", None]


async def test_slacks_spelling_costs_a_story_nothing(workspace):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    one, two = cards(ann)[:2]
    text = f"Tom &amp; Jo’s <http://{one.word}.it|{one.word}.it> said “{two.word.title()}!” :tada:"
    receipt = await ann.does(workspace.slack.say(ann.id, workspace.slack.dm_channel(ann.id), text))
    assert f"saved: {one.points + two.points} points" in receipt
    assert workspace.game.entries[ann.id].text.startswith(f"Tom & Jo’s {one.word}.it")


async def test_previews_other_bots_and_unknown_events_are_acked_and_ignored(workspace):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    dm = {
        "type": "message",
        "channel": workspace.slack.dm_channel(ann.id),
        "user": ann.id,
        "text": "x",
    }
    for event in (
        {**dm, "subtype": "message_changed"},
        {**dm, "bot_id": "B2"},
        {"type": "pin_added"},
    ):
        assert await ann.does(workspace.slack.event(event)) is None
    assert not workspace.game.entries


async def test_chat_is_left_alone_unless_it_is_plainly_a_story(workspace):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    assert await ann.says("Good luck, all!") is None
    assert "does not count" in await ann.says(tale(ann))


async def test_an_event_sent_three_times_to_a_slow_disk_is_acked_and_applied_once(
    workspace, tmp_path
):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    slack, left, answers = workspace.slack, workspace.seconds_left, len(ann.inbox)
    with closing(sqlite3.connect(tmp_path / "gabfest.db", isolation_level=None)) as disk:
        disk.execute("BEGIN IMMEDIATE")
        story = await slack.say(ann.id, slack.dm_channel(ann.id), tale(ann))
        extend = await slack.command(ann.id, workspace.channel, "extend")
        for _ in range(2):
            await slack.deliver("events_api", story)
            await slack.deliver("slash_commands", extend)
        assert len(ann.inbox) == answers
    await workspace.settle()
    assert len(ann.inbox) == answers + 1 and round(workspace.seconds_left - left) == 60


async def test_a_form_opens_while_the_disk_is_stuck(workspace, tmp_path):
    await workspace.start("stories", "Ann", "Bob")
    cy, slack = workspace.person("Cy"), workspace.slack
    with closing(sqlite3.connect(tmp_path / "gabfest.db", isolation_level=None)) as disk:
        disk.execute("BEGIN IMMEDIATE")
        await slack.click(cy.id, workspace.last.handle, workspace.last.buttons["Write"])
        (form,) = await until(lambda: slack.private[cy.id])
    await workspace.settle()
    assert form["type"] == "modal" and workspace.game.roster.name(cy.id) == "Cy"


async def test_a_dropped_socket_loses_no_vote(workspace):
    ann, bob, cy = players = await workspace.start("stories scoring=cards flags=off")
    robot = workspace.person("Robot", is_bot=True)
    await all_write(players)
    await bob.thumbs_up(story_of(ann))
    sockets, workspace.slack.sockets = workspace.slack.sockets, []
    await bob.unreacts(story_of(ann), "👍")
    for juror in (bob, cy, robot):
        await juror.reacts(story_of(ann), "👎🏽")
    workspace.slack.sockets = sockets
    await workspace.slack.drop_sockets()
    await workspace.back_online()
    await workspace.phase_runs_out()
    assert "👍 0 for, 👎 2 against" in story_of(ann) and ann.score == 0


async def test_three_tables_wait_their_turn_to_read_back_what_a_restart_missed(workspace):
    rooms = [workspace.other_channel(name) for name in "ABC"]
    tables = [await room.start("stories party flags=off", *"WXYZ") for room in rooms]
    for player in chain(*tables):
        await player.writes(tale(player))
    while any(room.phase != "review" for room in rooms):
        await workspace.time_passes(1)
    workspace.waits_for_budgets = False
    sockets, workspace.slack.sockets = workspace.slack.sockets, []
    for author, *jurors in (players[at:] + players[:at] for players in tables for at in range(4)):
        for juror in jurors[:2]:
            await juror.thumbs_down(story_of(author))
    workspace.slack.sockets = sockets
    await workspace.restart(down_for=120)
    await workspace.time_passes(150)
    assert all("rejected" in story_of(author) for author in chain(*tables))


async def test_votes_that_cannot_be_read_back_stand_as_they_were_heard(workspace):
    ann, bob, cy = players = await workspace.start("stories flags=off")
    await all_write(players)
    await bob.thumbs_down(story_of(ann))
    await cy.thumbs_down(story_of(ann))
    workspace.slack.faults["reactions.get"] += [500, *[429] * 9]
    await workspace.phase_runs_out()
    assert "rejected" in story_of(ann)


@pytest.mark.parametrize(
    ("fault", "echoes", "thread"),
    [(429, True, None), (503, True, None), (HANG_UP, True, None)]
    + [(HANG_UP, False, thread) for thread in (None, "1.1")],
)
async def test_a_failed_post_is_neither_lost_nor_doubled(workspace, fault, echoes, thread):
    workspace.slack.echoes, workspace.thread = echoes, thread
    ann, bob = workspace.people("Ann", "Bob")
    await ann.says("<@UBOT> play stories flags=off", escape=False)
    await bob.presses("Join")
    await ann.presses("Start")
    await ann.hands_in(tale(ann))
    await bob.writes(tale(bob))
    workspace.slack.faults["chat.postMessage"] += [fault, None, fault]
    workspace.slack.faults["chat.update"].append(fault)
    await bob.presses("Done")
    titles = [message.text.splitlines()[0] for message in workspace.messages[2:]]
    assert titles == ["Story 1", "Story 2", "🗳️ Stories · Round 1 of 2: read and vote"]
    assert not workspace.messages[1].buttons and workspace.seconds_left > 30


async def test_a_spent_response_url_falls_back_and_a_late_story_is_kept_in_a_dm(workspace):
    ann, bob = await workspace.start("stories", "Ann", "Bob")
    workspace.slack.faults["respond"].append(404)
    assert "write a story" in await ann.types("status")
    form = await bob.presses("Write")
    await workspace.phase_runs_out()
    await bob.fills(form, "My masterpiece.")
    assert "My masterpiece." in bob.inbox[-1]


async def test_three_games_share_the_limits_and_keep_time(workspace):
    rooms = [workspace.other_channel(name) for name in ("one", "two", "three")]
    tables = [
        await room.start(
            "stories timer=300 scoring=cards flags=off", *(f"{room.channel}{n}" for n in range(8))
        )
        for room in rooms
    ]
    for player in (player for players in tables for player in players):
        await player.dms(tale(player))
    for room, players in zip(rooms, tables, strict=True):
        room.waits_for_budgets = False
        await workspace.slack.command(players[0].id, room.channel, "skip")
    await until(lambda: all(room.phase == "review" for room in rooms))
    await asyncio.gather(workspace.time.advance(10), workspace.service.handling.quiet())
    assert all("read and vote" in room.last and room.seconds_left > 75 for room in rooms)
    await workspace.time.advance(max(room.seconds_left for room in rooms) + rooms[0].grace + 1)
    for room, players in zip(rooms, tables, strict=True):
        assert "Round 1 of 2: scores" in room.last and players[0].score == 2 * value(players[0])
    await workspace.time.advance(40)
    assert all(room.count("Jury: no votes") == 8 and room.game.round == 2 for room in rooms)
    assert len(calls(workspace, "reactions.add")) == 24 and not workspace.slack.refusals


async def test_games_that_are_over_do_not_hold_up_the_edits_of_one_that_is_on(workspace):
    rooms = [workspace.other_channel(f"room{number}") for number in range(30)]
    hosts = [(await room.start("race timer=3600", room.channel))[0] for room in rooms]
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    for room, host in zip((workspace, *rooms), (None, *hosts), strict=True):
        room.waits_for_budgets = False
        if host:
            await host.types("stop")
    await ann.types("pause")
    await workspace.time_passes(3)
    assert "Paused." in workspace.find("write a story")
    assert "Guess" in rooms[-1].find("say it aloud").buttons
    await workspace.time_passes(60)
    assert [room.find("say it aloud").buttons for room in rooms] == [{}] * len(rooms)


async def test_a_file_that_is_not_slacks_own_is_never_sent_our_token(workspace):
    mo, slack = workspace.person("Mo", moderator=True), workspace.slack
    elsewhere = slack.address.replace("127.0.0.1", "localhost")
    reply = await mo.does(slack.share_file(mo.id, "a.csv", b"word\nyak\n", host=elsewhere))
    assert "could not fetch" in reply


def test_the_manifest_follows_the_declared_commands():
    app = manifest()
    gab, leaderboard = app["features"]["slash_commands"]
    assert all(command.name in gab["usage_hint"] for command in LISTED)
    assert leaderboard["command"] == "/leaderboard" and app["settings"]["socket_mode_enabled"]


async def test_editing_a_dm_replaces_the_story(workspace):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    said = await workspace.slack.say(ann.id, workspace.slack.dm_channel(ann.id), "Typo")
    await workspace.settle()
    assert "Story saved" in await ann.does(workspace.slack.edit(said, tale(ann)))
    assert workspace.game.entries[ann.id].text == tale(ann)


async def test_guesses_in_plain_chat(workspace):
    await check_chat_guesses(workspace)


async def test_being_uninstalled_starts_the_countdown(workspace):
    await workspace.slack.event({"type": "app_uninstalled"})
    await workspace.settle()
    assert list(await workspace.store.communities.departures()) == [workspace.place.community]


async def test_a_post_goes_out_though_history_is_closed(workspace):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    workspace.slack.limits["conversations.history"] = (1, 60)
    workspace.slack.faults["chat.postMessage"] += [503, 503]
    began = workspace.now
    await ann.types("pause")
    assert workspace.count("Ann paused the game") == 1 and workspace.now < began + 10


async def test_bolt_does_not_silence_our_log(workspace, caplog):
    workspace.slack.faults["respond"].append(404)
    await workspace.person("Ann").types("help")
    assert "response_url failed" in caplog.text


async def test_the_words_are_biggest_and_a_story_keeps_its_bold_and_its_lines(workspace):
    ann, _ = await workspace.start("stories", "Ann", "Bob")
    label, words, *_, clock, _ = workspace.last.handle["blocks"]
    word = workspace.game.words[0].word
    assert (label["type"], words["type"]) == ("context", "header") and word in words["text"]["text"]
    assert clock["text"]["text"].startswith("⏳ *2 minutes.* Time is up <!date^")
    await ann.dms(f"A {word} *here*\n:smile: there")
    await workspace.phase_runs_out()
    (story,) = (one for one in workspace.find("*here*").handle["blocks"] if "*here*" in str(one))
    assert story["elements"][0]["elements"] == [
        {"type": "text", "text": "A "},
        {"type": "text", "text": word, "style": {"bold": True}},
        {"type": "text", "text": " *here*\n:smile: there"},
    ]


async def test_no_run_of_restarts_takes_it_over_a_limit(workspace):
    (ann,) = await workspace.start("race timer=3600", "Ann")
    workspace.waits_for_budgets = False
    for _ in range(8):
        for _ in range(9):
            await ann.types("extend 1")
        await workspace.time_passes(5)
        await workspace.restart()
    assert len(calls(workspace, "chat.update")) > 12 and not workspace.slack.over_the_limit


async def test_a_post_that_is_slow_to_arrive_does_not_bunch_up_with_those_after_it(workspace):
    api, clock, delays = workspace.service._api, workspace.time, [0.8]
    send = api.web.chat_postMessage

    async def slow_at_first(**arguments):
        await clock.sleep(delays.pop() if delays else 0)
        return await send(**arguments)

    async def six_posts():
        for _ in range(6):
            await api.call("chat.postMessage", channel=workspace.channel, text="Hello")

    api.web.chat_postMessage = slow_at_first
    await workspace.time_passes(10)
    clock.spawn(six_posts())
    await workspace.time_passes(10)
    assert len(calls(workspace, "chat.postMessage")) == 6
    assert not workspace.slack.over_the_limit

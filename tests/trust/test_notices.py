"""What belongs to no game is posted once, stays true, and comes down when it should."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.games.catalogue import GAMES
from bot.ports.chat import ChatError
from bot.ports.club import Reminder
from tests.releases.test_releases import plays_a_phase
from tests.rooms.court import picks
from tests.rooms.daily import DAY, HOUR, plays_daily, todays
from tests.rooms.stories import challenge, reports, signature, tale
from tests.scenarios.test_club import a_game, until_lobby
from tests.servers.loopback import HANG_UP
from tests.trust.test_privacy import ann_wins_a_vote


def clock_in(room, seconds):
    return f"{datetime.fromtimestamp(room.now + seconds, UTC):%I:%M%p}"


async def test_changes_that_overlap_all_stand(table):
    mo = table.person("Mo", moderator=True)
    saves = [mo.sets_up(zone="UTC", weekly="friday 8pm") for _ in range(2)]
    await asyncio.gather(*saves, mo.types("settings block=otter"))
    await table.restart()
    assert "otter" in await mo.taps_through("People")
    assert len(await table.store.communities.schedules("terminal")) == 1
    assert table.count("Gabfest plays here") == 1


async def test_a_take_down_outlasts_an_outage_and_a_restart(room):
    ann, mo = await ann_wins_a_vote(room), room.person("Mo", moderator=True)
    room.fails_to_send()
    assert "still to take down" in await mo.types(f"hide {signature(ann)}")
    assert room.count(signature(ann))
    await room.restart()
    room.recovers()
    await room.time_passes(60)
    assert not room.count(signature(ann))


async def test_a_take_down_that_is_refused_is_reported_and_tried_again(room):
    ann = await ann_wins_a_vote(room)
    room.refuses_edits()
    assert f"cannot take down a message in <#{room.place.channel}>" in await ann.types(
        "forget-me yes"
    )
    room.recovers()
    await room.time_passes(2 * HOUR)
    assert not room.count(signature(ann))


async def test_a_refusal_that_comes_later_is_reported_by_dm_once(room):
    ann = await ann_wins_a_vote(room)
    room.fails_to_send()
    await ann.types("forget-me yes")
    room.recovers()
    room.refuses_edits()
    await room.time_passes(HOUR)
    assert sum("cannot take down" in dm for dm in ann.inbox) == 1


@pytest.mark.both_databases
@pytest.mark.parametrize("retention", ["default", "1"])
async def test_every_quote_comes_down_however_many_and_however_old(table, retention):
    """Each story has its own message, since a finished game's ballot would come down whole."""
    ann, *_ = players = table.people("Ann", "Bob", "Cy")
    await table.person("Mo", moderator=True).types(f"settings retention={retention} flags=off")
    for _ in range(20):
        await a_game(table, players)
        await ann.types("share fame")
        await table.time_passes(61)
    await table.time_passes(2 * DAY)
    assert table.count(signature(ann)) > 50
    await ann.types("forget-me yes")
    await table.time_passes(60)
    assert not table.count(signature(ann))
    assert table.count(signature(players[1]))


async def test_a_game_that_is_still_editing_does_not_put_a_hidden_entry_back(table):
    ann, *_ = players = table.people("Ann", "Bob", "Cy")
    table.chat.has_edits_to_spare = lambda: False
    await a_game(table, players)
    await table.person("Mo", moderator=True).types(f"hide {signature(ann)}")
    table.chat.has_edits_to_spare = lambda: True
    await table.time_passes(60)
    assert table.count(signature(players[1]))
    assert not table.count(signature(ann))


async def test_a_quote_that_a_kill_left_unrecorded_still_comes_down(table):
    ann, bob, cy = players = await table.start("stories rounds=1 objections=off")
    for player in players:
        await player.hands_in(f"{signature(player)} was here.")
    for voter, author in ((ann, bob), (bob, ann), (cy, ann)):
        await picks(voter, author)
    await table.kill()
    with closing(sqlite3.connect(table.path)) as saved, saved:  # As if its last step was saved.
        saved.execute("UPDATE games SET state = json_set(state, '$.stage', 'revealed')")
    await table.boot(table.now)
    await table.phase_runs_out()
    assert signature(ann) in table.find("the reveal")
    await table.person("Mo", moderator=True).types(f"hide {signature(ann)}")
    assert not table.count(signature(ann))


@pytest.mark.parametrize("is_on_record", [True, False])
async def test_on_slack_the_finales_picture_is_deleted(workspace, is_on_record):
    """A picture that 0.2.0 posted is not on record, and is found in its message."""
    before = set(workspace.slack.files)
    ann, *_ = players = workspace.people("Ann", "Bob", "Cy")
    await a_game(workspace, players)
    await workspace.time_passes(30)
    (picture,) = set(workspace.slack.files) - before
    if not is_on_record:
        (message,) = (
            ts for ts, m in workspace.slack.messages.items() if picture in str(m["blocks"])
        )
        await workspace.store.pictures.remove(workspace.place, message, picture)
        await workspace.store.pictures.add(workspace.place, message, "")
    await workspace.restart()
    await ann.types("forget-me yes")
    await workspace.time_passes(60)
    assert picture not in workspace.slack.files


async def test_a_forgotten_name_leaves_every_notice_and_the_running_game(room):
    mo, zelda = room.person("Mo", moderator=True), room.person("Zelda")
    await room.time_passes((12 * HOUR - room.now) % DAY)
    await plays_daily(zelda)
    await zelda.presses("Share", on=await zelda.types("daily"))
    await mo.presses("Show the channel", on=await mo.types("leaderboard daily"))
    start = datetime.fromtimestamp(room.now + DAY + 5 * HOUR, UTC)
    await mo.sets_up(zone="UTC", weekly=f"{start:%A %H:%M}", daily=clock_in(room, -60))
    await room.time_passes(DAY)
    await zelda.presses("I'm In")
    await room.start("stories", "Ann", "Zelda", "Cy")
    assert "👑 Zelda" in room.find("Three new puzzles")
    assert "Zelda" in room.find("is coming up")
    question = await zelda.types("forget-me")
    assert "Scores and lists of players in finished games stay" in question
    await zelda.presses("Erase me", on=question)
    await room.time_passes(30)
    assert [message.text for message in room.messages if "Zelda" in message] == []
    assert "Play" in room.find("Three new puzzles").buttons
    assert room.phase == "writing"


async def test_a_share_that_has_not_arrived_is_never_posted_after_a_forget_me(room):
    ann = await ann_wins_a_vote(room)
    fame = await ann.types("fame")
    room.fails_to_send()
    assert "keep trying" in await ann.presses("Show the channel", on=fame)
    await ann.types("forget-me yes")
    room.recovers()
    await room.time_passes(HOUR)
    assert not room.count("Hall of fame")
    assert not room.count(signature(ann))


async def test_a_report_that_was_sent_by_dm_comes_down_with_its_entry(room):
    ann, bob, cy = players = await room.start("stories preset=party")
    for player in players:
        await player.hands_in(tale(player))
    await reports(cy, bob)
    assert signature(bob) in ann.inbox[-1]
    await bob.types("forget-me yes")
    await room.time_passes(30)
    assert [dm.text for dm in ann.inbox if signature(bob) in dm] == []


async def test_the_daily_is_posted_once_through_errors_a_kill_and_being_switched(room):
    mo, at = room.person("Mo", moderator=True), clock_in(room, 180)
    await mo.sets_up(zone="UTC", daily=at)
    room.fails_to_send()
    await room.time_passes(220)
    await room.restart()
    room.recovers()
    await room.time_passes(40)
    assert room.count("Three new puzzles") == 1
    await mo.sets_up(daily="off")
    await mo.sets_up(daily=clock_in(room, 120))
    await room.time_passes(180)
    assert room.count("Three new puzzles") == 1


async def test_a_post_that_got_no_answer_is_not_doubled(workspace):
    await workspace.person("Mo", moderator=True).sets_up(zone="UTC", daily="1pm")
    workspace.slack.echoes = False
    workspace.slack.faults["chat.postMessage"].append(HANG_UP)
    await workspace.time_passes(HOUR)
    await workspace.restart()
    await workspace.time_passes(60)
    assert workspace.count("Three new puzzles") == 1


@pytest.mark.parametrize(("minutes_late", "opens"), [(8, True), (45, False)])
async def test_a_start_that_the_bot_was_away_for_opens_late_or_is_said_to_be_missed(
    room, minutes_late, opens
):
    mo = room.person("Mo", moderator=True)
    await mo.types(f"schedule daily {clock_in(room, HOUR)} UTC stories")
    await room.time_passes(5)
    await mo.presses("I'm In")
    await room.time_passes(58 * 60)
    await room.restart(down_for=(2 + minutes_late) * 60)
    await room.time_passes(5)
    assert room.count("who's in") == opens
    assert room.count("has opened") == opens
    assert room.count("about to start") == opens
    assert room.count("Stories was missed") == (0 if opens else 2)
    assert sum("I was offline" in dm for dm in mo.inbox) == (not opens)


async def test_the_card_the_schedule_and_home_show_the_current_plans(workspace):
    mo = workspace.person("Mo", moderator=True)
    await mo.sets_up(zone="UTC", weekly="friday 8pm", daily="9am")
    await mo.types("schedule cancel 1")
    await mo.types("settings zone=Tokyo")
    card = workspace.find("plays here")
    assert "Friday" not in card
    assert "Remind Me" not in card.buttons
    for shown in (card, await mo.types("schedule"), await mo.opens_home()):
        assert "every day at 09:00, Asia/Tokyo time" in shown


async def test_a_card_that_was_deleted_is_posted_again_by_set_up(table):
    mo = table.person("Mo", moderator=True)
    await mo.sets_up(zone="UTC", daily="9am")
    table.chat.messages.clear()
    await mo.sets_up(daily="10am")
    assert "10:00" in table.find("plays here")


async def test_five_hundred_reminders_on_slack_all_come_before_the_start(workspace):
    await workspace.person("Mo", moderator=True).types("schedule thursday 1pm UTC stories")
    players = workspace.people(*(f"P{number}" for number in range(500)))
    asked = [Reminder(workspace.channel, player.id) for player in players]
    await workspace.store.club.save_reminders(workspace.place.community, asked)
    workspace.slack.echoes, workspace.waits_for_budgets = False, False
    await workspace.time_passes(HOUR - 1)
    reminded = {call["channel"] for _, call, _ in workspace.slack.calls if "about to" in str(call)}
    assert reminded == {f"D{player.id}" for player in players}
    assert not workspace.slack.over_the_limit


async def test_nobody_is_a_no_show_for_a_reminder_that_never_came(table):
    ann = table.person("Ann")
    await table.person("Mo", moderator=True).types("schedule thursday 1pm UTC stories")
    await ann.types("remind")
    await table.restart(down_for=HOUR + 60)
    await table.time_passes(HOUR)
    (reminder,) = await table.store.club.reminders(table.place.community, player=ann.id)
    assert table.count("who's in") == 1
    assert not ann.inbox
    assert reminder.no_shows == 0


async def test_a_cancellation_corrects_the_call_and_stops_the_reminders(table):
    mo, ann = table.person("Mo", moderator=True), table.person("Ann")
    await mo.types("schedule thursday 1pm UTC stories")
    await ann.presses("I'm In")
    await table.time_passes(HOUR - 200)
    await mo.types("schedule cancel 1")
    await table.time_passes(HOUR)
    *corrected, news = table.messages
    assert [message.text.strip() for message in corrected] == ["Stories has been cancelled."] * 2
    assert table.chat.messages[news.handle].panel.pings == (ann.id,)


async def test_a_share_from_home_goes_to_the_channel_or_says_why_not(workspace):
    ann = await ann_wins_a_vote(workspace)

    async def shares_her_record():
        stats = await ann.presses("More", on=await ann.opens_home())
        return await ann.presses("Show the channel", on=stats)

    assert "no channel to show this in" in await shares_her_record()
    await workspace.person("Mo", moderator=True).sets_up(zone="UTC")
    assert "Shared in <#CGENERAL>" in await shares_her_record()
    assert "Shared by Ann" in workspace.last
    assert not any("Shared by" in dm for dm in ann.inbox)


async def test_an_answer_that_the_post_has_shown_no_longer_scores(table):
    ann, bob = table.people("Ann", "Bob")
    await table.person("Mo", moderator=True).sets_up(zone="UTC", daily="00:00")
    await plays_daily(bob)
    first = todays(table)[0]
    form = await ann.presses("Guess", on=await ann.types("daily"))
    await table.time_passes(12 * HOUR + 60)
    assert first.answer in table.last
    assert "earlier day" in await ann.fills(form, first.answer)
    assert "Ann" not in await ann.types("leaderboard daily")


@pytest.mark.both_databases
async def test_a_person_plays_each_day_once_and_it_counts_wherever_they_play(table):
    here, there = table.person("Ann"), table.other_channel("c", "terminal:other").person("Ann")
    await plays_daily(here, "ux")
    panel = await there.types("daily")
    assert "puzzle 3 of 3" in panel
    await there.fills(await there.presses("Guess", on=panel), todays(table)[2].answer)
    for ann in (here, there):
        assert "🟩⬛🟩" in await ann.types("daily")
        assert "4 points in 1 day" in await ann.types("leaderboard daily")
    await here.types("forget-me yes")
    assert "before I erased you" in await there.types("daily")
    await table.time_passes(3 * DAY)
    assert "puzzle 1 of 3" in await there.types("daily")
    assert not await table.store.daily.is_spent("terminal", here.id, 15)


async def test_a_scheduled_game_opens_once_though_its_lobby_could_not_be_posted_at_first(table):
    await table.person("Mo", moderator=True).types("schedule thursday 1pm UTC stories")
    table.chat.fault = ChatError("down")
    await until_lobby(table)
    await table.restart()
    table.chat.fault = None
    await table.time_passes(40)
    assert table.count("who's in") == 1


@pytest.mark.parametrize("game", [name for name, kind in GAMES.items() if kind.most_players > 1])
async def test_a_forgotten_name_leaves_the_earlier_messages_of_every_running_game(table, game):
    length = "" if "rounds" in GAMES[game].options_type().fixed else "rounds=9"
    _, zelda, *_ = await table.start(f"{game} {length}", "Ann", "Zelda", "Cy", "Di")
    while table.game.round < 3 and table.game.step < 14:
        await plays_a_phase(table)
    assert table.count("Zelda")
    await zelda.types("forget-me yes")
    await table.time_passes(10)
    assert [message.text for message in table.messages if "Zelda" in message] == []


@pytest.mark.parametrize(("minutes", "opens"), [(15, True), (40, False)])
async def test_a_scheduled_lobby_that_cannot_be_posted_keeps_its_time_or_is_missed(
    table, minutes, opens
):
    mo = table.person("Mo", moderator=True)
    await mo.types("schedule thursday 1pm UTC stories")
    table.chat.fault = ChatError("down")
    await table.time_passes(HOUR + minutes * 60)
    table.chat.fault = None
    await table.time_passes(45)
    assert table.count("who's in") == opens
    assert table.count("has opened") == opens
    assert table.count("was missed") == sum("was missed" in dm for dm in mo.inbox) == (not opens)
    assert not opens or table.seconds_left > 9 * 60


async def test_a_reason_comes_out_of_the_defendants_dm(room):
    ann, bob, _ = players = await room.start("stories preset=party scoring=cards flags=off")
    for player in players:
        await player.hands_in(tale(player))
    await challenge(bob, ann, room.game.cards(ann.id)[0].word)
    while room.phase != "defence":
        await room.phase_runs_out()
    await room.time_passes(1)
    assert "It means something else." in ann.inbox[-1]
    await bob.types("forget-me yes")
    await room.time_passes(30)
    assert not any("It means something else." in dm for dm in ann.inbox)


async def test_a_daily_share_that_never_arrived_can_be_sent_again(table):
    ann = table.person("Ann")
    done, table.chat.fault = await plays_daily(ann), ChatError("down")
    assert "keep trying" in await ann.presses("Share", on=done)
    await table.time_passes(15 * 60)
    table.chat.fault = None
    assert "Shared in" in await ann.presses("Share", on=await ann.types("daily"))
    assert table.count("Shared by Ann") == 1


async def test_forgetting_leaves_the_lobby_of_a_finished_game(table):
    players = table.people("Ann", "Bob", "Cy")
    await a_game(table, players)
    await table.time_passes(DAY)
    await players[1].types("forget-me yes")
    assert "Bob" in table.find("who's in")


async def test_an_organiser_who_is_removed_no_longer_runs_the_games_that_they_scheduled(table):
    mo, olga = table.person("Mo", moderator=True), table.person("Olga")
    await mo.types(f"settings organisers=<@{olga.id}>")
    await olga.types("schedule thursday 1pm UTC stories")
    await mo.types("settings organisers=none")
    await until_lobby(table)
    await olga.types("stop")
    assert table.phase == "lobby"

"""Skipping, moving, pausing, starting, changing and deleting plans, by tapping."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.rooms.club import MINUTE, WEEK, a_weekly_game, skips, stored, until
from tests.rooms.daily import DAY, HOUR, plays_daily


def invitations(room):
    return [message for message in room.messages if "I'm In" in message.buttons]


async def coming(room):
    return list((await room.store.club.coming((await stored(room)).id)).values())


@pytest.mark.both_databases
async def test_skipping_a_week_keeps_the_series_and_tells_those_coming(room):
    mo, start = await a_weekly_game(room)
    await (ann := room.person("Ann")).presses("I'm In")
    mo.taps = 0
    await skips(mo)
    assert mo.taps <= 4
    await room.restart()
    assert f"<@{ann.id}>" in room.find("is skipped")
    assert invitations(room) == []
    await until(room, start + HOUR)
    assert room.count("who's in?") == 0
    assert ((await stored(room)).next_at, await coming(room)) == (start + WEEK, ["Ann"])


async def test_a_double_tap_skips_once_and_undo_brings_the_invitation_back(workspace):
    mo, start = await a_weekly_game(room := workspace)
    await room.person("Ann").presses("I'm In")
    dates = await mo.taps_through("Plans", "Skip")
    done = await mo.presses(first := next(iter(dates.buttons)), on=dates)
    assert "I have done nothing" in await mo.presses(first, on=dates)
    assert (await stored(room)).next_at == start + WEEK
    await mo.presses("Undo", on=done)
    await room.time_passes(10)
    (invitation,) = invitations(room)
    assert "Coming (1)" in invitation
    assert room.count("is skipped") == 0
    await until(room, start + 1)
    assert room.phase == "lobby"


@pytest.mark.both_databases
@pytest.mark.parametrize(("label", "by"), [("30 minutes later", 30), ("30 minutes earlier", -30)])
async def test_moving_one_game_changes_nothing_else(room, label, by):
    mo, start = await a_weekly_game(room)
    await (ann := room.person("Ann")).presses("I'm In")
    mo.taps = 0
    await mo.taps_through("Plans", "Move", label)
    assert mo.taps <= 4
    await room.restart()
    assert f"<@{ann.id}>" in room.find("has moved")
    assert await coming(room) == ["Ann"]
    await until(room, start + by * MINUTE - 5)
    assert (room.count("who's in?"), room.count("about to start")) == (0, 1)
    await room.time_passes(10)
    assert room.phase == "lobby"
    assert (await stored(room)).next_at == start + WEEK


async def test_a_game_that_is_moved_is_still_announced_a_day_ahead(table):
    mo, start = await a_weekly_game(table)
    await skips(mo)
    await mo.taps_through("Plans", "Move", "30 minutes later")
    await until(table, start + WEEK - DAY + HOUR)
    assert len(invitations(table)) == 1


async def test_someone_can_drop_out_after_a_move(room):
    mo, _ = await a_weekly_game(room)
    await (ann := room.person("Ann")).presses("I'm In")
    await mo.taps_through("Plans", "Move", "A day later")
    await room.time_passes(5)
    await ann.presses("I can't make it")
    assert await coming(room) == []


async def test_a_typed_move_cannot_pass_the_game_after_it(workspace):
    mo, start = await a_weekly_game(workspace)
    form = await mo.taps_through("Plans", "Move", "Another time")
    late = datetime.fromtimestamp(start + WEEK + DAY, UTC)
    assert "Use Skip" in await mo.submits(form, when=f"{late:%Y-%m-%d}")
    await mo.submits(await mo.taps_through("Plans", "Move", "Another time"), when="8:45pm")
    assert (await stored(workspace)).next_at == start // DAY * DAY + 20.75 * HOUR


async def test_a_paused_schedule_is_silent_until_it_is_resumed(room):
    mo, start = await a_weekly_game(room)
    await mo.taps_through("Plans", "Pause")
    await until(room, start + HOUR)
    assert (room.count("who's in?"), room.count("about to start"), invitations(room)) == (0, 0, [])
    assert "(paused)" in room.find("plays here")
    await mo.taps_through("Plans", "Resume")
    assert (await stored(room)).next_at == start + WEEK


@pytest.mark.parametrize(("label", "weeks"), [("Start now instead", 1), ("Start an extra game", 0)])
async def test_starting_now_opens_a_scheduled_lobby(room, label, weeks):
    mo, start = await a_weekly_game(room)
    await (ann := room.person("Ann")).presses("I'm In")
    await mo.taps_through("Plans", "Start now", label)
    await room.time_passes(5)
    assert room.game.owner == mo.id
    assert (await stored(room)).next_at == start + weeks * WEEK
    assert any(f"<@{ann.id}>" in one for one in room.messages) == bool(weeks)
    assert "A game is on" in await mo.taps_through("Plans", "Start now")


async def test_deleting_asks_first_and_can_be_undone(room):
    mo, _ = await a_weekly_game(room)
    await mo.taps_through("Plans", "Delete", "No, go back")
    before = await stored(room)
    done = await mo.taps_through("Plans", "Delete", "Yes, delete it")
    assert await room.store.communities.schedules(room.place.platform) == []
    await mo.presses("Undo", on=done)
    await room.time_passes(10)
    assert replace(await stored(room), revision=0) == before
    assert len(invitations(room)) == 1


async def test_friday_becomes_a_voice_night_of_two_games_in_six_taps(room):
    mo, start = await a_weekly_game(room, "night rounds=2")
    await room.person("Ann").presses("I'm In")
    before, mo.taps = await stored(room), 0
    await mo.taps_through("Plans", "Change", "Host it on a call", "✓ Smuggle", "✓ Soundalikes race")
    assert mo.taps <= 6
    assert await stored(room) == replace(before, command="night stories,court rounds=2 pace=host")
    assert await coming(room) == ["Ann"]
    await until(room, start + 1)
    assert [leg.game for leg in room.game.night.legs] == ["stories", "court"]
    assert room.game.options.pace == "host"


async def test_a_new_voice_night_of_two_games_takes_seven_taps(room):
    mo = room.person("Mo", moderator=True)
    await mo.types("settings zone=Chicago")
    steps = (
        "Add a game night",
        "Friday",
        "20:00",
        "Host it on a call",
        "✓ Smuggle",
        "✓ Court",
    )
    await mo.taps_through("Plans", *steps)
    made = await stored(room)
    assert (mo.taps, made.time, made.zone) == (7, "20:00", "America/Chicago")
    assert made.command == "night race,stories pace=host"


async def test_the_first_plan_asks_for_the_zone(server):
    mo = server.person("Mo", moderator=True)
    days = await mo.submits(await mo.taps_through("Plans", "Add a game night"), zone="Berlin")
    await mo.taps_through("Monday", "09:00", on=days)
    assert (await stored(server)).zone == "Europe/Berlin"


async def test_an_option_that_no_remaining_game_can_use_is_named_and_left_out(workspace):
    mo, _ = await a_weekly_game(workspace, "night stories,court packs=sport")
    shown = await mo.taps_through("Plans", "Change", "✓ Court")
    assert "packs=sport" in shown
    assert (await stored(workspace)).command == "play stories"
    await mo.presses("Undo", on=shown)
    assert (await stored(workspace)).command == "night stories,court packs=sport"


async def test_the_reminder_comes_when_the_organiser_says(room):
    mo, start = await a_weekly_game(room)
    await (ann := room.person("Ann")).presses("I'm In")
    await mo.taps_through("Plans", "Change", "1 hour before")
    await until(room, start - HOUR - 5)
    assert "1 hour before" in invitations(room)[0]
    assert room.count("⏰") == 0
    await room.time_passes(10)
    assert f"<@{ann.id}>" in room.find("⏰")
    await (late := room.person("Late")).presses("I'm In")
    await until(room, start + 5)
    assert f"<@{late.id}>" in room.find("is open here now")


async def test_a_schedule_can_change_its_channel(room):
    mo, start = await a_weekly_game(room)
    games = room.other_channel("games")
    await mo.submits(await mo.taps_through("Plans", "Change", "Change the channel"), channel=games)
    await until(room, start + 1)
    assert (room.is_free, games.phase) == (True, "lobby")


async def test_a_new_hour_keeps_a_fortnightly_game_in_its_week_and_a_skip_skipped(workspace):
    mo, start = await a_weekly_game(workspace, days="every other {:%A}")
    await skips(mo)
    await mo.taps_through("Plans", "Change", "Change the time", "09:00")
    assert (await stored(workspace)).next_at == start // DAY * DAY + 2 * WEEK + 9 * HOUR


async def test_set_up_changes_only_what_was_changed(workspace):
    mo = (room := workspace).person("Mo", moderator=True)
    await mo.sets_up(zone="Berlin", weekly="every other thursday 8pm Chicago night")
    await mo.taps_through("Plans", "Change", "15 minutes before")
    await room.time_passes(10)
    await room.person("Ann").presses("I'm In")
    before = await stored(room)
    await mo.sets_up(daily="mon and thu 9am")
    assert await stored(room) == before
    await mo.sets_up(weekly="every other thursday 5am Chicago night")  # That has passed today.
    after = await stored(room)
    assert (after.days, after.remind_before, await coming(room)) == (before.days, 900, ["Ann"])
    assert "on Mondays and Thursdays at 09:00" in await mo.types("schedule")


async def test_a_scheduled_game_takes_the_place_of_a_lobby(room):
    _, start = await a_weekly_game(room)
    await until(room, start - 2 * MINUTE)
    await (troll := room.person("Troll")).types("play court")
    await until(room, start + 5)
    assert room.game.schedule
    assert f"<@{troll.id}>" in room.find("takes the place of your lobby")
    assert room.game.roster.people() == []


async def test_a_scheduled_game_waits_for_one_that_is_under_way(room):
    mo, start = await a_weekly_game(room)
    await (cy := room.person("Cy")).presses("I'm In")
    await until(room, start - MINUTE)
    ann, _ = await room.start("stories", "Ann", "Bob")
    await ann.types("pause")
    await until(room, start + 5 * MINUTE)
    await room.restart()
    await room.time_passes(5 * MINUTE)
    assert room.count("is waiting") == sum("is waiting" in dm for dm in mo.inbox) == 1
    await ann.types("stop")
    await ann.types("play court")
    await room.time_passes(15)
    assert room.game.schedule
    assert f"<@{cy.id}>" in room.find("is open here now")
    assert room.count("is waiting") == 0


async def test_it_stops_waiting_after_half_an_hour(workspace):
    mo, start = await a_weekly_game(room := workspace)
    ann, _ = await room.start("stories", "Ann", "Bob")
    await ann.types("pause")
    await until(room, start + 31 * MINUTE)
    assert "waited for half an hour" in room.find("did not start\n")
    assert "waited for half an hour" in mo.inbox[-1]
    assert (await stored(room)).next_at == start + WEEK


async def test_twenty_plans_fit_on_their_pages(room):
    mo = room.person("Mo", moderator=True)
    await mo.sets_up(zone="UTC", daily="9am")
    for number in range(20):
        await mo.types(f"schedule friday 20:{number:02} night")
        await room.time_passes(1)
    assert "(20) Game night" in await mo.taps_through("Plans", "More", "More", "More")


async def test_a_member_sees_plans_with_no_buttons_and_is_told_whom_to_ask(room):
    mo, _ = await a_weekly_game(room)
    ann, bob = room.people("Ann", "Bob")
    await mo.types(f"settings organisers={bob.mention}")
    assert (await ann.types("schedule")).buttons == {}
    refused = await ann.types("settings")
    assert "Bob" in refused or f"<@{bob.id}>" in refused


def daily_posts(room):
    return room.count("Three new puzzles")


async def test_the_daily_has_its_own_channel_and_days(room):
    mo, ann = room.person("Mo", moderator=True), room.person("Ann")
    await room.restart(down_for=(12 * HOUR - room.now) % DAY)
    await mo.sets_up(zone="UTC", daily="9am")
    puzzles, tomorrow = room.other_channel("puzzles"), datetime.fromtimestamp(room.now + DAY, UTC)
    page = await mo.taps_through("Plans", "Change the Daily", f"✓ {tomorrow:%a}")
    await mo.submits(await mo.presses("Change the channel", on=page), channel=puzzles)
    await plays_daily(ann)
    await room.time_passes(DAY)
    assert daily_posts(puzzles) == 0
    await room.time_passes(DAY)
    assert (daily_posts(room), daily_posts(puzzles)) == (0, 1)
    assert "for 1 day" in puzzles.last


@pytest.mark.parametrize(
    ("taps", "hours"),
    [
        (["Skip the next Daily"], [45]),
        (["Skip the next Daily", "Undo"], [21, 45]),
        (["Move the next Daily", "11:00"], [23, 45]),
        (["Pause the Daily"], []),
        (["Pause the Daily", "Undo"], [21, 45]),
        (["Post the Daily now"], [0, 21, 45]),
        (["Delete the Daily", "Yes, delete it"], []),
    ],
)
async def test_the_daily_bends_as_a_game_does(workspace, taps, hours):
    mo, noon, posted = workspace.person("Mo", moderator=True), workspace.now, []
    await mo.sets_up(zone="UTC", daily="9am")
    await mo.taps_through("Plans", *taps)
    for hour in range(47):
        await until(workspace, noon + hour * HOUR + 5 * MINUTE)
        posted += [hour] * (daily_posts(workspace) - len(posted))
    assert posted == hours


async def test_a_daily_that_is_resting_says_so(workspace):
    mo = workspace.person("Mo", moderator=True)
    await mo.sets_up(zone="UTC", daily="9am")
    await workspace.time_passes(9 * DAY)
    assert "resting" in await mo.types("schedule")
    assert "resting" in workspace.find("plays here")


async def test_the_home_tab_leads_to_the_same_pages(workspace):
    mo, start = await a_weekly_game(workspace)
    await skips(mo, on=await mo.taps_through("Settings", on=await mo.opens_home()))
    assert (await stored(workspace)).next_at == start + WEEK
    assert "Settings" not in (await workspace.person("Ann").opens_home()).buttons


async def test_next_week_is_skipped_and_this_week_is_kept(room):
    mo, start = await a_weekly_game(room)
    await skips(mo, games_ahead=1)
    await room.time_passes(10)
    assert "No game on" in room.find("plays here")
    assert len(invitations(room)) == 1
    await until(room, start + 1)
    assert room.phase == "lobby"
    assert (await stored(room)).next_at == start + 2 * WEEK
    assert "has opened in that channel" in await mo.taps_through("Plans", "Move")


async def test_going_back_to_a_usual_time_that_has_passed_drops_no_game(workspace):
    mo, start = await a_weekly_game(workspace)
    await mo.taps_through("Plans", "Move", "An hour later")
    await until(workspace, start + 10 * MINUTE)
    assert "has passed" in await mo.taps_through("Plans", "Back to the usual time")
    assert (await stored(workspace)).next_at == start + HOUR


async def test_a_move_to_a_time_with_no_am_or_pm_is_asked_about(workspace):
    mo, start = await a_weekly_game(workspace)
    await skips(mo)
    asked = await mo.submits(await mo.taps_through("Plans", "Move", "Another time"), when="8:30")
    await mo.presses(next(label for label in asked.buttons if "8:30pm" in label), on=asked)
    assert (await stored(workspace)).next_at == start // DAY * DAY + WEEK + 20.5 * HOUR


async def test_many_changes_leave_few_messages(room):
    mo, _ = await a_weekly_game(room)
    await room.person("Ann").presses("I'm In")
    for _ in range(4):
        await mo.taps_through("Plans", "Move", "15 minutes later")
        await room.time_passes(15)
    assert (room.count("have changed"), room.count("has moved"), len(invitations(room))) == (
        1,
        1,
        1,
    )


async def test_a_form_that_was_left_open_undoes_nobody_elses_change(workspace):
    al = workspace.person("Al", moderator=True)
    await al.sets_up(zone="UTC")
    form = await al.types("setup")
    mo, _ = await a_weekly_game(workspace)
    await mo.taps_through("Plans", "Change", "Host it on a call")
    before = await stored(workspace)
    assert "every day at 10:00" in await al.submits(form, daily="10am")
    assert await stored(workspace) == before


async def test_set_up_neither_shows_nor_changes_the_plans_of_a_channel_closed_to_you(workspace):
    secret = workspace.other_channel("secret")
    workspace.slack.private_channels.add(secret.channel)
    await secret.person("Al", moderator=True).sets_up(
        zone="UTC", weekly="friday 8pm race", daily="9am"
    )
    before, mo = await stored(workspace), workspace.person("Mo", moderator=True)
    form = await mo.types("setup")
    assert [word for word in (secret.channel, "race", "9:00") if word in str(form.handle)] == []
    await mo.submits(form)
    assert await stored(workspace) == before
    assert "The Daily puzzles" in await secret.person("Al").types("schedule")

"""The welcome, set-up, invitations, reminders, the recap and Slack's Home tab."""

from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest

from tests.rooms.daily import DAY, HOUR, plays_daily
from tests.rooms.stories import tale


async def until_lobby(room):
    (schedule,) = await room.store.communities.schedules(room.place.platform)
    await room.time_passes(schedule.next_at - room.now + 1)


async def a_game(room, players):
    await players[0].types("play stories rounds=1")
    for player in players[1:]:
        await player.presses("Join")
    await players[0].presses("Start")
    await to_the_end(room, players)


async def to_the_end(room, players):
    """The first of them is everyone's favourite."""
    for player in players:
        await player.hands_in(tale(player))
    pick = room.game.action("favourite", room.game.entries[players[0].id].number)
    for player in players[1:]:
        await player.click(next(m for m in room.messages if pick in m.buttons.values()), pick)
    while room.phase != "over":
        await room.phase_runs_out()


async def test_a_server_is_welcomed_once_and_is_two_taps_from_a_round(server):
    for _ in range(2):
        with server.env.time_context():
            await server.env.bot.on_guild_join(server.env.bot.get_guild(server.guild.id))
        await server.restart()
    (card,) = server.messages
    assert list(card.buttons) == ["Play Now", "Today's Puzzles", "Set Up"]
    ann = server.person("Ann")
    await ann.presses("Play Now")
    await ann.presses("Start")
    assert server.game.started and "organisers can do that" in await ann.presses("Set Up")


async def test_a_slack_channel_is_welcomed_once_however_the_bot_is_told(workspace):
    joined = {"user": "UBOT", "channel": workspace.channel}
    await workspace.slack.event({"type": "message", "subtype": "channel_join", **joined})
    await workspace.slack.event({"type": "member_joined_channel", **joined})
    await workspace.settle()
    assert workspace.count("Hello, I am Gabfest") == 1


async def test_one_form_makes_a_weekly_night_that_invites_and_calls_people(room):
    is_slack, mo = hasattr(room, "slack"), room.person("Mo", moderator=True)
    role = "S123" if is_slack else room.guild.create_role("Players")
    ann, bob, cy = room.people("Ann", "Bob", "Cy")
    start = datetime.fromtimestamp(room.now + 2 * HOUR, ZoneInfo("Europe/Berlin"))
    done = await mo.sets_up(zone="Berlin", weekly=f"{start:%A %H:%M}", role=role)
    assert f"Game night: {start:%A}s at {start:%H:%M}, Europe/Berlin time" in done
    await room.time_passes(10)
    for player in (ann, bob):
        reply = await player.presses("I'm In")
    await bob.presses("I can't make it", on=reply)
    await cy.presses("Remind Me")
    await room.restart()
    assert "Coming (1)\nAnn" in room.find("Game night is coming up")
    await until_lobby(room)
    call = room.find("about to start here")
    assert call.text.splitlines()[1] == f"<@&{getattr(role, 'id', role)}> <@{ann.id}>"
    assert f"<#{room.place.channel}>" in cy.inbox[-1] and room.phase == "lobby"
    assert "I will not remind you" in await cy.presses("Stop reminding me", on=cy.inbox[-1])


async def test_a_mistake_in_the_form_is_named_and_loses_nothing(table):
    mo = table.person("Mo", moderator=True)
    refused = await mo.sets_up(zone="IST", weekly="friday 8pm court", daily="soonish")
    assert "could be Asia/Kolkata or" in refused and not table.messages
    refused = await mo.presses("Europe/Dublin", on=refused)
    assert "could not read “soonish”" in refused
    form = (await mo.presses("Mend it", on=refused)).handle
    assert [one.value for one in form.fields][1:4] == [
        "Europe/Dublin",
        "friday 8pm court",
        "soonish",
    ]


async def test_on_slack_the_mistake_is_shown_under_its_field(workspace):
    form = await workspace.person("Mo", moderator=True).sets_up(zone="UTC", weekly="someday")
    (block,) = form.handle["errors"]
    assert block.startswith("field:weekly") and "could not read “someday”" in form


async def test_saving_the_form_again_keeps_the_invitation_and_changing_it_moves_the_game(table):
    mo = table.person("Mo", moderator=True)
    await mo.sets_up(zone="UTC", weekly="every other friday 8pm stories rounds=1")
    await table.time_passes(DAY)
    await mo.presses("I'm In")
    await mo.sets_up()
    assert "Coming (1)" in table.last
    await mo.sets_up(weekly="sunday 8pm")
    assert table.count("Gabfest plays here") == 1 and "Sundays" in table.find("plays here")
    assert table.count("has moved") and "(2)" not in await mo.types("schedule")


@pytest.mark.both_databases
async def test_a_reminder_lapses_after_three_no_shows_and_reaches_closed_dms(table):
    ann, bob, cy = players = table.people("Ann", "Bob", "Cy")
    await a_game(table, players)
    assert "None is scheduled yet" in await ann.presses("Remind Me Next Time")
    await table.person("Mo", moderator=True).types("schedule friday 8pm UTC stories")
    await bob.presses("Remind Me Next Time")
    await cy.presses("Remind Me Next Time")
    cy.closes_dms()
    for _ in range(5):
        await until_lobby(table)
        assert "Defending champion: Ann" in table.last
        await bob.types("join")
        await bob.types("leave")
        await table.time_passes(HOUR)
    reminders = [[dm for dm in one.inbox if "about to start" in dm] for one in (ann, bob)]
    assert list(map(len, reminders)) == [3, 5] and "last reminder" in reminders[0][-1]
    assert table.count("about to start here") == 3 and "Too few came" in table.last


async def test_reminders_go_on_after_a_restart_and_none_comes_twice(workspace):
    await workspace.person("Mo", moderator=True).types("schedule friday 8pm UTC stories")
    players = workspace.people(*(f"P{number}" for number in range(20)))
    for player in players:
        await player.types("remind")

    def reminded():
        return [sum("about to start" in dm for dm in player.inbox) for player in players]

    (schedule,) = await workspace.store.communities.schedules("slack")
    workspace.waits_for_budgets = False
    await workspace.time_passes(schedule.next_at - workspace.now - 299)
    assert 0 < sum(reminded()) < len(players)  # Slack opens only so many DMs at once.
    await workspace.restart()
    await workspace.time_passes(200)
    assert reminded() == [1] * len(players)


async def test_the_recap_keeps_to_its_week_and_quotes_no_private_channel(table):
    mo, players = table.person("Mo", moderator=True), table.people("Ann", "Bob", "Cy")
    await mo.sets_up(zone="UTC", weekly="friday 8pm")
    await a_game(table, players)
    story = table.game.entries[players[0].id].text
    await a_game(secret := table.other_channel("secret"), secret.people("Di", "Ed", "Flo"))
    await plays_daily(players[1])
    await table.time_passes(4 * DAY)
    recap = table.find("Last week")
    assert f"The best lines\n{story}\nBy Ann · 2 votes\n👑" in recap
    assert "Champion of the week\nAnn (2 points)\n" in recap
    assert "leaders\nBob (6 points)" in recap
    await table.time_passes(14 * DAY)
    assert table.count("Last week") == 1
    await players[0].types("forget-me yes")
    await table.time.settle()
    recap = table.find("Last week")
    assert "Ann" not in recap
    assert story not in recap
    assert "leaders\nBob (6 points)" in recap


@pytest.mark.parametrize("is_open", [True, False])
async def test_a_schedule_in_an_open_channel_is_a_server_event(server, is_open):
    guild = server.env.bot.get_guild(server.guild.id)
    if not is_open:
        shut = {server.guild.create_role("Out"): discord.PermissionOverwrite(view_channel=False)}
        server.channel = server.guild.create_text_channel("secret", overwrites=shut)
    mo = server.person("Mo", moderator=True)
    await mo.types("schedule friday 8pm UTC court")
    await server.time_passes(10)
    assert [one.name for one in await guild.fetch_scheduled_events()] == [
        "Gabfest: Court"
    ] * is_open
    await mo.types("schedule cancel 1")
    assert not await guild.fetch_scheduled_events()


async def test_the_home_tab_shows_what_is_mine_and_plays_the_daily(workspace):
    mo, ann = workspace.person("Mo", moderator=True), workspace.person("Ann")
    await mo.sets_up(zone="UTC", weekly="sunday 8pm")
    await ann.presses("Remind Me")
    await workspace.start("stories", "Ann", "Bob")
    home = await ann.opens_home()
    assert "Stories in <#CGENERAL>. It is waiting for you" in home and "Sundays at 20:00" in home
    assert list(home.buttons) == ["Play", "More", "Turn DMs off", "Stop", "Leaderboard"]
    done = await plays_daily(ann, panel=await ann.presses("Play", on=home))
    shared = await ann.presses("Share", on=done)
    assert "🟩🟩🟩" in workspace.last and "streak of 1" in await ann.presses(
        "Back to Home", on=shared
    )
    assert (await mo.presses("Set Up", on=await mo.opens_home())).is_form


async def test_five_weeks_in_three_zones(workspace):
    """Run it with -s to read all that one player was sent."""
    room, zone = workspace, "America/New_York"
    await room.restart(down_for=38 * DAY)  # To Sunday 22 February: both clocks change in the run.
    zones = {"Ann": zone, "Bob": "Europe/London", "Cy": "Asia/Kolkata"}
    ann, bob, cy = players = [room.person(name, tz=tz) for name, tz in zones.items()]
    mo = room.person("Mo", moderator=True, tz=zone)
    await mo.sets_up(weekly="friday 1pm stories rounds=1", daily="weekdays 9am")
    await cy.presses("Remind Me")
    for day in range(1, 37):
        await room.time_passes(DAY + 16 * HOUR - room.now % DAY)
        if day % 4 == 0:
            await room.restart(down_for=600)
        if day % 7 in (1, 2, 3, 4, 5):
            await plays_daily(ann, "u", zone)
        if day % 7 == 5:
            await ann.presses("I'm In")
            await until_lobby(room)
            if day != 19:
                for player in players:
                    await player.presses("Join")
                await room.phase_runs_out()
                await to_the_end(room, [bob, ann, cy])
    posts = [
        (call["text"], at) for name, call, at in room.slack.calls if name == "chat.postMessage"
    ]

    def times(text):
        return [
            f"{datetime.fromtimestamp(at, ZoneInfo(zone)):%a %H:%M}" for t, at in posts if text in t
        ]

    print(*(message.text for message in (*room.messages, *cy.inbox)), sep="\n---\n")
    assert times("Three new puzzles") == [
        *(f"{d} 09:00" for d in "Mon Tue Wed Thu Fri".split())
    ] * 5 + ["Mon 09:00"]
    assert times("is coming up") == ["Thu 13:00"] * 5 and times("Last week") == ["Mon 10:00"] * 5
    assert times("about to start here") == times("about to start in") == ["Fri 12:55"] * 5
    assert "A streak of 26 days" in await ann.opens_home()


@pytest.mark.both_databases
async def test_a_nights_lobby_names_the_last_nights_champion(table):
    players = table.people("Ann", "Bob", "Cy")
    for winner in players[:2]:
        for player in players:
            await player.types("night stories rounds=1")
        await players[0].presses("Start")
        await to_the_end(table, sorted(players, key=lambda one, w=winner: one is not w))
    await players[2].types("night")
    assert "Defending champion: Bob\n" in table.last

"""A fair leaderboard: its rule, an organiser's corrections, leavers, and the ends of seasons."""

import discord
import pytest

from tests.rooms.club import (
    WEEK,
    a_race,
    a_weekly_game,
    points,
    to_next_month,
    until,
    wins_the_race,
)
from tests.rooms.daily import plays_daily
from tests.rooms.stories import signature
from tests.scenarios.test_club import a_game


@pytest.mark.both_databases
async def test_a_second_account_is_worth_four_points_a_week(table):
    ann, alt = table.people("Ann", "Alt")
    for _ in range(6):
        await a_race(table, ann, alt)
    assert await points(ann) == {"Ann": 4, "Alt": 0}
    await alt.types("forget-me yes")
    await table.restart()
    await a_race(table, ann, alt)
    assert (await points(ann))["Ann"] == 4
    await table.time_passes(WEEK)
    await a_race(table, ann, alt)
    assert (await points(ann))["Ann"] == 5


async def test_winning_every_game_of_an_ordinary_night_is_within_the_limit(table):
    ann, *others = players = table.people(*"ABCDEF")
    await ann.types("night race,race,race,race rounds=1")
    for player in others:
        await player.presses("Join")
    await ann.presses("Start")
    while table.phase != "over":
        if table.phase == "heat":
            await ann.dms(table.game.puzzle.card.answer)
            await table.all_press("I give up", players[1:])
        else:
            await table.phase_runs_out()
    assert (await points(ann))["A"] == 4 * 5


async def test_the_winner_of_a_large_game_gains_more_than_anyone_they_beat(table):
    players = await table.start("race rounds=1", *(f"P{number}" for number in range(25)))
    for player in players[:15]:
        await player.dms(table.game.puzzle.card.answer)
        await table.time_passes(2)
    await table.all_press("I give up", players[15:])
    while table.phase != "over":
        await table.phase_runs_out()
    first, second, *_ = (await points(players[0])).values()
    assert first == 24 > second


async def test_the_rule_is_under_a_button(room):
    ann = room.person("Ann")
    assert "at most 4 points" in await ann.presses(
        "How points work", on=await ann.types("leaderboard")
    )


@pytest.mark.both_databases
async def test_a_game_is_voided_in_three_taps_and_can_be_restored(room):
    ann, bob, mo = *room.people("Ann", "Bob"), room.person("Mo", moderator=True)
    await a_race(room, bob, ann)
    await a_race(room, ann, bob)
    before = [(await ann.types(line)).text for line in ("stats", "leaderboard")]
    await mo.taps_through("Leaderboard", "Void a game", "Void 1")
    assert mo.taps == 3
    await room.restart()
    assert (
        await points(ann)
        == await points(ann, "season")
        == await points(ann, "week")
        == {"Bob": 1, "Ann": 0}
    )
    assert "0 wins in 1 game" in await ann.types("stats")
    assert room.count("voided the game") == 1
    await mo.taps_through("Leaderboard", "Void a game", "Restore 1")
    await room.time_passes(5)
    assert [(await ann.types(line)).text for line in ("stats", "leaderboard")] == before
    assert room.count("restored the game") == 1


async def test_voiding_twice_subtracts_once_and_a_running_night_does_not_bring_it_back(table):
    ann, bob, mo = *table.people("Ann", "Bob"), table.person("Mo", moderator=True)
    await a_race(table, ann, bob)
    await ann.types("night race,stories rounds=1")
    await bob.presses("Join")
    await ann.presses("Start")
    await ann.dms(table.game.puzzle.card.answer)
    await bob.presses("I give up")
    await table.phase_runs_out()
    assert table.phase == "intermission"
    games = await mo.taps_through("Leaderboard", "Void a game")
    for _ in range(2):
        await mo.presses("Void 1", on=games)
    await table.person("Cy").types("join")
    await table.restart()
    assert (await points(ann))["Ann"] == 1
    assert table.count("voided the game") == 1


async def test_an_organiser_cannot_see_or_void_a_game_in_a_channel_closed_to_them(workspace):
    secret = workspace.other_channel("secret")
    workspace.slack.private_channels.add(secret.channel)
    await a_race(secret, *secret.people("Ann", "Bob"))
    mo = workspace.person("Mo", moderator=True)
    assert "There are none" in await mo.taps_through("Leaderboard", "Void a game")
    assert "done nothing" in await mo.types(f"board void {secret.game.id} 0")


@pytest.mark.both_databases
async def test_a_player_who_is_taken_off_stays_off_after_forget_me(room):
    ann, bob, mo = *room.people("Ann", "Bob"), room.person("Mo", moderator=True)
    await a_race(room, ann, bob)
    await plays_daily(ann)
    await mo.submits(await mo.taps_through("Leaderboard", "Take a player off"), person=ann)
    await room.time_passes(5)
    assert room.count("off the leaderboard") == 1
    assert "#1 Bob" in await bob.types("leaderboard")
    assert "Ann" not in await bob.types("leaderboard daily")
    await bob.types("play race")
    assert "Defending champion" not in room.last
    await bob.types("stop")
    await ann.types("forget-me yes")
    await a_race(room, ann, bob)
    assert "Ann" not in await points(bob)
    await mo.taps_through("Leaderboard", "See who", "Put 1 back")
    assert (await points(bob))["Ann"] == 1


async def test_someone_who_has_left_is_not_shown_until_they_come_back(room):
    ann, bob, cy = room.people("Ann", "Bob", "Cy")
    await a_race(room, ann, bob, cy)
    await a_race(room, bob, cy)
    await ann.leaves_the_community()
    await room.time_passes(61)
    assert "#1 Bob" in await cy.types("leaderboard")
    await to_next_month(room)
    assert "Bob is the champion" in room.find("season is over")
    assert "Ann" not in await cy.types("fame")
    await ann.comes_back()
    await room.time_passes(61)
    assert next(iter(await points(cy))) == "Ann"


async def test_a_community_can_rank_only_its_scheduled_games(workspace):
    ann, bob = (room := workspace).people("Ann", "Bob")
    await a_race(room, bob, ann)
    mo, start = await a_weekly_game(room, "race rounds=1")
    await mo.taps_through("Leaderboard", "Only scheduled games")
    await a_race(room, bob, ann)
    await until(room, start + 1)
    for player in (ann, bob):
        await player.presses("Join")
    await wins_the_race(room, ann, bob)
    assert await points(ann) == {"Ann": 1, "Bob": 1}


@pytest.mark.both_databases
async def test_a_season_ends_once_with_its_podium_and_its_best_line(room):
    ann, *_ = players = room.people("Ann", "Bob", "Cy")
    await a_game(room, players)
    await room.time_passes(30)
    await to_next_month(room)
    await room.restart()
    (news,) = [one for one in room.messages if "season is over" in one]
    assert "Ann is the champion, with 2 points" in news
    assert signature(ann) in news
    assert "finale" in str(getattr(news.handle, "attachments", "")) or "slack_file" in str(
        news.handle
    )
    await to_next_month(room)
    assert room.count("season is over") == 1
    assert "Ann, with 2 points" in await ann.types("fame")
    await ann.types("forget-me yes")
    await room.time_passes(30)
    assert room.count("is the champion, with") == 0


async def test_everyone_who_ties_for_a_season_is_named(workspace):
    *winners, loser = workspace.people(*(f"P{number}q" for number in range(8)))
    for winner in winners:
        await a_race(workspace, winner, loser)
    await to_next_month(workspace)
    news = workspace.find("are the champions")
    assert [one.name for one in winners if one.name not in news] == []


def holders(server, role):
    members = server.env.backend.guilds[server.guild.id].members
    return {str(user) for user, member in members.items() if role.id in member.role_ids}


async def chooses_role(organiser, role):
    form = await organiser.taps_through("Leaderboard", "Choose a role")
    return await organiser.submits(form, role=role)


async def test_the_champion_holds_a_role_until_the_next(server):
    ann, bob, mo = *server.people("Ann", "Bob"), server.person("Mo", moderator=True)
    role = server.guild.create_role("Champion", permissions=discord.Permissions.none())
    assert "Saved" in await chooses_role(mo, role)
    await a_race(server, ann, bob)
    await to_next_month(server)
    assert holders(server, role) == {ann.id}
    await to_next_month(server)
    assert holders(server, role) == {ann.id}
    await a_race(server, bob, ann)
    await to_next_month(server)
    assert holders(server, role) == {bob.id}
    await mo.taps_through("Leaderboard", "Void a game", "Void 1")
    await server.time_passes(5)
    assert holders(server, role) == {ann.id}
    await ann.types("forget-me yes")
    await server.time_passes(5)
    assert holders(server, role) == set()
    settings = await server.store.communities.setups([server.place.community])
    assert ann.id not in settings[server.place.community].settings


async def test_a_role_with_powers_is_refused(server):
    role = server.guild.create_role("Boss", permissions=discord.Permissions(ban_members=True))
    assert "only a badge" in await chooses_role(server.person("Mo", moderator=True), role)

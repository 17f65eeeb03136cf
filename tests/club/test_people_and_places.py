"""Bans, organisers, blocked words, channels for games, defaults and privacy, by tapping."""

import pytest

from tests.rooms.club import a_race, a_weekly_game, stored, until
from tests.rooms.court import picks
from tests.rooms.daily import DAY, plays_daily
from tests.rooms.stories import signature, tale
from tests.scenarios.test_club import a_game

BANNED = "You are banned"


async def bans(organiser, person):
    return await organiser.submits(
        await organiser.taps_through("People", "Ban someone"), person=person
    )


async def settings_of(room):
    return (await room.dispatcher.coordinator.communities.of(room.place.community)).settings


@pytest.mark.both_databases
async def test_a_ban_takes_five_taps_and_outlasts_forget_me(room):
    mo, _ = await a_weekly_game(room)
    ann, troll = room.people("Ann", "Troll")
    await troll.presses("I'm In")
    mo.taps = 0
    await bans(mo, troll)
    assert mo.taps == 5
    assert await room.store.club.coming((await stored(room)).id) == {}
    await troll.types("forget-me yes")
    await room.restart()
    for line in ("play stories", "night", "icebreaker", "daily"):
        assert BANNED in await troll.types(line)
    assert BANNED in await troll.presses("Paste a list", on=await troll.types("packs"))
    assert BANNED in await troll.presses("I'm In")
    await ann.types("play stories")
    assert BANNED in await troll.presses("Join")
    await ann.types("stop")
    await mo.taps_through("People", "Bans", "Lift ban 1")
    assert BANNED not in await troll.types("play stories")


async def test_a_ban_takes_a_host_out_of_the_game_that_is_on(room):
    troll, ann, *_ = players = await room.start("stories", "Troll", "Ann", "Bob", "Cy")
    for player in players:
        await player.hands_in(tale(player))
    await picks(troll, ann)
    await bans(room.person("Mo", moderator=True), troll)
    await room.time_passes(5)
    assert room.count(signature(troll)) == 0
    assert (room.game.roster.host, room.game.votes()) == (ann.id, {})
    assert BANNED in await troll.presses("Menu")


async def test_a_banned_onlooker_has_no_thumbs_even_when_they_are_read_back(room):
    troll = room.person("Troll")
    await bans(room.person("Mo", moderator=True), troll)
    ann, *_ = players = await room.start("stories preset=classic")
    for player in players:
        await player.hands_in(tale(player))
    await troll.thumbs_down(room.find(signature(ann)))
    await room.restart()
    await room.phase_runs_out()
    assert room.game.entries[ann.id].jury.verdict.down == 0


async def test_an_organiser_can_ban_someone_as_they_kick_them(table):
    _, _, troll = await table.start("stories", "Ann", "Bob", "Troll")
    mo = table.person("Mo", moderator=True)
    await mo.presses("Ban them from every game", on=await mo.types("kick Troll"))
    assert BANNED in await troll.types("daily")


async def test_nobody_in_charge_can_be_banned(room):
    mo, boss = room.person("Mo", moderator=True), room.person("Boss", moderator=True)
    for person in (mo, boss):
        await bans(mo, person)
    assert (await settings_of(room)).banned == []


async def test_organisers_are_added_and_removed_by_moderators_alone(room):
    mo, ann = room.person("Mo", moderator=True), room.person("Ann")
    await mo.submits(
        await mo.taps_through("People", "Change organisers", "Add a person"), person=ann
    )
    assert "Only this community's moderators" in await ann.taps_through(
        "People", "Change organisers"
    )
    await mo.taps_through("People", "Change organisers", "Remove 1", "Yes, remove")
    assert (await settings_of(room)).organisers == []


async def test_words_are_blocked_and_allowed_in_one_form(room):
    mo = room.person("Mo", moderator=True)
    await mo.submits(
        await mo.taps_through("People", "Edit blocked words"), block="otter, sea lion,"
    )
    await mo.submits(await mo.taps_through("People", "Edit blocked words"), unblock="otter")
    assert (await settings_of(room)).blocked == ["sea lion"]


async def test_games_are_limited_to_some_channels_and_buttons_obey(room):
    mo, start = await a_weekly_game(room)
    ann, bob = room.people("Ann", "Bob")
    await a_race(room, ann, bob)
    games = room.other_channel("games")
    await mo.submits(await mo.taps_through("Games", "Choose channels"), channels=[games])
    menu = await ann.types("help")
    for refused in (
        await ann.presses("Icebreaker", on=menu),
        await ann.types("play stories"),
        await ann.presses("Rematch"),
        await ann.presses("Share", on=await plays_daily(ann)),
    ):
        assert f"Play in <#{games.place.channel}>" in refused
    await games.person("Ann").types("play stories")
    assert games.phase == "lobby"
    await until(room, start + 1)
    assert room.game.schedule


async def test_defaults_are_picked_and_undone(room):
    mo = room.person("Mo", moderator=True)
    await mo.types("settings stories.timer=180")
    await mo.taps_through("Games", "Classic (table rules)", "Reset stories.timer", "Undo")
    assert (await settings_of(room)).defaults == {"preset": "classic", "stories.timer": "180"}


async def test_erasing_old_writing_asks_first(table):
    ann, *_ = players = table.people("Ann", "Bob", "Cy")
    await a_game(table, players)
    await table.restart(down_for=31 * DAY)
    mo = table.person("Mo", moderator=True)
    question = await mo.taps_through("Privacy", "For 30 days")
    assert signature(ann) in await ann.types("fame")
    await mo.presses("Yes, erase it", on=question)
    assert signature(ann) not in await ann.types("fame")


PAGES = "people board cards privacy game-settings typed-settings new-plan daily-plan plan recap"


@pytest.mark.parametrize("line", PAGES.split())
async def test_every_page_is_for_organisers_and_survives_nonsense(table, line):
    assert "Only this community's" in await table.person("Ann").types(line)
    mo = table.person("Mo", moderator=True)
    for words in ("", "x", "ban", "on ² x", "keep ²", "void x y", "set =", "undo x", "9 9"):
        assert "went wrong" not in await mo.types(f"{line} {words}")

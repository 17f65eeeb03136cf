"""What the process, the disk and the platform do to every game, in every phase."""

import asyncio
from itertools import pairwise

import pytest

from bot.engine.upgrades import FORMAT
from bot.games.catalogue import GAMES
from bot.games.playlist import plan_night
from bot.packs.dealer import Dealer
from bot.ports.chat import ChannelLostError
from bot.ports.events import Person
from tests.bot.coordinator.test_coordinator import sql
from tests.rooms.party import (
    SEED,
    all_send,
    does,
    every_phase,
    first_of_each_phase,
    opened,
    pick_up,
    rehearse,
    rehearsed,
    runs_out,
    scripts_for,
    sends,
)


def state(room):
    return room.game.model_dump(), room.messages


async def hosts(rooms, verb):
    await asyncio.gather(*(does(room, room.game.roster.host, verb) for room in rooms))


async def test_closed_dms_kills_and_presses_that_come_thrice_change_no_score(table, name):
    script = scripts_for(name)[0]
    scenes, smooth = rehearsed(script)
    ann, *guests = players = table.people(*script.names)
    for player in players:
        player.closes_dms()
    host = Person(ann.id, ann.name)
    await table.dispatcher.coordinator.open(table.place, script.kind, script.built(), host, SEED)
    for guest in guests:
        await guest.types("join")
    for step, scene in list(enumerate(scenes, 1))[smooth.solo :]:
        assert (table.game.step, table.phase) == (step, scene.phase)
        if scene in first_of_each_phase(scenes):
            await table.restart()
        for move in scene.moves:
            await asyncio.gather(*(sends(table, move) for _ in range(3)))
        await runs_out(table, step)
    assert (table.game.scores, table.game.winners) == (smooth.scores, smooth.winners)
    await table.restart()
    assert table.count("final scores") == 1
    assert smooth.solo or smooth.keeps_best_runs or " in 1 game" in await ann.types("leaderboard")
    assert "table is open" in await players[-1].types(f"play {name}")


async def test_a_kill_in_the_middle_of_any_phase_brings_everything_back(table, name):
    scenes = every_phase(name)
    rooms = await pick_up(table, scenes)
    await all_send(rooms, [scene.moves[:-1] for scene in scenes])
    before = list(map(state, rooms))
    await table.restart()
    assert list(map(state, rooms)) == before


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "damage", ["substr(state, 1, 99)", "json_set(state, '$.phase_name', 'lost')"]
)
async def test_a_corrupt_game_is_set_aside_and_the_rest_resume(table, damage):
    rooms = await pick_up(table, [every_phase(name)[1] for name in GAMES] * 2)
    broken, sound = rooms[: len(GAMES)], rooms[len(GAMES) :]
    sql(table, f"UPDATE games SET state = {damage} WHERE id < ?", sound[0].game.id)
    await table.restart()
    await table.time_passes(1)  # Notices of one kind are posted eight a second.
    assert all(room.is_free and "set it aside" in room.last for room in broken)
    assert not any(room.is_free for room in sound)
    assert len(sql(table, "SELECT id FROM games WHERE set_aside")) == len(broken)


async def test_a_game_saved_in_a_newer_format_is_left_alone_until_it_can_be_read(table):
    await table.start("stories")
    sql(table, "UPDATE games SET state = json_set(state, '$.save_format', ?)", FORMAT + 1)
    saved = sql(table, "SELECT state, set_aside FROM games")
    await table.restart()
    assert table.is_free
    assert sql(table, "SELECT state, set_aside FROM games") == saved
    sql(table, "UPDATE games SET state = json_set(state, '$.save_format', ?)", FORMAT)
    await table.restart()
    assert table.phase == "writing"


async def test_after_ten_seconds_down_there_are_thirty_to_act(table, name):
    scenes = every_phase(name)
    rooms = await pick_up(table, scenes, seconds_left=1, down_for=10)
    for room, scene in zip(rooms, scenes, strict=True):
        assert room.game.step == scene.game.step
        assert room.seconds_left == min(30, scene.game.clock.length)


async def test_after_ten_hours_down_the_game_is_paused_until_any_player_resumes_it(table, name):
    _, *scenes = every_phase(name)
    lobby, *rooms = await pick_up(table, every_phase(name), down_for=10 * 3600)
    await table.time_passes(500)
    assert "lobby has closed" in lobby.last
    for room, scene in zip(rooms, scenes, strict=True):
        assert "I paused the game" in room.last
        await does(room, room.game.roster.people()[-1], "resume")
        assert (room.game.step, room.seconds_left) == (scene.game.step, scene.game.clock.length)
        assert not room.game.clock.paused


@pytest.mark.parametrize("how", ["forbidden", "deleted"])
async def test_a_lost_channel_frees_the_table_and_its_players(table, how):
    rooms = await pick_up(table, [scene for name in GAMES for scene in every_phase(name)])
    if how == "forbidden":
        table.chat.fault = ChannelLostError("Let me in.")
        await hosts(rooms, "extend")
        table.chat.fault = None
    else:
        for room in rooms:
            table.dispatcher.coordinator.channel_deleted(room.place)
    assert "not in a game" in await table.person("Ann").dms("My story.")
    assert all(room.is_free for room in rooms) and not sql(table, "SELECT id FROM games")
    for room in {room.game.name: room for room in rooms}.values():
        assert "table is open" in await room.person(room.game.name).types(f"play {room.game.name}")


async def test_a_slow_prompt_costs_no_time(table, name):
    """Each phase is reached from the one before it, while every post takes eight seconds."""
    wanted = {scene.state for scene in every_phase(name)}
    plays = (rehearsed(script)[0] for script in scripts_for(name))
    before = [a for scenes in plays for a, b in pairwise(scenes) if b.state in wanted]
    waiting = await pick_up(table, before)
    table.chat.post_takes = 8
    await all_send(waiting, [scene.moves for scene in before])
    await hosts(
        [r for r, s in zip(waiting, before, strict=True) if r.game.step == s.game.step], "skip"
    )
    for _ in range(7):
        for room in list(waiting):
            if any(room.game.action("menu") in m.buttons.values() for m in room.messages):
                assert room.seconds_left == room.game.clock.length, room.phase
                waiting.remove(room)
                await does(room, room.game.roster.host, "pause")
        await table.time_passes(8 if waiting else 0)
    assert not waiting


async def test_no_message_ticks(table):
    await pick_up(table, [scene for name in GAMES for scene in every_phase(name)])
    await table.time_passes(3)  # A reveal takes a step every four.
    assert table.chat.messages and not table.chat.edits


@pytest.mark.parametrize(
    "name", [name for name, kind in GAMES.items() if kind.featured and kind.night_rounds]
)
async def test_a_night_outlasts_ten_hours_down_and_its_host_leaving_between_games(table, name):
    script, dealer = scripts_for(name)[0], Dealer()
    game = opened(script, dealer)
    game.night = plan_night("Night", "night", [(script.kind, script.built())] * 2)
    (room,) = await pick_up(table, rehearse(game, dealer)[-1:], down_for=10 * 3600)
    assert room.phase == "intermission" and "I paused the game" in room.last
    await room.person("Ann").types("leave")
    await room.person("Bob").presses("Resume")
    await room.phase_runs_out()
    assert (room.game.night.at, room.game.night.points) == (1, game.night.points)
    assert room.game.roster.host == "id-Bob" and "id-Ann" not in room.game.scores

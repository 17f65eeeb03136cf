"""What players do to every game: leave, pile in, press late or thrice, and play alone."""

import asyncio
from dataclasses import replace

import pytest

from bot.engine import engine
from bot.engine.phase import Moment, Move
from bot.games.catalogue import GAMES
from bot.packs.dealer import Dealer
from bot.ports.events import Command, Person
from tests.rooms.party import (
    all_send,
    does,
    every_phase,
    pick_up,
    rehearse,
    rehearsed,
    runs_out,
    scripts_for,
    sends,
)

WITH_OTHERS = [name for name, kind in GAMES.items() if kind.most_players > 1]
WITH_JURIES = ["stories", "court", "stud", "spokes", "relay", "show"]
# These come with the rules that a game is built on, but it never gets to them.
UNUSED = {
    "spokes-solo": {"last_call", "defence", "deliberation", "ruling"},
    "show": {"swapping", "reading", "final_defence", "final_vote"},
}


def test_the_rehearsals_reach_every_phase(name):
    phases = {phase.name for phase in GAMES[name].phases} - {"intermission", *UNUSED.get(name, ())}
    assert {scene.phase for scene in every_phase(name)} == phases


async def test_anyone_can_leave_in_any_phase_and_the_rest_play_to_the_end(table, name):
    cases = [(s, player) for s in every_phase(name) for player in s.game.roster.people()[:4]]
    rooms = await pick_up(table, [scene for scene, _ in cases])
    leavers = [player for _, player in cases]
    await asyncio.gather(*(does(r, gone, "leave") for r, gone in zip(rooms, leavers, strict=True)))
    for room, gone in zip(rooms, leavers, strict=True):
        game = room.game.model_copy(deep=True)
        if game.solo:
            assert "Everyone has left" in room.last and room.is_free
        elif not game.ending:
            assert gone not in game.phase.awaited(game) and game.roster.is_seated(game.roster.host)
            rehearse(game, Dealer())
    deserted = list(
        {scene.phase: room for (scene, _), room in zip(cases, rooms, strict=True)}.values()
    )
    await all_send(
        deserted, [[Move(Person(p), "leave") for p in r.game.roster.people()] for r in deserted]
    )
    assert all(room.is_free for room in deserted)


@pytest.mark.parametrize("name", WITH_OTHERS)
async def test_the_game_moves_on_when_the_last_one_awaited_leaves(table, name):
    scenes = [s for s in every_phase(name) if s.game.phase.awaited(s.game)]
    rooms = await pick_up(table, scenes)
    for room, scene in zip(rooms, scenes, strict=True):
        step = room.game.step
        # Where one move would end the phase, everyone who could make it leaves instead.
        for move in scene.moves[:-1]:
            if move.player != scene.moves[-1].player:
                await sends(room, move)
        for player in room.game.phase.awaited(room.game):
            assert room.game.step == step
            await does(room, player, "leave")
        onlookers_may_vote = scene.phase == "showdown" and not room.game.phase.finished(room.game)
        assert room.game.step > step or room.game.ending or onlookers_may_vote, scene.phase


async def test_a_dm_from_someone_in_several_games_reaches_only_the_one_they_pick(table, name):
    played = (scene for script in scripts_for(name) for scene in rehearsed(script)[0])
    said = [(s, m) for s in played for m in s.moves[:3] if m.verb == "say"]
    scenes, moves = zip(*{s.phase: (s, m) for s, m in reversed(said)}.values(), strict=True)
    rooms = await pick_up(table, scenes * 2)
    for room, move in zip(rooms, moves, strict=False):
        before = [other.game.model_dump() for other in rooms]
        player = table.person(move.person.name)
        question = await player.dms(move.text)
        assert [other.game.model_dump() for other in rooms] == before
        label = next(label for label in question.buttons if room.place.name in label)
        reply = await player.presses(label, on=question)
        changed = [r for r, was in zip(rooms, before, strict=True) if r.game.model_dump() != was]
        assert changed == [room] if name != "spokes-solo" else "say where it goes" in reply


@pytest.mark.parametrize("name", WITH_JURIES)
async def test_a_muddle_of_thumbs_is_one_vote_and_none_on_your_own(table, name):
    rooms = await pick_up(table, [s for s in every_phase(name) if engine.open_juries(s.game)])
    assert rooms
    for room in rooms:
        key, jury = next(iter(engine.open_juries(room.game).items()))
        case = next(m for m in room.messages if table.chat.messages[m.handle].panel.key == key)
        author, voter = (
            room.person(who.removeprefix("id-"))
            for who in (jury.barred[0], *jury.only[:1], "Olive")[:2]
        )
        await author.thumbs_up(case)
        for emoji in ("👍", "👎", "👎🏽", "👎🏿"):
            await voter.reacts(case, emoji)
        for emoji in ("👍", "👎"):
            await voter.unreacts(case, emoji)
        await does(room, room.game.roster.host, "skip")
        assert (jury.verdict.up, jury.verdict.down) == (0, 1)


async def test_twenty_joins_and_starts_at_once_make_one_game(table, name):
    people = table.people(*(f"P{number}" for number in range(20)))
    events = [Command(table.place, player.person, f"play {name}") for player in people]
    events += [Command(table.place, player.person, "join") for player in people[::4]]
    await asyncio.gather(*map(table.send, events))
    assert len(table.game.roster.seats) == min(20, GAMES[name].most_players)
    assert len(table.messages) == len(await table.store.saved_games("terminal")) == 1
    if not table.game.started:
        start = table.last.buttons["Start"]
        await asyncio.gather(*(player.click(None, start) for player in [*people, people[0]]))
    lobby, call = table.count("who's in?"), table.count("it is your turn")
    assert (table.game.round, table.game.step, len(table.messages) - lobby - call) == (1, 2, 1)
    assert lobby == (not table.game.solo) and call <= 1


def outcome(game):
    return game.step, game.phase_name, game.scores


def fair_outcomes(game, move):
    """The move is a hair early, or on the dot, or too late to count."""
    for early in (0.001, 0, None):
        spare, deadline = game.model_copy(deep=True), game.clock.deadline
        if early is not None:
            engine.apply(spare, move, at := Moment(deadline - early, Dealer()))
            engine.settle(spare, at)
        engine.tick(spare, at := Moment(deadline + 0.001, Dealer()))
        engine.settle(spare, at)
        yield outcome(spare)


async def test_the_last_move_and_the_deadline_close_a_phase_once(table, name):
    scenes = [scene for scene in every_phase(name) if scene.moves and scene.phase != "lobby"]
    for move_first in (True, False):
        rooms = await pick_up(table, scenes, seconds_left=1)
        await all_send(rooms, [scene.moves[:-1] for scene in scenes])
        last = {room: scene.moves[-1] for room, scene in zip(rooms, scenes, strict=True)}
        deadlines = {room: room.game.clock.deadline for room in rooms}
        for deadline in sorted(set(deadlines.values())):
            due = [room for room in rooms if deadlines[room] == deadline]
            fair = [list(fair_outcomes(room.game, last[room])) for room in due]
            await table.time_passes(deadline - table.now - 0.001)
            race = [*(sends(room, last[room]) for room in due), table.time_passes(0.002)]
            await asyncio.gather(*race if move_first else reversed(race))
            for room, either in zip(due, fair, strict=True):
                assert outcome(room.game) in either
                assert sum("Menu" in message.buttons for message in room.messages) <= 1
        await asyncio.gather(*(does(room, room.game.roster.host, "stop") for room in rooms))


async def test_playing_alone_moves_no_leaderboard(table, name):
    """Not among computers, and not among friends who join and then do nothing."""
    usual = scripts_for(name)[0]
    scripts = [replace(usual, idle=True)]
    if computers := len(usual.names) - 1:
        options = f"{usual.options} computers={computers}"
        scripts.append(replace(usual, options=options, names=usual.names[:1], idle=True))
    for script in scripts:
        last = rehearsed(script)[0][-1]
        (room,) = await pick_up(table, [last])
        await all_send([room], [last.moves])
        await runs_out(room, last.game.step)
        assert room.is_free and room.game.won
    assert "No ranked games" in await table.person("Ann").types("leaderboard")

"""What always holds, whatever happens to the process, the disk or the platform."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from bot.coordinator.context import Partition
from bot.engine.phase import Move
from bot.games.catalogue import GAMES
from bot.games.stories.game import Stories
from bot.ports.chat import ChannelLostError, ChatError
from bot.ports.events import UP, Command, Person, Press, Reaction
from tests.rooms.plain import seen
from tests.rooms.stories import all_write, cards, story_of, tale


def sql(table, statement, *values):
    with closing(sqlite3.connect(table.path)) as database, database:
        return database.execute(statement, values).fetchall()


def break_the_disk(table):
    sql(table, "CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'full'); END")


async def test_a_receipt_means_that_the_story_is_on_disk(table):
    ann, _ = await table.start("stories", "Ann", "Bob")
    form = await ann.presses("Write")
    await table.dispatcher.handle(Press(table.place, ann.person, form.handle.action, "My story."))
    assert "My story." in sql(table, "SELECT state FROM games")[0][0]


async def test_a_burst_of_moves_becomes_a_few_edits(table):
    players = await table.start("stories", *(f"P{number}" for number in range(20)))
    for player in players:
        await player.writes("Hello.")
    edits = table.chat.edits
    await asyncio.gather(*(player.presses("Done") for player in players[1:]))
    assert table.chat.edits - edits <= 2 and "Still writing: P0" in table.last


async def test_a_phase_that_ends_before_it_is_saved_still_leaves_its_writing_and_result(table):
    async def skip_twice():
        seated = table.dispatcher.coordinator.table_at(table.place)
        await asyncio.gather(*(seated.play(Move(ann.person, "skip")) for _ in range(2)))
        await table.time_passes(0)

    ann, _ = players = table.people("Ann", "Bob")
    await ann.types("night stories,court rounds=2 scoring=cards")
    await players[1].presses("Join")
    await ann.presses("Start")
    await all_write(players)
    await skip_twice()
    assert table.game.round == 2 and len(sql(table, "SELECT * FROM entries")) == 2
    await all_write(players)
    await skip_twice()
    assert table.game.name == "court" and len(sql(table, "SELECT * FROM entries")) == 4
    assert sql(table, "SELECT game FROM results") == [("stories",)]


async def test_an_event_that_changes_nothing_saves_nothing(table):
    ann, _ = await table.start("stories", "Ann", "Bob")
    await ann.writes(tale(ann))
    break_the_disk(table)
    assert (await ann.presses("Write")).is_form
    assert "write a story" in await ann.types("status")
    assert "already in" in await ann.types("join")


@pytest.mark.logs_errors
async def test_a_failed_save_is_owned_up_to_and_play_goes_on_afterwards(table, caplog):
    ann, _ = await table.start("stories", "Ann", "Bob")
    break_the_disk(table)
    reply = await ann.writes("A secret tale.")
    assert "could not save" in reply and "A secret tale." in reply and not table.game.entries
    await table.time_passes(200)
    assert table.count("Round 1: scores") == 0
    sql(table, "DROP TRIGGER full")
    await table.time_passes(5)
    assert table.phase == "writing" and table.seconds_left >= 25
    assert (await ann.presses("Write")).value == "A secret tale."
    assert "full" in caplog.text and "secret" not in caplog.text


@pytest.mark.logs_errors
async def test_a_game_that_raises_goes_back_and_no_other_table_notices(table, monkeypatch, caplog):
    other = table.other_channel("lounge")
    ann, bob = await table.start("stories", "Ann", "Bob")
    cy, _ = await other.start("stories", "Cy", "Di")
    await ann.hands_in(tale(ann))
    await bob.writes("A secret tale.")
    doomed = table.game.id

    def running_order(game):
        if game.id == doomed:
            raise ValueError(game.entries[bob.id].text)
        return list(game.entries.values())

    monkeypatch.setattr(Stories, "running_order", running_order)
    assert "went wrong" in await bob.presses("Done")
    assert table.phase == "writing" and table.game.done == [ann.id]
    await cy.writes(tale(cy))
    await table.time_passes(135)
    assert "set it aside" in table.last and table.is_free and other.phase == "review"
    assert "ValueError" in caplog.text and "secret" not in caplog.text


async def test_a_prompt_that_cannot_be_posted_pauses_the_game(table):
    ann = table.person("Ann")
    await ann.types("play stories timer=20")
    table.chat.fault = ChatError("down")
    await ann.presses("Start")
    await table.time_passes(60)
    assert table.game.clock.paused and table.game.round == 1
    table.chat.fault = None
    await table.time_passes(30)
    await ann.presses("Resume")
    assert table.count("write a story") == 1 and table.seconds_left == 20


async def test_a_lobby_that_cannot_be_posted_starts_nothing(table):
    table.chat.fault = ChannelLostError("Let me in.")
    assert "Let me in." in await table.person("Ann").types("play stories")
    assert table.is_free and not sql(table, "SELECT id FROM games")


async def test_a_result_is_recorded_once_and_announced_even_after_a_kill(table):
    ann, _ = players = await table.start("stories rounds=1 scoring=cards", "Ann", "Bob")
    await all_write(players)
    table.chat.fault = ChatError("down")
    await table.phase_runs_out()
    table.chat.fault = None
    await table.restart()
    await table.restart()
    assert table.count("final scores") == 1 and not sql(table, "SELECT id FROM games")
    assert "1 win in 1 game" in await ann.types("leaderboard")


async def test_a_button_from_another_community_does_nothing(table):
    await table.start("stories")
    stranger = table.other_channel("general", community="terminal:elsewhere").person("Zed")
    assert "over" in await stranger.presses("Write", on=table.last)
    assert stranger.id not in table.game.roster.seats


async def test_a_community_sees_every_word_before_any_twice(table):
    rooms, words = [table, table.other_channel("lounge")], []
    deck = len(GAMES["stories"].deck.cards)
    for game in range(deck // 14 + 1):
        room = rooms[game % 2]
        (ann,) = await room.start("stories words=7 rounds=2", "Ann")
        for _ in range(2):
            words += [card.word for card in cards(ann)]
            await ann.hands_in("Hello.")
            await room.time_passes(10)
        if game % 10 == 0:
            await table.restart()
    assert len(set(words[:deck])) == deck < len(words)


@pytest.mark.parametrize(("outage", "paused"), [(50, False), (10 * 3600, True)])
async def test_an_outage_is_given_back_once_and_a_long_one_pauses(table, outage, paused):
    ann, *_ = await table.start("stories")
    table.chat.fault = ChatError("down")
    await ann.types("skip")
    table.dispatcher.coordinator.went_offline()
    await table.time_passes(outage - 30)
    table.chat.fault = None
    await table.time_passes(30)
    table.dispatcher.coordinator.came_online(missed_events=True)
    await table.time_passes(0)
    assert (table.phase, table.seconds_left, table.game.clock.paused) == ("scores", 10, paused)


@pytest.mark.logs_errors
async def test_a_vote_that_was_not_saved_is_read_back(table):
    ann, bob = players = await table.start(
        "stories thumbs_to_reject=1 scoring=cards flags=off", "Ann", "Bob"
    )
    await all_write(players)
    break_the_disk(table)
    await bob.thumbs_down(story_of(ann))
    sql(table, "DROP TRIGGER full")
    await table.time_passes(40)
    assert "rejected" in story_of(ann)


async def test_votes_cast_during_an_outage_count_though_reading_them_back_fails_at_first(table):
    ann, bob = players = await table.start(
        "stories thumbs_to_reject=1 scoring=cards flags=off", "Ann", "Bob"
    )
    await all_write(players)
    await table.kill()
    table.chat.messages[story_of(ann).handle].thumbs[bob.id] = ["-"]
    table.chat.fault = ChatError("down")
    await table.boot(table.now)
    await table.time_passes(25)
    table.chat.fault = None
    await table.time_passes(60)
    assert "rejected" in story_of(ann)


async def test_a_post_that_arrived_unheard_is_not_doubled_though_the_game_has_moved_on(table):
    ann, _ = players = await table.start("stories scoring=cards", "Ann", "Bob")
    table.chat.answers_posts = False
    await all_write(players)
    await ann.types("skip")
    table.chat.answers_posts = True
    await table.restart()
    assert table.count("Story 1") == 1 and "By " in table.find("Story 1")


@pytest.mark.logs_errors
async def test_a_database_that_was_read_only_is_opened_afresh(table):
    ann, _ = await table.start("stories", "Ann", "Bob")
    form = await ann.presses("Write")
    await table.store.runner.commit(lambda to: to.exec_driver_sql("PRAGMA query_only = ON"))
    assert "could not save" in await ann.fills(form, "A tale.")
    assert "Story saved" in await ann.writes("A tale.")


async def test_a_story_sent_while_the_bot_is_stopping_is_handed_back(table):
    ann, _ = await table.start("stories", "Ann", "Bob")
    await table.dispatcher.coordinator.stop()
    reply = await ann.dms("My tale.")
    assert "restarting" in reply and "My tale." in reply


@pytest.mark.logs_errors
async def test_a_fault_that_has_cleared_does_not_lengthen_the_phase(table):
    ann, _ = await table.start("stories", "Ann", "Bob")
    break_the_disk(table)
    await ann.dms("A tale.")
    sql(table, "DROP TRIGGER full")
    await ann.dms("A tale.")
    await table.time_passes(120)
    assert table.phase == "review"


async def test_one_shards_outage_stops_only_its_own_clocks(table):
    table.partition = Partition(connection_of=lambda community: int(community == "terminal:far"))
    await table.restart()
    far = table.other_channel("general", community="terminal:far")
    for room in (table, far):
        await room.start("stories")
    table.dispatcher.coordinator.went_offline(1)
    await table.time_passes(125)
    table.dispatcher.coordinator.came_online(1, missed_events=True)
    await table.time_passes(0)
    assert (table.phase, table.seconds_left) == ("scores", 5)
    assert (far.phase, far.seconds_left) == ("writing", 120)


async def test_a_post_that_arrives_as_the_bot_stops_is_saved_as_sent(table):
    ann = table.person("Ann")
    await ann.types("play stories")
    table.chat.post_takes = 1
    await ann.presses("Start")
    await asyncio.gather(table.dispatcher.coordinator.stop(), table.time_passes(1))
    assert f'"message":"{table.last.handle}"' in sql(table, "SELECT posts FROM games")[0][0]


@pytest.mark.logs_errors
async def test_a_game_that_was_over_but_still_on_disk_is_cleared_at_the_next_start(table):
    (ann,) = await table.start("stories rounds=1", "Ann")
    sql(table, "CREATE TRIGGER stuck BEFORE DELETE ON games BEGIN SELECT RAISE(FAIL, ''); END")
    await ann.types("stop")
    await table.restart()
    sql(table, "DROP TRIGGER stuck")
    await table.restart()
    assert not sql(table, "SELECT id FROM games") and table.count("was stopped") == 1


async def test_with_many_saved_games_whoever_acts_first_is_resumed_first(table):
    rooms = [table.other_channel("general", f"terminal:{number}") for number in range(120)]
    await asyncio.gather(*(room.person(f"P{n}").types("play race") for n, room in enumerate(rooms)))
    await table.kill()
    await table.boot(table.now, settled=False)
    index, last = table.dispatcher.coordinator.index, rooms[-1]
    reply = await table.dispatcher.handle(Command(last.place, Person("new", "Di"), "join"))
    assert "You're in" in seen(reply) and len(index.by_game) < 120
    await table.time.settle()
    assert len(index.by_game) == 120 and last.game.roster.is_seated("new")


async def test_a_burst_of_thumbs_is_saved_in_one_write(table):
    players = await table.start("stories flags=off", "Ann", "Bob", "Cy")
    await all_write(players)
    message, commits = table.find("Story 1").handle, []
    event.listen(table.store.runner.engine, "commit", commits.append)
    for number in range(50):
        table.dispatcher.react(Reaction(table.place, message, f"onlooker-{number}", UP, True))
    await table.time.settle()
    assert len(commits) == 1
    assert "onlooker-49" in (await table.store.saved_games("terminal"))[0].state

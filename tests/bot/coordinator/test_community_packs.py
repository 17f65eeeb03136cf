"""A pack is read when a game deals from it, once, and never for anything else."""

import asyncio
import gc
import sqlite3
from contextlib import closing
from itertools import islice, product
from string import ascii_lowercase

import pytest
from sqlalchemy import Engine, event

from bot.coordinator.community_packs import MOST_CARDS_CACHED, PackCache
from bot.packs.reader import MOST_CARDS, Pack
from bot.packs.word_card import WordCard
from bot.ports.store import StoreError

NAMES = [f"pack{letter}" for letter in ascii_lowercase[:20]]


class Reads:
    """Records which packs, and how many lists of seen cards, the database is asked for."""

    def __init__(self):
        self.packs, self.seen_lists = [], 0

    def __call__(self, connection, cursor, statement, parameters, context, many):
        if statement.startswith("SELECT") and "packs.data" in statement:
            self.packs.append(parameters[-1])
        if statement.startswith("SELECT") and "seen_cards.cards" in statement:
            self.seen_lists += 1


@pytest.fixture
def reads():
    event.listen(Engine, "before_cursor_execute", reads := Reads())
    yield reads
    event.remove(Engine, "before_cursor_execute", reads)


def words(prefix, count=200):
    endings = islice(product(ascii_lowercase, repeat=2), count)
    return "\n".join(["word,language", *(f"{prefix}{''.join(end)},en" for end in endings)]).encode()


@pytest.fixture
async def mo(table):
    """A moderator whose community has stored twenty packs, none of which is in memory."""
    mo = table.person("Mo", moderator=True)
    for name in NAMES:
        await mo.uploads(f"{name}.csv", words(name))
    await table.restart()
    return mo


def cards_in_play(room):
    dealer = room.dispatcher.coordinator.table_at(room.place).community.dealer
    return room.game.cards_in_play(dealer, WordCard)


def packs_dealt(room):
    return {card.word[:-2] for card in room.game.words}


async def test_the_daily_and_the_commands_read_no_pack_and_no_seen_list(table, mo, reads):
    await mo.types("packs use packa")
    for line in ("daily", "settings", "help stories", "settings block=turnip"):
        await mo.types(line)
    assert "packt (200)" in await mo.types("packs")
    assert "Removed" in await mo.types("packs remove packb")
    assert reads.packs == []
    assert reads.seen_lists == 0


async def test_a_game_reads_only_its_own_pack(table, mo, reads):
    await table.start("stories", "Ann", "Bob")
    assert reads.packs == []
    await (room := table.other_channel("two")).start("stories packs=packc builtin=off", "Cy", "Di")
    assert packs_dealt(room) == {"packc"}
    assert reads.packs == ["packc"]
    assert reads.seen_lists == 1


async def test_the_next_game_does_not_read_the_pack_again(table, mo, reads):
    for _ in range(2):
        await mo.types("play stories packs=packc")
        await mo.types("stop")
        await table.time_passes(600)
        gc.collect()
    assert reads.seen_lists == 2, "The community should have left memory between the games"
    assert reads.packs == ["packc"]


async def test_tables_that_open_together_read_their_pack_once(table, mo, reads):
    rooms = [table.other_channel(name) for name in ("one", "two", "three")]
    await asyncio.gather(*(r.person("Ann").types("play stories packs=packc") for r in rooms))
    assert all(room.game for room in rooms)
    assert reads.packs == ["packc"]


async def test_a_resumed_night_has_the_packs_of_every_game(table, mo, reads):
    await mo.types("packs remove packa")
    await mo.uploads("jokes.csv", b"clue,answer\nJip Bit,Ship it\n")
    await mo.types("night race,stories packs=jokes,packd rounds=1 computers=2")
    await table.restart()
    assert sorted(reads.packs[-2:]) == ["jokes", "packd"]
    await mo.types("start")
    assert table.game.puzzles[0].card.answer == "Ship it"
    for _ in range(10):
        if table.game.name == "race":
            await mo.types("skip")
    assert "packd" in packs_dealt(table)


async def test_a_game_is_not_set_aside_when_the_store_cannot_give_its_pack(table, mo):
    await table.start("stories packs=packc builtin=off", "Ann", "Bob")
    await table.kill()
    with closing(sqlite3.connect(table.path, isolation_level=None)) as database:
        database.execute("ALTER TABLE packs RENAME data TO unreadable")
        with pytest.raises(StoreError):
            await table.boot(table.now)
        database.execute("ALTER TABLE packs RENAME unreadable TO data")
    await table.restart()
    assert len(cards_in_play(table)) == 200


async def test_replacing_or_removing_a_pack_reaches_a_running_game_and_the_next(table, mo):
    await table.start("stories packs=packc builtin=off", "Ann", "Bob")
    await mo.uploads("packc.csv", words("new", 50))
    assert {card.word[:-2] for card in cards_in_play(table)} == {"new"}
    await mo.types("stop")
    await table.start("stories packs=packc builtin=off", "Ann", "Bob")
    assert packs_dealt(table) == {"new"}
    await mo.types("packs remove packc")
    assert "newaa" not in {card.word for card in cards_in_play(table)}
    await mo.types("stop")
    await mo.types("play stories packs=packc")
    assert table.is_free


async def test_a_suggestion_is_added_to_a_pack_that_was_not_in_memory(table):
    mo = table.person("Mo", moderator=True)
    for word in ("gazebo", "standup"):
        await mo.fills(await mo.types("packs suggest stories"), word)
        await table.restart()
    assert "our-words (2)" in await mo.types("packs")


def test_the_cache_forgets_the_pack_that_was_used_longest_ago():
    cache, pack = PackCache(), Pack("stories", (WordCard(word="yak"),) * MOST_CARDS)
    for number in range(MOST_CARDS_CACHED // MOST_CARDS):
        cache.add(str(number), pack)
    assert cache.get("0")
    cache.add("new", pack)
    assert cache.get("0")
    assert cache.get("1") is None

"""Packs, letters and terminal games that an earlier release stored in a form of its own."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import pytest

from bot.coordinator.context import Partition
from bot.coordinator.remote.letters import read_letter
from bot.messages.panels import Choice, Form
from bot.packs.court_card import CourtCard
from bot.packs.puzzle_card import PuzzleCard
from bot.packs.word_card import WordCard
from bot.times.recurrence import starts_after
from storage.store import opened
from tests.rooms.plain import NOON, PlainRoom

FIRST = Path(__file__).with_name("0.1.0.sqlite3")
LETTERS = (FIRST.with_name("0.1.0") / "letters.jsonl").read_text("utf-8").splitlines()
PETS = (WordCard(word="cat", points=2, meaning="small, proud"), WordCard(word="yak"))


def first_release_after(folder, *statements):
    """Copy the database of 0.1.0, and run these statements on it before it is migrated."""
    path = shutil.copy(FIRST, folder)
    with closing(sqlite3.connect(path)) as database, database:
        for statement in statements:
            database.execute(*statement)
    return path


def storing_letter(number, body):
    insert = "INSERT INTO letters (id, address, body, sent_at, played) VALUES (?, ?, ?, ?, 0)"
    return insert, [str(number), "terminal:club", body, NOON]


@asynccontextmanager
async def club_with_pack(folder, data):
    changes = ["DELETE FROM games"], ["UPDATE packs SET data = ?", [data]]
    club = PlainRoom(first_release_after(folder, *changes))
    await club.boot(NOON)
    yield club
    await club.kill()


async def cards_of_pets(club):
    community = await club.dispatcher.coordinator.communities.of(club.place.community)
    return (await community.packs.read("pets")).cards


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-be"])
async def test_a_stored_pack_keeps_its_cards_in_any_encoding(tmp_path, encoding):
    """In Windows-1252, this one is too short for its encoding to be detected."""
    async with club_with_pack(tmp_path, "word\r\nüber\r\n".encode(encoding)) as club:
        assert [card.word for card in await cards_of_pets(club)] == ["über"]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("word;points;meaning\rcat;2,0;small, proud\ryak\r", PETS),
        ("Word\tPoints\tMeaning\r\ncat\t2\tsmall, proud\r\n\t\t\r\nyak\t\t\r\n", PETS),
        ("sep=|\nword|points|meaning\ncat|2|small, proud\nyak||\n", PETS),
        ('Our pets,,\n,,\n WORD , points,meaning\ncat, 2, "small,\nproud"\nyak,,\n', PETS),
        ('Brief\n"by, or for",word,points,meaning\nAnn,cat,2,"small, proud"\n,yak\n', PETS),
        ("word;points;meaning\ncat;2;small, proud\nWord;Points;Meaning\nyak\nYak\n", PETS),
        ('word,forms\nox,"oxen, oxes"\n', (WordCard(word="ox", forms=("oxen, oxes",)),)),
        ("Answer;Clue\nSold out;Soul Doubt\n", (PuzzleCard(clue="Soul Doubt", answer="Sold out"),)),
        ("edges\nwild\nwild\n", tuple(CourtCard(edges=("wild",), twin=n) for n in range(2))),
    ],
)
async def test_a_stored_pack_keeps_its_cards_in_any_layout(tmp_path, text, cards):
    async with club_with_pack(tmp_path, text.encode()) as club:
        assert f"pets ({len(cards)})" in await club.person("Ann").types("packs")
        assert await cards_of_pets(club) == cards


@pytest.mark.parametrize("data", [b"riddle,solution\nWhat is spelled out?,word\n", b"toast\nUs\n"])
async def test_the_pack_of_a_plug_in_is_left_as_it_is(tmp_path, data):
    async with club_with_pack(tmp_path, data) as club:
        assert await club.store.communities.pack_data(club.place.community, "pets") == data
        assert "pets (" not in await club.person("Ann").types("packs")
        assert "Removed" in await club.person("Mo", moderator=True).types("packs remove pets")


async def test_a_move_and_a_reply_that_were_waiting_as_letters_both_arrive(tmp_path):
    letters = (storing_letter(number, body) for number, body in enumerate(LETTERS))
    club = PlainRoom(first_release_after(tmp_path, *letters))
    club.partition = Partition(home=club.place.community)
    await club.boot(NOON)
    await club.time_passes(1)
    game = club.other_channel("000000000001").game
    assert game.entries["id-Bob"].text == "A tale that waited."
    assert "Story saved" in club.person("Bob").inbox[-1]
    reply = club.person("Cy").inbox[-1]
    assert reply.text == "✅ Story saved\nBy @everyone**x** y\nTip\nRhyme.\nHurry."
    assert list(reply.buttons) == ["Edit"]
    assert not await club.store.mail.waiting()
    await club.kill()


async def test_a_form_that_was_waiting_as_a_letter_is_still_a_form(tmp_path):
    choice = {"is": "Choice", "label": "Card", "options": ["cat"]}
    form = {"is": "Form", "title": "Swap", "action": "a", "label": "Why", "limit": 9}
    answer = {"is": "Answer", "errand": "1", "person": "id-Cy", "reply": form | {"choice": choice}}
    async with opened(
        first_release_after(tmp_path, storing_letter(0, json.dumps(answer)))
    ) as store:
        (letter,) = await store.mail.waiting()
    expected = Form("Swap", "a", "Why", 9, choice=Choice("Card", ("cat",)))
    assert read_letter(letter.body).reply == expected


async def test_only_the_games_that_were_left_in_a_closed_terminal_are_deleted(tmp_path):
    left = ["UPDATE games SET community = 'terminal:local' WHERE game = 'stories'"]
    async with opened(first_release_after(tmp_path, left)) as store:
        saved = await store.saved_games("terminal")
    assert {game.place.community for game in saved} == {"terminal:club"}


@pytest.mark.parametrize(
    ("days", "starts"),
    [
        ("04", "01-16 01-19 01-23 01-26"),
        ("4/0", "01-23 02-06 02-20 03-06"),
        ("4/1", "01-16 01-30 02-13 02-27"),
        ("06/1", "01-18 01-26 02-01 02-09"),
        ("0#1", "02-02 03-02 04-06 05-04"),
        ("4#-1", "01-30 02-27 03-27 04-24"),
        ("2026-03-05", "03-05"),
    ],
)
async def test_a_schedule_keeps_the_starts_that_it_had(tmp_path, days, starts):
    change = "UPDATE schedules SET days = ?, next_at = ?", [days, NOON + 3600]
    async with opened(str(first_release_after(tmp_path, change))) as store:
        (one,) = await store.communities.schedules("terminal")
    found = islice(starts_after(one.days, one.time, one.zone, NOON), 4)
    assert " ".join(f"{datetime.fromtimestamp(at, UTC):%m-%d}" for at in found) == starts

"""Two coordinators on one database, in virtual time. DMs arrive at the first."""

import asyncio
import re

import pytest

from bot.coordinator.context import Partition
from bot.coordinator.remote.letters import ReplyLetter, read_letter
from bot.dispatcher import Dispatcher, Resources
from bot.messages.panels import Button, Choice, Deadline, File, Form, Item, Media, Panel, Paragraph
from bot.messages.text import Bold, Typed, name
from bot.ports.events import Command, DirectMessage, Place
from bot.ports.store import Letter
from tests.bot.coordinator.test_coordinator import break_the_disk, sql
from tests.rooms.plain import seen
from tests.rooms.stories import tale

HOME = "terminal:front"


@pytest.fixture
async def front(table):
    """`table` becomes the process at the back, which has the games."""
    table.partition = Partition(lambda community: community != HOME, home=table.place.community)
    await table.restart()
    dispatcher = Dispatcher(
        table.chat, Resources(table.store), table.time, Partition(HOME.__eq__, HOME)
    )
    await dispatcher.start()

    async def send(event, seconds=1):
        handling = asyncio.ensure_future(dispatcher.handle(event))
        while not (handling.done() or await table.store.mail.waiting()):
            await asyncio.sleep(0)
        await table.time_passes(seconds)
        return seen(await handling)

    return send


@pytest.mark.both_databases
async def test_a_receipt_and_a_refusal_read_as_they_would_at_home(table, front):
    ann, bob = await table.start("stories", "Ann", "Bob")
    for text in (tale(ann), "x" * 700):
        assert await front(DirectMessage(ann.person, text)) == await bob.dms(text)
    await ann.types("leave")
    assert "not in a game" in await front(DirectMessage(ann.person, "My story."))


async def test_a_dm_that_waits_past_its_round_is_handed_back_and_not_entered(table, front):
    ann, _ = await table.start("stories", "Ann", "Bob")
    owns, away = table.partition.owns, [True]
    table.dispatcher.coordinator.context.partition = Partition(
        lambda c: owns(c) and not away, "terminal:club"
    )
    assert "I have kept this" in await front(DirectMessage(ann.person, "My tale."), seconds=6)
    for _ in ("writing", "scores"):
        await ann.types("skip")
    away.clear()
    await table.time_passes(1)
    assert "Too late" in ann.inbox[-1] and "My tale." in ann.inbox[-1]
    assert (table.phase, table.game.round, table.game.entries) == ("writing", 2, {})


async def test_forget_me_reaches_a_game_in_another_process(table, front):
    ann, _ = await table.start("stories", "Ann", "Bob")
    await ann.writes("My tale.")
    await ann.types("leave")
    assert "erased" in await front(Command(Place(HOME, "hall"), ann.person, "forget-me yes"))
    assert not table.game.entries and table.game.roster.name(ann.id) == "Someone"


@pytest.mark.logs_errors
async def test_an_unreadable_letter_holds_up_no_other(table, front):
    ann, _ = await table.start("stories", "Ann", "Bob")
    await table.store.mail.exchange(send=Letter("torn", HOME, "{", table.now))
    await table.time_passes(1)
    assert "Story saved" in await front(DirectMessage(ann.person, "My tale."))
    assert not await table.store.mail.waiting()


def test_players_text_is_still_marked_as_theirs_on_arrival():
    text = ("By ", Bold(name("@everyone")), Typed("**x** y", bold=((0, 5),)))
    form = Form("T", "g|1", "L", 9, text, choice=Choice("C", ("a", "b")))
    body = (Item("I", text, Button("B", "g|2")), Media("picture", "hand", text), Paragraph(text))
    panel = Panel("T", status=text, deadline=Deadline("D", 1), file=File("f", b"\xff")).plus(*body)
    for reply in (form, panel, Panel(text=Typed("x")), Panel(text=Bold("x")), None):
        letter = ReplyLetter(letter="1", person="ann", reply=reply)
        assert read_letter(sent := letter.model_dump_json()) == letter
        assert not re.search("Letter|Panel|Form|Typed|Bold|Item", sent)


@pytest.mark.logs_errors
async def test_a_letter_that_outlives_its_move_is_not_played_again(table, front):
    ann, _ = await table.start("stories", "Ann", "Bob")
    sql(table, "CREATE TRIGGER stuck BEFORE DELETE ON letters BEGIN SELECT RAISE(FAIL, ''); END")
    await front(DirectMessage(ann.person, "My first try."), seconds=6)
    await ann.writes("A better tale.")
    sql(table, "DROP TRIGGER stuck")
    await table.time_passes(6)
    assert table.game.entries[ann.id].text == "A better tale." and "is saved" in ann.inbox[-1]


@pytest.mark.logs_errors
async def test_forget_me_owns_up_to_a_game_that_it_could_not_reach(table, front):
    ann, _ = await table.start("stories", "Ann", "Bob")
    break_the_disk(table)
    assert "cannot reach" in await front(Command(Place(HOME, "hall"), ann.person, "forget-me yes"))


async def test_a_phase_waits_while_the_process_that_receives_dms_is_away(table):
    async def read_dms(person, since):
        return [missed] if person == ann.id else []

    ours = Partition(lambda one: one != HOME, home=table.place.community, receives_dms=False)
    table.partition, table.chat.read_dms = ours, read_dms
    await table.restart()
    front = Dispatcher(table.chat, Resources(table.store), table.time, Partition(HOME.__eq__, HOME))
    await front.start()
    ann, _ = await table.start("stories timer=60", "Ann", "Bob")
    await table.time_passes(2)
    front.went_offline()
    missed = DirectMessage(ann.person, tale(ann), table.now, id="1")
    await table.time_passes(100)
    assert (table.game.round, table.phase) == (1, "writing")
    front.came_online(missed_events=True)
    await table.time_passes(3)
    assert table.phase == "review" and table.game.entries[ann.id].text == missed.text


async def test_a_change_of_settings_does_not_undo_a_forget_me_in_another_process(table, front):
    ann, mo = table.person("Ann"), table.person("Mo", moderator=True)
    await table.start("stories", "Bob", "Cy")  # The game keeps the settings in memory.
    await mo.types(f"settings organisers=<@{ann.id}>")
    community = table.place.community
    assert ann.id in (await table.store.communities.setups([community]))[community].settings
    await front(Command(Place(HOME, "elsewhere"), ann.person, "forget-me yes"))
    await mo.types("settings block=otter")
    settings = (await table.store.communities.setups([community]))[community].settings
    assert "otter" in settings
    assert ann.id not in settings

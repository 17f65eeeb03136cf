"""The community's own cards, one at a time."""

import pytest

from tests.rooms.crowd import takes_part
from tests.rooms.daily import DAY, HOUR


async def adds(player, noun, text):
    form = await player.presses(f"Suggest a {noun}", on=await player.types("packs"))
    return await player.fills(form, text)


async def words_of(room, pack="our-words"):
    data = await room.store.communities.pack_data(room.place.community, pack)
    return [row.partition(",")[0] for row in data.decode().splitlines()[1:]]


@pytest.mark.both_databases
async def test_one_in_joke_is_removed_in_three_taps_and_can_come_back(room):
    mo = room.person("Mo", moderator=True)
    await adds(mo, "word", "standup, gerbilgate, retro")
    mo.taps = 0
    done = await mo.taps_through("Cards", "Open 2", "Remove it")
    assert (mo.taps, await words_of(room)) == (3, ["standup", "retro"])
    await mo.presses("Undo", on=done)
    assert await words_of(room) == ["standup", "retro", "gerbilgate"]


async def test_a_card_is_found_among_many_and_removed_in_five_taps(room):
    mo = room.person("Mo", moderator=True)
    rows = "".join(f"word{number},English\n" for number in range(500))
    await mo.uploads("big.csv", f"word,language\n{rows}".encode())
    found = await mo.submits(await mo.taps_through("Cards", "Search"), containing="WORD123")
    await mo.taps_through("Open 1", "Remove it", on=found)
    left = await words_of(room, "big")
    assert (mo.taps, len(left), "word123" in left) == (5, 499, False)


async def test_a_card_is_mended_and_a_bad_mend_changes_nothing(room):
    mo = room.person("Mo", moderator=True)
    await adds(mo, "word", "retro\nstandpu = a meeting")

    async def mends(**cells):
        return await mo.submits(await mo.taps_through("Cards", "Open 1", "Mend it"), **cells)

    assert "one to three words" in await mends(cell_word="far too many words here")
    assert "has that card already" in await mends(cell_word="Retro")
    assert "standup = a meeting" in await mends(cell_word="standup")
    assert await words_of(room) == ["retro", "standup"]


async def test_the_last_card_takes_its_pack_and_a_second_tap_removes_no_other(table):
    mo = table.person("Mo", moderator=True)
    await adds(mo, "word", "standup, retro")
    card = await mo.taps_through("Cards", "Open 1")
    for _ in range(2):
        await mo.presses("Remove it", on=card)
    assert await words_of(table) == ["standup"]
    done = await mo.taps_through("Cards", "Open 1", "Remove it")
    assert "no cards of your own" in await mo.taps_through("Cards")
    await mo.presses("Undo", on=done)
    await table.start("stories")
    assert "standup" in table.last


async def test_removing_a_whole_pack_by_button_asks_first(room):
    mo = room.person("Mo", moderator=True)
    await adds(mo, "word", "standup, retro")
    question = await mo.taps_through("Cards", "Whole packs", "Remove our-words")
    assert len(await words_of(room)) == 2
    await mo.presses("Yes, remove it", on=question)
    assert await words_of(room) == []


async def test_a_decision_names_its_card_and_does_not_show_the_next(room):
    mo = room.person("Mo", moderator=True)
    await adds(room.person("Ann"), "word", "standup, rudeword")
    done = await mo.taps_through("Cards", "Review 2 suggestions", "Approve")
    assert ("standup" in done, "rudeword" in done, "Approve" in done.buttons) == (
        True,
        False,
        False,
    )
    assert "rudeword" in await mo.taps_through("Next (1 waiting)", "Turn down", "Undo", on=done)


async def test_those_in_charge_hear_of_suggestions_at_most_once_a_day(room):
    mo, ann, bob = room.person("Mo", moderator=True), *room.people("Ann", "Bob")
    await mo.types(f"settings organisers={bob.mention}")
    counts = []
    for word, wait in (("one", HOUR), ("two", HOUR), ("three", DAY), ("", 3 * DAY)):
        if word:
            await adds(ann, "word", word)
        await room.time_passes(wait)
        await room.restart()
        counts.append(len(bob.inbox))
    assert counts == [1, 1, 2, 2]
    assert "3 suggested cards" in bob.inbox[-1]


async def test_a_slack_admin_who_is_not_named_hears_too(workspace):
    mo = workspace.person("Mo", moderator=True)
    await adds(workspace.person("Ann"), "word", "standup")
    await workspace.time_passes(5)
    assert "1 suggested card" in mo.inbox[-1]


@pytest.mark.parametrize(
    "line", ["play race", "play together", "play soundalikes", "night", "icebreaker"]
)
async def test_every_game_of_puzzles_deals_the_communitys_own(table, line):
    mo, ann, bob = table.person("Mo", moderator=True), *table.people("Ann", "Bob")
    await adds(mo, "puzzle", "Stan Dupp Me Ting = Standup meeting")
    await mo.types(line)
    for player in (ann, bob):
        await player.presses("Join")
    await mo.presses("Start")
    while table.game.name == "whosaid":
        await table.phase_runs_out()
    await table.time_passes(20)
    assert table.count("Stan Dupp Me Ting") == 1


async def test_the_icebreaker_deals_the_communitys_word_and_brief(table):
    mo, ann, bob = table.person("Mo", moderator=True), *table.people("Ann", "Bob")
    await adds(mo, "word", "gerbilgate")
    await adds(mo, "brief", "An apology from the office printer")
    await mo.types("icebreaker")
    for player in (ann, bob):
        await player.presses("Join")
    await mo.presses("Start")
    while (table.game.name, table.phase) != ("stories", "writing"):
        assert table.phase != "over"
        await takes_part(ann)
        await table.phase_runs_out()
    assert "gerbilgate" in table.last
    assert "office printer" in table.last

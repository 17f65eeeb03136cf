"""A community's own cards: from a file, a form, or a member's suggestion."""

import pytest

from tests.rooms.stories import cards

PAIRS = b"Pay Perk Lip,Paper clip\nSand Cass Hull,Sand castle\nNo Answer,\n"


async def suggests(player, what, text):
    form = await player.presses(f"Suggest a {what}", on=await player.types("packs"))
    return await player.fills(form, text)


async def test_a_doubtful_file_is_asked_about_and_its_bad_rows_confirmed(room):
    mo = room.person("Mo", moderator=True)
    asked = await mo.uploads("pairs.csv", PAIRS)
    assert "Which game" in asked
    faults = await mo.presses("Soundalikes", on=asked)
    assert "Line 3: “answer” is empty" in faults and "pairs" not in await mo.types("packs")
    added = await mo.presses("Add the 2 good cards", on=faults)
    assert "mixed in" in await mo.presses("Mix it into every game", on=added)
    await room.restart()
    assert "pairs (2)" in await mo.types("packs")


async def test_a_member_suggests_and_an_organiser_approves_with_a_tap(room):
    ann, mo = room.person("Ann"), room.person("Mo", moderator=True)
    assert "shown to an organiser" in await suggests(ann, "word", "skill issue = your fault")
    await suggests(ann, "word", "rude")
    await room.restart()
    first = await mo.presses("Review 2 suggestions", on=await mo.types("packs"))
    assert "skill issue = your fault" in first and "From Ann" in first
    second = await mo.taps_through("Approve", "Next (1 waiting)", on=first)
    assert "No suggestions" in await mo.presses("Turn down", on=second)
    await room.start("stories")
    assert "skill issue" in room.find("Round 1")
    assert "our-words (1)" in await ann.types("packs")


async def test_an_organiser_pastes_a_long_list(room):
    mo = room.person("Mo", moderator=True)
    form = await mo.presses("Paste a list", on=await mo.types("packs"))
    typed = "\n".join(f"zib{letter}" for letter in "abcdefghijklmnopqrst") + "\nyak, emu\nand/or"
    reply = await mo.fills(form, typed, "Words")
    assert "Added 22 words" in reply and "Line 22: word “and/or”" in reply


@pytest.mark.both_databases
async def test_suggestions_are_limited_guarded_and_forgotten(table):
    troll, mo = table.person("Troll"), table.person("Mo", moderator=True)
    await mo.types("settings block=bogey")
    assert "blocked" in await suggests(troll, "word", "bogey man")
    assert "“answer” is empty" in await suggests(troll, "puzzle", "Soul Doubt")
    await suggests(troll, "word", ",".join(f"a{n}" for n in range(50)))
    assert "Up to 50" in await suggests(troll, "word", "more")
    first = await mo.types("packs review")
    assert "Only this community's" in await troll.presses("Approve", on=first)
    assert "No suggestions" in await mo.presses("Turn down all 50 of theirs", on=first)
    await suggests(troll, "brief", "Say sorry, but to a goose")
    assert "Say sorry, but to a goose" in await mo.types("packs review")
    asked = await troll.types("forget-me")
    await troll.presses(next(iter(asked.buttons)), on=asked)
    assert "No suggestions" in await mo.types("packs review")


@pytest.mark.parametrize("deal", ["shared", "own"])
async def test_each_round_deals_one_of_their_own_words(table, deal):
    await suggests(table.person("Mo", moderator=True), "word", "ziba, zibb, zibc")
    ann, *_ = await table.start(f"stories rounds=4 deal={deal} computers=2", "Ann")
    dealt = []
    for number in range(1, 4):
        while (table.game.round, table.phase) != (number, "writing"):
            await table.phase_runs_out()
        hand = cards(ann)
        assert len(hand) == 5
        dealt += [card.word for card in hand if card.word.startswith("zib")]
        await ann.hands_in("A story.")
    assert sorted(dealt) == ["ziba", "zibb", "zibc"]


async def test_their_own_puzzle_brief_and_court_card_come_up(table):
    mo = table.person("Mo", moderator=True)
    await suggests(mo, "puzzle", "Jip Bit = Ship it")
    await suggests(mo, "brief", "Blame the printer")
    await mo.uploads("bits.csv", b"edges\nzib/zibs\n")
    await table.start("race")
    assert "Jip Bit" in table.last
    await mo.types("stop")
    ann, *_ = await table.start("court packs=bits,our-briefs computers=2", "Ann")
    assert sum("zib" in card.key for hand in table.game.hands.values() for card in hand) == 1
    assert {len(hand) for hand in table.game.hands.values()} == {10}
    assert "Blame the printer" in await ann.types("status")


async def test_a_dash_or_a_colon_parts_a_card_as_an_equals_sign_does(table):
    mo = table.person("Mo", moderator=True)
    assert "Added 1 word" in await suggests(mo, "word", "standup - a meeting, but nobody stands")
    assert "You had 1 of these" in await suggests(mo, "word", "standup: it drags, daily")
    assert "Added 1 puzzle" in await suggests(mo, "puzzle", "Soul Doubt - Sold out")
    asked = await mo.uploads("ours.txt", b"Soul Doubt = Sold out\nGoat Us Leap = Go to sleep")
    assert "2 cards" in await mo.presses("Soundalikes", on=asked)

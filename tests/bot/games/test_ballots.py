"""One ballot for entries that need no thumbs, flags, and scoreboards that fit a screen."""

import pytest

from tests.rooms.court import all_lock, number_of, picks, sentence, sentence_of, trial_of
from tests.rooms.stories import all_write, story_of

FIVE = ("Ann", "Bob", "Cy", "Di", "Ed")


async def flags(reader, author):
    return await reader.presses(f"Object {number_of(author)}", on=await reader.presses("Object"))


@pytest.mark.parametrize(
    ("size", "flagged", "stands"),
    [(5, 1, True), (5, 2, False), (7, 2, True), (7, 3, False), (2, 1, True)],
)
async def test_with_no_trials_it_takes_half_the_readers_and_two_at_least(
    table, size, flagged, stands
):
    ann, *others = players = await table.start(
        "stories pace=day scoring=cards", *(f"P{n}" for n in range(size))
    )
    await all_write(players)
    await table.phase_runs_out()
    before = table.last
    for reader in others[:flagged]:
        assert "You object to" in await flags(reader, ann)
    assert table.last == before and len(table.messages) == 3
    await table.phase_runs_out()
    assert (ann.score > 0) == stands and table.count("rejected, 0 points") == (not stands)


async def test_in_court_objections_bring_a_trial_and_one_can_be_taken_back(table):
    ann, bob, cy, di, ed = players = await table.start("court", *FIVE)
    await all_lock(players)
    assert f"Object {number_of(ann)}" not in (await ann.presses("Object")).buttons
    for reader, author in ((bob, ann), (cy, ann)):
        await flags(reader, author)
    await ed.presses(f"Withdraw {number_of(ann)}", on=await flags(ed, ann))
    await (late := table.person("Late")).types("join")
    assert "Only those who wrote" in await late.click(None, table.game.action("flag", 1))
    await picks(ann, bob)
    await table.phase_runs_out()
    await ann.presses("Stand by it")
    assert "2 players objected" in trial_of(ann) and table.count("on trial") == 1
    for juror in (di, ed):
        await juror.thumbs_down(trial_of(ann))
    await table.phase_runs_out()
    assert (ann.score, bob.score, di.score) == (0, 10 + 8 - 10, 8 - 10)


async def test_classic_court_has_objections_beside_its_sentences_and_no_flags(table):
    ann, *_ = players = await table.start("court preset=classic")
    await all_lock(players)
    assert list(table.last.buttons) == [
        "Object 1",
        "Object 2",
        "Object 3",
        "Done",
        "Report",
        "Menu",
    ]
    assert "not part of this game" in await ann.click(None, table.game.action("flag", 2))
    assert not any(entry.flags for entry in table.game.entries.values())


async def test_with_flags_off_sentences_too_long_for_one_ballot_get_a_message_each(table):
    players = await table.start("court flags=off", *FIVE, "Flo", "Gus")
    for player in players:
        await player.hands_in(sentence(player).ljust(400, "!"), "Lock")
    assert len({sentence_of(player).handle for player in players}) == 7
    assert all("Object" in sentence_of(player).buttons for player in players)


async def test_at_work_the_bot_adds_no_thumb_down_and_the_players_still_count(room):
    ann, bob, cy = players = await room.start("stories preset=work scoring=cards flags=off")
    await all_write(players)
    story = story_of(ann).handle
    offered = story["reactions"] if isinstance(story, dict) else map(str, story.reactions)
    assert list(offered) in (["+1"], ["👍"]) and "add your own 👎" in room.last
    for juror in (bob, cy):
        await juror.thumbs_down(story_of(ann))
    await room.phase_runs_out()
    assert ann.score == 0 < bob.score


@pytest.mark.parametrize(("size", "rows"), [(10, 10), (11, 5)])
async def test_a_scoreboard_of_over_ten_shows_five_and_your_own_is_a_press_away(table, size, rows):
    first, *_, last = await table.start("race rounds=1", *(f"P{n}" for n in range(size)))
    await first.dms(table.game.puzzle.card.answer)
    await last.dms("no idea")
    for _ in ("the answer", "the final scores"):
        await table.phase_runs_out()
        assert sum(row[:1] in ("▰", "▱") for row in table.last.text.splitlines()) == rows
        assert ("My score" in table.last.buttons) == (rows < size)
        assert rows == size or "place 2 of" in await last.presses("My score")

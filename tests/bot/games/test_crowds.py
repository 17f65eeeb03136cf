from collections import Counter

import pytest

from bot.games.catalogue import GAMES
from gabfest.simulate import simulate
from tests.rooms.court import all_lock
from tests.rooms.stories import all_write, signature, value

TWELVE = [f"P{number:02}" for number in range(12)]


def entry(player):
    return player.room.game.entries[player.id]


async def readers_press(verb, author, players, count):
    readings = author.room.game.crowd.readings
    readers = [player for player in players if entry(author).number in readings[player.id]]
    for reader in readers[:count]:
        await reader.presses(f"{verb} {entry(author).number}", on=await reader.presses("Read"))


async def test_every_entry_has_four_readers_and_none_is_its_author(table):
    players = await table.start("stories", *TWELVE)
    await all_write(players)
    assert table.seconds_left == 45 and not any(table.count(signature(p)) for p in players)
    read = Counter()
    for reader in players:
        reading = await reader.presses("Read")
        authors = [player.name for player in players if signature(player) in reading]
        assert len(authors) == 4 and reader.name not in authors
        read.update(authors)
    assert read == dict.fromkeys(TWELVE, 4)
    assert (await table.person("Late").presses("Read")).text.count("Story ") == 4


async def test_the_most_picked_reach_a_final_that_pays_ten_six_and_three(table):
    players = await table.start("stories scoring=cards", *TWELVE)
    await all_write(players)
    first, second, third = sorted(players, key=lambda player: -entry(player).number)[:3]
    for reader in players:
        numbers = table.game.crowd.readings[reader.id]
        await reader.presses(f"Pick {max(numbers)}", on=await reader.presses("Read"))
    finalists = [p for p in players if signature(p) in table.last]
    assert len(finalists) == 6 and first in finalists and table.seconds_left == 55
    first, second, third, fourth = finalists[:4]
    voters = iter(table.people(*(f"Fan{number}" for number in range(10))))
    for author, votes in ((first, 4), (second, 3), (third, 2), (fourth, 1)):
        for _ in range(votes):
            await next(voters).presses(f"Vote {entry(author).number}")
    assert "yours" in await first.presses(f"Vote {entry(first).number}")
    await table.phase_runs_out()
    assert [p.score - 2 * value(p) for p in (first, second, third, fourth)] == [10, 6, 3, 0]


@pytest.mark.parametrize("game", ["stories", "court"])
async def test_flags_bring_three_trials_and_reject_the_rest(table, game):
    players = await table.start(f"{game} slow=2 scoring=cards", *TWELVE)
    posted = len(table.messages) - 1
    await (all_write(players) if game == "stories" else all_lock(players))
    for author, flags in zip(players, (4, 4, 4, 3, 2), strict=False):
        await readers_press("Object", author, players, flags)
        await table.time_passes(10)
    await table.phase_runs_out()
    began = table.now
    vote = next(button for button in table.last.buttons.items() if button[0].startswith("Vote"))
    assert {trial.entry for trial in table.game.trials} == {entry(p).number for p in players[:3]}
    await players[0].dms("Read it again.")
    await table.phase_runs_out()
    assert "You voted" in await table.person("Fan").click(None, vote[1])
    jurors = [player for player in players[1:] if player.id not in entry(players[0]).flags]
    for juror in jurors[:2]:
        await juror.thumbs_down(table.find("Read it again."))
    await table.phase_runs_out()
    assert [player.score == 0 for player in players[:5]] == [True, False, False, True, False]
    assert table.now - began == pytest.approx(2 * 55, abs=0.1) and len(table.messages) - posted <= 8


@pytest.mark.parametrize("game", ["stories", "court"])
async def test_a_round_for_100_is_no_longer_and_no_louder(game):
    options = GAMES[game].options_type().build("party", {"computers": "100", "rounds": "1"})
    (result,) = [result async for result in simulate(GAMES[game], options, 1, seed=1)]
    assert result["finished"] and len(result["scores"]) == 100
    assert result["longest_round_seconds"] <= 300 and result["most_posts_in_a_round"] <= 8


async def test_classic_has_no_crowds(table):
    await all_write(await table.start("stories classic", *TWELVE[:10]))
    assert table.phase == "review"


async def test_a_kicked_readers_flag_does_not_count(table):
    ann, *others = players = await table.start("stories objections=off scoring=cards", *TWELVE)
    await all_write(players)
    await readers_press("Object", ann, others, 3)
    await ann.types(f"kick {table.game.roster.name(entry(ann).flags[0])}")
    await table.time_passes(45 + 55)
    assert ann.score == 2 * value(ann)

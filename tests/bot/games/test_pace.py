"""The host's pace, a day's pace, and the handing over of a night."""

from tests.rooms.court import locks, sentence_of, worth
from tests.rooms.crowd import takes_part
from tests.rooms.soundalikes import answer
from tests.rooms.stories import play_round, tale


async def test_at_the_hosts_pace_nothing_moves_until_they_say(table):
    ann, bob = await table.start("stories pace=host computers=1", "Ann", "Bob")
    await bob.writes(tale(bob))
    await table.restart(down_for=3600)
    assert table.phase == "writing" and not table.game.clock.paused
    assert "Only the host" in await bob.presses("Next (host)")
    await ann.presses("Next (host)")
    assert table.phase == "review" and len(table.game.entries) == 2
    await table.time_passes(24 * 3600)
    assert "left waiting for a whole day" in table.last


async def test_a_day_of_court_has_thumbs_but_no_lock_bonus_and_no_trials(table):
    ann, bob, cy = await table.start("court pace=day clock=first-lock scoring=cards flags=off")
    for player in (ann, bob):
        assert "first!" not in await locks(player)
    assert table.seconds_left == 24 * 3600
    await table.phase_runs_out()
    assert "Object" not in sentence_of(ann).buttons
    for juror in (ann, cy):
        await juror.thumbs_down(sentence_of(bob))
    await table.phase_runs_out()
    assert (ann.score, bob.score) == (worth(ann), 0)


async def test_a_day_long_race_pays_no_speed_and_turns_are_refused(table):
    assert "Play the race instead" in await table.person("Ann").types("play soundalikes pace=day")
    ann, _ = await table.start("race pace=day", "Ann", "Bob")
    assert "1 point" in await ann.dms(answer(table))


async def test_a_night_survives_a_kill_between_games_and_counts_each_once(table):
    ann, bob = players = table.people("Ann", "Bob")
    for player in players:
        await player.types("night stories,stories rounds=1 timer=50 scoring=cards")
    await ann.presses("Start")
    stale = table.last
    await play_round(table, players)
    await table.restart()
    await table.person("Cy").types("join")
    await table.time_passes(15)
    assert table.seconds_left == 50 and "Still writing: Ann, Bob and Cy" in table.last
    assert "from earlier" in await ann.presses("Write", on=stale)
    await play_round(table, [bob, ann, table.person("Cy")])
    board = await ann.types("leaderboard")
    assert "Ann (you): 2 points · 1 win in 2 games" in board and "Bob: 2 points" in board
    assert "Ann and Bob are the champions" in table.last


async def test_the_usual_night_runs_from_start_to_finish(table):
    ann = table.person("Ann")
    assert "Did you mean “timer”?" in await ann.types("night timr=5")
    await ann.types("night computers=3 packs=sport")
    await ann.presses("Start")
    games = []
    while table.phase != "over":
        games.append(table.game.name)
        if table.phase == "writing":
            await takes_part(ann)
        await ann.types("join")
        await table.phase_runs_out()
    assert list(dict.fromkeys(games)) == ["race", "stories", "smuggle", "court"]
    assert "Game night: the recap" in table.last


async def test_a_night_goes_on_past_one_empty_game_and_still_crowns_its_leader(table):
    ann, bob = players = table.people("Ann", "Bob")
    for player in players:
        await player.types("night stories,stories,court,court rounds=1 scoring=cards")
    await ann.presses("Start")
    await play_round(table, players)
    score = ann.score
    await ann.types("hide 1")
    await ann.types("hide 2")
    assert table.count(f"Ann wins with {score} points") and not table.count(tale(bob, 4))
    await table.time_passes(1000)
    assert table.count("write a sentence") == 1 and "Ann is the champion" in table.last


async def test_a_night_goes_on_while_people_play_even_if_nobody_scores(table):
    await (ann := table.person("Ann")).types("night race,stories,court rounds=1")
    await ann.presses("Start")
    while table.game.name != "court" and table.phase != "over":
        await ann.dms("No idea at all.")
        await table.phase_runs_out()
    assert (table.game.name, table.phase) == ("court", "writing")

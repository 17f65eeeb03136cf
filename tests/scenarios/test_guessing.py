"""Who Said It and Smuggle, played through, and the icebreaker that they open."""

import ast
from collections import Counter

import pytest

from bot.games.catalogue import GAMES
from bot.games.stories.spotting import rarest_words
from bot.language.dictionary import rarity
from bot.packs.word_card import WordCard
from gabfest import kit
from tests.gabfest.program import ROOT
from tests.rooms.crowd import takes_part
from tests.rooms.guessing import answers, choices_on, guesses, line_by, right_choice
from tests.rooms.stories import signature

FOUR = ("Ann", "Bob", "Cy", "Di")


async def all_answer(room, command, *names):
    players = await room.start(command, *names)
    for player in players:
        await answers(player)
    return players


async def reveal_ends(room):
    await room.time_passes(room.seconds_left - 1)
    return room.find("the reveal")


async def test_who_said_it_pays_right_guesses_and_authors_who_were_known(room):
    ann, bob, cy, di = await all_answer(room, "whosaid rounds=1", *FOUR)
    assert not room.count(signature(ann))
    for player in (ann, bob, cy, di):
        for question in await guesses(player, rightly=player is ann):
            assert player.name not in choices_on(question) and len(choices_on(question)) == 3
            assert signature(player) not in question and "✓" not in question
    reveal = await reveal_ends(room)
    assert (ann.score, bob.score) == (30, 0)
    assert "Bob · 1 of 3 knew" in reveal and "Ann · 0 of 3 knew" in reveal
    assert reveal.text.index("The biggest surprise") < reveal.text.index(signature(ann))
    assert reveal.text.index(signature(bob)) < reveal.text.index("The biggest surprise")
    await room.phase_runs_out()
    assert room.phase == "over" and "win" not in room.last and "Nobody scored" not in room.last


async def test_answers_are_in_the_book_and_never_in_the_hall_of_fame(table):
    players = await all_answer(table, "whosaid rounds=1", *FOUR)
    for player in players:
        await guesses(player)
    await table.phase_runs_out()
    ann = players[0]
    assert ann.score == 40 and signature(ann) in (await ann.presses("The book")).file.decode()
    assert "tagid" not in await ann.types("fame") and "tagid" not in await ann.types("stats")


async def test_someone_who_passes_is_not_named_and_still_guesses(table):
    *writers, di = await table.start("whosaid rounds=1", *FOUR)
    await di.presses("Take it back", on=await answers(di))
    assert "Di" not in table.last.text.partition("Still writing")[2]
    for player in writers:
        await answers(player)
    assert all("Di" not in choices_on(one) for one in await guesses(writers[0]))
    assert len(await guesses(di)) == 3
    await table.phase_runs_out()
    reveal = await reveal_ends(table)
    assert di.score == 30 and "passed" not in reveal and signature(di) not in reveal


async def test_under_three_answers_go_straight_to_the_reveal(table):
    ann, bob, cy = await table.start("whosaid")
    await answers(ann)
    await answers(bob)
    await cy.dms("Pass.")
    assert table.phase == "results" and "too few answers" in await reveal_ends(table)


async def test_a_guess_can_be_changed_and_survives_a_restart(room):
    ann, *_ = await all_answer(room, "whosaid rounds=1", *FOUR)
    await guesses(ann, rightly=False)
    await room.restart()
    first = await ann.presses("Change a guess", on=await ann.presses("Guess"))
    assert sum(label.startswith("✓") for label in first.buttons) == 1
    second = await ann.presses(right := right_choice(room, first), on=first)
    assert f"✓ {right}" in (await ann.presses("◀ Back", on=second)).buttons
    await room.phase_runs_out()
    assert ann.score == 10


@pytest.mark.parametrize("game", ["whosaid", "smuggle"])
async def test_a_round_can_be_played_by_dm_alone(room, game):
    players = await room.start(f"{game} rounds=1")
    for player in players:
        assert "Reply here" in player.inbox[-1]
        await player.dms(line_by(player))
    ann = players[0]
    question = ann.inbox[-1]
    assert "not one of the choices" in await ann.dms("no idea")
    question = await ann.dms(right_choice(room, question).upper())
    assert "guesses are in" in await ann.dms(right_choice(room, question))
    await room.phase_runs_out()
    assert ann.score == (20 if game == "whosaid" else 40)


async def test_smuggle_pays_spotters_and_authors_for_each_reader_who_does_not_spot(room):
    ann, bob, cy = await all_answer(room, "smuggle rounds=1")
    secrets = {card.word for card in room.game.secrets.values()}
    assert len(secrets) == 3 and not room.count("tag")
    for question in await guesses(ann):
        assert choices_on(question)[:2] == [right_choice(room, question), "zeppelin"]
        assert not any(f"|{word}" in one for word in secrets for one in question.buttons.values())
    await guesses(bob, rightly=False)
    latecomer = room.person("Di")
    assert all("just for fun" in one for one in await guesses(latecomer))
    await room.phase_runs_out()
    reveal = await reveal_ends(room)
    assert [one.score for one in (ann, bob, cy, latecomer)] == [40, 10, 10, 0]
    assert f"Ann hid {room.game.secrets[ann.id].word} · missed by 2 of 2" in reveal
    assert reveal.text.index("The best hidden") < reveal.text.index(signature(ann))


async def test_thanks_does_not_replace_an_answer(table):
    ann, *_ = await table.start("whosaid")
    await ann.dms("Golf, really")
    assert "still stands" in await ann.dms("ok, thanks!")
    assert "It replaces this one" in await ann.dms("Chess")
    assert "no answer in this round" in await ann.dms("I'll pass") and not table.game.entries


async def test_someone_who_is_removed_is_no_choice_and_no_reader(table):
    ann, *_ = await all_answer(table, "whosaid", *FOUR)
    await ann.types("kick Di")
    assert [choices_on(one) for one in await guesses(ann)] == [["Bob", "Cy"]] * 2
    await ann.types("stop")
    ann, *_ = await all_answer(table, "smuggle", *FOUR)
    await ann.types("kick Di")
    await table.phase_runs_out()
    assert "missed by 2 of 2 · +20" in await reveal_ends(table)


async def test_a_line_needs_its_word_and_six_words(table):
    ann, _ = await table.start("smuggle", "Ann", "Bob")
    word = table.game.secrets[ann.id].word
    assert word in ann.inbox[-1] and word in await ann.presses("Write")
    assert "must have your secret word" in await ann.dms("One two three four five six")
    assert "six words or more" in await ann.dms(f"I saw a {word} today")
    assert "six words or more" in await ann.dms(f"{word} " * 6)
    assert "Readers will choose from" in await ann.dms(f"I saw a {word} eat soup")


async def test_a_secret_that_is_blocked_after_the_deal_is_replaced(table):
    ann, _ = await table.start("smuggle", "Ann", "Bob")
    word = table.game.secrets[ann.id].word
    await table.person("Mo", moderator=True).types(f"settings block={word}")
    assert "is in" in await answers(ann) and table.game.secrets[ann.id].word != word


@pytest.mark.parametrize(
    ("card", "text", "decoys"),
    [
        (
            WordCard(word="submarine"),
            "I pack for a submarine, a coronation and a monsoon, then don't forget 12 submarines",
            {"coronation", "monsoon"},
        ),
        (WordCard(word="balloon"), "my balloon b\u0430lloon has very odd", {"very", "odd"}),
        (
            WordCard(word="Hund", language="de"),
            "Mein Hund mag Schokolade und einen Regenschirm",
            {"Schokolade", "Regenschirm"},
        ),
    ],
)
def test_the_decoys_are_the_least_common_words_or_else_the_longest(card, text, decoys):
    assert {text[start:end] for start, end in rarest_words(card, text)[:2]} == decoys


@pytest.mark.parametrize("game", ["whosaid", "smuggle"])
async def test_a_reported_entry_is_held_back_and_a_hidden_one_is_gone(table, game):
    ann, bob, cy, di = await all_answer(table, f"{game} rounds=1", *FOUR)
    number = table.game.entries[di.id].number
    for player in (bob, cy):
        which = await player.taps_through("Report an entry", on=await player.presses("Menu"))
        await player.presses(f"Number {number}", on=which)
    assert not any(signature(di) in one for one in await guesses(ann))
    assert "Taken down" in await table.person("Mo", moderator=True).types(f"hide {line_by(cy)}")
    await table.phase_runs_out()
    reveal = await reveal_ends(table)
    assert signature(ann) in reveal and signature(cy) not in reveal and signature(di) not in reveal
    assert "not shown: 1" in reveal
    assert (cy.score, di.score) == (0, 10 if game == "whosaid" else 30)


@pytest.mark.parametrize("game", ["whosaid", "smuggle"])
async def test_a_round_for_100_is_short_and_gives_every_entry_five_readers(table, game):
    players = await table.start(f"{game} rounds=1", *(f"P{number:02}" for number in range(100)))
    began, posted = table.now, len(table.messages) - 1
    for player in players[1:]:
        await player.dms(line_by(player))
    await table.phase_runs_out()
    readings = (one for reader, one in table.game.readings.items() if reader != players[0].id)
    assert set(Counter(number for one in readings for number in one).values()) == {5}
    assert all(len(choices_on(one)) <= 4 for one in await guesses(players[1]))
    await table.phase_runs_out()
    reveal = await reveal_ends(table)
    assert reveal.text.count("tagid") == 5
    assert "page 1 of 20" in await players[0].presses("Read them all", on=reveal)
    await table.phase_runs_out()
    assert table.phase == "over" and table.now - began < 300 and len(table.messages) - posted <= 8


@pytest.mark.parametrize("game", ["whosaid", "smuggle"])
async def test_an_all_day_round_takes_whoever_turns_up(table, game):
    ann, *others = table.people(*FOUR)
    await ann.types(f"play {game} pace=day rounds=1 thread=off")
    await ann.presses("Start")
    for player in (ann, *others):
        await answers(player)
        await table.time_passes(3600)
    await table.phase_runs_out()
    await guesses(ann)
    await table.time_passes(20 * 3600)
    assert table.phase == "guessing"
    assert table.game.ask in others[0].inbox[-1]
    await table.phase_runs_out()
    assert ann.score >= 30


async def test_someone_alone_is_offered_smuggle_against_computers(room):
    ann = room.person("Ann")
    await ann.types("play stories")
    await ann.presses("Play Smuggle")
    await ann.presses("Start", on=await ann.presses("Add computers"))
    await answers(ann)
    assert len(await guesses(ann)) == 3 and ann.score >= 30


def test_a_computer_spots_a_word_by_lot_among_the_uncommon_ones():
    entry = kit.Entry(side="a", author="a", text="people like a walrus or a zeppelin", points=0)
    choices = ["0:6", "14:20", "26:34"]
    assert GAMES["smuggle"].model_construct().likely_choices(entry, choices) == choices[1:]


async def play_icebreaker(room, *names):
    ann, *guests = players = room.people(*names)
    await ann.types("icebreaker")
    for guest in guests:
        await guest.presses("Join")
    await room.time_passes(5)
    lobby = room.last
    await ann.presses("Start")
    began, games = room.now, []
    while room.phase != "over":
        step = room.game.step
        games.append(room.game.name)
        if (room.game.name, room.phase) == ("stories", "writing"):
            words = room.game.words
            assert len(words) == 3 and all(rarity(card.word) < 15_000 for card in words)
            await room.restart()
        for player in players[: max(2, len(players) - 1)]:
            if room.game.step == step:
                await takes_part(player, keen=player is ann)
        if room.game.step == step:
            await room.phase_runs_out()
    assert room.now - began < 600 and "Ann is the champion" in room.last
    return lobby, list(dict.fromkeys(games))


async def test_the_icebreaker_for_seven_is_short(room):
    _, games = await play_icebreaker(room, *FOUR, "Ed", "Fay", "Gus")
    assert games == ["whosaid", "race", "stories"] and len(room.messages) <= 12
    assert "Who Said It: night points went by its scores" in room.last


async def test_for_two_people_smuggle_takes_the_place_of_who_said_it(room):
    lobby, games = await play_icebreaker(room, "Ann", "Bob")
    assert games == ["smuggle", "race", "stories"] and "Smuggle, then" in lobby


async def test_the_usual_night_ends_on_court_and_warns_of_an_option_that_it_cannot_use(table):
    reply = await table.person("Ann").types("night steal=on")
    assert "steal does nothing" in reply
    assert "Soundalikes race, then Stories, then Smuggle, then Court" in table.last


@pytest.mark.parametrize("game", ["whosaid", "smuggle"])
def test_each_game_is_built_from_the_kit_alone(game):
    tree = ast.parse((ROOT / f"bot/games/guessing/{game}.py").read_text("utf-8"))
    ours = (one for one in ast.walk(tree) if isinstance(one, ast.ImportFrom))
    names = {name.name for one in ours if one.module.startswith("bot.") for name in one.names}
    assert names and names <= set(kit.__all__)

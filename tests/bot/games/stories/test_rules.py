"""Stories, played at a table."""

from random import Random

import pytest

from bot.games.catalogue import GAMES
from bot.games.stories.computer import write_story
from bot.games.stories.scoring import score_story
from tests.rooms.stories import (
    all_write,
    cards,
    challenge,
    favours,
    play_round,
    story_of,
    tale,
    value,
)


async def test_the_receipt_lists_each_word_and_what_would_improve_it(table):
    ann, _ = await table.start("stories", "Ann", "Bob")
    first, second, third, fourth, fifth = cards(ann)
    text = f"So {first.word} went by {second.word.title()} today. Then {third.word} and..."
    receipt = await ann.writes(text)
    assert f"✓ {first.word} +{first.points}" in receipt
    assert f"✗ {second.word}: “{second.word.title()}” has a capital that makes it a name" in receipt
    assert f"✗ {fifth.word}: not used" in receipt
    assert "trails off" in receipt and "scores double" in receipt
    assert "in a row" in await ann.writes(f"{third.word} {fourth.word} {fifth.word}")


@pytest.mark.parametrize(
    ("challenger_right", "misused", "author_keeps", "challenger_gains"),
    [
        (True, True, lambda worth, word: worth - word, 1),
        (True, False, lambda worth, word: 2 * worth, -1),
        (False, False, lambda worth, word: 2 * worth, -1),
        (False, True, lambda worth, word: worth, -1),
    ],
)
async def test_a_classic_challenge(
    table, challenger_right, misused, author_keeps, challenger_gains
):
    ann, bob, cy = players = await table.start("stories classic")
    card, worth = cards(ann)[0], value(ann)
    assert card.meaning not in table.last
    await all_write(players)
    assert "By Ann" in story_of(ann) and "⭐ Favourite" not in story_of(ann).buttons
    await challenge(bob, ann, card.word)
    await table.all_press("Done", players)
    await ann.presses("Stand by it")
    assert card.meaning in table.find("on trial")
    await cy.reacts(table.find("on trial"), "👎" if misused else "👍")
    await cy.reacts(table.find("And the challenger?"), "👍" if challenger_right else "👎")
    assert ann.score == author_keeps(worth, card.points)
    assert bob.score == 2 * worth + challenger_gains * card.points


async def test_a_challenger_gains_for_each_use_that_scored(table):
    ann, bob = await table.start("stories scoring=cards flags=off rounds=20", "Ann", "Bob")
    while not (card := next((c for c in cards(ann) if c.points == 2), None)):
        await play_round(table, [ann, bob])
        await table.phase_runs_out()
    await ann.hands_in(f"{tale(ann)} Oh, {card.word}!")
    await bob.hands_in("Nothing.")
    await challenge(bob, ann, card.word)
    await table.all_press("Done", [ann, bob])
    await ann.presses("Concede")
    assert table.game.gains == {ann.id: value(ann) - 2, bob.id: 4}


async def test_with_nobody_to_vote_standing_wins(table):
    ann, bob = players = await table.start("stories scoring=cards flags=off", "Ann", "Bob")
    await all_write(players)
    await challenge(bob, ann, cards(ann)[0].word)
    await table.all_press("Done", players)
    await ann.presses("Stand by it")
    assert ann.score == bob.score == 2 * value(ann) and "lapses" in table.find("on trial")


@pytest.mark.parametrize(("preset", "fined"), [("party", 1), ("work", 0)])
async def test_a_failed_challenge_can_go_below_zero_but_never_at_work(table, preset, fined):
    ann, bob, cy = players = await table.start(f"stories {preset} scoring=cards flags=off")
    card = cards(ann)[0]
    await ann.writes(tale(ann))
    await table.phase_runs_out()
    await challenge(bob, ann, card.word)
    await table.all_press("Done", players)
    await table.phase_runs_out()
    await cy.thumbs_up(table.find("on trial"))
    assert bob.score == -fined * card.points


async def test_a_challenge_to_a_rejected_story_lapses(table):
    ann, bob, cy = players = await table.start("stories scoring=cards flags=off")
    await all_write(players)
    await challenge(bob, ann, cards(ann)[0].word)
    for juror in (bob, cy):
        await juror.thumbs_down(story_of(ann))
        await juror.presses("⭐ Favourite", on=story_of(ann))
    await ann.presses("⭐ Favourite", on=story_of(cy))
    await table.phase_runs_out()
    assert [p.score for p in players] == [0, 2 * value(bob), 2 * value(cy) + 10]


async def test_one_challenge_a_word_and_one_a_player(table):
    ann, bob, cy = players = await table.start("stories scoring=cards flags=off")
    await all_write(players)
    word = cards(ann)[0].word
    form = await cy.presses("Challenge", on=story_of(ann))
    await challenge(bob, ann, word)
    assert "first" in await cy.fills(form, "Me too", word)
    assert word not in (await cy.presses("Challenge", on=story_of(ann))).choices
    assert "only once" in await bob.presses("Challenge", on=story_of(cy))
    assert "yours" in await ann.presses("Challenge", on=story_of(ann))


async def test_classic_trials_run_in_turn_and_anyone_can_move_them_on(table):
    ann, bob, cy = players = await table.start("stories classic")
    await all_write(players)
    for card in cards(ann)[:2]:
        await challenge(bob, ann, card.word)
    await table.all_press("Done", players)
    assert "1 case" in table.last and table.seconds_left == 90
    await cy.presses("Move on")
    assert table.seconds_left == 15
    await table.time_passes(15 + 25)
    assert table.phase == "defence" and cards(ann)[1].word in table.last


@pytest.mark.parametrize(
    ("options", "names", "rejected"),
    [
        ("", "ABC", False),
        ("", "AB", False),
        ("classic", "ABC", True),
        ("thumbs_to_reject=1", "AB", True),
    ],
)
async def test_when_one_thumb_down_is_enough(table, options, names, rejected):
    author, juror, *_ = players = await table.start(
        f"stories {options} scoring=cards flags=off", *names
    )
    await all_write(players)
    await juror.thumbs_down(story_of(author))
    await table.phase_runs_out()
    assert (author.score == 0) is rejected


@pytest.mark.parametrize(("options", "bonus"), [("", 10), ("classic favourites=on", 0)])
async def test_a_tied_favourite(table, options, bonus):
    ann, bob, _ = players = await table.start(f"stories {options} scoring=cards")
    await all_write(players)
    assert "yours" in await favours(ann, ann)
    await favours(ann, bob)
    await favours(bob, ann)
    await table.phase_runs_out()
    assert [p.score - 2 * value(p) for p in players] == [bonus, bonus, 0]


async def test_the_review_is_timed_by_its_entries_and_ends_when_all_have_voted(table):
    ann, bob = players = await table.start("stories scoring=cards flags=off", "Ann", "Bob")
    await all_write(players)
    assert table.seconds_left == 20 + 2 * 8
    for voter, author in ((ann, bob), (bob, ann)):
        assert table.phase == "review"
        await voter.thumbs_up(story_of(author))
        await voter.presses("⭐ Favourite", on=story_of(author))
    assert (table.phase, table.seconds_left) == ("scores", 10)


async def test_own_words_have_the_same_values_and_stay_private(table):
    players = await table.start("stories deal=own words=7")
    latecomer = table.person("Di")
    assert cards_shown(await latecomer.presses("My words"), latecomer)
    hands = [cards(player) for player in (*players, latecomer)]
    assert len({card.word for hand in hands for card in hand}) == 28
    assert len({tuple(sorted(card.points for card in hand)) for hand in hands}) == 1
    assert not any(card.meaning in table.last for hand in hands for card in hand)


def cards_shown(reply, player):
    return all(card.word in reply for card in cards(player))


async def test_a_team_has_one_entry_and_no_say_in_its_own_jury(table):
    ann, bob, cy, di = players = await table.start(
        "stories teams=2 scoring=cards flags=off", "Ann", "Bob", "Cy", "Di"
    )
    assert ann.side == cy.side != bob.side and table.game.target == 200
    await ann.writes(tale(ann, 1))
    assert (await cy.presses("Write")).value == tale(ann, 1)
    await cy.writes(tale(cy))
    await table.phase_runs_out()
    for player, emoji in zip(players, "👍👎👍👍", strict=True):
        await player.reacts(story_of(cy), emoji)
    assert "👍 1 for, 👎 1 against" in story_of(cy)
    assert (ann.score, di.score) == (2 * value(ann), 0)


async def test_a_handicap_gives_up_the_doubling(table):
    ann, bob = players = await table.start("stories", "Ann", "Bob")
    await ann.presses("Take a handicap", on=await ann.presses("Menu"))
    await play_round(table, players, words=5)
    assert (ann.score, bob.score) == (value(ann), 2 * value(bob))


async def test_a_timed_game_finishes_its_round(table):
    ann, _ = players = await table.start("stories minutes=1 scoring=cards", "Ann", "Bob")
    await table.time_passes(100)
    await play_round(table, players)
    assert "Ann wins" in table.last and ann.score == 2 * value(ann)


async def test_work_is_two_rounds_and_shows_the_top_three(table):
    players = await table.start("stories work scoring=cards", "Ann", "Bob", "Cy", "Di", "Ed")
    await play_round(table, players)
    await table.phase_runs_out()
    await play_round(table, players)
    assert "Cy" in table.find("final scores") and "Di" not in table.last


def test_computer_stories_score_and_fit():
    rng, deck = Random(1), GAMES["stories"].deck.cards
    for size in (3, 5, 7) * 100:
        hand = rng.sample(deck, size)
        story = write_story(hand, rng)
        assert len(story) <= 600 and len(score_story(hand, story).scoring()) >= size - 3


async def test_a_stray_dm_does_not_replace_a_story_and_a_worse_one_hands_it_back(table):
    ann, _ = await table.start("stories", "Ann", "Bob")
    await ann.hands_in(tale(ann))
    assert "still stands" in await ann.dms("thanks!")
    assert tale(ann) in await ann.dms(tale(ann, 2))
    assert table.game.entries[ann.id].text == tale(ann, 2)


async def test_a_story_that_a_teammate_writes_over_is_not_lost(table):
    ann, _, cy = await table.start("stories teams=2")
    await ann.hands_in(tale(ann))
    await cy.writes("lol")
    status = await ann.types("status")
    assert "Still writing: Ann" in status and "lol" in status and tale(ann) in status


async def test_words_are_conceded_one_at_a_time(table):
    ann, bob, cy = players = await table.start("stories scoring=cards flags=off")
    first, second = (card.word for card in cards(ann)[:2])
    await all_write(players)
    await challenge(bob, ann, first)
    await challenge(cy, ann, second)
    await table.all_press("Done", players)
    assert first in ann.inbox[-1] and second in ann.inbox[-1]
    await ann.presses(second, on=await ann.presses("Concede"))
    await ann.dms("The other is fine.")
    assert [trial.plea for trial in table.game.trials] == ["stand", "concede"]


async def test_the_review_waits_for_an_open_challenge_form(table):
    ann, bob = players = await table.start("stories classic", "Ann", "Bob")
    await all_write(players)
    form = await bob.presses("Challenge", on=story_of(ann))
    await bob.thumbs_up(story_of(ann))
    await ann.thumbs_up(story_of(bob))
    assert "on trial" in await bob.fills(form, "No.", form.choices[0])
    assert table.phase == "defence"


async def test_the_only_author_is_not_given_away_by_who_is_awaited(table):
    ann, *_ = await table.start("stories")
    await ann.writes(tale(ann))
    await table.phase_runs_out()
    assert "Bob" not in table.last

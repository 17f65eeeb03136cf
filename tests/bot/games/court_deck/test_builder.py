"""Building a sentence by tapping."""

from random import Random

import pytest

from bot.games.court_deck.builder import worded
from bot.games.court_deck.reader import Play
from bot.packs.court_card import CourtCard
from tests.rooms.court import hand, sentence, taps
from tests.rooms.turns import all_check, host_moves_first, mover

CARDS = ("a|the", "otter|otters|otter's:10", "eats|ate", "rude|rudely:10", "word", "wild", "wild:B")


def deal(player):
    player.room.game.hands[player.side] = [CourtCard(edges=card.split("|")) for card in CARDS]


async def builds(player, *labels):
    builder = await player.presses("Build")
    for label in labels:
        builder = await player.presses(label, on=builder)
    return builder


def text_of(player):
    return player.room.game.entries[player.side].text


@pytest.fixture
async def ann(table):
    ann, _ = await table.start("court", "Ann", "Bob")
    deal(ann)
    await ann.presses("Build")  # A refusal goes back to the last move, which must hold this deal.
    await ann.types("extend")
    return ann


@pytest.mark.parametrize(
    ("scoring", "locked"), [("votes", "Locked."), ("cards", "Locked, and first")]
)
async def test_nine_cards_take_few_taps_and_leave_one_private_message(room, scoring, locked):
    ann, *_ = await room.start(f"court scoring={scoring}")
    while any(not card.faces for card in hand(ann)[:9]):  # A letter wild would need typing.
        await ann.types("stop")
        ann, *_ = await room.start(f"court scoring={scoring}")
    ann.taps, before = 0, len(ann.private_messages)
    receipt = await ann.presses("Lock", on=await taps(ann, 9))
    assert locked in receipt and text_of(ann) in receipt
    assert len(room.game.reading(ann.id, text_of(ann)).plays) == 9
    assert ann.taps == {"discord": 20, "slack": 11}[room.place.platform]
    assert len(ann.private_messages) - before <= 1 and "Locked" in ann.private_messages[-1]


async def test_a_used_card_drops_out_and_undo_brings_it_back(ann):
    builder = await builds(ann, "a", "otter's (10)")
    assert "15 points · 2 of 7 cards\nAn otter's." in builder
    assert list(builder.buttons) == [
        "eats",
        "ate",
        "rude",
        "rudely (10)",
        "word",
        "Wild",
        "Wild B",
        "Undo",
        "Lock",
    ]
    builder = await ann.presses("Undo", on=builder)
    assert {"otters", "Undo"} <= set(builder.buttons) and not ann.room.game.entries


async def test_a_double_tap_counts_once(ann):
    builder = await builds(ann, "the", "otter")
    for label, text in (("ate", "The otter ate."), ("Undo", "The otter.")):
        await ann.presses(label, on=builder)
        builder = await ann.presses(label, on=builder)
        assert text_of(ann) == text


async def test_what_is_built_outlasts_a_restart_and_is_handed_in(ann, table):
    await builds(ann, "otters")
    await table.restart()
    await builds(ann, "ate")
    await table.phase_runs_out()
    assert table.phase == "review" and "Otters ate." in table.last


async def test_a_wild_asks_for_its_word_and_keeps_one_that_does_not_fit(ann):
    refusal = await ann.fills(await builds(ann, "otters", "ate", "Wild B"), "Carl")
    form = await ann.presses("Try again", on=refusal)
    assert "starting with B" in refusal and form.value == "Carl"
    builder = await ann.fills(form, "Big Ben")
    assert "15 points" in builder and "Wild B" not in builder.buttons
    await ann.fills(await ann.presses("Wild", on=builder), "'s")
    assert text_of(ann) == "Otters ate Big Ben's."


async def test_tapping_goes_on_from_what_was_typed_and_typing_from_what_was_tapped(ann):
    await ann.writes("The otter, eats!")
    assert "The otter, eats!" in await builds(ann)
    await builds(ann, "rudely (10)")
    assert (await ann.presses("Write")).value == "The otter, eats rudely."
    await ann.writes("Otters ate.")
    assert "the" in (await builds(ann)).buttons


async def test_a_blocked_phrase_cannot_be_tapped_together(ann, table):
    await table.person("Mo", moderator=True).types("settings block=rude-word")
    assert "is blocked" in await builds(ann, "the", "rude", "word")
    assert text_of(ann) == "The rude."


async def test_a_team_builds_one_sentence(table):
    ann, _, cy = await table.start("court teams=2")
    deal(ann)
    await builds(ann, "otters")
    builder = await builds(cy, "ate")
    assert text_of(ann) == "Otters ate."
    receipt = await ann.writes("The word.")
    builder = await cy.presses("Lock", on=builder)
    assert "It has changed" in builder and "The word." in builder and not table.game.locks.order
    assert "Locked" in await cy.presses("Lock", on=builder)
    assert "already locked" in await ann.presses("Lock", on=receipt)


@pytest.mark.parametrize("game", ["court", "show", "solitaire", "stud", "draw"])
async def test_no_taps_make_a_sentence_that_the_reader_refuses(table, game):
    players = await table.start(game, *("Ann", "Bob", "Cy")[: 1 if game == "solitaire" else 3])
    while table.phase != "writing":
        await (all_check(players) if table.phase == "betting" else table.phase_runs_out())
    rng = Random(game)
    for player in players:
        builder, most = await player.presses("Build"), table.game.longest_sentence
        while words := [action for action in builder.buttons.values() if "|add|" in action]:
            builder = await player.click(builder, rng.choice(words))
        cards = min(most, sum(bool(card.faces) for card in hand(player)))
        assert len(table.game.reading(player.id, text_of(player)).plays) >= cards
        assert f"· {cards} of" in builder
        lock = next(action for action in builder.buttons.values() if "|done|" in action)
        assert "Locked" in await player.click(builder, lock)
        assert table.phase != "writing" or "is locked" in await player.dms(sentence(player))


def test_a_and_an_follow_the_next_word():
    nouns = {
        "otter": "An",
        "unicorn": "A",
        "hour": "An",
        "uninvited": "An",
        "one": "A",
        "goat": "A",
    }
    for noun, article in nouns.items():
        assert worded([Play(0, "a", 5), Play(1, noun, 5)]) == f"{article} {noun}"


@pytest.mark.parametrize("game", ["spokes", "relay"])
async def test_a_turn_is_taps_alone(table, game):
    players = await host_moves_first(table, game)
    for laid in (1, 2):
        reply = await (player := mover(players)).presses("Play a card")
        word = next(iter(reply.buttons))
        while "You played" not in reply:
            reply = await player.presses(next(iter(reply.buttons)), on=reply)
        assert len(table.game.words_laid()) == laid and word.startswith(
            table.game.words_laid()[-1].text
        )

from random import Random

import pytest

from bot.games.catalogue import GAMES
from bot.games.court_deck.grammar import build_sentence, is_salad
from bot.games.court_deck.hands import Piles, card_line
from bot.games.court_deck.reader import read_sentence
from bot.messages.text import plain
from bot.packs.court_card import PLAIN_WILD
from bot.packs.dealer import Dealer
from bot.packs.reader import PackError
from tests.packs import read_file

CORE = GAMES["court"].deck.packs["core"]


def test_the_decks():
    sizes = {name: len(cards) for name, cards in GAMES["court"].deck.packs.items()}
    assert sizes == {
        "core": 540,
        **dict.fromkeys(["pop", "sport", "scifi", "cooking", "bigwords"], 80),
    }
    assert len({card.key for card in GAMES["court"].deck.cards}) == 940
    assert max(len(plain(card_line(card))) for card in CORE) <= 95


@pytest.mark.parametrize("cards", [CORE, GAMES["court"].deck.cards], ids=["core", "every theme"])
def test_every_hand_makes_a_sentence_of_five_cards(cards):
    deck = Piles(Dealer(), cards)
    for seed in range(1000):
        rng = Random(seed)
        hand = deck.fill([PLAIN_WILD] if seed % 2 else [], 10, rng)
        text = build_sentence(hand, rng, simple=seed % 3 == 0)
        plays = read_sentence(hand, text).plays
        assert len(hand) == 10 and len(plays) >= 5
        assert not is_salad(hand, read_sentence(hand, text).plays)


def test_every_hand_of_seven_makes_a_sentence():
    deck = Piles(Dealer(), CORE)
    for rng in map(Random, range(300)):
        hand = deck.fill([], 7, rng)
        text = build_sentence(hand, rng)
        assert len(read_sentence(hand, text).plays) >= 4 and not is_salad(
            hand, read_sentence(hand, text).plays
        )


def test_no_card_repeats_until_the_last_hands_of_the_deck():
    deck, rng = Piles(Dealer(), CORE), Random(2)
    dealt = [card.key for _ in range(53) for card in deck.fill([], 10, rng)]
    assert len(set(dealt)) == 530


def test_a_table_too_big_for_the_deck_gets_copies_but_never_two_alike_in_a_hand():
    deck, rng, out = Piles(Dealer(), CORE), Random(3), set()
    for _ in range(100):
        keys = {card.key for card in deck.fill([], 10, rng, out)}
        assert len(keys) == 10
        out |= keys
    assert len(out) == 540


def test_a_court_pack():
    pack = read_file(
        b"edges,kind\nrun | running : 10.0,Verb\nWild: b,\nwild,\nwild,\nwild:5|wilder,\n"
    )
    edges = [("run:5", "running:10"), ("wild:B",), ("wild",), ("wild",), ("wild:5", "wilder:5")]
    assert [card.edges for card in pack.cards] == edges
    with pytest.raises(PackError, match=r"Line 2: .* 5, 10 or 20"):
        read_file(b"edges\nrun:7\n")

"""Every game's dealing, from a deck that lasts for weeks and from a pack that barely does."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice

import pytest

from bot.engine import engine
from bot.engine.phase import Moment, Move
from bot.games.catalogue import GAMES
from bot.games.court_deck.hands import suit_of
from bot.packs.dealer import Dealer
from bot.packs.reader import Pack
from tests.rooms.party import NAMES, Script, opened, person_at, rehearse, scripts_for

CHAINS = ["spokes", "spokes-solo", "relay"]
ROWS = {
    "stories": ("word,points", lambda word, number: f"{word},{1 + number % 2}"),
    "court": ("edges", lambda word, number: f"{word}|{word}s"),
    "soundalikes": ("clue,answer", lambda word, number: f"Clue {number},{word}"),
}
WORDS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "imp", "jay"]


def hands(game):
    if game.name == "smuggle":
        return [[card] for card in game.secrets.values()]
    if game.name == "whosaid":
        return [[game.theme]]
    if game.deck.name == "stories":
        return list(game.own_words.values()) or [game.words]
    if game.deck.name == "court":
        return [[card for card in hand if card not in game.kept()] for hand in game.hands.values()]
    return [[puzzle.card for puzzle in game.puzzles]]


def deals(script, packs=None):
    """The first deal of one game after another, with a restart between each two."""
    seen = {}
    for seed in count():
        dealer = Dealer(seen)
        dealer.own_packs = packs or {}
        game = opened(script, dealer, seed)
        at = Moment(0, dealer)
        engine.apply(game, Move(person_at(game, game.roster.host), "start"), at)
        engine.settle(game, at)
        seen = dealer.take_unsaved()
        yield [card for hand in hands(game) for card in hand]


def assert_no_early_repeat(script, deck, packs=None):
    """Hands are matched, so the last deal or two cannot be made from just what is left."""
    seen = set()
    for deal in deals(script, packs):
        assert len(set(deal)) == len(deal)
        if seen & set(deal):
            break
        seen |= set(deal)
    assert len(deck) - len(seen) < 2 * len(deal)


@pytest.mark.parametrize("name", [name for name in GAMES if name not in CHAINS])
def test_no_card_repeats_until_the_deck_is_used_up(name):
    usual = scripts_for(name)[0]
    game = opened(usual, Dealer())
    # Puzzles come one at a time, so a part of their deck will do.
    deck = game.cards_in_play(Dealer(), None)[:: 8 if game.deck.name == "soundalikes" else 1]
    if name == "whosaid":
        deck = [card for card in deck if card.played_in == "icebreaker"]
    if name == "smuggle":
        deck = [card for card in deck if card.word.isalpha()]
    script = replace(usual, options=f"{usual.options} builtin=off packs=ours")
    assert_no_early_repeat(script, deck, {"ours": Pack(game.deck.name, tuple(deck))})


@pytest.mark.parametrize("name", CHAINS)
def test_where_played_cards_are_replaced_none_repeats_until_its_suit_is_used_up(name):
    """A hand is topped up with what it lacks, so the suits that are played most go first."""
    dealer, seen, deck = Dealer(), set(), GAMES["court"].deck.packs["core"][::3]
    dealer.own_packs["ours"] = Pack("court", deck)
    script = replace(scripts_for(name)[0], options="builtin=off packs=ours")
    for seed in count():
        held, game = set(), opened(script, dealer, seed)
        scenes = rehearse(game, dealer)
        for then in (*(scene.game for scene in scenes), game):
            before, held = held, {card for hand in hands(then) for card in hand}
            if again := (held - before) & seen:
                suits = set(map(suit_of, again))
                assert {c for c in deck if suit_of(c) in suits} <= seen | held
                return
            seen |= held


@pytest.mark.parametrize("players", [2, 5, 9])
def test_own_words_do_not_repeat_early_either(players):
    assert_no_early_repeat(
        Script("stories", "deal=own", NAMES[:players]), GAMES["stories"].deck.cards
    )


def test_own_words_stay_mixed_and_apart_across_reshuffles():
    deck = GAMES["stories"].deck.cards[::10]
    script = Script("stories", "deal=own builtin=off packs=ours")
    for deal in islice(deals(script, {"ours": Pack("stories", tuple(deck))}), 60):
        assert len(set(deal)) == 20 and {card.points for card in deal} == {1, 2}


def test_with_every_theme_only_the_small_words_and_links_come_round_early():
    """Each hand needs one of both, and the themes add neither."""
    script = Script("solitaire", f"packs={','.join(GAMES['court'].deck.packs)}", NAMES[:1])
    dealt = Counter(card for deal in islice(deals(script), 90) for card in deal)
    assert {suit_of(card).label for card, times in dealt.items() if times > 1} <= {"Small", "Link"}


@pytest.mark.parametrize("name", [name for name in GAMES if name != "whosaid"])
async def test_a_pack_too_small_is_refused_and_one_just_big_enough_serves_a_full_table(table, name):
    usual, kind = scripts_for(name)[0], GAMES[name]
    needed, (header, row) = opened(usual, Dealer()).deal_size, ROWS[kind.deck.name]
    ann = table.person("Ann", moderator=True)
    for pack, size in (("short", needed - 1), ("tiny", needed)):
        rows = (row(word, number) for number, word in enumerate(WORDS[:size]))
        await ann.uploads(f"{pack}.csv", "\n".join([header, *rows]).encode())
    assert f"a deal needs {needed}" in await ann.types(f"play {name} builtin=off packs=short")

    community = await table.dispatcher.coordinator.communities.of(table.place.community)
    await community.packs.prepare(["tiny"])
    dealer = community.dealer
    own = " deal=own" * (name == "stories")
    names = tuple(f"P{number}" for number in range(min(12, kind.most_players)))
    game = opened(Script(name, f"{usual.options} builtin=off packs=tiny{own}", names), dealer)
    for scene in rehearse(game, dealer)[1:20]:
        for hand in hands(scene.game):
            assert len(set(hand)) == len(hand) and (
                len(hand) == needed or game.deck.name == "soundalikes" or name == "smuggle"
            )
            assert set(hand) <= set(dealer.own_packs["tiny"].cards)
    assert game.won

"""Seeded games through the real rules: being the room's favourite pays, and not voting does not."""

from collections import Counter
from random import Random

import pytest

from bot.engine import engine
from bot.engine.phase import Moment, Move
from bot.packs.dealer import Dealer
from tests.rooms.party import Script, opened, person_at
from tests.rooms.plain import NOON

either_game = pytest.mark.parametrize("name", ["stories", "court"])


def entry_of(game, player, size):
    """Write with so many words or cards. A story has its punchline in a second sentence."""
    if game.name == "court":
        return " ".join([card.faces[0].text for card in game.hands[player] if card.faces][:size])
    *first, last = (card.word for card in game.cards(player)[:size])
    return f"It was {' or '.join(first)}. So much for {last}."


def wits_size(name, rng):
    if name == "court":
        return rng.randint(5, 8)
    return 5 if rng.random() < 0.6 else rng.choice((3, 4))


def play(name, players, seed, *, has_a_wit):
    """Play four rounds. The first player is the wit, or else never votes.

    Return that player, the winners, and everyone's votes, with the last round's counted twice.
    """
    rng, at, votes = Random(seed), Moment(NOON, Dealer()), Counter()
    names = tuple(f"P{number}" for number in range(players))
    game = opened(Script(name, "objections=off briefs=off", names), at.dealer, seed)
    first, *_ = seats = list(game.roster.seats)

    def vote(player, verb, numbers):
        entries = [e for e in map(game.numbered, numbers) if e.side != player]
        if has_a_wit or player != first:
            weights = [2 if has_a_wit and entry.side == first else 1 for entry in entries]
            (pick,) = rng.choices(entries, weights)
            engine.apply(game, Move(person_at(game, player), verb, str(pick.number)), at)
            votes[pick.side] += 2 if game.round == 4 else 1

    game.mark_done("lobby")
    while not game.ending:
        for player in seats:
            if game.phase_name == "writing":
                size = wits_size(name, rng) if has_a_wit and player == first else 5
                text = entry_of(game, player, size)
                game.entries[player], _ = game.read_entry(player, text)
                engine.acted(game, player)
            elif game.phase_name == "review":
                vote(player, "favourite", range(1, players + 1))
            elif game.phase_name == "reading":
                vote(player, "pick", game.crowd.readings[player])
            elif game.phase_name == "final_vote":
                vote(player, "final", game.crowd.finalists)
        engine.advance(game, at)
    assert game.round == 4
    return first, game.winners, votes


def share_of(sides, winners):
    return len(set(sides) & set(winners)) / len(winners)


@either_game
@pytest.mark.parametrize(
    ("players", "games", "least"), [(4, 150, 0.45), (8, 100, 0.35), (20, 50, 0.35)]
)
def test_the_wit_wins_and_so_does_whoever_has_the_most_votes(name, players, games, least):
    played = [play(name, players, seed, has_a_wit=True) for seed in range(games)]
    wit = sum(share_of([first], winners) for first, winners, _ in played) / games
    most_voted = sum(
        share_of([side for side in votes if votes[side] == max(votes.values())], winners)
        for _, winners, votes in played
    )
    print(f"{name}, {players}: the wit {wit:.0%}, the most voted {most_voted / games:.0%}")
    assert wit >= least
    assert most_voted / games >= 0.9


@either_game
@pytest.mark.parametrize(("players", "games"), [(4, 50), (8, 30), (20, 40)])
def test_never_voting_does_not_pay(name, players, games):
    played = [play(name, players, seed, has_a_wit=False) for seed in range(games)]
    wins = sum(share_of([first], winners) for first, winners, _ in played) / games
    print(f"{name}, {players}: never voting {wins:.0%}")
    assert wins <= 1 / players

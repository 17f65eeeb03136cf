"""Limits that keep the games easy to read."""

import pytest

from bot.engine.game import Game
from bot.games.catalogue import BUILT_IN
from bot.games.checks import check_game


def test_the_base_of_every_game_has_at_most_thirty_fields():
    assert len(Game.model_fields) <= 30


@pytest.mark.parametrize("kind", BUILT_IN, ids=lambda kind: kind.name)
def test_a_game_is_at_most_five_classes_deep(kind):
    assert len([base for base in kind.__mro__ if issubclass(base, Game)]) <= 5


@pytest.mark.parametrize("kind", BUILT_IN, ids=lambda kind: kind.name)
def test_a_game_lists_its_own_options_and_each_can_be_typed(kind):
    model = kind.options_type()
    assert sorted(vars(model)["offers"]) == sorted(model.offered())


@pytest.mark.parametrize("kind", BUILT_IN)
def test_a_built_in_game_passes_the_checks_that_a_plug_in_must(kind):
    assert check_game(kind) is kind

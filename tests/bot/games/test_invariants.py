"""The invariants hold in every phase, and fail when a secret does get out."""

import pytest

from bot.engine import views
from bot.games.court_deck.hands import card_name
from bot.messages.panels import Item, Media
from tests.bot.games.invariants import check_invariants
from tests.rooms.party import SCRIPTS, every_phase, first_of_each_phase, rehearsed


def check(game):
    check_invariants(game, views.panels(game), views.whispers(game))


def leaking(monkeypatch, name, phase, leak):
    (game,) = (scene.game for scene in every_phase(name) if scene.phase == phase)
    prompt = game.phase.prompt
    monkeypatch.setattr(game.phase, "prompt", lambda game: prompt(game).plus(leak(game)))
    return game


@pytest.mark.parametrize("script", SCRIPTS, ids=str)
def test_they_hold_in_every_phase(script):
    for scene in first_of_each_phase(rehearsed(script)[0]):
        check(scene.game)


@pytest.mark.parametrize("name", ["stories", "court"])
@pytest.mark.parametrize(
    "phase", ["review", "defence", "deliberation", "reading", "final_defence", "final_vote"]
)
def test_a_hidden_author_who_is_named_is_noticed(monkeypatch, name, phase):
    def leak(game):
        return Item("By", game.roster.shown(game.numbered(1).side))

    with pytest.raises(AssertionError, match="An author shows"):
        check(leaking(monkeypatch, name, phase, leak))


@pytest.mark.parametrize(
    ("name", "phase"), [("court", "writing"), ("stud", "betting"), ("relay", "laying")]
)
def test_one_card_that_is_shown_or_pictured_is_noticed(name, phase):
    def first_card(game):
        return game.hands["id-Ann"][0]

    for leak in (
        lambda game: Item("Card", card_name(first_card(game))),
        lambda game: Media("picture", "hand", "A hand", first_card(game).edges),
    ):
        with pytest.MonkeyPatch.context() as patch, pytest.raises(AssertionError, match="A hand"):
            check(leaking(patch, name, phase, leak))

"""scoring=votes: the options, briefs, and computers that know word salad."""

from dataclasses import replace

import pytest

from bot.games.catalogue import GAMES
from bot.games.stories.computer import ENDINGS, is_salad
from bot.packs.brief_card import BRIEFS
from bot.packs.dealer import Dealer
from bot.packs.word_card import WordCard
from tests.rooms.court import hand, number_of
from tests.rooms.party import Script, opened, rehearse
from tests.rooms.stories import cards


async def next_round(table):
    this_round = table.game.round
    while table.game.round == this_round and table.phase != "over":
        await table.phase_runs_out()


@pytest.mark.parametrize(
    ("layers", "scoring", "rounds"),
    [
        ([], "votes", 4),
        ([{"preset": "work"}], "votes", 2),
        ([{"preset": "classic"}], "cards", None),
        ([{"scoring": "cards"}], "cards", None),
        ([{"target": "50"}], "votes", None),
        ([{"favorites": "OFF"}, {"timer": "60"}], "votes", 4),
        ([{"scoring": "votes"}, {"target": "50"}], "votes", None),
        ([{"target": "50", "scoring": "cards"}], "cards", None),
    ],
)
@pytest.mark.parametrize("game", ["stories", "court"])
def test_only_a_preset_or_the_option_itself_sets_the_scoring(game, layers, scoring, rounds):
    model = GAMES[game].options_type()
    options = model.build("party", *layers)
    assert (options.scoring, options.rounds) == (scoring, rounds)
    assert model.model_validate_json('{"preset": "party"}').scoring == "votes"


async def test_every_round_has_a_brief_and_packs_add_to_them(table):
    mo = table.person("Mo", moderator=True)
    await mo.uploads("ours.csv", "Brief,Game\nA note for Zoë,Stories\nWhy?,court\n".encode())
    assert "needs a word" in await mo.uploads("bad.csv", b"brief\nWhy?\n```\n")
    assert "game “relay” should be" in await mo.uploads("bad.csv", b"brief,game\nWhy?,relay\n")
    ann, *_ = await table.start("stories packs=ours")
    if table.game.theme != "A note for Zoë":  # A round deals one of its own cards of each kind.
        await next_round(table)
    places = (table.last, ann.inbox[-1], await ann.presses("Write"))
    assert all("The brief: A note for Zoë" in place for place in places)


@pytest.mark.parametrize(
    ("options", "briefs"),
    [
        ("rounds=12", 12),
        ("rounds=3 briefs=off", 0),
        ("rounds=3 scoring=cards", 0),
        ("rounds=1 briefs=icebreaker", 1),
    ],
)
def test_no_brief_comes_twice(options, briefs):
    dealer = Dealer()
    scenes = rehearse(opened(Script("court", options), dealer), dealer)
    themes = {scene.game.theme for scene in scenes if scene.phase == "writing"} - {""}
    kind = "icebreaker" if "icebreaker" in options else "court"
    assert len(themes) == briefs and themes <= {
        c.brief for c in BRIEFS.cards if c.played_in == kind
    }


def test_each_game_has_150_briefs():
    kinds = [card.export()["game"] for card in BRIEFS.cards]
    assert [kinds.count(kind) for kind in ("stories", "court", "icebreaker")] == [150, 150, 150]


@pytest.mark.parametrize(
    ("text", "salad"),
    [
        ("The moose and the otter and the lantern.", True),
        ("moose asdf otter qwer lantern zxcv blorp", True),
        ("moose ha ha ha otter ha ha ha lantern so so so go go go ha ha", True),
        ("A moose sold my otter a lantern.", False),
        ("No moose? No deal, said the otter.", False),
    ],
)
def test_a_computer_knows_a_list_a_chant_and_a_mashed_keyboard(text, salad):
    assert (
        is_salad(text, tuple(WordCard(word=word) for word in ("moose", "otter", "lantern")))
        == salad
    )


@pytest.mark.parametrize("game", ["stories", "court"])
async def test_computers_never_pick_salad(table, game):
    (ann,) = await table.start(f"{game} preset=work pace=live computers=4 rounds=3", "Ann")
    while table.phase != "over":
        if game == "stories":
            await ann.hands_in(" blorp ".join(card.word for card in cards(ann)))
        else:
            dearest = (
                max(card.faces, key=lambda e: e.points).text for card in hand(ann) if card.faces
            )
            await ann.hands_in(" ".join(dearest), "Lock")
        await ann.presses(next(b for b in table.last.buttons if b != f"⭐ Pick {number_of(ann)}"))
        assert table.game.entries[ann.id].number not in table.game.ballot.picks.values()
        await next_round(table)


def test_computers_repeat_no_ending_within_a_game():
    dealer = Dealer()
    script = replace(
        Script("stories"), options="rounds=6 computers=7 objections=off", names=("Ann",)
    )
    scenes = rehearse(opened(script, dealer), dealer, replace(script, idle=True))
    told = " ".join(
        e.text
        for s in scenes
        if s.phase == "review"
        for e in s.game.entries.values()
        if e.side != "id-Ann"
    )
    counts = [told.count(ending) for ending in ENDINGS]
    assert max(counts) == 1 and sum(counts) > 30

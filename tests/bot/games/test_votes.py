"""scoring=votes: full marks, the pot, briefs, and computers that know word salad."""

from dataclasses import replace
from random import Random

import pytest

from bot.engine import engine
from bot.engine.phase import Moment, Move
from bot.games.catalogue import GAMES
from bot.games.court_deck.deck import CourtCase
from bot.games.entries.entry import Entry
from bot.games.stories.computer import ENDINGS, is_salad
from bot.games.stories.deck import StoryCase
from bot.packs.brief_card import BRIEFS
from bot.packs.dealer import Dealer
from bot.packs.word_card import WordCard
from tests.rooms.court import hand, locks
from tests.rooms.crowd import reads_and_picks
from tests.rooms.party import Script, opened, person_at, rehearse
from tests.rooms.plain import NOON
from tests.rooms.stories import all_write, cards, story_of, tale, value


async def favours(voter, author):
    return await voter.presses("⭐ Favourite", on=story_of(author))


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


async def test_the_pot_is_shared_by_votes_and_the_last_round_is_doubled(table):
    ann, bob, cy = players = await table.start("stories rounds=2")
    for times in (1, 2):
        await all_write(players)
        for voter in (table.person("Onlooker"), table.person("Another"), bob, cy):
            await favours(voter, ann)
        await favours(ann, bob)
        assert table.phase == "results"  # Nobody had to thumb anything.
        full = 2 * value(ann)
        gains = [table.game.gains[player.id] for player in players]
        assert gains == [times * (full + share) for share in (24, 6, 0)]
        await next_round(table)
    assert "Ann wins" in table.last


async def test_points_stop_at_full_marks_and_an_unvoted_pot_is_not_paid(table):
    ann, *_ = await table.start("stories")
    twice = " ".join(f"The {card.word} came back." for card in cards(ann) if card.points == 2)
    receipt = await ann.writes(f"{tale(ann)} {twice}")
    assert (
        twice
        and f"saved: {2 * value(ann)} points\nFull marks. The rest is up to the room." in receipt
    )
    assert "Tip" not in await ann.writes(tale(ann)) and "Tip" in await ann.writes(tale(ann, 3))
    await ann.writes(f"{tale(ann)} {twice}")
    await table.phase_runs_out()
    full = 2 * value(ann)
    await table.phase_runs_out()
    assert ann.score == full


async def test_courts_sixty_includes_its_bonuses(table):
    ann, *_ = await table.start("court wild=off")
    best = " ".join(
        max(card.faces, key=lambda e: e.points).text for card in hand(ann) if card.faces
    )
    assert "first!" in await ann.presses("Lock", on=await ann.writes(best))
    await table.phase_runs_out()
    await table.phase_runs_out()
    assert ann.score == 60


def test_the_referee_stops_at_full_marks_too():
    story = {"words": {"otter": 1, "meadow": 2}, "text": "An otter left a meadow for a meadow."}
    court = {"hand": [{"otters": 40}, {"swim": 40}], "text": "Otters swim."}
    for case, asked, points in ((StoryCase, story, (10, 6)), (CourtCase, court, (80, 60))):
        assert (
            tuple(case(**asked, scoring=way).answer()["points"] for way in ("cards", "votes"))
            == points
        )


@pytest.mark.parametrize(("computers", "ballot"), [(0, False), (1, True)])
async def test_with_two_sides_cards_decide_and_the_review_waits_for_done(table, computers, ballot):
    ann, bob = players = await table.start(f"stories computers={computers}", "Ann", "Bob")
    await all_write(players)
    assert ("⭐ Favourite" in story_of(ann).buttons) == ballot
    assert (table.game.full_marks(ann.id) is not None) == ballot
    await ann.thumbs_up(story_of(bob))
    await bob.thumbs_up(story_of(ann))
    assert table.phase == "review"
    await table.all_press("Done", players)
    assert table.phase == "results"


async def test_in_a_crowd_the_final_shares_the_pot_and_each_pick_pays_a_little(table):
    players = await table.start("court", *(f"P{number}" for number in range(9)))
    for player in players:
        await locks(player, 3)
    for player in players:
        await reads_and_picks(player)
    game = table.game
    winner = game.numbered(game.crowd.finalists[0])
    author = next(player for player in players if player.id == winner.side)
    for voter in set(players) - {author}:
        await voter.presses(f"Vote {winner.number}")
    await table.phase_runs_out()
    picks = list(game.crowd.picks.picks.values())
    assert all(
        e.bonus == 100 * (e is winner) + 3 * picks.count(e.number) for e in game.entries.values()
    )
    assert f"{picks.count(winner.number)} of your 4 readers" in await author.presses("My readers")


def test_wit_at_46_points_beats_three_on_full_marks_in_over_half_of_the_games():
    wins, games = 0, 30
    for seed in range(games):
        rng, at = Random(seed), Moment(NOON, Dealer())
        game = opened(Script("court"), at.dealer, seed)
        wit, *_ = players = list(game.roster.seats)
        while not game.ending:
            for player in players:
                engine.acted(game, player)
                if game.phase_name == "writing":
                    game.entries[player] = Entry(
                        side=player, author=player, text="…", points=46 if player == wit else 116
                    )
                elif game.phase_name == "review":
                    others = [entry for entry in game.in_order() if entry.side != player]
                    (pick,) = rng.choices(
                        others, [3 if entry.side == wit else 1 for entry in others]
                    )
                    engine.apply(
                        game, Move(person_at(game, player), "favourite", str(pick.number)), at
                    )
            game.mark_done("lobby")
            engine.advance(game, at)
        assert game.round == 4
        wins += game.winners == [wit]
    assert wins > games / 2


async def test_briefs_begin_in_round_two_and_packs_add_to_them(table):
    mo = table.person("Mo", moderator=True)
    await mo.uploads("ours.csv", "Brief,Game\nA note for Zoë,Stories\nWhy?,court\n".encode())
    assert "needs a word" in await mo.uploads("bad.csv", b"brief\nWhy?\n```\n")
    assert "game “relay” should be" in await mo.uploads("bad.csv", b"brief,game\nWhy?,relay\n")
    ann, *_ = await table.start("stories packs=ours")
    dealer = table.dispatcher.coordinator.table_at(table.place).community.dealer
    dealer.note_seen(BRIEFS.cards)
    assert not table.game.theme
    await ann.writes(tale(ann))
    await next_round(table)
    places = (table.last, ann.inbox[-1], await ann.presses("Write"))
    assert all("The brief: A note for Zoë" in place for place in places)


@pytest.mark.parametrize(
    ("options", "briefs"),
    [
        ("rounds=12", 11),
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
    assert [kinds.count(kind) for kind in ("stories", "court", "icebreaker")] == [150, 150, 30]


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
async def test_computers_neither_pass_nor_pick_salad(table, game):
    (ann,) = await table.start(
        f"{game} preset=work flags=on objections=off computers=4 rounds=3", "Ann"
    )
    while table.phase != "over":
        if game == "stories":
            await ann.hands_in(" blorp ".join(card.word for card in cards(ann)))
        else:
            dearest = (
                max(card.faces, key=lambda e: e.points).text for card in hand(ann) if card.faces
            )
            await ann.hands_in(" ".join(dearest), "Lock")
        await ann.presses("Done")
        assert [entry.side for entry in table.game.entries.values() if entry.rejected] == [ann.id]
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

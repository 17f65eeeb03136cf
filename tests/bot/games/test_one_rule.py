"""Where votes decide: 2 points a word, 10 points a vote, one ballot and one trial."""

import pytest

from bot.games.court_deck.deck import CourtCase
from bot.games.stories.deck import StoryCase
from tests.bot.games.test_votes import next_round
from tests.rooms.court import hand, number_of, picks, sentence, trial_of
from tests.rooms.crowd import reads_and_picks
from tests.rooms.stories import cards, reports, signature, story_of, tale

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
either_game = pytest.mark.parametrize("game", ["stories", "court"])


async def all_write(players):
    """Everyone hands in an entry that is worth full word points."""
    for player in players:
        if player.room.game.name == "stories":
            await player.hands_in(tale(player))
        else:
            await player.hands_in(sentence(player, 6), "Lock")


async def objects(objector, author):
    panel = await objector.presses("Object")
    return await objector.presses(f"Object {number_of(author)}", on=panel)


def gains(players):
    return [player.room.game.gains.get(player.side, 0) for player in players]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("A taxi was summoned. We waltzed off. The hamster drove through a gloomy quagmire.", 10),
        ("We summoned taxis; we waltzed, we waltzed, and we waltzed.", 6),
        ("Gloomy, waltzing hamsters!", 6),
        ("I met Mr. Hamster, who would summon a…", 4),
        ("The taxidermist left.", 0),
    ],
)
def test_a_word_is_worth_two_points_once_wherever_it_is(text, points):
    words = {"taxi": 1, "waltz": 2, "hamster": 1, "gloomy": 1, "summon": 2}
    assert StoryCase(words=words, text=text, scoring="votes").answer()["points"] == points


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Moose sing.", 4),
        ("The moose of Oslo sing to a drum.", 10),
        ("The moose and the drum sing.", 6),
        ("Loud moose sing under a drum Oslo.", 10),
        ("An moose sing us.", 6),
        ("The moose.", None),
        ("Moose sing songs.", None),
    ],
)
def test_a_card_is_worth_two_points_up_to_five_and_small_words_are_free(text, points):
    held = [{"moose": 5}, {"sing": 20}, {"drum": 5}, {"Oslo": 10}, {"loud": 5}, {"under": 5}]
    answer = CourtCase(hand=[*held, {"a": 5, "us": 5}], text=text, scoring="votes").answer()
    assert answer.get("points") == points


@either_game
async def test_the_sums_are_shown_and_the_last_round_is_double(table, game):
    ann, bob, cy, _ = players = await table.start(f"{game} rounds=2 objections=off", *NAMES[:4])
    unit = "words" if game == "stories" else "cards"
    for times in (1, 2):
        await all_write(players)
        assert f"do not vote, you lose {10 * times}" in table.last
        await picks(bob, ann)
        await picks(cy, ann)
        await picks(ann, bob)
        await table.phase_runs_out()
        assert gains(players) == [30 * times, 20 * times, 10 * times, 0]
        await next_round(table)
    assert f"By Ann · (2 votes + 5 {unit}) × 2 = 60" in table.find("By Ann")
    assert f"By Di · (0 votes + 5 {unit} − 10 for not voting) × 2 = 0" in table.find("By Di")
    assert f"by Bob · (1 vote + 5 {unit}) × 2 = 40" in table.find("the reveal")
    assert f"Cy · (0 votes + 5 {unit}) × 2 = 20" in table.find("the reveal")


@either_game
async def test_a_six_player_vote_is_one_message_of_eight_buttons(room, game):
    players = await room.start(f"{game} preset=party", *NAMES)
    before = len(room.messages)
    await all_write(players)
    (ballot,) = room.messages[before:]
    assert list(ballot.buttons) == [*(f"⭐ Pick {n}" for n in range(1, 7)), "Object", "Menu"]
    assert ballot.text.index("Pick one") < ballot.text.index(room.game.label(room.game.numbered(1)))


async def test_entries_that_do_not_fit_take_as_few_messages_as_they_can(table):
    players = await table.start("stories", *NAMES)
    before = len(table.messages)
    for player in players:
        await player.hands_in(f"{tale(player)} {'Then more. ' * 50}"[:600])
    first, second = table.messages[before:]
    assert "Pick one" in first
    assert [b for b in (*first.buttons, *second.buttons) if "Pick" in b] == [
        f"⭐ Pick {n}" for n in range(1, 7)
    ]


@pytest.mark.parametrize(
    ("chosen", "votes"),
    [("A", [0, 0]), ("AA", [1, 0]), ("AAAAB", [1, 0]), ("AB", [0, 0]), ("AABB", [0, 0])],
)
async def test_the_onlookers_share_one_vote_if_they_agree(table, chosen, votes):
    ann, bob, _ = players = await table.start("stories")
    await all_write(players)
    for number, initial in enumerate(chosen):
        await picks(table.person(f"Onlooker{number}"), ann if initial == "A" else bob)
    assert [table.game.votes()[number_of(one)] for one in (ann, bob)] == votes


async def test_a_team_casts_one_vote(table):
    players = await table.start("stories teams=3", *NAMES)
    teams = [[one for one in players if one.side == side] for side in table.game.scores]
    await all_write([team[0] for team in teams])
    await table.phase_runs_out()
    for voter in (*teams[1], teams[2][0]):
        await picks(voter, teams[0][0])
    await table.phase_runs_out()
    assert gains([team[0] for team in teams]) == [20, 10, 10]


async def test_a_tie_for_the_game_goes_to_the_most_votes_in_the_last_round(table):
    ann, bob, cy = await table.start("stories rounds=1")
    await ann.hands_in("Nothing here is dealt.")
    await all_write([bob, cy])
    await picks(bob, ann)
    await picks(cy, ann)
    await picks(ann, bob)
    await next_round(table)
    assert (ann.score, bob.score) == (20, 20)
    assert table.game.winners == [ann.id]
    assert "most votes in the last round" in table.last
    board = await table.store.history.standings(table.place.community, game=None, since=0, top=2)
    assert [row.player for row in board] == [ann.id, bob.id]
    assert board[0].points > board[1].points


@either_game
async def test_two_sides_are_told_and_then_play_by_the_cards(table, game):
    ann, bob = table.people("Ann", "Bob")
    await ann.types(f"play {game}")
    await bob.presses("Join")
    assert "Two sides cannot vote" in table.last
    assert {"Add computers", "Play Together"} <= table.last.buttons.keys()
    await ann.presses("Start")
    assert not table.game.votes_decide
    assert not table.game.theme


async def test_two_players_can_change_to_together_in_one_tap(room):
    ann, bob = room.people("Ann", "Bob")
    await ann.types("play stories")
    await bob.presses("Join")
    await bob.presses("Play Together")
    assert room.game.name == "stories"
    await ann.presses("Play Together")
    assert room.game.name == "together"
    assert room.game.roster.people() == [ann.id, bob.id]
    assert (room.count("has made way"), room.count("was stopped")) == (1, 0)


async def test_a_round_with_two_entries_pays_word_points_alone(table):
    players = await table.start("stories")
    await all_write(players[:2])
    await table.phase_runs_out()
    assert "too few stories for a vote" in table.last
    await table.phase_runs_out()
    assert gains(players) == [10, 10, 0]


@either_game
async def test_the_most_objected_entry_is_tried_and_a_rejection_leaves_its_votes(room, game):
    ann, bob, cy, di, ed, flo = players = await room.start(f"{game} preset=party", *NAMES)
    await all_write(players)
    for objector, author in ((bob, ann), (cy, ann), (ann, bob)):
        await objects(objector, author)
    for voter in players:
        await picks(voter, bob if voter is ann else ann)
    await ann.fills(await ann.presses("Defend"), "It is art.")
    assert len(room.game.trials) == 1
    for objector in (bob, cy):
        await objector.thumbs_up(trial_of(ann))
    for juror in (di, ed, flo):
        await juror.thumbs_down(trial_of(ann))
    await room.time_passes(3)
    assert "👍 0 for, 👎 3 against" in trial_of(ann)
    assert gains([ann, bob, cy]) == [50, 20, 10]


async def test_a_failed_objection_costs_no_points_and_cannot_be_repeated(table):
    ann, bob, cy = players = await table.start("stories")
    await all_write(players)
    await objects(bob, ann)
    for voter, author in ((ann, bob), (bob, cy), (cy, ann)):
        await picks(voter, author)
    await ann.fills(await ann.presses("Defend"), "It is art.")
    await cy.thumbs_up(trial_of(ann))
    assert gains(players) == [20, 20, 20]
    assert table.game.highlights.feats["defence"] == {ann.id: 1}
    await next_round(table)
    await all_write(players)
    assert "cannot object again" in await bob.presses("Object")
    assert "You object to" in await objects(cy, ann)


@pytest.mark.parametrize(("game", "trials"), [("court", 1), ("stories", 0)])
async def test_every_game_of_court_has_a_trial_with_nothing_to_lose(table, game, trials):
    ann, bob, cy = players = await table.start(f"{game} rounds=2")
    for _ in range(2):
        await all_write(players)
        for voter, author in ((ann, bob), (bob, cy), (cy, ann)):
            await picks(voter, author)
        if table.phase == "defence":
            await table.phase_runs_out()
            for juror in players:
                await juror.thumbs_down(table.find("on trial"))
        await next_round(table)
    assert table.count("called by lot") == trials
    assert table.count("nothing is lost") == trials
    assert [player.score for player in players] == [60, 60, 60]


@pytest.mark.parametrize("options", ["flags=off", "flags=off scoring=cards"])
async def test_onlookers_cannot_zero_a_round_with_thumbs(table, options):
    ann, *others = players = await table.start(f"stories {options}", *NAMES)
    await all_write(players)
    for troll in table.people("Troll", "Goblin"):
        for author in players:
            await troll.thumbs_down(story_of(author))
    for voter in others:
        await voter.presses("⭐ Favourite", on=story_of(ann))
    await table.phase_runs_out()
    assert not any(entry.rejected for entry in table.game.entries.values())
    assert table.game.leaders() == [ann.id]


async def test_onlookers_reports_hold_nothing_back_and_a_held_entry_can_still_be_picked(table):
    ann, bob, cy, di = players = await table.start("stories", *NAMES[:4])
    await all_write(players)
    report = table.game.action("report_entry", table.game.reference(table.game.entries[di.id]))
    for troll in table.people("Troll", "Goblin"):
        await troll.types("join")
        await troll.click(None, report)
    assert signature(di) in table.last
    assert "Reported" in ann.inbox[-1]
    for reporter in (bob, cy):
        await reporter.click(None, report)
    assert signature(di) not in table.last
    await picks(ann, di)
    await picks(di, ann)
    await table.phase_runs_out()
    assert gains([di]) == [20]


async def test_everyone_who_ties_is_named_in_the_reveal(table):
    ann, bob, cy, di, ed, flo = players = await table.start("stories", *NAMES)
    await all_write(players)
    for voter, author in ((bob, ann), (cy, ann), (di, ann), (ann, bob), (ed, cy), (flo, di)):
        await picks(voter, author)
    await next_round(table)
    reveal = table.find("the reveal")
    assert [name for name in NAMES if f"{name} · 1 vote + 5 words = 20" in reveal] == [
        "Bob",
        "Cy",
        "Di",
    ]


@pytest.mark.parametrize("scoring", ["votes", "cards"])
async def test_a_word_that_is_blocked_after_the_deal_leaves_the_round_for_everyone(table, scoring):
    ann, bob, _ = await table.start(f"stories scoring={scoring}")
    word = cards(ann)[0].word
    await ann.hands_in(tale(ann))
    await table.person("Mo", moderator=True).types(f"settings block={word}")
    assert word not in table.find("write a story")
    await bob.hands_in(tale(bob))
    assert table.game.entries[ann.id].points == table.game.entries[bob.id].points > 0


@pytest.mark.parametrize("rounds", [1, 2])
async def test_in_a_crowd_a_pick_and_a_final_vote_are_each_a_vote(table, rounds):
    players = await table.start(f"stories rounds={rounds}", *(f"P{number}" for number in range(9)))
    await all_write(players)
    for player in players:
        await reads_and_picks(player)
    game = table.game
    winner = game.numbered(game.crowd.finalists[0])
    (author,) = (player for player in players if player.id == winner.side)
    for voter in players:
        if voter is not author:
            await voter.presses(f"Vote {winner.number}")
    votes = 8 + list(game.crowd.picks.picks.values()).count(winner.number)
    await next_round(table)
    made_of = f"{votes} votes + 5 words − 10 for not voting = {10 * votes}"
    assert f"place 1 of 9.\n{made_of}" in await author.presses("My round")
    first_page = await author.presses("Read them all")
    second_page = await author.presses("More", on=first_page)
    assert made_of in first_page.text + second_page.text


async def test_an_onlooker_in_a_crowd_is_told_of_the_shared_vote(table):
    players = await table.start("stories", *(f"P{number}" for number in range(9)))
    await all_write(players)
    assert "share one vote" in await reads_and_picks(table.person("Onlooker"))
    assert "share one vote" not in await reads_and_picks(players[0])


@either_game
async def test_a_kick_that_leaves_two_entries_leaves_word_points_alone(table, game):
    ann, bob, cy = players = await table.start(f"{game} objections=off")
    await all_write(players)
    await picks(bob, ann)
    await ann.types(f"kick {cy.name}")
    await table.phase_runs_out()
    assert gains([ann, bob]) == [10, 10]


async def test_whoever_picked_an_entry_that_is_taken_down_can_pick_again(table):
    ann, bob, cy, di = players = await table.start("stories", *NAMES[:4])
    await all_write(players)
    await picks(bob, di)
    await ann.types("kick Di")
    assert "pick another" in table.find("taken down")
    await picks(bob, cy)
    assert table.game.votes()[number_of(cy)] == 1


async def test_a_computer_that_was_kicked_can_be_added_again(table):
    ann = table.person("Ann")
    await ann.types("play stories")
    await ann.presses("Add computers")
    seated = table.game.roster.present()
    await ann.types("kick Beep")
    await ann.click(None, table.game.action("set", "computers=0"))
    await ann.presses("Add computers")
    assert table.game.roster.present() == seated
    assert table.game.roster.banned == []


async def test_court_shows_no_values_and_its_builder_has_the_free_words(room):
    ann, *_ = await room.start("court preset=party")
    assert "Still writing: Ann, Bob and Cy" in room.last
    for shown in (await ann.presses("My Hand"), await ann.presses("Write"), ann.inbox[-1]):
        assert all(edge.text in shown for card in hand(ann) for edge in card.faces)
        assert "(" not in shown.text.replace("(<t:", "")
    builder = await ann.presses("Build")
    for length, word in enumerate(("of", "the")):
        builder = await ann.click(builder, room.game.action("free", f"{word}.{length}"))
    assert "0 points · 0 of 10 cards\nOf the" in builder


async def test_after_round_one_the_prompt_goes_by_dm_only_to_those_who_write_by_dm(table):
    ann, bob, _ = await table.start("stories")
    await ann.dms(tale(ann))
    await bob.writes(tale(bob))
    await next_round(table)
    assert [sum("Reply here" in dm for dm in one.inbox) for one in (ann, bob)] == [2, 1]


@either_game
async def test_nobody_is_fined_when_the_host_skips_the_vote(table, game):
    ann, bob, *_ = players = await table.start(f"{game} rounds=2 objections=off", *NAMES[:4])
    await all_write(players)
    await picks(ann, bob)
    await ann.types("skip")
    assert gains(players) == [10, 20, 10, 10]
    await next_round(table)
    await all_write(players)
    await picks(ann, bob)
    await table.phase_runs_out()
    assert gains(players) == [20, 20, 0, 0]


async def test_a_favourite_that_is_held_back_keeps_its_place(table):
    ann, bob, cy, di, ed, flo = players = await table.start("stories", *NAMES)
    await all_write(players)
    for troll in (ed, flo):
        await reports(troll, bob)
    for voter, author in ((ann, bob), (cy, bob), (di, bob), (bob, ann), (ed, flo), (flo, ed)):
        await picks(voter, author)
    while table.game.is_revealing or not table.game.scored:
        await table.time_passes(4)
    reveal = table.find("the reveal")
    assert "first place" not in reveal
    assert "In joint second place" in reveal
    assert "Bob · 3 votes + 5 words = 40" in reveal
    assert signature(bob) not in reveal


async def test_a_jury_that_does_not_vote_costs_the_objector_nothing(table):
    ann, bob, *_ = players = await table.start("stories", *NAMES[:4])
    await all_write(players)
    await objects(ann, bob)
    while not table.game.scored:
        await table.phase_runs_out()
    assert table.find("since the jury did not vote")
    assert table.game.may_object(ann.id)


async def test_two_teams_are_not_offered_a_game_that_cannot_seat_them(table):
    ann, *others = table.people(*NAMES)
    await ann.types("play stories teams=2")
    for player in others:
        await player.presses("Join")
    assert "Two sides cannot vote" in table.last
    assert "10 points a vote" not in table.last
    assert "Play Together" not in table.last.buttons


async def test_the_guess_form_names_the_team_that_an_onlooker_has_joined(table):
    await table.start("soundalikes", *NAMES)
    await table.phase_runs_out()
    onlooker = table.person("Gus")
    form = await onlooker.presses("Guess")
    assert table.game.roster.name(onlooker.side) in form.handle.hint

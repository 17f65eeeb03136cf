"""The reveal, the finale and what is kept of them."""

import io
import json

import pytest
from PIL import Image

from adapters.pictures.finale import draw_finale
from adapters.pictures.fonts import drawable, drawable_name
from tests.adapters.test_pictures import picture_in
from tests.rooms.court import presses_object, sentence
from tests.rooms.soundalikes import answer
from tests.rooms.stories import all_write, favours, signature, story_of
from tests.rooms.turns import all_check

FOUR = ("Ann", "Bob", "Cy", "Di")


async def a_round(players, picks):
    """Each player picks the story of the player at that place."""
    await all_write(players)
    for voter, pick in zip(players, picks, strict=True):
        await favours(voter, players[pick])


async def test_it_counts_down_words_votes_and_author_and_gives_nothing_away(table):
    ann, bob, cy, di, _ = players = await table.start("stories", *FOUR, "Ed")
    await all_write(players)
    for onlooker in table.people("Onlooker", "Another"):
        await favours(onlooker, ann)
    for voter, author in zip(players, (bob, cy, ann, ann, bob), strict=True):
        await favours(voter, author)
    posted, endings = len(table.messages), []
    for _ in range(7):
        endings.append(table.last.text.strip().splitlines()[-1])
        assert not table.count("By ")
        await table.time_passes(4)
    assert endings == [
        *("And the votes…", "by Cy · 1 vote + 5 words = 20"),
        *("And the votes…", "by Bob · 2 votes + 5 words = 30"),
        *("And the votes…", "3 votes. And it was written by…", "by Ann · 3 votes + 5 words = 40"),
    ]
    assert len(table.messages) == posted and story_of(di).text.count("By ") == 5
    assert "By Di · 0 votes + 5 words = 10" in story_of(di)
    await table.phase_runs_out()
    await a_round(players, (3, 3, 3, 4, 3))
    await ann.types("skip")
    assert "A clean sweep!" in table.last and "Di (+" in table.last and "▲3" in table.last
    first = table.find("Round 1 of 4: the reveal")
    assert all(signature(player) in first for player in (ann, bob, cy)) and "▰" in first


async def test_with_pace_host_it_steps_by_next_and_a_double_tap_counts_once(table):
    ann, bob, *_ = players = await table.start("stories pace=host")
    await a_round(players, (1, 0, 0))
    await table.time_passes(60)
    first = table.last
    assert first.text.strip().endswith("And the votes…")
    assert "Only the host" in await bob.presses("Next (host)")
    for _ in range(2):
        await ann.presses("Next (host)", on=first)
    assert "by Bob" in table.last and "first place" not in table.last
    for _ in range(5):
        await ann.presses("Next (host)")
    assert table.game.round == 2


async def test_a_busy_slack_drops_steps_and_the_game_is_not_delayed(workspace):
    await a_round(await workspace.start("stories"), (1, 0, 0))
    workspace.waits_for_budgets, workspace.slack.limits["chat.update"] = False, (1, 45)
    await workspace.time.advance(workspace.seconds_left + 0.1)
    assert "Round 2 of 2: write" in workspace.last
    del workspace.slack.limits["chat.update"]
    await workspace.time.advance(60)
    assert "by Ann" in workspace.find("the reveal")


async def test_the_finale_quotes_the_best_line_and_hide_takes_its_picture_down(room):
    ann, bob, *_ = players = await room.start("stories rounds=1")
    await a_round(players, (1, 0, 0))
    await room.phase_runs_out()
    assert (
        "Ann wins" in room.last and "Line of the game" in room.last and signature(ann) in room.last
    )
    assert picture_in(room.last, room).width == 1080
    await bob.presses("Show the channel", on=await bob.types("fame"))
    assert "Shared by Bob" in room.last and signature(ann) in room.last
    await room.person("Mo", moderator=True).types(f"hide {signature(ann)}")
    assert not room.count(signature(ann)) and not any(picture_in(m, room) for m in room.messages)


async def test_a_channel_that_refuses_the_picture_still_gets_the_result(room):
    await a_round(await room.start("stories rounds=1"), (1, 0, 0))
    await room.time_passes(room.seconds_left - 1)
    if room.place.platform == "slack":
        room.slack.faults["files.getUploadURLExternal"].append("file_uploads_disabled")
    else:
        room.env.inject_error(
            "POST", f"/channels/{room.channel.id}/messages", status=403, code=50013
        )
    await room.time_passes(5)
    assert "Ann wins" in room.last and picture_in(room.last, room) is None


@pytest.mark.parametrize("line", ["hide {signature}", "kick Bob"])
async def test_a_line_that_was_taken_down_rounds_ago_is_not_quoted(table, line):
    ann, bob, *_ = players = await table.start("stories rounds=2", *FOUR)
    await a_round(players, (1, 0, 1, 1))
    await table.phase_runs_out()
    await ann.types(line.format(signature=signature(bob)))
    while table.phase != "over":
        await table.phase_runs_out()
    assert "final scores" in table.last and signature(bob) not in table.last


@pytest.mark.both_databases
async def test_a_night_ends_on_one_scale_with_awards_that_are_kept(table):
    ann, bob, cy, di = players = table.people(*FOUR)
    await ann.types("night race,court,stories rounds=2")
    for guest in players[1:]:
        await guest.presses("Join")
    await ann.presses("Start")
    await cy.dms(answer(table))
    await ann.dms(answer(table))
    await table.phase_runs_out()
    assert "Only the host" in await bob.click(None, table.game.action("next_game"))
    for following in ("court", "stories"):
        asked = await ann.presses("Skip to the next game", on=await ann.presses("Menu"))
        await ann.presses("Yes, next game", on=asked)
        await table.phase_runs_out()
        assert table.game.name == following
    await all_write(players)
    await presses_object(cy, bob)
    await table.phase_runs_out()
    await bob.dms("It is art.")
    for juror in (ann, di):
        await juror.thumbs_up(table.find("It is art."))
    await table.phase_runs_out()
    await a_round(players, (1, 0, 0, 0))
    brief = table.game.theme
    while table.phase != "over":
        await table.phase_runs_out()
    finale = table.last
    assert "Ann is the champion!" in finale and "Line of the night" in finale and "▰" not in finale
    assert (
        "Best defence: Bob" in finale and "Fastest ear: Cy" in finale and "Most votes" not in finale
    )
    assert "Game night champion" in await ann.types("stats")
    await cy.presses("Show the channel", on=await cy.types("stats"))
    assert "Fastest ear" in table.last
    book = (await di.presses("The book")).file.decode()
    assert brief in book and "3 votes" in book and "1 vote" in book and "Best defence" in book
    await bob.types("forget-me yes")
    assert "Best defence" not in (await di.presses("The book")).file.decode()


@pytest.mark.parametrize("game", ["stud", "draw", "show"])
async def test_the_other_games_reveal_their_entries_too(table, game):
    ann, *_ = players = await table.start(game)
    while table.phase != "writing":
        await (table.phase_runs_out() if table.phase != "betting" else all_check(players))
    assert game != "stud" or "betting round 3" in table.find("Face up: ")
    text = sentence(ann, 3)
    await ann.writes(text)
    while table.phase != "results":
        await table.phase_runs_out()
    await table.time_passes(12)
    assert text in table.last and "by Ann" in table.last and "▰" in table.last


async def test_classic_has_none_of_it(table):
    await all_write(await table.start("stories preset=classic rounds=1"))
    await table.phase_runs_out()
    assert "final scores" in table.last and not table.count("reveal") and not table.count("Line of")


@pytest.mark.parametrize(
    "text", ["W" * 600, "word " * 120, "😀\uffff\u202e", "獺が来た", "سلام", "Zoë 😀\nÅ"]
)
def test_no_name_or_line_breaks_the_picture(text):
    asked = {"title": "Stories", "podium": [(1, [text[:32]], "9 points"), (2, ["Bo"], "8 points")]}
    asked["line"] = ["Line of the game", text, [(0, 2)], text[:32], "2 votes"]
    image = Image.open(io.BytesIO(draw_finale([json.dumps(asked)])))
    assert (image.height > 600) == bool(drawable(text)) and image.height < 2400
    margin = image.crop((1040, 0, 1080, image.height - 620)) if drawable(text) else None
    assert margin is None or len(margin.getcolors()) == 1


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë 😀\uffff", "Zoë"),
        ("𝓛𝓾𝓷𝓪", "Luna"),
        ("Мария", "Мария"),
        ("Σοφία", "Σοφία"),
        ("Ann ツ", "Ann ..."),
        ("李", ""),
    ],
)
def test_as_much_of_a_name_is_drawn_as_the_fonts_allow(name, drawn):
    assert drawable_name(name) == drawn


def test_a_line_is_drawn_whole_or_not_at_all():
    assert drawable("Li 李") == ""


@pytest.mark.parametrize("name", ["𝓛𝓾𝓷𝓪", "Мария", "Ann ツ", "李", "😀"])
async def test_the_winners_step_is_never_blank(server, name):
    winner, _ = await server.start("race rounds=1", name, "Bob")
    await winner.dms(answer(server))
    while server.phase != "over":
        await server.phase_runs_out()
    above_the_step = picture_in(server.last, server).crop((550, 200, 850, 275))
    assert (255, 255, 255) in [colour for _, colour in above_the_step.getcolors(10_000)]


async def test_no_command_gives_the_result_away_before_the_reveal_does(table):
    ann, *_ = players = await table.start("stories")
    await a_round(players, (1, 0, 0))
    assert "Nothing yet" in await ann.types("fame") and "no writing" in await ann.types("book")
    assert "at the end of the reveal" in await ann.presses("Menu")
    await table.time_passes(table.seconds_left - 4)
    assert signature(ann) in await ann.types("fame") and "place 1" in await ann.presses("Menu")


@pytest.mark.parametrize("seconds", [0, 24])
@pytest.mark.parametrize("way", ["reports", "kick", "hide"])
async def test_what_is_taken_down_in_a_reveal_is_not_quoted_kept_or_honoured(table, way, seconds):
    ann, bob, cy, di = players = await table.start("stories rounds=1", *FOUR)
    await a_round(players, (3, 3, 3, 2))
    await table.time_passes(seconds)
    entry = table.game.entries[di.id]
    if way == "reports":
        for reporter in (bob, cy):
            await reporter.click(None, table.game.report_button(entry).action)
    else:
        await ann.types("kick Di" if way == "kick" else f"hide {entry.number}")
    while table.phase != "over":
        await table.phase_runs_out()
    assert not table.count(signature(di)) and "Most votes: Di" not in table.last
    fame = await ann.types("fame")
    assert (
        signature(cy) in fame and signature(di) not in fame and table.count("1 vote + 5 words = 20")
    )


async def test_skipping_to_the_next_game_leaves_a_reveal_whole(table):
    ann, *guests = players = table.people(*FOUR)
    await ann.types("night stories,race")
    for guest in guests:
        await guest.presses("Join")
    await ann.presses("Start")
    await a_round(players, (1, 0, 0, 0))
    await ann.click(None, table.game.action("next_game", "after0"))
    assert "by Ann" in table.find("the reveal")
    assert "Next: Soundalikes race" in table.last
    await ann.presses("Skip to the next game", on=await ann.presses("Menu"))
    assert table.game.name == "race" and signature(ann) in await ann.types("fame")

"""Whole games of Stories, on each chat platform."""

from tests.rooms.stories import all_write, cards, challenge, play_round, story_of, tale, value


async def test_a_game_to_100_reaches_the_leaderboard_and_stays_there(room):
    ann, bob, cy = players = await room.start("stories preset=party scoring=cards flags=off")
    while room.phase != "over":
        worth, before = value(ann), ann.score
        for card in cards(ann):
            assert card.word in room.last and card.meaning in room.last
        await ann.hands_in(tale(ann))
        receipt = await bob.dms(tale(bob, 4))
        await bob.presses("Done", on=receipt)
        await cy.hands_in(tale(cy, 1))
        for juror in (bob, cy):
            await juror.thumbs_up(story_of(ann))
            await juror.presses("⭐ Favourite", on=story_of(ann))
        await room.all_press("Done", players)
        assert ann.score == before + 2 * worth + 10
        if room.phase == "scores":
            assert ann.score < 100 and "▰" in room.last
            await room.phase_runs_out()

    assert f"Ann wins with {ann.score} points" in room.last and ann.score >= 100
    await room.restart()
    board = await bob.types("leaderboard")
    assert "#1 Ann: 2 points · 1 win in 1 game" in board
    assert "#2 Bob (you): 1 point" in board and "#3 Cy: 0 points" in board

    await cy.presses("Rematch")
    assert "Cy is host" in room.last and "party rules" in room.last


async def test_two_thumbs_down_reject_a_story(room):
    ann, bob, cy = players = await room.start("stories scoring=cards flags=off")
    await all_write(players)
    assert "Ann" not in story_of(ann)
    await bob.thumbs_down(story_of(ann))
    await cy.thumbs_down(story_of(ann))
    await ann.thumbs_down(story_of(bob))
    await room.phase_runs_out()
    assert (ann.score, bob.score) == (0, 2 * value(bob))
    assert "By Ann · rejected" in story_of(ann) and "👍 0 for, 👎 2 against" in story_of(ann)


async def test_a_challenge_each_way(room):
    ann, bob, cy, di = players = await room.start(
        "stories preset=party scoring=cards flags=off", "Ann", "Bob", "Cy", "Di"
    )
    card, worth = cards(ann)[0], value(ann)
    await all_write(players)
    await challenge(bob, ann, card.word)
    await challenge(cy, di, card.word)
    await room.all_press("Done", players)

    assert "2 cases to answer" in room.last and "on trial" in ann.inbox[-1]
    assert "defence is in" in await ann.dms("Poetic licence!")
    await di.fills(await di.presses("Defend"), "Look it up.")
    assert card.meaning in room.find("Poetic licence!") and "Ann" not in room.find(
        "Poetic licence!"
    )
    for juror in (cy, di):
        await juror.thumbs_down(room.find("Poetic licence!"))
    for juror in (ann, bob):
        await juror.thumbs_up(room.find("Look it up."))

    assert (ann.score, bob.score) == (worth - card.points, 2 * worth + card.points)
    assert (di.score, cy.score) == (2 * worth, 2 * worth - card.points)
    assert "Misused" in room.find("Poetic licence!") and "word stands" in room.find("Look it up.")


async def test_closing_dms_in_round_two_leaves_the_button(room):
    ann, bob = players = await room.start("stories rounds=3 scoring=cards", "Ann", "Bob")
    assert cards(bob)[0].word in bob.inbox[-1]
    await play_round(room, players)
    bob.closes_dms()
    for _ in range(2):
        await room.phase_runs_out()
        await play_round(room, players)
    assert (len(ann.inbox), len(bob.inbox)) == (3, 1)
    assert room.phase == "over" and bob.score >= 12
    await ann.presses("Rematch")
    assert "You're in" in await bob.presses("Join")


async def test_a_restart_in_mid_round_loses_nothing(room):
    ann, bob, cy = players = await room.start("stories rounds=1 scoring=cards flags=off")
    await ann.writes(tale(ann))
    await room.time_passes(40)
    posted, deadline = len(room.messages), room.game.clock.deadline
    await room.restart()
    # On Slack the first edit after a restart waits its turn, and the clock waits for that.
    assert deadline <= room.game.clock.deadline < deadline + 2 and len(room.messages) == posted
    assert (await ann.presses("Write")).value == tale(ann)
    await all_write(players[1:])
    await ann.presses("Done")
    await bob.thumbs_down(story_of(cy))
    await room.restart()
    await ann.thumbs_down(story_of(cy))
    await room.phase_runs_out()
    assert (ann.score, cy.score) == (2 * value(ann), 0)
    assert room.count("final scores") == 1


async def test_one_vote_a_person_and_none_on_your_own(room):
    ann, bob, cy = players = await room.start("stories scoring=cards flags=off")
    onlooker = room.person("Olive")
    await all_write(players)
    story = story_of(ann)
    await ann.thumbs_up(story)
    for emoji in ("👍", "👎", "👎🏽"):
        await bob.reacts(story, emoji)
    await bob.unreacts(story, "👍")
    await bob.unreacts(story, "👎")
    await cy.thumbs_up(story)
    await cy.thumbs_down(story)
    await onlooker.reacts(story, "👍🏿")
    await onlooker.reacts(story, "👍")
    await room.phase_runs_out()
    assert "👍 1 for, 👎 1 against" in story_of(ann) and ann.score == 2 * value(ann)


async def test_secret_votes_use_buttons(room):
    ann, bob, cy = players = await room.start("stories votes=secret scoring=cards flags=off")
    await all_write(players)
    assert "stake" in await ann.presses("👍 Yes", on=story_of(ann))
    await bob.presses("👍 Yes", on=story_of(ann))
    for juror in (bob, cy):
        await juror.presses("👎 No", on=story_of(ann))
    assert "against" not in story_of(ann)
    await room.phase_runs_out()
    assert "👍 0 for, 👎 2 against" in story_of(ann)


async def test_a_dm_from_someone_in_two_games_reaches_only_the_one_they_pick(room):
    other = room.other_channel("lounge")
    ann, _ = await room.start("stories", "Ann", "Bob")
    await other.start("stories", "Ann", "Cy")
    question = await ann.dms("Once upon a time.")
    assert not room.game.entries and not other.game.entries
    label = next(label for label in question.buttons if "#lounge" in label)
    assert "Story saved" in await ann.presses(label, on=question)
    assert not room.game.entries and other.game.entries[ann.id].text == "Once upon a time."


async def test_bad_stories_are_handed_back_and_the_earlier_one_stands(room):
    ann, bob = await room.start("stories", "Ann", "Bob")
    await ann.writes(tale(ann))
    long = "la " * 210 + "end."
    refusal = await ann.dms(long)
    assert "Cut 34 characters" in refusal and long in refusal and "still stands" in refusal
    assert (await ann.presses("Edit", on=refusal)).value == long
    assert "no words" in await ann.dms("?!")

    form = await bob.presses("Write")
    await room.phase_runs_out()
    late = await bob.fills(form, "My masterpiece.")
    assert "Too late" in late and "My masterpiece." in late
    assert [entry.text for entry in room.game.entries.values()] == [tale(ann)]

    stray = await room.person("Zed").dms("A story with no game.")
    assert "not in a game" in stray and "A story with no game." in stray


async def test_wrong_options_and_stale_buttons_name_the_fix(room):
    ann = room.person("Ann")
    assert "Did you mean “timer”?" in await ann.types("play stories timr=30")
    assert "words must be a number from 3 to 7" in await ann.types("play stories words=9")
    assert "Did you mean “stories”?" in await ann.types("play storys")
    assert "no game in this channel" in await ann.types("join")
    assert not room.messages
    await room.start("stories", "Ann", "Bob")
    receipt = await ann.writes(tale(ann))
    await room.phase_runs_out()
    assert "from earlier" in await ann.presses("Done", on=receipt)
    assert ann.id not in room.game.done


async def test_only_the_host_and_moderators_have_the_controls(room):
    ann, bob = await room.start("stories", "Ann", "Bob")
    for command in ("pause", "skip", "extend", "stop"):
        assert "Only the host (Ann)" in await bob.types(command)
    assert "Pause" not in (await bob.presses("Menu")).buttons
    await ann.presses("Pause", on=await ann.presses("Menu"))
    left = room.seconds_left
    await room.time_passes(600)
    assert "Story saved" in await bob.writes(tale(bob))
    await ann.presses("Resume")
    await ann.types("extend 30")
    assert left + 20 <= room.seconds_left <= left + 30.01
    assert "write a story" in await bob.types("status")
    await ann.types("skip")
    assert room.phase == "review"
    await room.person("Mo", moderator=True).types("stop")
    assert "was stopped" in room.last and room.is_free


HOSTILE = "`x` @everyone <!channel> <@123> [a](https://example.com) *b* _c_ ~d~ ||e|| & \\"


async def test_hostile_names_and_stories_show_as_typed(room):
    name = "@everyone `<!here>` *_"
    troll, bob = await room.start("stories", name, "Bob")
    assert name in room.last
    await troll.hands_in(f"# {HOSTILE}\n> quote\n- item \u202eesrever")
    await bob.hands_in("שלום עולם")
    assert room.find(f"# {HOSTILE}\n> quote\n- item esrever")
    assert room.find("\u2068שלום עולם\u2069")
    await room.phase_runs_out()
    assert name in room.last


async def test_a_full_table_with_the_longest_names_and_stories_fits(room):
    """The platform refuses anything over its limits, which would leave a gap here."""
    names = [f"{number}" + "*_" * 15 + "😀" for number in range(8)]
    players = await room.start(
        "stories preset=party rounds=1 words=7 scoring=cards flags=off", *names
    )
    stories = [(tale(player) + " " + "*_<&" * 200)[:600] for player in players]
    for player, story in zip(players, stories, strict=True):
        await player.hands_in(story)
    for challenger, author in zip(players, [*players[1:], players[0]], strict=True):
        form = await challenger.presses("Challenge", on=story_of(author))
        await challenger.fills(form, "<*" * 100, form.choices[0])
    await room.all_press("Done", players)
    for player in players:
        await player.dms("&_" * 150)
    for story in stories:
        assert room.count(story) == 2
    assert room.count("<*" * 100 + "”") >= 8 and room.count("&_" * 150) == 8
    await room.phase_runs_out()
    assert all(name in room.find("final scores") for name in names)

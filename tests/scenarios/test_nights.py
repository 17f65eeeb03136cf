"""Game nights, with people arriving and leaving throughout."""

from tests.rooms.crowd import takes_part
from tests.rooms.stories import (
    all_write,
    cards,
    favours,
    play_round,
    signature,
    story_of,
    tale,
    value,
)

PACK = "Our words\r\nword;points;meaning;language\r\n" + "".join(
    f"zorb{c};1;café;en\r\n" for c in "abcdef"
)


async def test_a_night_for_25_on_discord(server):
    ann, *others = server.people(*(f"P{number:02}" for number in range(25)))
    await ann.types("night race,stories,court rounds=1")
    here, latecomers = others[:18], others[18:]
    for player in here:
        await player.presses("Join")
    here[0].closes_dms()
    await ann.presses("Start")
    rounds, steps = {}, 0
    while server.phase != "over":
        game, step = server.game, server.game.step
        rounds.setdefault(game.name, (server.now, len(server.messages) - 1))
        await here.pop().types("leave")
        here += [latecomers.pop() for _ in range(2) if latecomers]
        for player in (ann, *here):
            if server.game.step == step:
                await takes_part(player, keen=player is ann)
        if (steps := steps + 1) == 5:
            await server.restart()
        if server.game.step == step:
            await server.phase_runs_out()
        if server.game.won and game.name != "race" and server.game.name == game.name:
            began, posted = rounds[game.name]
            assert server.now - began <= 300 and len(server.messages) - posted <= 8

    recap = server.last
    assert server.count("who's in") == 1 and "P00 is the champion" in recap
    assert all(f"{title}: " in recap for title in ("Soundalikes race", "Stories", "Court"))
    assert "in 3 games" in await ann.types("leaderboard")
    stories_reveal = next(message for message in server.messages if "the reveal" in message)
    page = await ann.presses("Read them all", on=stories_reveal)
    assert "page 2 of" in await ann.presses("More", on=page)
    await ann.presses("Rematch")
    assert "Soundalikes race, then Stories, then Court" in server.last


async def test_an_icebreaker_for_seven_on_slack_takes_under_ten_minutes(workspace):
    ann, bob, *others, fay = workspace.people("Ann", "Bob", "Cy", "Di", "Ed", "Fay")
    await ann.presses("Icebreaker", on=await ann.types(""))
    for player in (bob, *others, workspace.person("Idle")):
        await player.presses("Join")
    await ann.presses("Start")
    began, phases = workspace.now, []
    while workspace.phase != "over":
        phases.append(workspace.phase)
        if workspace.game.name == "stories" and workspace.phase == "writing":
            await bob.types("leave")
            bob = None
        assert workspace.phase != "review" or not workspace.game.holds_trials
        for player in filter(None, (ann, bob, *others, fay if len(phases) > 2 else None)):
            if player is not fay or workspace.game.name != "whosaid":
                await takes_part(player, keen=player is ann)
        await workspace.phase_runs_out()  # Nobody presses Done, so this is as long as it gets.
    assert workspace.now - began < 600 and "Ann is the champion" in workspace.last
    race, stories = ["heat", "reveal"] * 3, ["writing", "review", "results"]
    assert phases == [
        "writing",
        "guessing",
        "results",
        "intermission",
        *race,
        "intermission",
        *stories,
    ]


async def test_a_day_paced_round_for_colleagues_who_share_no_hours(room):
    ann, *others = room.people("Ann", "Bob", "Cy", "Di", "Ed", "Fay")
    await ann.types("play stories pace=day rounds=1 scoring=cards flags=off thread=off")
    await ann.presses("Start")
    assert "<t:" in room.last or "<!date^" in room.last
    for player in (ann, *others):
        await player.presses(
            "Done", on=await player.fills(await player.presses("Write"), tale(player))
        )
        await room.time_passes(3 * 3600)
    await room.restart(down_for=10 * 3600)
    assert not room.game.clock.paused
    await room.phase_runs_out()

    assert "read and vote" in room.last and "Challenge" not in story_of(ann).buttons
    await others.pop().types("leave")
    for player in others:
        await room.time_passes(5 * 3600)
        await favours(player, ann)
    await room.phase_runs_out()
    assert f"Ann wins with {2 * value(ann) + 10} points" in room.last
    assert ["vote" in dm for dm in ann.inbox] == [True, False]


async def test_kick_and_hide(room):
    ann, bob, troll = players = await room.start(
        "stories preset=party scoring=cards flags=off", "Ann", "Bob", "Troll"
    )
    await all_write(players)
    assert "Only the host" in await bob.types("kick Ann") and "Only a" in await bob.types("hide 1")
    await troll.thumbs_down(story_of(ann))
    await ann.types(f"kick {troll.mention}")
    assert not room.count(signature(troll)) and "removed" in await troll.types("join")
    await ann.presses("⭐ Favourite", on=story_of(bob))
    await room.phase_runs_out()
    assert "no votes" in story_of(ann) and "Troll" not in room.last

    await room.phase_runs_out()
    assert room.count(signature(bob)) == 2 and signature(bob) in await ann.types("fame")
    await ann.types(f"hide {signature(bob)}")
    assert not room.count(signature(bob)) and signature(bob) not in await ann.types("fame")
    assert room.count(signature(ann)) == 1


async def test_a_pack_uploaded_in_chat(room):
    mo, ann = room.person("Mo", moderator=True), room.person("Ann")
    assert "moderators" in await ann.uploads("ours.csv", PACK.encode())
    assert "6 cards" in await mo.uploads("Our Words.csv", PACK.encode("cp1252"))
    refusal = await mo.uploads("Our Words.csv", (PACK + "yak;7;\r\n").encode("utf-16"))
    assert "Line 9: points “7”" in refusal and "Add the 6 good cards" in refusal.buttons
    await room.restart()
    assert "our-words (6)" in await ann.types("packs")
    assert "a deal needs 7" in await ann.types("play stories packs=our-words builtin=off words=7")

    (ann,) = await room.start("stories packs=our-words builtin=off", "Ann")
    assert "café" in room.last and all(card.word.startswith("zorb") for card in cards(ann))
    await mo.taps_through("Remove our-words", "Yes, remove it", on=await mo.types("packs"))
    await ann.hands_in(tale(ann))
    await room.phase_runs_out()
    assert len(cards(ann)) == 5 and "café" not in room.last


async def test_the_book_keeps_markup_as_text(room):
    ann, bob = players = await room.start("stories rounds=1 scoring=cards", "<b>Ann</b>", "Bob")
    await ann.hands_in("<script>alert(1)</script> {{ 7 * 7 }} & more")
    await bob.hands_in(tale(bob))
    await room.all_press("Done", players)
    book = (await bob.downloads(await bob.presses("The book"))).decode()
    assert "&lt;script&gt;alert(1)&lt;/script&gt; {{ 7 * 7 }} &amp; more" in book
    assert "&lt;b&gt;Ann" in book and tale(bob) in book
    assert "<script" not in book and "http:" not in book.replace("http-equiv", "")


async def test_a_schedule_set_in_chat_opens_a_lobby_that_starts_by_itself(room):
    mo, ann, bob = room.person("Mo", moderator=True), *room.people("Ann", "Bob")
    assert "Every day at 20:00, Asia/Tokyo" in await mo.types(
        "schedule daily 8 pm tokyo stories rounds=1 scoring=cards"
    )
    await room.restart()
    (schedule,) = await room.store.communities.schedules(room.place.platform)
    await room.time_passes(schedule.next_at - room.now + 1)
    for player in (ann, bob):
        await player.presses("Join")
    assert "Ann is host" not in room.last
    await room.phase_runs_out()
    await play_round(room, [ann, bob])
    assert "Ann wins" in room.last and not (await ann.types("schedule")).buttons
    await mo.taps_through("Delete", "Yes, delete it", on=await mo.types("schedule"))
    await room.time_passes(24 * 3600)
    assert room.count("who's in") == 1


async def test_a_crowds_final_fits_with_the_longest_stories_and_three_trials(room):
    names = [f"{number}" + "*_" * 15 + "😀" for number in range(9)]
    players = await room.start("stories preset=party rounds=1 scoring=cards", *names)
    for player in players:
        story = f"{signature(player)} {cards(player)[0].word} " + "*_<&" * 200
        await player.hands_in(story[:600])
    for player in players:
        reading = await player.presses("Read")
        assert sum(signature(other) in reading for other in players) == 4
        for flag in ("Object 1", "Object 2", "Object 3"):
            if flag in reading.buttons:
                await player.presses(flag, on=reading)
    await room.phase_runs_out()
    final = room.find("first half").text + room.last.text
    assert "3 cases" in final
    assert sum(signature(p) in final for p in players) == 6 and "…" not in final
    await room.phase_runs_out()
    await room.phase_runs_out()
    assert all(name in room.last for name in names)


async def test_the_menus_and_the_longest_option_list_fit(room):
    mo = room.person("Mo", moderator=True)
    assert "forget-me" in await mo.types("help commands") and "Relay" in await mo.types("help more")
    assert "wild=" in await mo.presses("Options", on=await mo.types("help court"))
    assert "blocked word" in await mo.types("settings")

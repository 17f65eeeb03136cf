"""Reporting abuse, and taking it down."""

import pytest

from bot.packs.court_card import CourtCard
from tests.rooms.court import all_lock, presses_object
from tests.rooms.stories import all_write, reports, signature, tale
from tests.rooms.turns import host_moves_first

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Troll")


async def reported_twice(room):
    players = await room.start("stories preset=party rounds=1", *NAMES)
    await all_write(players)
    for reporter in players[1:3]:
        assert "Reported" in await reports(reporter, players[-1])
    return players


def button(panel, start):
    return next(label for label in panel.buttons if label.startswith(start))


async def test_a_report_reaches_those_in_charge_who_learn_the_author_only_by_hiding_it(room):
    olu = room.person("Olu")
    await room.person("Mo", moderator=True).types(f"settings organisers={olu.mention}")
    ann, bob, *_, troll = await reported_twice(room)
    assert not room.count(signature(troll)) and room.count("held back") == 1
    for alert in (ann.inbox[-1], olu.inbox[-1], await ann.presses("🚩 Reports (1)")):
        assert signature(troll) in alert and "Troll" not in alert and "Bob" not in alert
    assert signature(troll) not in await bob.presses("🚩 Reports (1)")

    hidden = await olu.presses(button(olu.inbox[-1], "Hide"), on=olu.inbox[-1])
    assert "It was by Troll" in hidden
    assert "out of this game" in await olu.presses("Remove Troll", on=hidden)
    await room.phase_runs_out()
    assert room.count(" removed Troll") == 1 and not room.count(signature(troll))


async def test_one_report_hides_nothing_and_an_entry_let_stay_is_not_held_again(table):
    ann, bob, cy, di, _, troll = players = await table.start("stories rounds=1", *NAMES)
    await all_write(players)
    for _ in range(2):
        await reports(bob, troll)
    assert table.count(signature(troll)) == 1 and not table.game.trials
    await reports(cy, troll)
    await ann.presses(button(ann.inbox[-1], "Let"), on=ann.inbox[-1])
    assert "it stays" in await reports(di, troll) and table.count(signature(troll)) == 1


@pytest.mark.parametrize(("way", "shown"), [("Hide", 0), ("Show", 1)])
async def test_other_readers_decide_if_nobody_in_charge_does(table, way, shown):
    _, bob, _, di, ed, troll = await reported_twice(table)
    await table.restart()
    await table.time_passes(21)
    for involved in (bob, troll):
        assert "none for you" in await involved.presses("🚩 Reports (1)")
    for reader in (di, ed):
        assert table.count("held back") == 1
        case = await reader.presses("🚩 Reports (1)")
        await reader.presses(button(case, way), on=case)
    assert table.count(signature(troll)) == shown and not table.count("held back")


async def test_a_host_cannot_clear_their_own_entry(table):
    troll, bob, cy = players = await table.start("stories", "Troll", "Bob", "Cy")
    await all_write(players)
    for reporter in (bob, cy):
        await reports(reporter, troll)
    assert "none for you" in await troll.presses("🚩 Reports (1)")
    assert "Reported" not in troll.inbox[-1]


async def test_in_a_crowd_a_reported_entry_reaches_neither_ballot_nor_trial(table):
    players = await table.start("stories rounds=1", *(f"P{n}" for n in range(9)))
    await all_write(players)
    troll = players[-1]
    number = table.game.entries[troll.id].number
    readings = [(player, await player.presses("Read")) for player in players]
    for label in ("Object", "Report", "Pick"):
        readers = [one for one in readings if f"{label} {number}" in one[1].buttons]
        assert len(readers) >= 2
        for player, reading in readers:
            await player.presses(f"{label} {number}", on=reading)
    while table.phase != "over":
        await table.phase_runs_out()
        assert not table.count(signature(troll))
    assert signature(troll).encode() not in (await players[0].presses("The book")).file


async def test_hide_lists_every_entry_of_a_big_table(table):
    host, *_ = players = await table.start("stories", *(f"P{n:02}" for n in range(30)))
    for player in players:
        await player.dms(tale(player))
    await host.types("skip")
    first = await host.types("hide")
    second = await host.presses("More", on=first)
    assert len({*first.buttons.values(), *second.buttons.values()}) == 30 + 1


async def test_what_a_troll_posted_goes_when_they_are_forgotten(room):
    *_, troll = players = await room.start("stories preset=party", "Ann", "Bob", "Troll")
    await all_write(players)
    await room.phase_runs_out()
    await room.phase_runs_out()
    assert room.game.round == 2 and room.count(signature(troll))
    question = await troll.types("forget-me")
    await troll.presses(next(iter(question.buttons)), on=question)
    await room.time_passes(5)
    assert not room.count(signature(troll))


@pytest.mark.parametrize("game", ["spokes", "relay"])
async def test_a_wild_can_be_taken_down(table, game):
    troll, *_ = await host_moves_first(table, game, "Troll", "Ann", "Bob")
    table.game.hands[troll.id][0] = CourtCard(edges=("wild",), kind="wild")
    form = await troll.presses("Wild", on=await troll.presses("Play a card"))
    assert "You played" in await troll.fills(form, "rudeword", next(iter(form.choices), ""))
    assert "rudeword" in table.last.text.lower()
    assert "by Troll" in await table.person("Mo", moderator=True).types("hide rudeword")
    assert not [message for message in table.messages if "rudeword" in message.text.lower()]


async def test_any_message_of_the_bots_can_be_taken_down_by_its_link(server):
    ann, *_ = await server.start("stories", "Ann", "Rudename")
    await ann.types("stop")
    link = server.last.handle
    link = f"https://discord.com/channels/{server.guild.id}/{server.channel.id}/{link.id}"
    assert "taken down" in await server.person("Mo", moderator=True).types(f"hide {link}")
    assert "taken down" in server.last


async def abusive_trial(room):
    ann, bob, cy, di, troll = players = await room.start(
        "court preset=party scoring=cards", *NAMES[:4], "Troll"
    )
    await all_lock(players)
    await troll.fills(await presses_object(troll, bob), "Rudereason.")
    await room.phase_runs_out()
    await bob.dms("Rudedefence.")
    assert room.phase == "deliberation" and room.count("Rudereason") == 1
    return ann, bob, cy, di


@pytest.mark.parametrize(
    ("label", "text", "author"),
    [("Objection 1", "Rudereason", "Troll"), ("Defence 1", "Rudedefence", "Bob")],
)
async def test_a_reason_or_a_defence_is_reported_apart_from_its_entry(room, label, text, author):
    ann, bob, cy, di = await abusive_trial(room)
    for reporter in (cy, di):
        which = await reporter.presses("Report an entry", on=await reporter.presses("Menu"))
        await reporter.presses(label, on=which)
    assert text in ann.inbox[-1] and not room.count(text) and not room.count("held back")
    hidden = await ann.presses(button(ann.inbox[-1], "Hide"), on=ann.inbox[-1])
    assert f"by {author}" in hidden and "scores nothing" not in hidden
    assert room.count("took down") == 1
    while not room.game.scored:
        await room.phase_runs_out()
    assert bob.score > 0 and not room.count(text)


@pytest.mark.parametrize("line", ["hide rudereason", "kick Troll"])
async def test_a_reason_is_left_in_no_message(table, line):
    ann, *_ = await abusive_trial(table)
    await ann.types(line)
    assert not table.count("Rudereason")


async def test_a_late_report_leaves_time_to_decide_and_the_message_ends_up_true(table):
    _, bob, cy, *_, troll = players = await table.start("stories rounds=1", *NAMES)
    await all_write(players)
    await table.time_passes(table.seconds_left - 2)
    for reporter in (bob, cy):
        await reports(reporter, troll)
    assert table.seconds_left == pytest.approx(30)
    await table.phase_runs_out()
    assert table.count("before anyone decided") == 1 and not table.count("press Reports")


async def test_two_reports_do_not_cost_a_finalist_its_place_if_it_may_stay(table):
    host, *_ = players = await table.start("stories rounds=1", *(f"P{n}" for n in range(9)))
    await all_write(players)
    author = players[-1]
    number = table.game.entries[author.id].number
    readings = [(player, await player.presses("Read")) for player in players]
    readers = [one for one in readings if f"Pick {number}" in one[1].buttons]
    for (player, reading), verb in zip(readers, ("Pick", "Pick", "Report", "Report"), strict=True):
        await player.presses(f"{verb} {number}", on=reading)
    await table.phase_runs_out()
    assert not table.count(signature(author))
    await host.presses(button(host.inbox[-1], "Let"), on=host.inbox[-1])
    assert signature(author) in table.last and f"Vote {number}" in table.last.buttons


@pytest.mark.parametrize(("author", "shown"), [("Bob", 1), ("Ann", 0)])
async def test_a_kicked_players_report_counts_only_against_whoever_kicked_them(
    table, author, shown
):
    ann, _, cy, *_, troll = players = await table.start("stories rounds=1", *NAMES)
    await all_write(players)
    author = players[NAMES.index(author)]
    for reporter in (troll, cy):
        await reports(reporter, author)
    await ann.types("kick Troll")
    assert table.count(signature(author)) == shown and table.count("held back") == 1 - shown


async def test_an_entry_is_found_by_a_word_that_has_just_been_blocked(table):
    ann, bob, _ = players = await table.start("stories rounds=1", *NAMES[:3])
    for player in players:
        await player.hands_in(tale(player) + " What a turnip." * (player is bob))
    await table.person("Mo", moderator=True).types("settings block=turnip")
    assert "It was by Bob" in await ann.types("hide turnip")

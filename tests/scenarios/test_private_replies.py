"""One private surface, and the DMs that nobody has to get."""

import pytest

from tests.rooms.court import sentence
from tests.rooms.crowd import takes_part
from tests.rooms.rush import crowded_race
from tests.rooms.soundalikes import answer, clue, guesses
from tests.rooms.stories import tale


async def test_a_seven_player_icebreaker_leaves_little_behind(room):
    ann, *guests = players = room.people("Ann", "Bob", "Cy", "Di", "Ed", "Fay", "Gus")
    await ann.types("icebreaker")
    for guest in guests:
        await guest.presses("Join")
    await ann.presses("Start")
    while room.phase != "over":
        step = room.game.step
        for player in players:
            match room.game.name, room.phase:
                case _, "heat":
                    await guesses(player, "no idea")
                    await (
                        player.presses("I give up")
                        if player is ann
                        else guesses(player, answer(room))
                    )
                case "stories", "writing":
                    await player.hands_in(tale(player))
                case "whosaid", "writing" | "guessing":
                    await takes_part(player)
                case _, "review":
                    await player.presses(
                        f"⭐ Pick {2 if room.game.entries[player.id].number == 1 else 1}"
                    )
        if room.game.step == step and room.phase != "over":
            await room.phase_runs_out()
    left = {len(player.private_messages) for player in players}
    assert len(room.messages) == 12 and {len(player.inbox) for player in players} == {2}
    assert left == ({1} if room.place.platform == "discord" else {3})


async def test_the_rules_and_the_leaderboard_outlast_a_games_replies(server):
    ann, *_ = await server.start("stories")
    await ann.types("help court")
    await ann.presses("Rules", on=await ann.presses("Menu"))
    await ann.hands_in(tale(ann))
    await ann.types("status")
    titles = [message.text.partition("\n")[0] for message in ann.private_messages]
    assert titles == [
        "How to play Court",
        "How to play Stories",
        "✍️ Stories · Round 1 of 4: write a story",
    ]


async def test_slacks_guess_form_stays_open_and_moves_on(workspace):
    ann, _ = await workspace.start("race rounds=2", "Ann", "Bob")
    form = await guesses(ann, "feed the cat")
    assert form.is_form and "Not that" in form and clue(workspace) in form and not form.value
    form = await ann.fills(form, answer(workspace))
    assert "Yes! 4 points" in form and "press Next" in await ann.fills(form, "")
    await workspace.phase_runs_out()
    await workspace.phase_runs_out()
    form = await ann.fills(form, "")
    assert clue(workspace) in form and "Yes!" in await ann.fills(form, answer(workspace))
    assert ann.score == 8 and [call[0] for call in workspace.slack.calls].count("views.open") == 1


async def test_a_guess_for_the_last_puzzle_is_not_taken_for_the_next(workspace):
    ann, _ = await workspace.start("race", "Ann", "Bob")
    form = await ann.presses("Guess")
    await workspace.phase_runs_out()
    await workspace.phase_runs_out()
    form = await ann.fills(form, answer(workspace))
    assert "Too late" in form and clue(workspace) in form and ann.score == 0


async def test_slack_keeps_a_refused_sentence_in_its_form(workspace):
    ann, *_ = await workspace.start("court")
    form = await ann.writes("qq ww ee rr")
    assert form.is_form and form.value == "qq ww ee rr" and "is not on your cards" in form
    assert form.handle["blocks"][0]["type"] == "input"
    assert "Sentence saved" in await ann.fills(form, sentence(ann))


async def test_a_modal_that_slack_will_not_open_comes_as_a_message(workspace):
    ann, *_ = await workspace.start("stories")
    workspace.slack.faults["views.open"].append(429)
    form = await ann.presses("Write")
    assert list(form.buttons) == ["Send"] and "Story saved" in await ann.fills(form, tale(ann))
    assert not any(message.is_form for message in ann.private_messages)


async def test_fifty_guessing_by_button_all_get_their_forms_and_replies(workspace):
    counts = await crowded_race(workspace, 50, 1, close_the_form=True)
    assert counts.pop("forms") > 100 and not counts.total()


async def test_dms_can_be_turned_off_from_one_and_on_from_the_menu(room):
    ann, bob = await room.start("stories rounds=9", "Ann", "Bob")
    assert "I do not DM" in await ann.presses("Turn DMs off", on=ann.inbox[-1])
    await room.restart()
    assert "Story saved" in await ann.dms(tale(ann))
    while room.game.round < 2:
        await room.phase_runs_out()
    assert "round 2" in bob.inbox[-1] and "Story saved" in ann.inbox[-1]
    await ann.presses("Turn DMs on", on=await ann.presses("My DMs", on=await ann.presses("Menu")))
    while room.game.round < 3:
        await room.phase_runs_out()
    assert "round 3" in ann.inbox[-1]


@pytest.mark.both_databases
async def test_forget_me_erases_that_choice_too(table):
    await (ann := table.person("Ann")).types("dms off")
    assert "I do not DM" in await ann.types("dms off")
    await ann.types("forget-me yes")
    assert "I DM you" in await ann.types("dms")


async def test_a_crowds_dms_leave_room_for_one_that_matters(workspace):
    host, *guests = workspace.people(*(f"P{number}" for number in range(40)))
    await host.types("play stories")
    for guest in guests:
        await guest.presses("Join")
    workspace.waits_for_budgets, began = False, workspace.now
    await host.presses("Start")
    assert 10 < sum(bool(guest.inbox) for guest in guests) < 30
    workspace.slack.faults["respond"].append("expired_url")
    assert "Stories" in await guests[-1].types("help stories") and workspace.now == began
    workspace.slack.faults["respond"].append("expired_url")
    workspace.slack.faults["chat.postEphemeral"].append("not_in_channel")
    assert await guests[-1].types("help court") == guests[-1].inbox[-1]

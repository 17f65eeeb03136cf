"""What 0.2.0 documented must keep working. The files in 0.2.0/ were made by that release."""

import json
import shutil
from pathlib import Path

import pytest

from adapters.terminal.headless import Message
from bot.games.catalogue import GAMES
from bot.messages.panels import Button, Panel
from bot.times.recurrence import next_time
from gabfest import kit
from gabfest.simulate import simulate
from tests.releases.offered import typed_names
from tests.rooms.plain import PlainRoom

FROZEN = Path(__file__).with_name("0.2.0")


def frozen(name):
    return (FROZEN / name).read_text("utf-8").splitlines()


CLUB, *ROWS = map(json.loads, frozen("club.jsonl"))
SCHEDULES = [row["schedule"] for row in ROWS if "schedule" in row]
MESSAGES = [row["message"] for row in ROWS if "message" in row]


def differences(options, pinned):
    """Return each option that has changed, apart from Stories' move to one ballot."""
    now = options.model_dump(mode="json")
    if isinstance(options, GAMES["stories"].options_type()) and options.preset != "classic":
        pinned = pinned | {"flags": True}
    return {
        name: (value, now.get(name)) for name, value in pinned.items() if now.get(name) != value
    }


async def stored_club(folder, now=CLUB["now"]):
    """Open the club's database, beside a chat that holds what 0.2.0 had posted."""
    club = PlainRoom(shutil.copy(FROZEN / "club.sqlite3", folder))
    for message in MESSAGES:
        buttons = [Button(*button) for button in message["buttons"].items()]
        panel = Panel(text=message["text"], buttons=buttons)
        place = club.other_channel(message["channel"]).place
        club.chat.messages[message["id"]] = Message(message["id"], place, panel)
    await club.boot(now)
    return club


@pytest.fixture
async def club(tmp_path):
    club = await stored_club(tmp_path)
    yield club
    await club.kill()


def test_every_command_option_flag_and_setting_is_still_there():
    assert set(frozen("typed.txt")) - set(typed_names()) == set()


def test_every_name_in_the_kit_is_still_there():
    assert [name for name in frozen("kit.txt") if not hasattr(kit, name)] == []


async def test_its_example_game_plays_to_its_end():
    names = {"__name__": "headlines"}
    exec((FROZEN / "headlines.txt").read_text("utf-8"), names)
    options = names["Headlines"].options_type().build("party", {"computers": "4"})
    (result,) = [result async for result in simulate(names["Headlines"], options, 1, seed=1)]
    assert result["finished"]
    assert sum(result["scores"].values()) == 3 * 4


def test_every_preset_means_what_it_meant():
    for row in map(json.loads, frozen("presets.jsonl")):
        options = GAMES[row["game"]].options_type().build(row["options"]["preset"])
        assert differences(options, row["options"]) == {}, row["game"]


async def test_every_schedule_keeps_its_next_ten_starts(club):
    stored = {one.id: one for one in await club.store.communities.schedules(club.chat.platform)}
    assert stored.keys() == {pinned["id"] for pinned in SCHEDULES}
    for pinned in SCHEDULES:
        schedule = stored[pinned["id"]]
        starts = [schedule.next_at]
        while len(starts) < 10 and (
            start := next_time(schedule.days, schedule.time, schedule.zone, starts[-1])
        ):
            starts.append(start)
        assert starts == pinned["starts"], pinned["command"]


@pytest.mark.parametrize("pinned", SCHEDULES, ids=lambda pinned: pinned["command"])
async def test_every_schedule_opens_the_game_that_it_would_have(tmp_path, pinned):
    club = await stored_club(tmp_path, pinned["starts"][0] - 1)
    schedules = await club.store.communities.schedules(club.chat.platform)
    (place,) = (one.place for one in schedules if one.id == pinned["id"])
    await club.time_passes(5)
    game = club.other_channel(place.channel).game
    if pinned["command"] == "icebreaker":  # It follows the icebreaker as that is today.
        assert (game.night.title, game.name) == ("Icebreaker", "whosaid")
    else:
        assert differences(game.options, pinned["options"][0]) == {}
    await club.kill()


@pytest.mark.parametrize("game", CLUB["defaults"])
async def test_its_settings_give_each_game_the_same_options(club, game):
    await club.person("Ann").types(f"play {game}")
    assert differences(club.game.options, CLUB["defaults"][game]) == {}


async def test_its_records_streaks_and_honours_are_whole(club):
    assert (await club.person("Ann").types("stats")).text == CLUB["stats"]


async def test_its_packs_and_suggestions_are_whole(club):
    mod = club.person("Mo", moderator=True)
    packs = await mod.types("packs")
    assert "pets" in packs
    assert "jokes" in packs
    assert "gazebo" in await mod.types("packs review")


async def test_those_who_were_coming_or_asked_for_a_reminder_are_called(club):
    await club.time_passes(SCHEDULES[1]["starts"][0] - club.now + 1)
    assert club.find("about to start here").text.count("you") == 2  # The terminal's mention.
    assert "Stop reminding me" in club.person("Cy").inbox[-1].buttons
    assert not club.is_free


async def test_nothing_that_it_had_posted_is_posted_again(club):
    await club.time_passes(600)
    await club.restart()
    await club.time_passes(600)
    assert list(club.chat.messages) == [message["id"] for message in MESSAGES]

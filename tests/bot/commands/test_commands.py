import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.dispatcher import LISTED
from bot.features.catalogue import COMMANDS
from bot.games.catalogue import GAMES
from tests.strategies import any_text


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("paly stories", "Did you mean “play”?"),
        ("stories", "/gab play stories"),
        ("play", "/gab play stories"),
        ("play chess", "Choose from stories"),
        ("play stories rounds=0", "rounds must be a number from 1 to 100"),
        ("play stories votes=secert", "Did you mean votes=secret?"),
        ("play stories preset=clasic", "Did you mean “classic”?"),
        ("play stories clasic", "Did you mean “classic”?"),
        ("play stories favourites=maybe", "must be on or off"),
        ("play stories teams=1", "teams=2"),
        ("play stories packs=cor", "Did you mean “core”?"),
        ("play stories computers=100", "fewer computers"),
        ("play stories " + "x" * 1000, "over 1000 characters"),
        ("leaderboard period=weak", "Did you mean “week”?"),
        ("join now", "Use: /gab join"),
    ],
)
async def test_a_mistake_gets_its_fix_and_starts_nothing(table, line, fix):
    assert fix in await table.person("Ann").types(line)
    assert table.is_free


@pytest.mark.parametrize(
    "line",
    [
        "play stories classic rounds=3 favourites=on",
        "Play Baffle Gab  3 Classic  FAVORITES = ON",
        "play “stories” rounds=3, preset=classic, favourites=yes",
    ],
)
async def test_commands_as_people_type_them(table, line):
    await table.person("Ann").types(line)
    options = table.game.options
    assert (options.preset, options.rounds, options.favourites) == ("classic", 3, True)
    assert options.timer == 60 and table.game.target is None


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_game_can_be_asked_for_by_its_title(table, game):
    ann = table.person("Ann")
    assert f"How to play {game.title}" in await ann.types(f"help {game.title}")
    await ann.types(f"play {game.title}")
    assert type(table.game) is game


async def test_a_nights_games_need_no_commas(table):
    await table.person("Ann").types("night stories court")
    assert [leg.game for leg in table.game.night.legs] == ["stories", "court"]


async def test_a_target_replaces_the_presets_rounds(table):
    await table.person("Ann").types("play stories work target=40")
    assert table.game.goal() == "first to 40"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_help_leads_to_rules_options_and_play(table, game):
    ann = table.person("Ann")
    menu = await ann.presses("Pick a game", on=await ann.types(""))
    menu = menu if game.featured else await ann.presses("More games", on=menu)
    rules = await ann.presses(f"{game.title} rules", on=menu)
    assert all(text in rules for _, text in game.rules)
    options = await ann.presses("Options", on=rules)
    assert all(f"{key}=" in options for key in game.options_type().offered())
    opened = await ann.presses(f"Play {game.title}", on=rules)
    assert all(line in (opened if table.game.solo else table.last) for line in game.in_brief)


async def test_help_lists_the_commands(table):
    commands = await table.person("Ann").types("help commands")
    assert all(f"/gab {command.name}" in commands for command in LISTED if command.name != "help")


PIECES = [
    "play ",
    "stories ",
    "extend ",
    "help ",
    "schedule ",
    "fri 8pm utc ",
    "settings ",
    "night ",
    "hide ",
    "kick ",
    "packs ",
    "read ",
    "rounds",
    "=",
    ",",
    " ",
    "²",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["", *(f"{name} " for name in COMMANDS)]), any_text(*PIECES, most=8))
async def test_any_command_gets_an_answer(table, command, rest):
    await table.time_passes(10)
    reply = await table.person("Ann", moderator=True).types(command + rest)
    assert "went wrong" not in reply and reply.text.encode()


@pytest.mark.parametrize(
    ("game", "option"),
    [("solitaire", "seats"), ("stud", "writing_hours"), ("race", "voting_hours")],
)
async def test_an_option_that_a_game_does_not_offer_is_ignored_with_a_warning(table, game, option):
    ann = table.person("Ann")
    assert f"{option}=" not in await ann.presses("Options", on=await ann.types(f"help {game}"))
    assert f"{option} does nothing" in await ann.types(f"play {game} {option}=5")
    assert table.game.name == game

"""The menu of games, and each one's rules and options."""

from collections.abc import Sequence

from bot.commands.declare import ChatCommand, Feature, Parameter, Request
from bot.commands.menu import menu
from bot.commands.play import suggest_games
from bot.engine.game import Game
from bot.engine.options import Options
from bot.features.daily.panels import PLAY
from bot.games.catalogue import GAMES
from bot.messages.panels import (
    PICK_A_GAME,
    Button,
    Choices,
    Item,
    Panel,
    Reply,
    Tone,
    command_button,
)
from bot.messages.text import Bold, bullets, in_chat, lines, paragraphs

_CARDS = "It uses Court's cards: one word from each, just as printed. Court's rules say more."
_DAILY = bullets(
    "Three puzzles a day, the same for everyone. Say each aloud until it is a phrase.",
    "🟩 unaided is 2 points, 🟨 with a hint is 1, and ⬛ is given up. Guesses are counted.",
    "Solving one keeps your streak, which forgives one missed day a week.",
)


def _play_button(game: type[Game]) -> Button:
    return command_button(f"Play {game.title}", f"play {game.name}", primary=True)


def _games(title: str, games: Sequence[type[Game]], *buttons: Button) -> Panel:
    items = (
        Item(f"{game.title} · {_players(game)}", game.pitch, _play_button(game)) for game in games
    )
    rules = tuple(command_button(f"{game.title} rules", f"help {game.name}") for game in games)
    return Panel(title, tone=Tone.PLAY).plus(*items, Choices("How to play…", rules), *buttons)


def _players(game: type[Game]) -> str:
    fewest, most = game.fewest_players, game.most_players
    return "solo" if most == 1 else f"{fewest} to {most} players"


async def _defaults(request: Request, game: type[Game]) -> Options:
    """Return the options that the game has in this community when none are typed."""
    settings = (await request.community()).defaults_for(game)
    return game.options_type().build(request.context.chat.default_preset, *settings)


async def _rules(request: Request, game: type[Game]) -> Panel:
    in_brief = game.rules_in_brief(await _defaults(request, game))
    cards = _CARDS if game.deck.name == "court" else ""
    return Panel(
        f"How to play {game.title}",
        game.pitch if game.rules else paragraphs(game.pitch, bullets(*in_brief), cards),
        fields=tuple(Item(heading, text) for heading, text in game.rules),
        buttons=(
            _play_button(game),
            command_button(in_chat("Options", elsewhere=""), f"options {game.name}"),
            PICK_A_GAME,
        ),
        tone=Tone.PLAY,
    )


async def _options(request: Request) -> Reply:
    game = GAMES.find(request.values["game"])
    model, defaults = game.options_type(), await _defaults(request, game)
    rows = (
        (Bold(f"{key}={defaults.spelled(key)}"), f" {field.description} ({model.accepts(key)})")
        for key, field in model.offered().items()
    )
    example = in_chat(
        f"Add any of these when you start: /gab play {game.name} slow=2 computers=1",
        elsewhere="Add any of these when you start, with --set.",
    )
    return Panel(f"{game.title} options", paragraphs(example, lines(*rows)))


async def _help(request: Request) -> Reply:
    topic = request.values.get("game", "")
    if topic.lower() == "games":
        featured = [game for game in GAMES.values() if game.featured]
        more = command_button("More games", "help more")
        return _games("Pick a game", featured, more, command_button("Back", "help"))
    if topic.lower() == "daily":
        return Panel("How to play the Daily", _DAILY, buttons=(PLAY,), tone=Tone.PLAY)
    if topic.lower() == "more":
        rest = [game for game in GAMES.values() if not game.featured]
        return _games("More games", rest, command_button("Back", "help games"))
    if topic.lower() == "commands":
        others = (one for one in request.services.commands.listed if one is not HELP)
        rows = ((Bold(f"/gab {c.usage}"), f"\n{c.summary}") for c in others)
        return Panel("Commands", lines(*rows))
    return await _rules(request, GAMES.find(topic)) if topic else menu()


HELP = ChatCommand(
    "help",
    "The games, and how to play them",
    _help,
    (Parameter("game", "A game, for its rules", suggest=suggest_games),),
    works_anywhere=True,
)
OPTIONS = ChatCommand(
    "options",
    "A game's options",
    _options,
    (Parameter("game", "Which game", required=True),),
    listed=False,
    works_anywhere=True,
)
FEATURE = Feature(commands=(HELP, OPTIONS))

"""Opening a table."""

from collections.abc import Mapping

from bot.commands.declare import Arguments, ChatCommand, Parameter, Request
from bot.commands.opening import Opener, Plan, open_table, require_may_open
from bot.commands.options import typed_options
from bot.engine.authority import require_host
from bot.engine.options import PRESETS, Options
from bot.engine.phase import Move
from bot.games.catalogue import GAMES
from bot.messages.panels import PICK_A_GAME, Reply, command_button
from bot.messages.refusal import Refusal
from bot.ports.events import Person


def suggest_games(typed: str, values: Mapping[str, str]) -> list[str]:
    return [name for name in GAMES if typed.lower().strip() in name] or list(GAMES)


def suggest_options(typed: str, values: Mapping[str, str]) -> list[str]:
    """Suggest ways to finish the last key=value word, keeping the words before it."""
    try:
        model = GAMES.find(values.get("game", "")).options_type()
    except Refusal:
        model = Options
    *earlier, last = typed.lower().split(" ")
    key, equals, value = last.partition("=")
    if equals and key in model.offered():
        endings = [f"{key}={one}" for one in model.choices(key) if one.startswith(value)] or [last]
    else:
        used = {word.partition("=")[0] for word in earlier}
        endings = [f"{name}=" for name in model.offered() if key in name and name not in used]
    return [" ".join([*earlier, ending]).strip() for ending in endings]


def opens_a_solo_game(line: str) -> bool:
    """Return True for the command behind the Play button of a game that has one seat."""
    return any(line == f"play {kind.name}" for kind in GAMES.values() if kind.most_players == 1)


async def _plan_game(request: Arguments) -> Plan:
    if (name := request.values["game"].lower()) in ("night", "icebreaker"):
        raise Refusal(
            "unknown", f"That is several games. Type /gab {name}", command_button("Open it", name)
        )
    if name == "daily":
        raise Refusal(
            "unknown", "That needs no table. Type /gab daily", command_button("Play", name)
        )
    kind = GAMES.find(request.values["game"])
    layers = [*(await request.community()).defaults_for(kind), typed_options(request)]
    return Plan([(kind, kind.options_type().build(request.context.chat.default_preset, *layers))])


async def _plan_rematch(request: Arguments) -> Plan:
    result = await request.store.history.result(request.place.community, request.values["id"])
    if result is None:
        raise Refusal("stale", "I no longer have that game's settings.", PICK_A_GAME)
    kind = GAMES.find(result.game)
    return Plan([(kind, kind.options_type().model_validate_json(result.options))])


async def _play_instead(request: Request) -> Reply:
    """Close this channel's lobby, and seat its people at another game. Only the host may."""
    table = request.coordinator.table_at(request.place)
    if (game := table.game).started:
        raise Refusal("started", "The game has already started.")
    require_host(game, (await request.community()).recognised(request.asker))
    await require_may_open(request)
    plan = await _OPENER.checked_plan(request)
    people = [Person(player, game.roster.name(player)) for player in game.roster.people()]
    await table.make_way()
    reply = await open_table(request, plan)
    for person in people:
        await request.coordinator.table_at(request.place).play(Move(person, "join"))
    return reply


_OPENER = Opener(_plan_game)
INSTEAD = ChatCommand(
    "instead",
    "Change this lobby to another game",
    _play_instead,
    (Parameter("game", "Which game", required=True),),
    listed=False,
)
PLAY = ChatCommand(
    "play",
    "Open a lobby for a game in this channel",
    _OPENER,
    (
        Parameter("game", "Which game", required=True, suggest=suggest_games),
        Parameter("preset", "party, classic (the table rules) or work (short)", choices=PRESETS),
        Parameter("rounds", "Play this many rounds, not to a target", number=True),
        Parameter("options", "More options, such as timer=180 teams=2", suggest=suggest_options),
    ),
)
REMATCH = ChatCommand(
    "rematch",
    "Open a table with an earlier game's options",
    Opener(_plan_rematch),
    (Parameter("id", "The earlier game", required=True),),
    listed=False,
)

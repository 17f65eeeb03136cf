"""Opening a table."""

from collections.abc import Mapping

from bot.commands.declare import ChatCommand, Parameter, Request
from bot.games.catalogue import GAMES, find_game
from bot.games.options import PRESETS, Options
from bot.panels import Reply
from bot.refusal import Refusal


def suggest_games(typed: str, values: Mapping[str, str]) -> list[str]:
    return [name for name in GAMES if typed.lower().strip() in name] or list(GAMES)


def suggest_options(typed: str, values: Mapping[str, str]) -> list[str]:
    """Finish the last key=value word, keeping those before it."""
    try:
        model = find_game(values.get("game", "")).options_type()
    except Refusal:
        model = Options
    *earlier, last = typed.lower().split(" ")
    key, equals, value = last.partition("=")
    if equals and key in model.model_fields:
        endings = [f"{key}={one}" for one in model.choices(key) if one.startswith(value)] or [last]
    else:
        used = {word.partition("=")[0] for word in earlier}
        endings = [f"{name}=" for name in model.model_fields if key in name and name not in used]
    return [" ".join([*earlier, ending]).strip() for ending in endings]


async def _play(request: Request) -> Reply:
    kind = find_game(request.values["game"])
    typed = {key: request.values[key] for key in ("preset", "rounds") if key in request.values}
    preset = request.coordinator.house.chat.default_preset
    options = kind.options_type().build(preset, {**typed, **request.options})
    return await request.coordinator.open(request.place, kind, options, request.person)


async def _rematch(request: Request) -> Reply:
    coordinator = request.coordinator
    result = await coordinator.house.store.result(request.place.community, request.values["id"])
    if result is None:
        raise Refusal("stale", "I no longer have that game's settings. Start one with /gab play.")
    kind = GAMES[result.game]
    options = kind.options_type().model_validate_json(result.options)
    return await coordinator.open(request.place, kind, options, request.person)


PLAY = ChatCommand(
    "play",
    "Open a table for a game in this channel",
    _play,
    (
        Parameter("game", "Which game", required=True, suggest=suggest_games),
        Parameter("preset", "party, classic (the table rules) or work (short)", choices=PRESETS),
        Parameter("rounds", "Play this many rounds, not to a target", number=True),
        Parameter("options", "More options, such as timer=180 teams=2", suggest=suggest_options),
    ),
    opens_a_table=True,
)
REMATCH = ChatCommand(
    "rematch",
    "Open a table with an earlier game's options",
    _rematch,
    (Parameter("id", "The earlier game", required=True),),
    listed=False,
    opens_a_table=True,
)

"""Stored options say all that they mean, since no option implies another and defaults have changed.

Naming `target` or `favourites=off` used to imply `scoring=cards` in Stories and Court. Naming
`target`, `steal` or `coach=human` used to switch off the newer rules of Soundalikes and the race.
Those values are written into settings and schedules. A result that lacks an option gets the
default that the option used to have, so that its Rematch opens the same game.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_OFF = ("off", "false", "no", "0", "f", "n")
_PLAIN_PUZZLES = {"hints": "coaching", "show_guesses": "off"}
_ALIASES = {
    "story": "stories",
    "bafflegab": "stories",
    "sentenced": "court",
    "youvebeensentenced": "court",
    "soundalike": "soundalikes",
    "madgab": "soundalikes",
    "soundalikesrace": "race",
}
_PLAYLISTS = {
    "night": ["race", "stories", "court", "soundalikes"],
    "icebreaker": ["race", "stories", "court"],
}
_FORMER_DEFAULTS: dict[str, dict[str, Any]] = {
    "stories": {"scoring": "cards"},
    "court": {"scoring": "cards", "flags": False},
    "show": {"scoring": "cards", "flags": False},
    "stud": {"betting": "full"},
    "race": {"hints": "coaching", "show_guesses": False, "speed": False},
    "soundalikes": {"hints": "coaching", "show_guesses": False, "everyone": False},
}


def _implied(game: str, layer: dict[str, str]) -> dict[str, str]:
    """Return what one layer of options implied for a game, less what the layer says itself."""
    implied: dict[str, str] = {}
    if game in ("stories", "court") and ("target" in layer or layer.get("favourites") in _OFF):
        implied = {"scoring": "cards"}
    elif game == "race" and "target" in layer:
        implied = _PLAIN_PUZZLES | {"speed": "off"}
    elif game == "soundalikes" and (
        "target" in layer or "steal" in layer or layer.get("coach") == "human"
    ):
        implied = _PLAIN_PUZZLES | {"everyone": "off"}
    return {key: value for key, value in implied.items() if key not in layer}


def _spelled_out_defaults(defaults: dict[str, str]) -> dict[str, str]:
    """A community has one layer for every game, and on top of it one for each game."""
    added = {}
    for game in _PLAYLISTS["night"]:
        prefix = f"{game}."
        own = {k.removeprefix(prefix): v for k, v in defaults.items() if k.startswith(prefix)}
        for key, value in (_implied(game, defaults) | _implied(game, own)).items():
            if key not in own:
                added[prefix + key] = value
    return defaults | added


def _game_called(typed: str) -> str:
    squashed = "".join(filter(str.isalnum, typed))
    return _ALIASES.get(squashed, squashed)


def _spelled_out_command(command: str) -> str:
    verb, *words = command.lower().split()
    pairs = (word.split("=", 1) for word in words if "=" in word)
    layer = {key.replace("-", "_").replace("favorites", "favourites"): v for key, v in pairs}
    loose = (word for word in words if "=" not in word and not word.isdecimal())
    named = " ".join(word for word in loose if word not in ("classic", "party", "work"))
    if verb == "play":
        games = [_game_called(layer.get("game", named))]
    else:
        names = layer.get("games", named).replace(",", " ").split()
        games = list(map(_game_called, names)) or _PLAYLISTS.get(verb, [])
    added = {key: value for game in games for key, value in _implied(game, layer).items()}
    return " ".join([command, *(f"{key}={value}" for key, value in added.items())])


def upgrade() -> None:
    database = op.get_bind()
    for community, stored in database.execute(
        sa.text("SELECT community, settings FROM settings")
    ).all():
        settings = json.loads(stored)
        defaults = settings.get("defaults", {})
        if (spelled_out := _spelled_out_defaults(defaults)) != defaults:
            database.execute(
                sa.text("UPDATE settings SET settings = :new WHERE community = :community"),
                {"new": json.dumps(settings | {"defaults": spelled_out}), "community": community},
            )
    for schedule, command in database.execute(sa.text("SELECT id, command FROM schedules")).all():
        database.execute(
            sa.text("UPDATE schedules SET command = :new WHERE id = :id"),
            {"new": _spelled_out_command(command), "id": schedule},
        )
    # Every option whose default has changed came with `fanfare`, so a result has all or none.
    lacking = sa.text("SELECT id, game, options FROM results WHERE options NOT LIKE :has_them")
    results = [
        {
            "id": result,
            "new": json.dumps(
                {"fanfare": False, **_FORMER_DEFAULTS.get(game, {}), **json.loads(options)}
            ),
        }
        for result, game, options in database.execute(lacking, {"has_them": '%"fanfare"%'}).all()
    ]
    if results:
        database.execute(sa.text("UPDATE results SET options = :new WHERE id = :id"), results)

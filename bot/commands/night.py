"""Several games with one lobby and one champion."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.commands.declare import Arguments, ChatCommand, Parameter
from bot.commands.opening import Opener, Plan
from bot.commands.options import options_of, packs_of, require_known, typed_options
from bot.engine.game import Game
from bot.engine.options import PRESETS, option_name
from bot.games.catalogue import GAMES
from bot.messages.actions import fits_a_button
from bot.messages.refusal import Refusal

MOST_GAMES = 10
_NIGHT = ("race", "stories", "smuggle", "court")
_ICEBREAKER = {
    "whosaid": {"rounds": "1"},
    "race": {"rounds": "3"},
    "stories": {
        "rounds": "1", "timer": "90", "objections": "off", "words": "3", "vocabulary": "common",
    },
    "smuggle": {"rounds": "1"},
}  # fmt: skip
"""The icebreaker's three games, and then the one that replaces the first for two people."""


async def _options_for_each_game(
    request: Arguments, kinds: Sequence[type[Game]]
) -> list[dict[str, str]]:
    """Return, for each game, the typed options that it accepts. A pack goes to its own game.

    Someone who has not chosen the games may give any game's options and packs.
    """
    known = kinds if request.values.get("games") else list(GAMES.values())
    typed = {option_name(key): value for key, value in typed_options(request).items()}
    require_known("option", typed, options_of(known))
    dealer = (await request.community()).dealer
    packs = [name for name in typed.pop("packs", "").lower().split(",") if name]
    require_known("pack", packs, packs_of(known, dealer))
    layers = []
    for kind in kinds:
        layer = {k: value for k, value in typed.items() if k in kind.options_type().accepted()}
        if own := [name for name in packs if name in kind.pack_names(dealer)]:
            layer["packs"] = ",".join(own)
        elif packs:
            layer.pop("builtin", None)
        layers.append(layer)
    return layers


def _as_typed(name: str, request: Arguments) -> str:
    """Return the command line that opens this night again, or its bare name if that is too long."""
    words = (f"{key}={value}" for key, value in {**request.values, **request.options}.items())
    line = " ".join([name, *words]).replace("|", "")
    return line if fits_a_button(line) else name


def fits_a_night(kind: type[Game]) -> bool:
    return bool(kind.night_rounds) and kind.most_players == Game.most_players


async def _plan_night(request: Arguments) -> Plan:
    names = request.values.get("games", "").replace(",", " ").split() or _NIGHT
    if len(names) > MOST_GAMES:
        raise Refusal("bad_option", f"A night holds {MOST_GAMES} games at most. Leave some out.")
    kinds, community, games = list(map(GAMES.find, names)), await request.community(), []
    for kind in kinds:
        if not fits_a_night(kind):
            raise Refusal(
                "bad_option", f"{kind.title} cannot seat a whole night. Play it on its own."
            )
    for kind, typed in zip(kinds, await _options_for_each_game(request, kinds), strict=True):
        length = {} if "rounds" in kind.options_type().fixed else {"rounds": str(kind.night_rounds)}
        preset = request.context.chat.default_preset
        games.append(
            (kind, kind.options_type().build(preset, *community.defaults_for(kind), length, typed))
        )
    if request.values.get("games"):
        named = ",".join(kind.name for kind in kinds)
        request = replace(request, values={**request.values, "games": named})
    return Plan(games, "Game night", _as_typed("night", request))


async def _plan_icebreaker(request: Arguments) -> Plan:
    """Plan an icebreaker. To stay short, it takes only the packs from the community's settings."""
    kinds, community = [GAMES[name] for name in _ICEBREAKER], await request.community()
    layers = zip(
        kinds, _ICEBREAKER.values(), await _options_for_each_game(request, kinds), strict=True
    )
    games = []
    for kind, quick, typed in layers:
        packs = ({"packs": one["packs"]} for one in community.defaults_for(kind) if "packs" in one)
        games.append((kind, kind.options_type().build("work", *packs, quick, typed)))
    command = _as_typed("icebreaker", request)
    return Plan(games[:-1], "Icebreaker", command, stand_in=games[-1], is_brief=True)


def _suggest_playlist(typed: str, values: Mapping[str, str]) -> list[str]:
    earlier, comma, last = typed.replace(" ", "").rpartition(",")
    names = dict.fromkeys([*_NIGHT, *(k.name for k in GAMES.values() if fits_a_night(k))])
    return [earlier + comma + name for name in names if name.startswith(last.lower())]


_OPTIONS = Parameter("options", "Options for every game that has them, such as pace=host")
NIGHT = ChatCommand(
    "night",
    "Several games with one lobby and one champion",
    Opener(_plan_night),
    (
        Parameter(
            "games", "Such as stories,court; four games if left out", suggest=_suggest_playlist
        ),
        Parameter("preset", "party, classic or work", choices=PRESETS),
        Parameter("rounds", "Rounds in each game", number=True),
        _OPTIONS,
    ),
)
ICEBREAKER = ChatCommand(
    "icebreaker", "Three short games in ten minutes", Opener(_plan_icebreaker), (_OPTIONS,)
)

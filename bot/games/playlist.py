"""Plans a game night, loads saved games, and hands the table from one game to the next."""

import json
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from bot.engine import all_day, engine
from bot.engine.clock import Dice
from bot.engine.game import Game
from bot.engine.length import USUAL_TABLE, rounds_expected, stretched
from bot.engine.lobby import LOBBY
from bot.engine.night import Leg, Night
from bot.engine.options import Options
from bot.engine.phase import Moment
from bot.engine.roster import Roster
from bot.engine.upgrades import upgraded
from bot.games.catalogue import GAMES

Planned = tuple[type[Game], Options]


def plan_night(
    title: str, command: str, games: Sequence[Planned], stand_in: Planned | None = None
) -> Night:
    legs = [_leg(*planned) for planned in games]
    return Night(title=title, command=command, legs=legs, stand_in=stand_in and _leg(*stand_in))


def _leg(kind: type[Game], options: Options) -> Leg:
    game = kind(id="", options=options, dice=Dice(seed=0))
    return Leg(
        game=game.name,
        title=game.title,
        in_brief=game.rules_in_brief(game.options),
        in_brief_for_two=game.rules_in_brief(game.options.for_sides(2)),
        options=game.options.model_dump_json(),
        fewest_players=game.fewest_players,
        names_a_winner=game.names_a_winner,
        rounds=rounds_expected(game, USUAL_TABLE),
        round_seconds=game.round_seconds(USUAL_TABLE) * game.options.slow,
    )


def load_game(name: str, saved: str) -> Game | None:
    """Read a saved game, upgrading its format.

    Return None if a newer version of Gabfest saved it, or if it needs a game that is not
    installed, now or later in its night.
    """
    state = upgraded(name, json.loads(saved)) if name in GAMES else None
    if state is None:
        return None
    game = GAMES[name].model_validate_json(json.dumps(state))
    legs = game.night.legs[game.night.at :] if game.night else ()
    if not all(leg.game in GAMES for leg in legs):
        return None
    for leg in legs[1:]:  # The version that planned the night may have had other rules.
        kind, options = GAMES[leg.game], _options_of(leg)
        leg.in_brief = kind.rules_in_brief(options)
        leg.in_brief_for_two = kind.rules_in_brief(options.for_sides(2))
    return game


def _options_of(leg: Leg) -> Options:
    return GAMES[leg.game].options_type().model_validate_json(leg.options)


def next_game(game: Game, at: Moment) -> Game:
    """Create and start the night's next game.

    It keeps the previous game's id, seats and step count, so that Join still works and stale
    buttons stay stale.
    """
    assert game.night is not None
    night = replace(deepcopy(game.night), at=game.night.at + 1)
    kind = GAMES[night.legs[night.at].game]
    options = _options_of(night.legs[night.at]).changed(**night.changes)
    roster = Roster(host=game.roster.host, banned=game.roster.banned)
    for player, seat in game.roster.seats.items():
        fresh = replace(seat, team=None, played=False, acted_in=0)
        roster.add(player, fresh, options.teams)
        if seat.team is not None and seat.team < options.teams == game.options.teams:
            fresh.team = seat.team
    following = kind(
        id=game.id, options=options, dice=game.dice, roster=roster, night=night, step=game.step
    )
    following.unattended, following.has_written = game.unattended, game.has_written
    following.schedule, following.highlights = game.schedule, game.highlights
    following.moderation.staff = game.moderation.staff
    following.thread.has_card = game.thread.has_card
    following.length.stretch = game.length.stretch
    following.past = replace(game.past, best=None, champions=[], best_runs={})
    following.options = stretched(following, game.length.stretch)
    all_day.fit_rounds(following, at.now)
    following.mark_done(LOBBY.name)
    engine.advance(following, at)
    return following

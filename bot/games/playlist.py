"""Planning a night, and handing its table from one game to the next."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from bot.engine import engine
from bot.engine.game import Game
from bot.engine.lobby import LOBBY
from bot.engine.night import Leg, Night
from bot.engine.options import Options
from bot.engine.phase import Moment
from bot.engine.roster import Roster
from bot.games.catalogue import GAMES


def plan_night(title: str, command: str, games: Sequence[tuple[type[Game], Options]]) -> Night:
    legs = [
        Leg(
            game=kind.name,
            title=kind.title,
            in_brief=kind.in_brief,
            options=options.model_dump_json(),
        )
        for kind, options in games
    ]
    return Night(title=title, command=command, legs=legs)


def load_game(name: str, state: str) -> Game | None:
    """None unless it is installed, as are all that its night has yet to play."""
    game = GAMES[name].model_validate_json(state) if name in GAMES else None
    legs = game.night.legs[game.night.at :] if game and game.night else ()
    return game if all(leg.game in GAMES for leg in legs) else None


def next_game(game: Game, at: Moment) -> Game:
    """The same id, seats and count of steps, so Join still works and stale buttons stay stale."""
    assert game.night is not None
    night = replace(deepcopy(game.night), at=game.night.at + 1)
    kind = GAMES[night.legs[night.at].game]
    options = kind.options_type().model_validate_json(night.legs[night.at].options)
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
    following.scheduled, following.owner, following.staff = game.scheduled, game.owner, game.staff
    following.mark_done(LOBBY.name)
    engine.advance(following, at)
    return following

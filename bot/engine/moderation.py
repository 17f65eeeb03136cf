"""Removing a player from a game, or erasing them from it."""

from bot.engine.controls import require_host
from bot.engine.game import Game
from bot.engine.phase import Moment, Move
from bot.language.words import fold
from bot.messages.panels import MOST_BUTTONS, Panel, Reply, note
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import NO_NAME


def _named(game: Game, typed: str) -> str:
    """A player by mention, by name, or by the start of one. An onlooker only by mention."""
    seats = game.roster.seats
    if typed.startswith("<@") and typed.endswith(">"):
        return typed.strip("<@!>")
    names = {
        player: fold(seats[player].name) for player in seats if player not in game.roster.banned
    }
    wanted = fold(typed.removeprefix("@"))
    matches = [player for player, name in names.items() if name == wanted]
    matches = matches or [player for player, name in names.items() if name.startswith(wanted)]
    if not matches:
        raise unknown("player", typed, map(game.roster.name, names))
    if len(matches) > 1:
        raise Refusal("ambiguous", "That fits more than one player. Mention them with @ instead.")
    return matches[0]


def kick(game: Game, move: Move, at: Moment) -> Reply:
    require_host(game, move.person)
    roster, seats = game.roster, list(game.roster.seats)
    if move.arg in (numbers := [str(number) for number in range(len(seats))]):
        target = seats[numbers.index(move.arg)]
    elif move.choice:
        target = _named(game, move.choice)
    else:
        # The newest first: trouble has usually just arrived.
        others = [p for p in reversed(seats) if p not in (move.player, *roster.banned)]
        del others[MOST_BUTTONS:]
        buttons = tuple(game.button(roster.name(p), "kick", seats.index(p)) for p in others)
        return Panel(text="Remove whom? Or type /gab kick and a name.", buttons=buttons)
    if target == move.player:
        raise Refusal("self", "That is you. To go, use /gab leave.")
    _remove(game, target)
    return note("They are out of this game, and their votes no longer count.")


def forget(game: Game, move: Move, at: Moment) -> Reply:
    """Only their id stays, until the game ends. No result is recorded for them."""
    if seat := game.roster.seats.get(move.player):
        if game.paused_by == seat.name:
            game.paused_by = NO_NAME
        seat.name = NO_NAME
        _remove(game, move.player)
    return None


def _remove(game: Game, player: str) -> None:
    if player not in game.roster.banned:
        game.roster.banned.append(player)
    game.strike(player)
    if seat := game.roster.seats.get(player):
        seat.left, seat.played = True, False
        game.thinking.pop(player, None)
    if game.night:
        game.night.points.pop(player, None)

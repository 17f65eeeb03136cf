"""Who is in charge of a game: moderators, then organisers, then the host."""

from enum import IntEnum

from bot.engine.game import Game
from bot.messages.refusal import Refusal
from bot.ports.events import Person


class Rank(IntEnum):
    PLAYER = 0
    HOST = 1
    ORGANISER = 2
    MODERATOR = 3


def known_rank(game: Game, person: str) -> Rank:
    """Return the highest rank that the game has seen this person hold."""
    return Rank(
        game.moderation.staff.get(person, Rank.HOST if person == game.roster.host else Rank.PLAYER)
    )


def rank_of(game: Game, person: Person) -> Rank:
    if person.moderator:
        return Rank.MODERATOR
    # A DM does not say what roles someone has.
    if person.in_dm and person.id in game.moderation.staff:
        return known_rank(game, person.id)
    if person.organiser or person.id == game.owner:
        return Rank.ORGANISER
    return Rank.HOST if person.id == game.roster.host else Rank.PLAYER


def note_rank(game: Game, person: Person) -> None:
    if (rank := rank_of(game, person)) > max(Rank.HOST, known_rank(game, person.id)):
        game.moderation.staff[person.id] = int(rank)


def is_in_charge(game: Game, person: Person) -> bool:
    return rank_of(game, person) >= Rank.HOST


def require_host(game: Game, person: Person) -> None:
    if not is_in_charge(game, person):
        host = game.roster.host
        who = ("the host (", game.roster.shown(host), ")") if host else "whoever scheduled it"
        raise Refusal("not_host", ("Only ", who, ", an organiser or a moderator can do that."))


def keep_a_host(game: Game) -> None:
    """Replace a host who has gone. A scheduled game can be hosted only by its owner."""
    roster = game.roster
    if not game.schedule:
        roster.keep_a_host(game.round)
    elif not roster.is_active(roster.host or "", game.round):
        roster.host = game.owner if roster.is_active(game.owner, game.round) else None

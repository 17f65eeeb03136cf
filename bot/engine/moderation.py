"""Removing a player or an entry, taking over as host, and erasing someone."""

from bot.engine.authority import Rank, known_rank, rank_of, require_host
from bot.engine.game import Game
from bot.engine.parts import Intervention, InterventionKind, Named
from bot.engine.phase import Moment, Move
from bot.engine.reports import drop_reports
from bot.language.words import fold
from bot.messages.panels import MOST_BUTTONS, Panel, Reply, command_button, note
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import NO_NAME, in_chat
from bot.ports.events import Person

_INTERVENTIONS_KEPT = 5


def _find_player(game: Game, typed: str) -> str:
    """Find a player by mention, name or the start of a name. An onlooker needs a mention."""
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
        target = _find_player(game, move.choice)
    else:
        # The newest first: trouble has usually just arrived.
        below = (p for p in reversed(seats) if known_rank(game, p) < rank_of(game, move.person))
        others = [p for p in below if p not in (move.player, *roster.banned)]
        del others[MOST_BUTTONS:]
        buttons = tuple(game.button(roster.name(p), "kick", seats.index(p)) for p in others)
        text = in_chat("Remove whom? Or type /gab kick and a name.", elsewhere="Remove whom?")
        return Panel(text=text, buttons=buttons)
    if target == move.player:
        raise Refusal("self", "That is you. To go, press Menu, and then Leave.")
    if known_rank(game, target) >= rank_of(game, move.person):
        who = "a moderator" if known_rank(game, target) is Rank.MODERATOR else "an organiser"
        raise Refusal("outranked", f"That is {who}, whom you cannot remove.")
    if target not in roster.seats and target not in roster.banned:
        _tell_channel(game, "kicked", Named.of(move.person), Named(id=target, name="an onlooker"))
    expel(game, target, by=move.person)
    is_a_person = not (target in roster.seats and roster.seats[target].computer)
    may_ban = is_a_person and (move.person.moderator or move.person.organiser)
    label = in_chat("Ban them from every game", elsewhere="")
    ban = [command_button(label, f"people ban {target}")] if may_ban else []
    return note("They are out of this game, and their votes no longer count.", *ban)


def expel(game: Game, person: str, *, by: Person) -> None:
    """Remove someone with their writing, votes and reports. If they had a seat, say so."""
    if person in game.roster.seats and person not in game.roster.banned:
        _tell_channel(game, "kicked", Named.of(by), Named(id=person, name=game.roster.name(person)))
    game.moderation.staff.pop(person, None)
    drop_reports(game, person, removed_by=by.id)
    _remove(game, person)


def take_over(game: Game, move: Move, at: Moment) -> Reply:
    if rank_of(game, move.person) <= max(Rank.HOST, known_rank(game, game.roster.host or "") - 1):
        raise Refusal("outranked", "Only a moderator or an organiser can take over from this host.")
    if move.player != game.roster.host:
        game.seat(move.person, at)
        game.roster.host = move.player
        _tell_channel(game, "took_over", Named(id=move.player, name=game.roster.name(move.player)))
    return note("You are the host.")


def hide(game: Game, move: Move, at: Moment) -> Reply:
    require_host(game, move.person)
    if not (game.highlights.drop_line(move.choice) | game.hide(move.choice)):
        raise Refusal("stale", "That is not in this round.")
    if not game.ending:  # The final scores stay the last message.
        _tell_channel(game, "hid", Named.of(move.person))
    return note("It is taken down.")


def _tell_channel(game: Game, kind: InterventionKind, by: Named, whom: Named | None = None) -> None:
    log = game.moderation.log
    latest = Intervention(number=log[-1].number + 1 if log else 1, kind=kind, by=by, whom=whom)
    game.moderation.log = [*log[-_INTERVENTIONS_KEPT:], latest]


def forget(game: Game, move: Move, at: Moment) -> Reply:
    """Erase a person's name and writing. Their id stays until the game is cleared away."""
    for named in game.people_named():
        if named.id == move.player:
            named.name = NO_NAME
    game.past.champions = [one for one in game.past.champions if one.id != move.player]
    if seat := game.roster.seats.get(move.player):
        seat.name, seat.own_name, seat.zone = NO_NAME, "", ""
        _remove(game, move.player)
    return None


def _remove(game: Game, player: str) -> None:
    if player not in game.roster.banned:
        game.roster.banned.append(player)
    game.strike(player)
    game.highlights.drop_lines_by(player)
    if seat := game.roster.seats.get(player):
        seat.left, seat.played = True, False
        game.this_phase.thinking.pop(player, None)
    if not game.ending:  # Titles and awards that are settled do not pass to someone else.
        game.highlights.drop_feats_of(player)
        if game.night:
            game.night.points.pop(player, None)

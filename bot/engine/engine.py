"""Plays any game: hands a move to the right method, then moves on while phases are finished."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from itertools import chain, islice
from typing import TypeVar

from bot.engine import all_day, timing
from bot.engine.authority import Rank, keep_a_host, note_rank
from bot.engine.clock import Clock, Dice
from bot.engine.controls import ANY_TIME, THIS_PHASE, Control, pause
from bot.engine.game import Game
from bot.engine.intermission import INTERMISSION
from bot.engine.jury import Jury
from bot.engine.lobby import LOBBY
from bot.engine.moderation import forget, hide, kick, take_over
from bot.engine.night import Night
from bot.engine.options import Options
from bot.engine.outcome import Ending, Past
from bot.engine.parts import Scheduled, ThisPhase
from bot.engine.phase import DAY, Moment, Move, Phase, Sieve
from bot.engine.reports import open_reports, report_entry, rule_on_report
from bot.engine.scoreboard import add_to_night
from bot.engine.views import live_panel
from bot.faults import BadGameError, log
from bot.messages.panels import PICK_A_GAME, Form, Panel, Reply
from bot.messages.refusal import Refusal, Silence
from bot.messages.text import NO_NAME, counted
from bot.ports.events import Person

G = TypeVar("G", bound=Game)

LONGEST_PAUSE = DAY
GRACE = 30
"""The fewest seconds that players get to act when the bot comes back."""
_GRACE_BY_DAY = 3600
_LONG_OUTAGE = 5 * 60
_MOST_EFFORT, _EFFORT_TO_WRITE = 16, 4
"""How many moves computers may make in one event, and how many a piece of writing is worth."""
_REWRITES = 10
_SECONDS_ONCE_HOST_LEAVES = 60
_AFTER_THE_END = ("hide", "forget")
"""The moves that a game takes once it is over, while its last messages are still being posted."""
CONTROLS: Mapping[str, Control] = {
    **ANY_TIME,
    **{one.__name__: one for one in (kick, hide, take_over, forget)},
    **{one.__name__: one for one in (report_entry, open_reports, rule_on_report)},
}


@cache
def prepare(kind: type[Game]) -> None:
    """Give a game the lobby and the intermission, unless it has its own, and list its moves."""
    phases = {phase.name: phase for phase in (LOBBY, INTERMISSION, *kind.phases)}
    kind.phases = tuple(phases.values())
    names = (name for owner in (kind, *kind.phases) for name in dir(owner))
    own = (name.removeprefix("on_") for name in names if name.startswith("on_"))
    kind.moves = frozenset({*CONTROLS, *THIS_PHASE, "say", "chat", *own})


def new_game(
    kind: type[G],
    game_id: str,
    options: Options,
    host: Person | None,
    seed: int,
    at: Moment,
    *,
    night: Night | None = None,
    scheduled: bool = False,
    past: Past | None = None,
    owner: str = "",
    ends_by: float | None = None,
) -> G:
    """Open a game at its lobby. With no host and no schedule, computers start playing at once."""
    prepare(kind)
    game = kind(id=game_id, options=options, dice=Dice(seed=seed), night=night, past=past or Past())
    if scheduled:
        game.schedule = Scheduled(owner=owner, ends_by=ends_by and ends_by - all_day.MARGIN)
    game.moderation.staff = {owner: int(Rank.ORGANISER)} if owner else {}
    game.unattended = not (host or scheduled)
    all_day.fit_rounds(game, at.now)
    game.check(at.dealer)
    if options.computers + (not game.unattended) > game.seats:
        fix = f"This table has {counted(game.seats, 'seat')}. Use fewer computers."
        raise Refusal("full", fix)
    if host:
        game.seat(host, at)
        game.roster.host = host.id
        note_rank(game, host)
    game.roster.add_computers(options.computers, options.teams)
    _enter(game, LOBBY, at)
    if game.unattended or (scheduled and not game.live):
        LOBBY.start(game)
    return game


def apply(game: Game, move: Move, at: Moment) -> Reply:
    """Make a move, and return its private reply. Raise a `Refusal` if it is not allowed."""
    if game.ending and move.verb not in _AFTER_THE_END:
        raise game_over()
    if move.verb == "chat" and not sieve(game).lets_through(move.player, move.text):
        raise Silence
    method = f"on_{move.verb}"
    if _is_banned(game, move.person) and move.verb != "forget":
        raise removed()
    carried = move.verb in game.phase.carries_on and move.step == game.step - 1
    if move.verb in CONTROLS:
        reply = CONTROLS[move.verb](game, move, at)
    elif hasattr(game, method):
        reply = getattr(game, method)(move, at)
    elif move.step not in (None, game.step) and not carried:
        raise _too_late(game, move)
    elif timing.is_from_before(game, move):
        raise timing.out_of_date(move)
    elif move.verb in THIS_PHASE:
        reply = THIS_PHASE[move.verb](game, move, at)
    elif not hasattr(game.phase, method) or timing.missed_the_deadline(game, move, at):
        raise _too_late(game, move)
    elif game.clock.paused and game.phase.against_the_clock:
        raise Refusal("paused", "The game is paused. Try again when it resumes.", once=True)
    else:
        said_at = timing.place_in_order(game, move, at)
        reply = getattr(game.phase, method)(game, move, timing.as_sent(game, move, at))
        game.this_phase.said_at |= said_at
    if move.verb != "chat" or game.phase.against_the_clock:
        acted(game, move.player)
    if not isinstance(reply, Panel | Form | None):
        raise BadGameError(f"{method} must return a Panel, such as a note, a Form or None.")
    _follow_name(game, move.person)
    if not game.live and (seat := game.roster.seats.get(move.player)):
        seat.zone, seat.seen_at = move.person.zone or seat.zone, at.now
    note_rank(game, move.person)
    return reply


def _is_banned(game: Game, person: Person) -> bool:
    """True if the person was removed from the game and does not outrank the host.

    Someone may have been removed before the game knew that they were a moderator or an organiser.
    """
    if person.id not in game.roster.banned:
        return False
    return not (person.moderator or (person.organiser and person.id not in game.roster.seats))


def _follow_name(game: Game, person: Person) -> None:
    """Rename a player whose name has changed. A DM lacks their community name, so is ignored."""
    if game.roster.is_seated(person.id) and person.name not in ("", NO_NAME) and not person.in_dm:
        seat = game.roster.seats[person.id]
        if person.name not in (seat.name, seat.own_name):
            game.roster.rename(person.id, person.name)


def removed() -> Refusal:
    text = "You were removed from this game. You can join the next one."
    return Refusal("banned", text, once=True)


def game_over() -> Refusal:
    return Refusal("game_over", "That game is over.", PICK_A_GAME)


def _too_late(game: Game, move: Move) -> Refusal:
    status = game.button("Where are we?", "status")
    if move.verb not in game.moves and move.step in (None, game.step):
        log.warning("%s has a button for %.40r, and no such move", game.name, move.verb)
        text = "That button is broken: this game has no such move. Tell whoever hosts me."
        return Refusal("no_move", text)
    if not game.started:
        return Refusal("not_started", "The game has not started yet. Wait for the first round.")
    if move.verb == "start":
        return Refusal("started", "The game has already started.", status)
    if move.text:
        text = "Too late for that: the game has moved on, so this was not entered."
        stands = " Anything you sent in time still stands."
        if game.against_the_clock:
            return Refusal("too_slow", "Too late for that one: the game has moved on.", once=True)
        return Refusal("too_late", (text, stands), status)
    return Refusal("stale", "That button is from earlier. Use the game's newest message.", status)


def acted(game: Game, person: str) -> None:
    """Record that a player did something in this round, so that they are still waited for."""
    if game.roster.is_seated(person):
        game.roster.seats[person].acted_in = game.round


def note_attempt(game: Game, person: str) -> None:
    """Record that a player made a wrong guess, which was refused and so changed nothing else."""
    acted(game, person)
    game.this_phase.attempted.append(person)


def sieve(game: Game) -> Sieve:
    deaf = game.ending or (game.clock.paused and game.phase.against_the_clock)
    return Sieve() if deaf else game.phase.sieve(game)


def open_juries(game: Game) -> dict[str, Jury]:
    """Return the juries that are voting by reaction, by panel key."""
    juries = {} if game.ending else game.phase.juries(game)
    return {key: jury for key, jury in juries.items() if not jury.secret}


class Effect(Enum):
    """What adding or removing a thumb changed, so that the table knows whether to redraw."""

    NONE = auto()
    MISPLACED = auto()
    """A player put the thumb on the countdown, while the juries sit on other messages."""
    RECORD_ONLY = auto()
    """A jury has noted the thumb, but no panel changes and the same players are awaited."""
    MORE = auto()


def react(game: Game, key: str, person: str, thumb: str, *, added: bool) -> Effect:
    """Add or remove a thumb on the panel with this key, and return what that changed."""
    phase = game.phase
    jury = None if game.ending else phase.jury_on(game, key)
    if jury is None or jury.secret:
        meant = added and game.roster.is_seated(person) and open_juries(game)
        return Effect.MISPLACED if meant and key == live_panel(game).key else Effect.NONE
    seat = game.roster.seats.get(person)
    matters = seat is not None and phase.waits_for_thumbs(game)
    awaited = matters and phase.awaits(game, person)
    jury.react(person, thumb, added=added)
    if seat and seat.acted_in != game.round:
        acted(game, person)
        return Effect.MORE
    return Effect.MORE if matters and phase.awaits(game, person) != awaited else Effect.RECORD_ONLY


def recount(game: Game, key: str, thumbs: Mapping[str, Sequence[str]], keep: set[str]) -> None:
    if jury := open_juries(game).get(key):
        jury.recount(thumbs, keep)


def _grace(game: Game, seconds: float) -> float:
    """Return how long the phase stays open past its deadline, for moves that are on their way."""
    return seconds if game.started and not game.phase.runs_its_length else 0


def wakes_at(game: Game, grace: float = 0) -> float | None:
    """Return when `tick` is next needed, or None if the game is over."""
    clock = game.clock
    if game.ending:
        return None
    if clock.paused_at is not None:
        return clock.paused_at + LONGEST_PAUSE
    length = clock.length + _grace(game, grace)
    first = clock.opened + min(
        length, *game.this_phase.thinking.values(), game.phase.alarm(game) or length
    )
    return min([first, *all_day.nudge_times(game).values()])


def tick(game: Game, at: Moment) -> None:
    """Do whatever is due: computer players' moves, nudges, the phase's alarm and its deadline."""
    clock = game.clock
    if game.ending:
        return
    if clock.paused_at is not None:
        if at.now >= clock.paused_at + LONGEST_PAUSE:
            game.end(Ending.LEFT_PAUSED)
        return
    _computers_act(
        game,
        [me for me, due in game.this_phase.thinking.items() if at.now >= clock.opened + due],
        at,
    )
    game.this_phase.nudged += [
        player for player, due in all_day.nudge_times(game).items() if at.now >= due
    ]
    alarm = game.phase.alarm(game)
    if alarm is not None and at.now >= clock.opened + alarm:
        game.phase.ring(game, at)
    if at.now >= clock.deadline and game.waits_for_host and clock.length >= DAY:
        game.end(Ending.LEFT_PAUSED)
    elif at.now >= clock.deadline + _grace(game, at.grace):
        clock.up = True


def recover(game: Game, at: Moment, offline_for: float = 0) -> None:
    """Give players time to act after a restart or an outage, or pause if it was a long one."""
    clock = game.clock
    if game.ending or clock.paused or clock.up:
        return
    if game.takes_a_day or game.waits_for_host:
        clock.leave_at_least(_GRACE_BY_DAY, at.now)
        return
    clock.delay(offline_for, at.now)
    long_overdue = clock.left(at.now) < -_LONG_OUTAGE
    if game.started and game.live and (long_overdue or offline_for > _LONG_OUTAGE):
        clock.leave_at_least(clock.length, at.now)
        pause(game, None, at)
    elif game.started or not long_overdue:
        clock.leave_at_least(GRACE, at.now)


def is_due(game: Game) -> bool:
    """Return True if the phase is ready to close."""
    if game.ending or game.clock.paused or _only_computers_awaited(game):
        return False
    is_open_to_sleepers = game.takes_a_day and game.phase.is_a_vote and not game.unattended
    return game.clock.up or (not is_open_to_sleepers and game.phase.finished(game))


def settle(game: Game, at: Moment, *, is_held: Callable[[], bool] = lambda: False) -> None:
    """Move on until something is awaited, or until a phase that is due is being held open."""
    while not game.ending:
        waited_for_host = game.waits_for_host
        keep_a_host(game)
        if waited_for_host and not game.waits_for_host:
            game.clock.cut_to(_SECONDS_ONCE_HOST_LEAVES, at.now)
        if _is_deserted(game):
            game.end(Ending.DESERTED)
        elif _only_computers_awaited(game):
            if not _computers_act(game, list(game.this_phase.thinking), at):
                # The rest are due now, but other tables get a turn first.
                game.this_phase.thinking = dict.fromkeys(
                    game.this_phase.thinking, game.clock.elapsed(at.now) - 1
                )
                return
        elif is_due(game) and not is_held():
            advance(game, at)
        else:
            return


def _is_deserted(game: Game) -> bool:
    if game.roster.people() or (game.schedule and not game.started):  # Others may yet come.
        return False
    return any(not seat.computer for seat in game.roster.seats.values())


def advance(game: Game, at: Moment) -> None:
    """Close the phase, and then open the next one or end the game."""
    phase = game.phase
    if game.started:
        game.seconds_played += game.clock.elapsed(at.now)
    if game.night and game.night.cut_short:
        game.night.cut_short, game.night.legs[game.night.at].played = False, True
        game.finish()
    else:
        phase.close(game, at)
    if not game.ending and (following := game.after(phase, at)):
        _enter(game, following, at)
    elif not game.ending:
        raise BadGameError("`after` gave no phase, and the game has not ended. Call `end` first.")
    elif game.night and game.ending in (Ending.FINISHED, Ending.IDLE):
        add_to_night(game)
        if game.night.next_leg and not game.night.gone_quiet:
            game.ending = None
            _enter(game, INTERMISSION, at)


def _enter(game: Game, phase: Phase, at: Moment) -> None:
    if not any(one.name == phase.name for one in game.phases):
        raise BadGameError(f"The phase “{phase.name}” is missing from its phases. List it there.")
    game.this_phase = ThisPhase(began_at=at.now, reads_chat=at.reads_chat)
    game.phase_name = phase.name
    game.step += 1
    game.done = []
    seconds = phase.open(game, at) * game.options.slow
    if game.takes_a_day:
        seconds = all_day.phase_seconds(game, at.now)
    game.clock = Clock(opened=at.now, length=DAY if game.waits_for_host else seconds)
    computers = [player for player in phase.awaited(game) if game.roster.seats[player].computer]
    rng = game.dice.throw()
    game.this_phase.thinking = {me: phase.thinking_time(game, rng) for me in computers}


def _only_computers_awaited(game: Game) -> bool:
    """True if only computer players have yet to act, so they should act without delay."""
    if not game.this_phase.thinking or game.unattended or game.clock.paused:
        return False
    if game.phase.against_the_clock and game.live:
        return False
    awaited = game.phase.awaited(game)
    return game.clock.up or all(game.roster.seats[player].computer for player in awaited)


def _computers_act(game: Game, computers: Sequence[str], at: Moment) -> bool:
    """Make these computers' moves. Return False if some were put off to let other games run."""
    effort = 0
    for player in computers:
        if effort >= _MOST_EFFORT:
            return False
        game.this_phase.thinking.pop(player, None)
        if game.phase.awaits(game, player):
            me = Person(player, game.roster.name(player))
            for move in game.phase.computer(game, me, game.dice.throw()):
                if (clean := _unblocked(game, move, at)) is None:
                    game.mark_done(player)
                    break
                apply(game, clean, at)
                effort += _EFFORT_TO_WRITE if move.text else 1
    return True


def _unblocked(game: Game, move: Move, at: Moment) -> Move | None:
    """Return a computer's move with no blocked words, asking it again if need be, or None."""
    again = (game.phase.computer(game, move.person, game.dice.throw()) for _ in range(_REWRITES))
    others = (one for moves in again for one in islice(moves, 1) if one.verb == move.verb)
    tries = chain([move], others)
    return next((one for one in tries if not at.dealer.blocked.found_in(one.text)), None)

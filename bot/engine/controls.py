"""The moves that every game has: taking a seat, and the host's controls."""

from collections.abc import Callable, Mapping

from bot.engine import views
from bot.engine.authority import Rank, is_in_charge, rank_of, require_host
from bot.engine.game import Game
from bot.engine.outcome import Ending
from bot.engine.parts import Named
from bot.engine.phase import Moment, Move
from bot.engine.scoreboard import own_score
from bot.messages.panels import Button, Item, Panel, Reply, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, counted, duration, in_chat, lines

EXTENSION = 60
LONGEST_EXTENSION = 3600
_SECONDS_AFTER_A_PAUSE = 15
_ANYONE_RESUMES_AFTER = 10 * 60

Control = Callable[[Game, Move, Moment], Reply]


def _require_started(game: Game) -> None:
    if not game.started:
        raise Refusal("not_started", "The game has not started. Press Start in the lobby first.")


def pause(game: Game, by: Named | None, at: Moment) -> None:
    game.clock.paused_at = at.now
    game.pause.by = by
    game.pause.number += 1


def _unpause(game: Game, at: Moment) -> None:
    game.pause.resumed |= game.clock.paused
    game.clock.resume(at.now)


def _join(game: Game, move: Move, at: Moment) -> Reply:
    already = game.roster.is_seated(move.player)
    game.seat(move.person, at)
    side = game.roster.side_of(move.player)
    team: Text = (
        (" You play for ", Bold(game.roster.name(side)), ".") if side != move.player else ""
    )
    if game.thread.has_card:
        team = (team, " The game is in the thread.")
    if already:
        return note(("You are already in.", team))
    if game.started:
        return note(("You're in.", team), game.button("Where are we?", "status"))
    when = "when the lobby closes" if game.schedule else "when the host presses Start"
    return note(("You're in.", team, f" The game begins {when}."))


def _leave(game: Game, move: Move, at: Moment) -> Reply:
    if not game.roster.is_seated(move.player):
        raise Refusal("not_seated", "You are not in this game, so there is nothing to leave.")
    game.roster.seats[move.player].left = True
    kept = " Your score is kept, if you want to come back." if game.started else ""
    return note(f"You have left the game.{kept}")


def _status(game: Game, move: Move, at: Moment) -> Reply:
    panel = views.live_panel(game)
    score = own_score(game, move.player)
    own = game.phase.private(game, move.player) if game.roster.is_seated(move.player) else []
    if score:
        own = [*own, Item("Your score", score)]
    return panel.plus(*own).changed(thumbs=False, fleeting=False)


def _my_score(game: Game, move: Move, at: Moment) -> Reply:
    points = game.night.points.get(move.player) if game.night else None
    overall = f"Over all the games you have {counted(points, 'point')}." if points else ""
    return note(lines(own_score(game, move.player), overall) or "You have no score in this game.")


def _menu(game: Game, move: Move, at: Moment) -> Reply:
    seated = game.roster.is_seated(move.player)
    buttons = [
        command_button("Rules", f"help {game.name}"),
        game.button("Where are we?", "status"),
        *game.menu_buttons(move.person),
        command_button(in_chat("My DMs", elsewhere=""), "dms"),
        game.button("Leave", "leave") if seated else game.button("Join", "join", primary=True),
    ]
    if is_in_charge(game, move.person):
        if game.started:
            verb = "resume" if game.clock.paused else "pause"
            buttons += [game.button(verb.title(), verb), game.button("Skip ahead", "skip")]
        if game.started and game.night and game.night.next_leg:
            buttons.append(game.button("Skip to the next game", "next_game"))
        buttons += [
            _extend_button(game),
            game.button("Remove a player", "kick"),
            command_button("Hide an entry", "hide"),
            game.button("Stop the game", "stop"),
        ]
    if rank_of(game, move.person) > Rank.HOST and move.player != game.roster.host:
        buttons.append(game.button("Take over as host", "take_over"))
    if game.transcript().authors:
        buttons.append(game.button("Report an entry", "report_entry"))
    text = own_score(game, move.player) or "What would you like to do?"
    return Panel(f"{(game.night or game).title} menu", text, buttons=tuple(buttons))


def _pause(game: Game, move: Move, at: Moment) -> Reply:
    require_host(game, move.person)
    _require_started(game)
    if game.clock.paused:
        raise Refusal("paused", "The game is already paused.", game.button("Resume", "resume"))
    pause(game, Named.of(move.person), at)
    return note("Paused.")


def _resume(game: Game, move: Move, at: Moment) -> Reply:
    if game.clock.paused_at is None:
        raise Refusal("not_paused", "The game is not paused.")
    # A host who is not around must not be able to hold the channel.
    anyones = game.pause.by is None or at.now >= game.clock.paused_at + _ANYONE_RESUMES_AFTER
    if not (anyones and game.roster.is_seated(move.player)):
        require_host(game, move.person)
    _unpause(game, at)
    if not game.phase.against_the_clock:
        game.clock.leave_at_least(_SECONDS_AFTER_A_PAUSE, at.now)
    return note("The game is on again.")


def _skip(game: Game, move: Move, at: Moment) -> Reply:
    require_host(game, move.person)
    _require_started(game)
    _unpause(game, at)
    game.clock.up = game.this_phase.was_skipped = True
    if game.phase.runs_its_length:
        return note("Moving on.")
    return note("Moving on. Everything sent so far counts.")


def _next_game(game: Game, move: Move, at: Moment) -> Reply:
    require_host(game, move.person)
    _require_started(game)
    if not (game.night and game.night.next_leg):
        raise Refusal(
            "last_game", "No game follows this one. To end it, press Menu, and then Stop the game."
        )
    playing = game.phase_name != "intermission"
    if playing and move.arg != (sure := f"after{game.night.at}"):
        text = f"End {game.title} as the scores stand? A round that is not yet scored is lost."
        return Panel(text=text, buttons=(game.button("Yes, next game", "next_game", sure),))
    _unpause(game, at)
    game.clock.up, game.night.cut_short = True, playing
    game.this_phase.thinking = {}
    return note(f"On to {game.night.next_leg.title}.")


def _extend_button(game: Game) -> Button:
    # It carries the length that it adds to, so a double tap adds one minute, not two.
    return game.button("Add a minute", "extend", round(game.clock.length))


def _extend(game: Game, move: Move, at: Moment) -> Reply:
    require_host(game, move.person)
    if move.arg and move.arg != str(round(game.clock.length)):
        raise Refusal("stale", "That time has been added already.", _extend_button(game))
    typed = move.choice or str(EXTENSION)
    if not (typed.isdecimal() and len(typed) < 6 and 1 <= int(typed) <= LONGEST_EXTENSION):
        raise Refusal("bad_option", f"seconds must be a number from 1 to {LONGEST_EXTENSION}.")
    game.clock.length += int(typed)
    game.clock.up = game.this_phase.was_skipped = False
    return note(f"Added {duration(int(typed))}.", _extend_button(game))


def _stop(game: Game, move: Move, at: Moment) -> Reply:
    require_host(game, move.person)
    if move.step is not None and move.arg != "yes":  # A button is too easily pressed.
        stop = game.button("Yes, stop it", "stop", "yes")
        return Panel(text="Stop the game for everyone, with no winner?", buttons=(stop,))
    game.moderation.stopped_by = Named.of(move.person)
    game.end(Ending.STOPPED)
    return note("You stopped the game.")


ANY_TIME: Mapping[str, Control] = {
    "join": _join,
    "leave": _leave,
    "status": _status,
    "menu": _menu,
    "my_score": _my_score,
    "pause": _pause,
    "resume": _resume,
    "stop": _stop,
    "next_game": _next_game,
}
THIS_PHASE: Mapping[str, Control] = {"skip": _skip, "extend": _extend}

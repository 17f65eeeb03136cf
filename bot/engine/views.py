"""What a channel shows, as a function of the game."""

from bot.engine.game import Game
from bot.engine.parts import Intervention
from bot.engine.reports import undecided
from bot.engine.results import closing_buttons, finale, result_card, result_dm, result_in_a_line
from bot.engine.transcript import Transcript
from bot.messages.actions import GameAction
from bot.messages.panels import (
    Button,
    Deadline,
    Panel,
    Status,
    Tone,
    text_of,
)
from bot.messages.text import Bold, Text, counted, mention, name, plain

CARD = "card"


def panels(game: Game) -> list[Panel]:
    """Return every panel that the channel should show now, from top to bottom."""
    log = [_announcement(game, done) for done in game.moderation.log]
    outside = [card(game)] if game.thread.has_card else []
    if game.ending:
        return [*outside, *(panel.closed() for panel in game.backdrop()), *log, finale(game)]
    live = live_panel(game)
    above = (panel for panel in game.backdrop() if panel.key != live.key)
    pause = [pause_panel(game)] if game.clock.paused or game.pause.resumed else []
    return [*outside, *above, *result_between_games(game), live, *log, *pause, *_turn_ping(game)]


def _turn_ping(game: Game) -> list[Panel]:
    """Draw the message that pings the player whose turn it is. An edit would notify nobody."""
    player, people = game.phase.turn_of(game), game.roster.people()
    if player is None or player not in people or len(people) < 2:
        return []
    text = (mention("person", player, plain(game.roster.shown(player))), ", it is your turn.")
    return [
        Panel(text=text, tone=Tone.PLAY, key=f"call{game.step}", pings=(player,), fleeting=True)
    ]


def card(game: Game) -> Panel:
    """Draw all that the channel sees of a game in a thread. It quotes nobody's writing."""
    title, night = (game.night or game).title, game.night
    if game.ending:
        result, buttons = result_in_a_line(game), closing_buttons(game)
        return Panel(title, result, buttons=buttons, tone=Tone.WIN, key=CARD)
    about = ", then ".join(leg.title for leg in night.legs) + "." if night else game.pitch
    now = f"{game.title}: {game.round_title().lower()}" if game.started else "Gathering"
    status = f"{now}, in the thread. {counted(len(game.roster.present()), 'player')}."
    join = Button("Join", str(GameAction(game.id, 0, "join")), primary=True)  # Any step will do.
    return Panel(title, about, status=status, buttons=(join,), tone=Tone.PLAY, key=CARD)


def why_no_thread(game: Game) -> str:
    return game.thread.failure and f"This game is not in a thread. {game.thread.failure}"


def countdown(game: Game) -> Deadline:
    if game.waits_for_host:
        return Deadline("Waiting for the host. The game lapses", game.clock.deadline)
    return Deadline(
        game.phase.ends, game.clock.deadline, game.takes_a_day, round(game.clock.length)
    )


def step_key(step: int) -> str:
    """Return the key of the live panel of the phase with this number."""
    return f"step{step}"


def live_panel(game: Game) -> Panel:
    """Draw the phase's prompt, with the countdown and the buttons that every phase has."""
    prompt = game.phase.prompt(game)
    clock = Status(Bold("Paused.")) if game.clock.paused else countdown(game)
    onward = [game.button("Next (host)", *game.phase.onward(game))] if game.waits_for_host else []
    if reported := len(undecided(game)):
        onward.append(game.button(f"🚩 Reports ({reported})", "open_reports"))
    panel = prompt.without(Deadline).plus(clock, *onward, game.button("Menu", "menu"))
    return panel.changed(key=prompt.key or step_key(game.step))


def whispers(game: Game) -> dict[str, Panel]:
    """Return the DMs to send now. A day-long phase may open at night, so its DM is the nudge."""
    if game.ending:
        told = game.roster.people() if game.started and not game.live else ()
        return {player: result_dm(game, player) for player in told}
    people = (player for player in game.active() if not game.roster.seats[player].computer)
    dms = ((player, game.phase.whisper(game, player)) for player in people if not game.takes_a_day)
    sent = {player: dm for player, dm in dms if dm}
    transcript = game.transcript() if sent else Transcript()
    return {player: _noting_quotes(dm, transcript) for player, dm in sent.items()}


def _noting_quotes(dm: Panel, transcript: Transcript) -> Panel:
    """Mark a DM with the players' texts that it quotes, so that it can be taken down with them."""
    if not transcript.on_show:
        return dm
    quoted = transcript.quoted_in(tuple(map(text_of, dm.blocks)))
    return dm.changed(shows=tuple(dict.fromkeys((*dm.shows, *quoted))))


def nudge(game: Game, player: str) -> Panel:
    text = "You still have something to do in this game."
    usual = Panel(f"⏳ {game.title}, {game.round_title().lower()}", text, deadline=countdown(game))
    return _noting_quotes(game.phase.whisper(game, player) or usual, game.transcript())


def _announcement(game: Game, done: Intervention) -> Panel:
    text: Text = (name(done.by.name), " has taken over as host.")
    if done.kind == "kicked" and done.whom:
        text = (name(done.by.name), " removed ", name(done.whom.name), " from the game.")
    elif done.kind == "hid":
        text = (name(done.by.name), " took down something that a player wrote.")
    return Panel(text=text, key=game.key(f"notice{done.number}"))


def pause_panel(game: Game) -> Panel:
    key = game.key(f"pause{game.pause.number}")
    if not game.clock.paused:
        return Panel("▶️ Resumed", "The game was paused, and is on again.", key=key)
    text: Text = "I was out of touch for a while, so I paused the game. Nothing was lost."
    who = "Any player can resume it."
    if game.pause.by is not None:
        text = (name(game.pause.by.name), " paused the game.")
        who = "The host can resume it, and after ten minutes so can any player."
    resume = game.button("Resume", "resume", primary=True)
    status = f"{who} It ends if it is left for a day."
    return Panel("⏸️ Paused", text, status=status, buttons=(resume,), key=key)


def result_between_games(game: Game) -> list[Panel]:
    """Return the last game's result during an intermission, unless its reveal has said it all."""
    has_a_result = game.names_a_winner or not game.backdrop_has_scores
    if game.phase_name == "intermission" and has_a_result:
        return [result_card(game, step_key(game.step))]
    return []

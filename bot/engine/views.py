"""What a channel shows, as a function of the game."""

from bot.engine import fanfare
from bot.engine.game import Game
from bot.engine.highlights import places
from bot.engine.night import Leg, Night
from bot.engine.outcome import Ending
from bot.engine.parts import Intervention
from bot.engine.reports import undecided
from bot.engine.scoreboard import own_score, own_score_button, rows_shown, scoreboard
from bot.engine.transcript import Transcript
from bot.messages.actions import GameAction
from bot.messages.panels import (
    Block,
    Button,
    Deadline,
    Item,
    Panel,
    Paragraph,
    Status,
    Tone,
    command_button,
    text_of,
)
from bot.messages.text import Bold, Text, counted, in_chat, lines, mention, name, paragraphs, plain

CARD = "card"
_REMIND = in_chat("Remind Me Next Time", elsewhere="")
_WHY_IT_ENDED = {
    Ending.STOPPED: "The game was stopped, so there is no winner.",
    Ending.NEVER_STARTED: "Nobody started the game, so the lobby has closed.",
    Ending.MADE_WAY: "The lobby above has made way for another game.",
    Ending.DESERTED: "Everyone has left, so there is no winner.",
    Ending.IDLE: "Nobody is playing, so the game ends with no winner.",
    Ending.LEFT_PAUSED: "The game was left waiting for a whole day, so it ends with no winner.",
}


def _why_it_ended(game: Game) -> str:
    if game.schedule and game.ending is Ending.NEVER_STARTED:
        return "Too few came this time. /gab schedule shows what is next."
    return _WHY_IT_ENDED.get(game.ending or Ending.FINISHED, "Nobody won.")


def panels(game: Game) -> list[Panel]:
    log = [_announcement(game, done) for done in game.moderation.log]
    outside = [card(game)] if game.thread.has_card else []
    if game.ending:
        return [*outside, *(panel.closed() for panel in game.backdrop()), *log, _finale(game)]
    live = live_panel(game)
    above = (panel for panel in game.backdrop() if panel.key != live.key)
    pause = [pause_panel(game)] if game.clock.paused or game.pause.resumed else []
    return [*outside, *above, *result_between_games(game), live, *log, *pause, *_call(game)]


def _call(game: Game) -> list[Panel]:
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
        result = _champions(game) or _headline(game) or _why_it_ended(game)
        return Panel(title, result, buttons=_afterwards(game), tone=Tone.WIN, key=CARD)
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
        return {player: _result_dm(game, player) for player in told}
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


def _result_dm(game: Game, player: str) -> Panel:
    result = _champions(game) or _headline(game) or _why_it_ended(game)
    title = f"🏆 {(game.night or game).title} is over"
    return Panel(title, lines(result, "" if game.night else own_score(game, player)), tone=Tone.WIN)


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


def _headline(game: Game) -> Text:
    if not game.winners:
        return ""
    if own := game.own_result():
        return own
    score = game.scores[game.winners[0]]
    points, best = counted(score, game.unit), game.past.best
    if game.solo:
        record = "A new personal best!" if best is None or score > best else f"Your best is {best}."
        return (Bold(game.names(game.winners)), f" scores {points}, unjudged. {record}")
    verb = "wins" if len(game.winners) == 1 else "share the win"
    return (Bold(game.names(game.winners)), f" {verb} with {points}!")


def _result_of(game: Game) -> Text:
    if game.won and not game.names_a_winner:
        return paragraphs(game.recap(), scoreboard(game))
    if not game.winners:
        nobody = "Nobody scored, so there is no winner." if game.won else "Nobody played that one."
        return paragraphs(nobody, game.recap() if game.won else "")
    unopposed = game.solo or game.own_result()
    return paragraphs(_headline(game), game.recap(), "" if unopposed else scoreboard(game))


def _how_night_points_were_won(game: Game) -> Text:
    """Say in one line how this game's scores became night points, and what the winner got."""
    assert game.night is not None
    leg = game.night.legs[game.night.at]
    if not leg.points:
        return ""
    rule = "Night points: 1 for playing, plus 1 for each player you outscored."
    if not leg.winners:
        return rule
    each = " each" if len(leg.winners) > 1 else ""
    gain = leg.points[leg.winners[0]]
    return (f"{rule} That is {gain}{each} for ", game.names(game.winners), ".")


def result_between_games(game: Game) -> list[Panel]:
    """Return the last game's result during an intermission, unless its reveal has said it all."""
    has_a_result = game.names_a_winner or not game.backdrop_has_scores
    return [_result_card(game)] if game.phase_name == "intermission" and has_a_result else []


def _result_card(game: Game) -> Panel:
    """Draw the card that names the winner of one of a night's games, and the night's standings."""
    result, transcript = _result_of(game), game.transcript()
    buttons = (*transcript.reading_buttons, *own_score_button(game))
    if game.backdrop_has_scores and game.winners:
        result, buttons = _headline(game), ()
    return Panel(
        f"🏁 {game.title} is over",
        paragraphs(result, _how_night_points_were_won(game)),
        fields=(_night_standings(game),),
        buttons=buttons,
        tone=Tone.WIN,
        key=step_key(game.step),
        shows=transcript.quoted_in(result),
    )


def _champions(game: Game) -> Text:
    if not (game.night and game.night.points and game.ending in (Ending.FINISHED, Ending.IDLE)):
        return ""
    champions = game.night.champions()
    crown = " is the champion!" if len(champions) == 1 else " are the champions!"
    return (Bold(game.names(champions)), crown)


def _afterwards(game: Game) -> tuple[Button, ...]:
    again = game.night.command if game.night else f"rematch {game.id}"
    label = "Rematch" if game.started else "Open it again"
    remind = [command_button(_REMIND, "remind")] if game.past.can_remind else []
    board = command_button("Leaderboard", "leaderboard")
    return command_button(label, again, primary=True), *remind, board


def _night_standings(game: Game) -> Item:
    assert game.night is not None
    points, gains = game.night.points, game.night.legs[game.night.at].points
    best = sorted(points, key=lambda player: -points[player])
    shown = rows_shown(best, places(points).__getitem__, game)
    rest = f"…and {len(best) - len(shown)} more" if len(shown) < len(best) else ""

    def row(player: str) -> Text:
        gain = f" (+{gains[player]})" if player in gains else ""
        return (game.roster.shown(player), f": {counted(points[player], 'point')}{gain}")

    return Item("Over all the games", lines(*map(row, shown), rest) or "No points yet.")


def _night_recap(game: Game, night: Night) -> tuple[Item, ...]:
    played = [leg for leg in night.legs if leg.winners is not None]
    if not played:
        return ()

    def winners_of(leg: Leg) -> Text:
        if not leg.names_a_winner:
            return "night points went by its scores"
        return game.names(leg.winners or [], 6) or "nobody"

    winners = ((f"{leg.title}: ", winners_of(leg)) for leg in played)
    recap = Item("The winners", lines(*winners)), _night_standings(game)
    if not (_champions(game) and game.winners):
        return recap
    last_game = lines(_headline(game), _how_night_points_were_won(game))
    return Item(f"🏁 {game.title}", last_game), *recap


def _finale(game: Game) -> Panel:
    if game.ending is Ending.MADE_WAY:
        return Panel(text=_why_it_ended(game), key="finale")
    night, crowned, transcript = game.night, _champions(game), game.transcript()
    title, text = f"🏆 {game.title}: final scores", _result_of(game) if game.won else ""
    if night and crowned:
        title, text = f"👑 {night.title}: the recap", crowned
    elif game.ending in _WHY_IT_ENDED:
        title = f"{(night or game).title} is over"
        why: Text = _why_it_ended(game)
        if stopper := game.moderation.stopped_by:
            why = ("The game was stopped by ", name(stopper.name), ", so there is no winner.")
        text = paragraphs(why, scoreboard(game))
    recap, line = _night_recap(game, night) if night else (), fanfare.best_line(game)
    blocks: tuple[Block, ...] = (Paragraph(text), *recap)
    if fanfare.has_fanfare(game) and (winner := crowned or _headline(game)):
        # It builds up to the winner, since a phone shows the end of a long message.
        scores = recap or (Paragraph(paragraphs(game.recap(), scoreboard(game))),)
        blocks = (
            *fanfare.honours(game),
            *scores,
            Paragraph(winner, "large"),
            *fanfare.picture(game),
        )
    book = [command_button("The book", f"book {game.id}")] if game.has_written else []
    return Panel(
        title,
        buttons=(*_afterwards(game), *own_score_button(game), *transcript.reading_buttons, *book),
        tone=Tone.WIN if crowned or game.won else Tone.PLAIN,
        key="finale",
        shows=(*transcript.quoted_in(text), *([line.reference] if line else [])),
    ).plus(*blocks)

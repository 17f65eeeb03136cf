"""What a channel shows, as a function of the game."""

from dataclasses import replace
from functools import partial

from bot.engine.game import Game
from bot.engine.night import Night
from bot.engine.outcome import Ending, Notice
from bot.engine.reports import undecided
from bot.engine.scoreboard import scoreboard
from bot.messages.actions import CommandAction
from bot.messages.panels import Button, Deadline, Item, Panel, Status, Tone, command_button
from bot.messages.text import Bold, Text, counted, lines, name, paragraphs

_WHY_IT_ENDED = {
    Ending.STOPPED: "The game was stopped, so there is no winner.",
    Ending.NEVER_STARTED: "Nobody started the game, so the lobby has closed.",
    Ending.DESERTED: "Everyone has left, so there is no winner.",
    Ending.IDLE: "Nobody is playing, so the game ends with no winner.",
    Ending.LEFT_PAUSED: "The game was left waiting for a whole day, so it ends with no winner.",
}


def panels(game: Game) -> list[Panel]:
    notices = [_notice(game, notice) for notice in game.notices]
    if game.ending:
        return [*(panel.closed() for panel in game.backdrop()), *notices, _finale(game)]
    live = live_panel(game)
    above = (panel for panel in game.backdrop() if panel.key != live.key)
    return [*above, live, *notices, *([_pause(game)] if game.clock.paused or game.resumed else [])]


def countdown(game: Game) -> Deadline:
    label = "Waiting for the host. The game lapses" if game.waits_for_host else game.phase.ends
    return Deadline(label, game.clock.deadline, distant=game.takes_a_day)


def live_panel(game: Game) -> Panel:
    prompt = game.phase.prompt(game)
    clock = Status(Bold("Paused.")) if game.clock.paused else countdown(game)
    onward = [game.button("Next (host)", "skip")] if game.waits_for_host else []
    if reported := len(undecided(game)):
        onward.append(game.button(f"🚩 Reports ({reported})", "open_reports"))
    own = (block for block in prompt.blocks if not isinstance(block, Deadline))
    blocks = (*own, clock, *onward, game.button("Menu", "menu"))
    return replace(prompt, blocks=blocks, key=prompt.key or f"step{game.step}")


def whispers(game: Game) -> dict[str, Panel]:
    if game.ending:
        return {}
    people = (player for player in game.active() if not game.roster.seats[player].computer)
    return {player: dm for player in people if (dm := game.phase.whisper(game, player))}


def _notice(game: Game, notice: Notice) -> Panel:
    text: Text = (name(notice.by), " has taken over as host.")
    if notice.deed == "kicked":
        text = (name(notice.by), " removed ", name(notice.whom), " from the game.")
    elif notice.deed == "hid":
        text = (name(notice.by), " took down something that a player wrote.")
    return Panel(text=text, key=game.key(f"notice{notice.number}"))


def _pause(game: Game) -> Panel:
    key = game.key(f"pause{game.pauses}")
    if not game.clock.paused:
        return Panel("▶️ Resumed", "The game was paused, and is on again.", key=key)
    text: Text = "I was out of touch for a while, so I paused the game. Nothing was lost."
    who = "Any player can resume it."
    if game.paused_by is not None:
        text = (name(game.paused_by), " paused the game.")
        who = "The host can resume it, and after ten minutes so can any player."
    resume = game.button("Resume", "resume", primary=True)
    status = f"{who} It ends if it is left for a day."
    return Panel("⏸️ Paused", text, status=status, buttons=(resume,), key=key)


def result_of(game: Game) -> Text:
    if not game.winners:
        nobody = "Nobody scored, so there is no winner." if game.won else "Nobody played that one."
        return paragraphs(nobody, game.recap() if game.won else "")
    score = game.scores[game.winners[0]]
    points, best = counted(score, game.unit), game.past.best
    if game.solo:
        record = "A new personal best!" if best is None or score > best else f"Your best is {best}."
        headline: Text = (Bold(game.names(game.winners)), f" scores {points}, unjudged. {record}")
        return paragraphs(headline, game.recap())
    verb = "wins" if len(game.winners) == 1 else "share the win"
    headline = (Bold(game.names(game.winners)), f" {verb} with {points}!")
    return paragraphs(headline, game.recap(), scoreboard(game))


def night_standings(game: Game) -> Item:
    points = game.night.points if game.night else {}
    best = sorted(points, key=lambda player: -points[player])
    shown = best[: 3 if game.options.scoreboard == "top3" else 10]
    rows = (
        (game.roster.shown(player), f": {counted(points[player], 'point')}") for player in shown
    )
    return Item("Over all the games", lines(*rows) or "No points yet.")


def _night_recap(game: Game, night: Night) -> tuple[Item, ...]:
    played = [leg for leg in night.legs if leg.winners is not None]
    if not played:
        return ()
    winners = ((f"{leg.title}: ", game.names(leg.winners or [], 3) or "nobody") for leg in played)
    return Item("The winners", lines(*winners)), night_standings(game)


def _finale(game: Game) -> Panel:
    night = game.night
    again = CommandAction(night.command if night else f"rematch {game.id}")
    book = [command_button("The book", f"book {game.id}")] if game.has_written else []
    panel = partial(
        Panel,
        fields=_night_recap(game, night) if night else (),
        buttons=(
            Button("Rematch" if game.started else "Open it again", str(again), primary=True),
            command_button("Leaderboard", "leaderboard"),
            *game.transcript().reading_buttons,
            *book,
        ),
        key="finale",
    )
    crowned = night and night.points and game.ending is Ending.IDLE
    if game.ending in _WHY_IT_ENDED and not crowned:
        title = f"{(night or game).title} is over"
        why: Text = _WHY_IT_ENDED[game.ending]
        if game.stopped_by:
            why = ("The game was stopped by ", name(game.stopped_by), ", so there is no winner.")
        return panel(title, paragraphs(why, scoreboard(game)))
    title, text = f"🏆 {game.title}: final scores", result_of(game)
    if night and night.points:
        champions = night.champions()
        crown = " is the champion!" if len(champions) == 1 else " are the champions!"
        title = f"👑 {night.title}: the recap"
        text = paragraphs(
            (Bold(game.names(champions)), crown), lines(f"Last game, {game.title}:", text)
        )
    return panel(title, text, tone=Tone.WIN, shows=game.transcript().quoted_in(text))

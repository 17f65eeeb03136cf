"""What a channel shows, as a function of the game."""

from dataclasses import replace

from bot.actions import CommandAction
from bot.games.game import Ending, Game
from bot.games.scoreboard import scoreboard
from bot.panels import Button, Deadline, Panel, Tone
from bot.text import Bold, Text, counted, lines, name, paragraphs

_WHY_IT_ENDED = {
    Ending.STOPPED: "The game was stopped, so there is no winner.",
    Ending.NEVER_STARTED: "Nobody started the game, so the lobby has closed.",
    Ending.DESERTED: "Everyone has left, so there is no winner.",
    Ending.IDLE: "Nobody is playing, so the game ends with no winner.",
    Ending.LEFT_PAUSED: "The game was paused for a whole day, so it ends with no winner.",
}


def panels(game: Game) -> list[Panel]:
    if game.ending:
        return [*(panel.closed() for panel in game.backdrop()), _finale(game)]
    return [*game.backdrop(), live_panel(game), *([_pause(game)] if game.clock.paused else [])]


def live_panel(game: Game) -> Panel:
    prompt = game.phase.prompt(game)
    paused = game.clock.paused
    return replace(
        prompt,
        key=prompt.key or f"step{game.step}",
        status=lines(prompt.status, Bold("Paused.") if paused else ""),
        deadline=None if paused else Deadline(game.phase.ends, game.clock.deadline),
        buttons=(*prompt.buttons, game.button("Menu", "menu")),
    )


def whispers(game: Game) -> dict[str, Panel]:
    if game.ending:
        return {}
    people = (player for player in game.active() if not game.roster.seats[player].computer)
    return {player: dm for player in people if (dm := game.phase.whisper(game, player))}


def _pause(game: Game) -> Panel:
    text: Text = "I was out of touch for a while, so I paused the game. Nothing was lost."
    who = "Any player can resume it."
    if game.paused_by is not None:
        text = (name(game.paused_by), " paused the game.")
        who = "The host can resume it, and after ten minutes so can any player."
    resume = game.button("Resume", "resume", primary=True)
    status = f"{who} It ends if it is left for a day."
    return Panel("⏸️ Paused", text, status=status, buttons=(resume,), key=f"pause{game.pauses}")


def _finale(game: Game) -> Panel:
    again = "Rematch" if game.started else "Open it again"
    buttons = (
        Button(again, str(CommandAction(f"rematch {game.id}")), primary=True),
        Button("Leaderboard", str(CommandAction("leaderboard"))),
    )
    if game.ending in _WHY_IT_ENDED:
        text = paragraphs(_WHY_IT_ENDED[game.ending], scoreboard(game))
        return Panel(f"{game.title} is over", text, buttons=buttons, key="finale")
    points = counted(game.scores[game.winners[0]], "point")
    verb = "wins" if len(game.winners) == 1 else "share the win"
    headline = (Bold(game.names(game.winners)), f" {verb} with {points}!")
    text = paragraphs(headline, game.recap(), scoreboard(game))
    return Panel(
        f"🏆 {game.title}: final scores", text, buttons=buttons, tone=Tone.WIN, key="finale"
    )

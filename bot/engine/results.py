"""Draws the result of a game or a night: in the channel, between games, and by DM."""

from bot.engine import fanfare
from bot.engine.game import Game
from bot.engine.night import Leg, Night
from bot.engine.outcome import Ending
from bot.engine.ranking import places
from bot.engine.scoreboard import own_score, own_score_button, rows_shown, scoreboard
from bot.messages.panels import (
    Block,
    Button,
    Item,
    Panel,
    Paragraph,
    Tone,
    command_button,
)
from bot.messages.text import Bold, Text, and_more, counted, in_chat, lines, name, paragraphs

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


def result_in_a_line(game: Game) -> Text:
    """Say who won a game or night that is over, or why nobody did."""
    return _champions(game) or _headline(game) or _why_it_ended(game)


def result_dm(game: Game, player: str) -> Panel:
    title = f"🏆 {(game.night or game).title} is over"
    return Panel(
        title,
        lines(result_in_a_line(game), "" if game.night else own_score(game, player)),
        tone=Tone.WIN,
    )


def _headline(game: Game) -> Text:
    """Name the winners and their score, or return "" if the game has no winner."""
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


def result_card(game: Game, key: str) -> Panel:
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
        key=key,
        shows=transcript.quoted_in(result),
    )


def _champions(game: Game) -> Text:
    """Name the champions of a night that has ended, or return "" if there are none."""
    if not (game.night and game.night.points and game.ending in (Ending.FINISHED, Ending.IDLE)):
        return ""
    champions = game.night.champions()
    crown = " is the champion!" if len(champions) == 1 else " are the champions!"
    return (Bold(game.names(champions)), crown)


def closing_buttons(game: Game) -> tuple[Button, ...]:
    """Return the buttons that are offered once a game is over, such as Rematch."""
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
    rest = and_more(len(best) - len(shown))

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


def finale(game: Game) -> Panel:
    """Draw a game's last message: the final scores, or why it ended early."""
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
        buttons=(
            *closing_buttons(game),
            *own_score_button(game),
            *transcript.reading_buttons,
            *book,
        ),
        tone=Tone.WIN if crowned or game.won else Tone.PLAIN,
        key="finale",
        shows=(*transcript.quoted_in(text), *([line.reference] if line else [])),
    ).plus(*blocks)

"""Adds a finished round of entries to the highlights that the final scores show."""

from typing import TYPE_CHECKING

from bot.engine.highlights import Line

if TYPE_CHECKING:
    from bot.games.entries.game import EntryGame


def note_highlights(game: "EntryGame") -> None:
    """Record each author's votes, the round's best line, and each defence that succeeded."""
    votes = game.votes()
    for number, count in votes.items():
        game.highlights.count("votes", game.numbered(number).author, count)
    for best in game.podium()[:1] if votes else ():
        line = Line(
            reference=game.reference(best),
            author=best.author,
            votes=votes[best.number],
            text=best.text,
            bold=best.highlights,
            brief=game.theme,
        )
        game.highlights.note_line(line)
    for trial in game.trials:
        if trial.defence and trial.jury.verdict and not trial.sustained:
            game.highlights.count(
                "defence", game.numbered(trial.entry).author, trial.jury.verdict.up
            )

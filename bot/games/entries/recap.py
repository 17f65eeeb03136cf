"""Describes a scored round of entries, above the scores, when no reveal has told it."""

from typing import TYPE_CHECKING

from bot.games.entries.display import excerpt
from bot.messages.text import Bold, Text, and_more, counted, lines

if TYPE_CHECKING:
    from bot.games.entries.game import EntryGame

_MOST_ROWS = 6


def recap_of_round(game: "EntryGame") -> Text:
    if game.reveal_has_begun:
        return ""
    if not game.entries:
        return game.wording.none_came
    return _sums(game) if game.votes_decide else _favourites(game)


def _favourites(game: "EntryGame") -> Text:
    """List the entries that won the vote for favourites, and quote the best."""
    votes = game.votes()
    best = sorted((e for e in game.entries.values() if e.bonus), key=lambda e: -e.bonus)
    if not best:
        return "The vote for favourite was tied." if votes else ""
    rows = [
        (
            "⭐ ",
            Bold(game.roster.shown(e.side)),
            f": {counted(votes[e.number], 'vote')}, +{e.bonus}",
        )
        for e in best[:_MOST_ROWS]
    ]
    return lines(
        "Favourite:" if len(best) == 1 else "Favourites:",
        rows[0],
        # Not in the final scores, so that hiding it never takes them down.
        "" if game.won or game.ending else excerpt(game, best[0], 200),
        *rows[1:],
        and_more(len(best) - len(rows)),
    )


def _sums(game: "EntryGame") -> Text:
    """List the best entries by their authors, each with how its score was worked out."""
    placed = game.placed()
    rows = [(Bold(game.roster.shown(e.side)), f": {game.sum_of(e)}") for e in placed[:_MOST_ROWS]]
    return lines(*rows, and_more(len(placed) - len(rows)))

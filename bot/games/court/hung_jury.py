"""The tie-break of Court and the show: the leaders write one last sentence, and the rest vote."""

from typing import TYPE_CHECKING

from bot.engine.outcome import Ending
from bot.engine.phase import Phase
from bot.games.phases.showdown import SHOWDOWN, votes_cast
from bot.games.phases.writing import Writing
from bot.messages.text import Bold, Text, paragraphs

if TYPE_CHECKING:
    from bot.games.court.building import CourtOrShow

TITLE = "⚖️ Hung jury: one last sentence"


def after(game: "CourtOrShow", phase: Phase) -> Phase | None:
    """Go from the writing to the vote, and from the vote to the end of the game."""
    if isinstance(phase, Writing) and len(game.entries) > 1:
        return SHOWDOWN
    standing = {entry.number: entry.side for entry in game.entries.values() if not entry.forfeit}
    winners = [standing[number] for number in game.ballot.leaders(standing)]
    winners = winners or [side for side, entry in game.entries.items() if not entry.forfeit]
    winners = [side for side in winners or game.finalists if side in game.contenders()]
    game.end(Ending.FINISHED if winners else Ending.IDLE, winners)
    return None


def brief(game: "CourtOrShow", usual: Text) -> Text:
    return paragraphs((game.names(game.finalists), " are tied. The rest will vote."), usual)


def recap(game: "CourtOrShow", usual: Text) -> Text:
    """Announce the tie after the round that caused it, or show how the tie-break's vote went."""
    if not game.scored:
        return votes_cast(game)
    return paragraphs(usual, (Bold("Hung jury!"), " ", game.names(game.finalists), " are tied."))

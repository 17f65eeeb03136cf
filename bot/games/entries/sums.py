"""The one rule where votes decide: 2 points a word, and 10 points a vote."""

from dataclasses import dataclass

from bot.messages.text import counted

WORD_POINTS, VOTE_POINTS = 2, 10
THE_RULE = f"{WORD_POINTS} points a {{unit}}, {VOTE_POINTS} points a vote."


@dataclass(slots=True, kw_only=True)
class Sum:
    """How one entry's score for a round was worked out."""

    votes: int
    word_points: int
    skipped_votes: int
    multiplier: int

    @property
    def for_words(self) -> int:
        return self.word_points * self.multiplier

    @property
    def for_votes(self) -> int:
        """The points for the votes that it got, less those for the votes that its side skipped."""
        return (self.votes - self.skipped_votes) * VOTE_POINTS * self.multiplier

    def spelled_out(self, unit: str, *, rejected: bool) -> str:
        """Write the sum, as in "3 votes + 5 words = 40". A game with no `unit` shows points."""
        words = counted(self.word_points // WORD_POINTS, unit) if unit else str(self.word_points)
        text = f"{counted(self.votes, 'vote')} + {words}" + (" (rejected)" if rejected else "")
        if self.skipped_votes:
            text += f" − {self.skipped_votes * VOTE_POINTS} for not voting"
        if self.multiplier > 1:
            text = f"({text}) × {self.multiplier}"
        return f"{text} = {self.for_words + self.for_votes}"

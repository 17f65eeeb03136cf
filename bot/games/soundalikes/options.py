"""The options of Soundalikes for teams."""

from typing import Literal

from pydantic import Field

from bot.engine.options import AT_A_TABLE, EVERY_GAME, LENGTHS, presets_with
from bot.games.soundalikes.puzzles import PUZZLE_CHOICES, PuzzleOptions


class SoundalikesOptions(PuzzleOptions):
    offers = (
        *EVERY_GAME, *LENGTHS, *AT_A_TABLE, *PUZZLE_CHOICES,
        "teams", "pace", "timer", "everyone", "coach", "steal", "equal_turns",
    )  # fmt: skip
    presets = presets_with(
        PuzzleOptions,
        classic={"steal": "memory", "equal_turns": False, "everyone": False},
    )

    teams: int = Field(0, ge=0, le=8, description="How many teams; 0 makes two if four people play")
    timer: int = Field(120, ge=15, le=3600, description="Seconds for a turn of three puzzles")
    everyone: bool = Field(True, description="With six or more, every puzzle counts for every team")
    coach: Literal["bot", "human"] = Field(
        "bot", description="Who gives hints; human is for voice chat, and unranked"
    )
    steal: Literal["team", "memory"] = Field(
        "team", description="The team steals with the clues in view, or one player from memory"
    )
    equal_turns: bool = Field(
        True, description="A win waits until every team has had as many turns"
    )

    @property
    def lets_everyone_play(self) -> bool:
        """True if a big enough table would guess every puzzle together, instead of taking turns."""
        return self.everyone and self.coach == "bot"

    @property
    def ranked(self) -> bool:
        return super().ranked and self.coach == "bot"

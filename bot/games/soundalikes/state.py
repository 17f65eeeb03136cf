"""The options and fields of Soundalikes in turns."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field

from bot.engine.options import presets_with
from bot.games.soundalikes.puzzles import PuzzleGame, PuzzleOptions
from bot.messages.panels import Button

PUZZLES_A_TURN = 3


class SoundalikesOptions(PuzzleOptions):
    presets = presets_with(
        PuzzleOptions,
        classic={"steal": "memory", "equal_turns": False},
        party={"everyone": True},
        work={"everyone": True},
    )

    teams: int = Field(0, ge=0, le=8, description="How many teams; 0 makes two if four people play")
    timer: int = Field(120, ge=15, le=3600, description="Seconds for a turn of three puzzles")
    everyone: bool = Field(
        False, description="With six or more, all answer every puzzle, and steals are banked"
    )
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
    def ranked(self) -> bool:
        return super().ranked and self.coach == "bot"


@dataclass(slots=True, kw_only=True)
class Turn:
    side: str = ""
    lead: str = ""
    """Who may pass."""
    coach: str = ""
    stealers: str = ""
    """The side that may steal, if any."""
    stealer: str = ""
    """The one player who may, when it is done from memory."""
    used: float = 0
    left: float = 0
    bonus: int = 0
    half: int = 1
    """Where all play, how many of the side must solve it for the second point."""


class SoundalikesState(PuzzleGame):
    options: SoundalikesOptions
    order: list[str] = []
    """The sides in this round. Each has one turn, or where all play, three puzzles."""
    to_play: list[str] = []
    levels: list[str] = []
    """Every turn in a round has these, so that the sides are matched."""
    turn: Turn = Turn()
    turns: int = 0
    tied: list[str] = []
    all_play: bool = False
    """Settled as the game starts."""

    def which_team_button(self) -> Button:
        return replace(self.button("Which team am I on?", "which_team"), lasting=not self.turns)

    @property
    def is_a_duel(self) -> bool:
        return not self.teams and len(self.order) <= 2

    @property
    def bot_coaches(self) -> bool:
        return not (self.turn.coach or self.is_a_duel)

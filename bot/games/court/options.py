from typing import ClassVar, Literal

from pydantic import Field

from bot.engine.options import AT_A_TABLE, BY_THE_DAY, EVERY_GAME, LENGTHS, presets_with
from bot.games.entries.options import JUDGING, TRIALS, JudgedOptions


class CourtOptions(JudgedOptions):
    offers: ClassVar[tuple[str, ...]] = (
        *EVERY_GAME, *LENGTHS, *AT_A_TABLE, *BY_THE_DAY, *TRIALS, *JUDGING,
        "teams", "timer", "clock", "lock_cards", "discard", "wild",
    )  # fmt: skip
    presets = presets_with(
        JudgedOptions,
        classic={
            "clock": "first-lock",
            "timer": 90,
            "lock_cards": 2,
            "wild": False,
            "penalty": False,
        },
    )

    clock: Literal["fixed", "first-lock", "casual", "sudden", "lightning"] = Field(
        "fixed",
        description="How writing is timed; the timer option applies to fixed and first-lock",
    )
    lock_cards: int = Field(5, ge=2, le=10, description="The fewest cards that earn the lock bonus")
    discard: bool = Field(False, description="Everyone may swap up to three cards before writing")
    wild: bool = Field(True, description="Everyone keeps one wild and draws nine")

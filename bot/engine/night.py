"""A night: several games at one table, with one lobby and one champion."""

from dataclasses import dataclass, field

from bot.engine.ranking import in_first_place


@dataclass(slots=True, kw_only=True)
class Leg:
    """One game in a night's playlist, with its result once it has been played."""

    game: str
    title: str
    in_brief: tuple[str, ...]
    in_brief_for_two: tuple[str, ...] = ()
    """The rules if only two sides play, which may differ because two cannot vote."""
    options: str
    """The game's options as JSON, since each game has its own model for them."""
    rounds: float = 0
    """How many rounds the game is expected to take."""
    round_seconds: float = 0
    """How long each round is expected to take."""
    fewest_players: int = 1
    names_a_winner: bool = True
    played: bool = False
    """True if someone took part, whether or not anyone scored."""
    winners: list[str] | None = None
    """The members of the winning sides, or None until the game has been played."""
    points: dict[str, int] = field(default_factory=dict)
    """The night points that each player gained from this game."""


@dataclass(slots=True, kw_only=True)
class Night:
    title: str
    command: str
    """The command that the night's Rematch button types."""
    legs: list[Leg]
    stand_in: Leg | None = None
    """The game that takes the first one's place if too few people come for that."""
    is_brief: bool = False
    """True if each game's first message replaces the card with its rules, to save a post."""
    at: int = 0
    """The index in `legs` of the game that is being played."""
    points: dict[str, int] = field(default_factory=dict)
    """Each player's points: 1 for each game finished, and 1 for each opponent outscored in it."""

    changes: dict[str, int] = field(default_factory=dict)
    """The options that the host set in the lobby, for every game that has them."""
    cut_short: bool = False
    """True once the host has asked to skip to the next game."""

    def replace_first_game(self, players: int) -> None:
        """Put the stand-in first, or drop the first game if there are too few even for that.

        The night steps back to before its start, so that its new first game comes next.
        """
        first = [self.stand_in] if self.stand_in and players >= self.stand_in.fewest_players else []
        self.legs, self.stand_in, self.at = [*first, *self.legs[1:]], None, -1

    @property
    def next_leg(self) -> Leg | None:
        return self.legs[self.at + 1] if self.at + 1 < len(self.legs) else None

    @property
    def gone_quiet(self) -> bool:
        """True if nobody played in the last two games."""
        last_two = self.legs[self.at - 1 : self.at + 1]
        return self.at > 0 and not any(leg.played or leg.winners for leg in last_two)

    def champions(self) -> list[str]:
        return in_first_place(self.points)

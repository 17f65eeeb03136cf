"""The options of a game in which entries are written and judged."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from pydantic import Field

from bot.engine.options import AT_A_TABLE, BY_THE_DAY, EVERY_GAME, LENGTHS, Options, presets_with

TRIALS = ("objections", "trials", "defence", "move_on", "votes", "thumbs_to_reject", "offer_down")
"""The options of a game in which players can object."""
JUDGING = (
    "scoring",
    "briefs",
    "authors",
    "flags",
    "favourites",
    "favourite_ties",
    "penalty",
    "crowds",
)
"""The options of the review that Stories and Court share."""


FEWEST_TO_VOTE = 3
_ONLY_BY_CARDS = (
    "favourites", "favourite_ties", "penalty", "trials", "test_challenger", "lock_cards",
)  # fmt: skip


class EntryOptions(Options):
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = presets_with(
        Options,
        classic={
            "authors": "named",
            "favourites": False,
            "favourite_ties": "nobody",
            "objections": "unlimited",
            "thumbs_to_reject": 1,
            "trials": "in-turn",
            "defence": 90,
            "move_on": True,
            "crowds": False,
        },
        work={"penalty": False, "offer_down": False},
    )

    timer: int = Field(120, ge=15, le=3600, description="Seconds to write")
    authors: Literal["hidden", "named"] = Field("hidden", description="Authors during the review")
    votes: Literal["open", "secret"] = Field("open", description="Vote by reaction, or by button")
    thumbs_to_reject: int = Field(
        2, ge=1, le=10, description="The fewest thumbs down that can reject an entry"
    )
    offer_down: bool = Field(True, description="The bot puts a 👎 beside its 👍, ready to tap")
    flags: bool = Field(False, description="Entries share one ballot, with no thumbs on each")
    favourites: bool = Field(True, description="With scoring=cards, a vote for the best, worth 10")
    favourite_ties: Literal["all", "nobody"] = Field("all", description="Who a tied favourite pays")
    objections: Literal["one", "unlimited", "off"] = Field(
        "one", description="Challenges or objections for each player in a round"
    )
    penalty: bool = Field(True, description="With scoring=cards, a failed objection costs points")
    trials: Literal["together", "in-turn"] = Field("together", description="How trials are held")
    defence: int = Field(30, ge=10, le=600, description="Seconds for an author's defence")
    move_on: bool = Field(False, description="Anyone can cut a defence to 15 seconds")
    crowds: bool = Field(True, description="With nine or more entries, each player reads only four")


class JudgedOptions(EntryOptions):
    """The options that Stories and Court share."""

    presets = presets_with(EntryOptions, classic={"scoring": "cards", "flags": False})

    flags: bool = Field(True, description=EntryOptions.model_fields["flags"].description)
    scoring: Literal["votes", "cards"] = Field(
        "votes", description="2 points a word and 10 a vote; or the values printed on the cards"
    )
    briefs: Literal["on", "off", "icebreaker"] = Field(
        "on",
        description="Each round says what to write about; icebreaker asks personal questions",
    )

    def why_ignored(self, key: str) -> str:
        if key == "briefs" and self.scoring == "cards" and self.briefs != "off":
            return "with scoring=cards"
        if key in _ONLY_BY_CARDS and self.scoring == "votes":
            return "without scoring=cards"
        return super().why_ignored(key)

    def for_sides(self, sides: int) -> Self:
        """Return these options, with scoring=cards if so few sides could cast only forced votes."""
        is_forced = self.scoring == "votes" and self.pace != "day" and sides < FEWEST_TO_VOTE
        return self.model_copy(update={"scoring": "cards"}) if is_forced else self

    @classmethod
    def completed(cls, values: dict[str, Any]) -> dict[str, Any]:
        by_votes = values.get("scoring", cls.model_fields["scoring"].default) == "votes"
        endless = by_votes and not values.keys() & set(LENGTHS)
        return values | {"rounds": 4} if endless else values


def lasting(rounds: int, *, at_work: int | None = None, **more: Any) -> dict[str, dict[str, Any]]:
    """Return presets that all last so many rounds, with any `more` values in each."""
    usual = {"rounds": rounds, **more}
    return presets_with(
        EntryOptions, classic=usual, party=usual, work=usual | {"rounds": at_work or rounds}
    )


NO_TRIALS: Mapping[str, Any] = {
    "objections": "off",
    "votes": "open",
    "offer_down": True,
    "thumbs_to_reject": 2,
    "trials": "together",
    "defence": 30,
    "move_on": False,
}
_NO_JURY: Mapping[str, Any] = {
    **NO_TRIALS,
    "authors": "hidden",
    "favourite_ties": "all",
    "penalty": False,
    "crowds": True,
}


class VotingOptions(JudgedOptions):
    """The options of a game that has no cards and no jury, so that only votes score."""

    presets = lasting(3, timer=60)
    fixed = {
        **_NO_JURY, "flags": True, "favourites": True, "scoring": "votes", "briefs": "off",
        "packs": (), "builtin": True,
    }  # fmt: skip


class QuizOptions(EntryOptions):
    """The options of a game in which each player guesses something about the others' entries."""

    offers = (*EVERY_GAME, *LENGTHS, *AT_A_TABLE, *BY_THE_DAY, "timer")
    presets = lasting(3, at_work=2, timer=60)
    fixed = {**_NO_JURY, "flags": False, "favourites": False, "teams": 0}

"""The base of games in which everyone writes something, and the table then judges it."""

from abc import abstractmethod
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, Field

from bot.games.game import Game
from bot.games.options import Options, presets_with
from bot.games.phase import Moment, Move
from bot.games.phases.ballot import Ballot
from bot.games.phases.jury import Jury, Vote
from bot.panels import Choice
from bot.refusal import Refusal
from bot.text import Bold, Text, Typed, counted, lines, quoted

FAVOURITE_POINTS = 10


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
        },
        work={"penalty": False},
    )

    timer: int = Field(120, ge=15, le=3600, description="Seconds to write")
    authors: Literal["hidden", "named"] = Field("hidden", description="Authors during the review")
    votes: Literal["open", "secret"] = Field("open", description="Vote by reaction, or by button")
    thumbs_to_reject: int = Field(
        2, ge=1, le=10, description="The fewest thumbs down that can reject an entry"
    )
    favourites: bool = Field(True, description="A vote for the round's best, worth 10")
    favourite_ties: Literal["all", "nobody"] = Field("all", description="Who a tied favourite pays")
    objections: Literal["one", "unlimited", "off"] = Field(
        "one", description="Challenges or objections for each player in a round"
    )
    penalty: bool = Field(True, description="A failed challenge or objection costs points")
    trials: Literal["together", "in-turn"] = Field("together", description="How trials are held")
    defence: int = Field(30, ge=10, le=600, description="Seconds for an author's defence")
    move_on: bool = Field(False, description="Anyone can cut a defence to 15 seconds")


class Entry(BaseModel):
    side: str
    author: str
    text: str
    points: int
    """Before any jury, until the round is scored; then what it earned."""
    highlights: list[tuple[int, int]] = []
    """The stretches of the text that score."""
    number: int = 0
    """Its place in the review, which is all that a button knows of it."""
    jury: Jury | None = None
    rejected: bool = False
    forfeit: str = ""
    """Why it scores nothing, whatever the jury says."""
    bonus: int = 0
    """Won in the vote for favourites."""

    def shown(self) -> Text:
        parts: list[Text] = []
        at = 0
        for start, end in self.highlights:
            parts += [Typed(self.text[at:start]), Bold(Typed(self.text[start:end]))]
            at = end
        return (*parts, Typed(self.text[at:]))


class Trial(BaseModel):
    entry: int
    objector: str
    reason: str
    word: str = ""
    """The word in question, if it is about one."""
    stage: Literal["waiting", "defence", "jury", "decided"] = "waiting"
    defence: str = ""
    plea: Literal["", "stand", "concede"] = ""
    jury: Jury
    cross: Jury | None = None
    """A second question, about the objector."""
    ruling: str = ""

    @property
    def sustained(self) -> bool:
        return self.plea == "concede" or bool(self.jury.verdict and self.jury.verdict.rejected)


class EntryGame(Game):
    noun: ClassVar[str]
    nouns: ClassVar[str]
    entry_limit: ClassVar[int]
    objection: ClassVar[str]
    """The verb on the button that opens a trial."""
    objection_label: ClassVar[str]
    review_question: ClassVar[str] = ""
    """What a jury is asked of every entry. With none, only trials have juries."""
    trial_question: ClassVar[str]

    options: EntryOptions
    entries: dict[str, Entry] = {}
    """By side."""
    replaced: dict[str, str] = {}
    """What a player wrote before a teammate wrote over it."""
    objecting: list[str] = []
    """Who has an objection's form open, and so is not yet finished."""
    on_show: bool = False
    scored: bool = False
    ballot: Ballot = Ballot()
    trials: list[Trial] = []

    # What each game decides.

    @abstractmethod
    def brief(self) -> Text:
        """What the channel is told to write."""

    @abstractmethod
    def hand(self, side: str) -> Text:
        """What this side has to write with."""

    @abstractmethod
    def read_entry(self, player: str, text: str) -> tuple[Entry, Text]:
        """The entry and its receipt, or a refusal."""

    @abstractmethod
    def charge(self, trial: Trial) -> Text:
        """What a trial is about."""

    @abstractmethod
    def rule_on(self, trial: Trial) -> str:
        """Pay or fine the objector now that the jury has spoken, and say what was decided."""

    @abstractmethod
    def final_points(self, entry: Entry) -> int:
        """What an entry that stands has earned, after its trials."""

    @abstractmethod
    def computer_entry(self, side: str, rng: Random) -> str: ...

    @abstractmethod
    def computer_vote(self, entry: Entry, trial: Trial | None, rng: Random) -> Vote: ...

    @abstractmethod
    def computer_objection(self, entry: Entry, rng: Random) -> tuple[str, str] | None:
        """The word and the reason, if a computer player objects to this entry."""

    def grounds(self, entry: Entry) -> Choice | None:
        """What an objector must choose from. Refuses if nothing is left to object to."""
        if self.trials_of(entry):
            raise Refusal("on_trial", f"Someone has objected to that {self.noun} already.")
        return None

    def exhibit(self, entry: Entry) -> Text:
        return entry.shown()

    def cross_question(self, trial: Trial) -> Text:
        """What `Trial.cross` is asked. With none, there is no second jury."""
        return ""

    def running_order(self) -> list[Entry]:
        entries = list(self.entries.values())
        self.dice.throw().shuffle(entries)
        return entries

    # What they share.

    def begin_round(self) -> None:
        super().begin_round()
        self.entries, self.trials, self.ballot = {}, [], Ballot()
        self.replaced, self.objecting = {}, []
        self.on_show = self.scored = False

    def number_entries(self) -> None:
        for number, entry in enumerate(self.running_order(), 1):
            entry.number = number

    def in_order(self) -> list[Entry]:
        return sorted(self.entries.values(), key=lambda entry: entry.number)

    def numbered(self, number: int) -> Entry:
        return next(entry for entry in self.entries.values() if entry.number == number)

    def others_entry(self, move: Move, refusal: str) -> Entry:
        """The entry that a button names, unless it is the player's own."""
        entry = next((e for e in self.entries.values() if str(e.number) == move.arg), None)
        if entry is None:
            raise Refusal("stale", f"That {self.noun} is gone. Use the game's newest message.")
        if entry.side == self.roster.side_of(move.player):
            raise Refusal("own_entry", f"That one is yours. {refusal}")
        return entry

    def label(self, entry: Entry) -> str:
        return f"{self.noun.capitalize()} {entry.number}"

    def trials_of(self, entry: Entry) -> list[Trial]:
        return [trial for trial in self.trials if trial.entry == entry.number]

    def new_jury(self, *barred: str) -> Jury:
        return Jury(barred=list(barred), secret=self.options.votes == "secret")

    @property
    def has_ballot(self) -> bool:
        return self.options.favourites and len(self.entries) > 1

    def score_round(self, at: Moment) -> None:
        for entry in self.entries.values():
            entry.rejected |= bool(entry.forfeit)
        standing = {entry.number: entry for entry in self.entries.values() if not entry.rejected}
        favourites = self.ballot.leaders(standing)
        if len(favourites) == 1 or self.options.favourite_ties == "all":
            for number in favourites:
                standing[number].bonus = FAVOURITE_POINTS
        for entry in self.entries.values():
            entry.points = 0 if entry.rejected else self.final_points(entry)
            self.award(entry.side, entry.points + entry.bonus)
        self.scored = True
        self.note_who_played([p for side in self.entries for p in self._credited(side)])

    def _credited(self, side: str) -> set[str]:
        active = self.active()
        return {self.entries[side].author, *(p for p in self.roster.members(side) if p in active)}

    def recap(self) -> Text:
        if not self.entries:
            return f"No {self.nouns} came in this round."
        best = sorted((e for e in self.entries.values() if e.bonus), key=lambda e: -e.bonus)
        if not best:
            return (
                "The vote for favourite was tied." if self.ballot.leaders(self._standing()) else ""
            )
        if len(best) > 1:
            return ("⭐ Favourites: ", self.names([entry.side for entry in best], 8))
        votes = counted(self.ballot.tally(self._standing())[best[0].number], "vote")
        author = Bold(self.roster.shown(best[0].side))
        headline = ("⭐ Favourite: ", author, f" ({votes}, +{best[0].bonus})")
        return lines(headline, quoted(best[0].text, 200))

    def _standing(self) -> list[int]:
        return [entry.number for entry in self.entries.values() if not entry.rejected]

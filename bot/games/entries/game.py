"""The base of games in which everyone writes something, and the table then judges it."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from bot.engine.highlights import Line
from bot.engine.jury import Jury
from bot.engine.phase import Moment, Move
from bot.engine.reports import READERS_DECIDE_AFTER
from bot.games.entries.computer import ComputerPlayer
from bot.games.entries.entry import TAKEN_DOWN, Entry, Trial
from bot.games.entries.state import EntryState
from bot.games.entries.wording import Wording
from bot.messages.panels import Button, Choice, Item
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, counted, lines, quoted

FAVOURITE_POINTS = 10
CROWD_PRIZES = (10, 6, 3)
_LEFT_HELD = "This one was reported, and its round ended before anyone decided. It is not shown."
_HELD = (
    "This one was reported, and is held back. If nobody in charge decides in "
    f"{READERS_DECIDE_AFTER} seconds, other players can: press Reports."
)


class EntryGame(EntryState):
    """Shows and scores a round's entries. A game says how one is read, and what it is worth."""

    wording: ClassVar[Wording]
    computer: ClassVar[ComputerPlayer]
    entry_limit: ClassVar[int] = 400
    every_entry_has_a_jury: ClassVar[bool] = False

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

    def lead(self) -> Text:
        """A few words that the round turns on, to be shown large above the brief."""
        return ""

    def hint(self, side: str) -> str:
        """A line to keep in view while typing."""
        return ""

    @property
    def votes_decide(self) -> bool:
        return False

    @property
    def waits_for_done(self) -> bool:
        """The review does, since there is no vote to show that a reader has finished."""
        return False

    def full_marks(self, side: str) -> int | None:
        """Where card points stop, if they do."""
        return None

    @property
    def ballot_prize(self) -> str:
        return f"The most picked wins {FAVOURITE_POINTS} points."

    @property
    def reveals(self) -> bool:
        return self.options.fanfare and bool(self.podium())

    def standings_note(self) -> Text:
        """A line above the standings that end a reveal."""
        return ""

    def may_write(self, side: str) -> bool:
        return True

    def may_object(self, player: str) -> bool:
        return True

    def may_pick(self, player: str) -> bool:
        """In a showdown."""
        return self.roster.side_of(player) not in self.entries

    @property
    def waits_for_onlookers(self) -> bool:
        """Anyone but the authors may object, so there is no telling when all have finished."""
        return self.may_object("") and not all(map(self.may_object, self.entries))

    def writing_title(self) -> str:
        return self.wording.write.format(round=self.round_title())

    def grounds(self, entry: Entry) -> Choice | None:
        """What an objector must choose from. Refuses if nothing is left to object to."""
        if self.trials_of(entry):
            raise Refusal("on_trial", self.wording.objected_to)
        return None

    def exhibit(self, entry: Entry) -> Text:
        return entry.shown()

    def running_order(self) -> list[Entry]:
        entries = list(self.entries.values())
        self.dice.throw().shuffle(entries)
        return entries

    # What they share.

    def number_entries(self) -> None:
        for number, entry in enumerate(self.running_order(), 1):
            entry.number = number

    @property
    def holds_trials(self) -> bool:
        return self.live and self.options.objections != "off"

    @property
    def review_question(self) -> str:
        """A day-long round has no trials, so thumbs take their place."""
        thumbs = self.every_entry_has_a_jury and not self.options.flags
        return self.wording.question if thumbs or not self.live else ""

    @property
    def takes_flags(self) -> bool:
        return self.options.flags and not self.review_question

    @property
    def how_to_vote(self) -> str:
        if self.options.votes == "secret":
            return "Press Yes or No"
        return "React 👍 or 👎" if self.options.offer_down else "Tap 👍, or add your own 👎,"

    def displayed(self, entry: Entry) -> Text:
        if entry.forfeit == TAKEN_DOWN:
            return "This one was taken down."
        if self.is_withheld(entry):
            return _LEFT_HELD if self.scored or self.ending else _HELD
        return self.exhibit(entry)

    def excerpt(self, entry: Entry, limit: int) -> Text:
        return quoted(entry.text if entry.text and not self.is_withheld(entry) else "…", limit)

    def report_button(self, entry: Entry, label: str = "Report") -> Button:
        return self.button(label, "report_entry", self.reference(entry))

    def others_entry(self, move: Move, refusal: str) -> Entry:
        """The entry that a button names, unless it is the player's own."""
        entry = next((e for e in self.entries.values() if str(e.number) == move.arg), None)
        if entry is None or entry.forfeit == TAKEN_DOWN:
            raise Refusal("stale", self.wording.gone)
        if self.is_withheld(entry):
            raise Refusal("held", _HELD)
        if entry.side == self.roster.side_of(move.player):
            raise Refusal("own_entry", f"That one is yours. {refusal}")
        return entry

    def label(self, entry: Entry) -> str:
        return self.wording.label.format(number=entry.number)

    def item(self, entry: Entry, button: Button | None, byline: Text = "") -> Item:
        """An entry among others, with the button that acts on it."""
        return Item(self.label(entry), lines(self.displayed(entry), byline), button, small=True)

    def require_objection_left(self, player: str) -> None:
        if not (self.holds_trials and self.may_object(player)):
            raise Refusal("no_objections", self.wording.cannot_object)
        if self.options.objections == "one" and any(t.objector == player for t in self.trials):
            raise Refusal("one_objection", self.wording.objected)

    def new_trial(self, entry: Entry, objector: str, reason: str, word: str) -> Trial:
        jury = self.new_jury(entry.side, self.roster.side_of(objector))
        return Trial(entry=entry.number, objector=objector, reason=reason, word=word, jury=jury)

    def fit_to_pick(self, entries: Iterable[Entry]) -> list[Entry]:
        """By a computer player."""
        return [entry for entry in entries if not self.computer.is_salad(self, entry)]

    def new_jury(self, *barred: str) -> Jury:
        return Jury(barred=list(barred), secret=self.options.votes == "secret")

    @property
    def has_ballot(self) -> bool:
        return self.options.favourites and len(self.entries) > 1

    def worth(self, entry: Entry, points: int | None = None) -> int:
        points = entry.points if points is None else points
        return min(points, self.full_marks(entry.side) or points)

    def podium(self) -> list[Entry]:
        """The best three, best first: by votes if there were any, or else by points."""
        votes = self.votes()
        placed = (e for e in self.in_order() if not (e.rejected or self.is_withheld(e)))
        earned = (entry for entry in placed if (votes[entry.number] if votes else entry.points))
        return sorted(earned, key=lambda entry: (-votes[entry.number], -entry.points))[:3]

    def score_round(self, at: Moment) -> None:
        for entry in self.entries.values():
            entry.rejected |= bool(entry.forfeit)
        for entry in self.entries.values():
            entry.points = 0 if entry.rejected else self.worth(entry, self.final_points(entry))
        self.add_bonuses()
        for entry in self.entries.values():
            self.award(entry.side, entry.points + entry.bonus)
        self.scored = True
        self.note_who_played([e.author for e in self.entries.values() if e.forfeit != TAKEN_DOWN])

    def add_bonuses(self) -> None:
        votes, prizes = self.votes(), CROWD_PRIZES if self.crowd else (FAVOURITE_POINTS,)
        for number, count in votes.items():
            place = sum(other > count for other in votes.values())
            tied = sum(other == count for other in votes.values()) > 1
            if place < len(prizes) and not (tied and self.options.favourite_ties == "nobody"):
                self.numbered(number).bonus = prizes[place]

    def _note_highlights(self) -> None:
        votes = self.votes()
        for number, count in votes.items():
            self.highlights.count("votes", self.numbered(number).author, count)
        for best in self.podium()[:1] if votes else ():
            line = Line(
                reference=self.reference(best),
                author=best.author,
                votes=votes[best.number],
                text=best.text,
                bold=best.highlights,
                brief=self.theme,
            )
            self.highlights.note_line(line)
        for trial in self.trials:
            if trial.defence and trial.jury.verdict and not trial.sustained:
                self.highlights.count(
                    "defence", self.numbered(trial.entry).author, trial.jury.verdict.up
                )

    def _favourites(self) -> list[Entry]:
        return sorted((e for e in self.entries.values() if e.bonus), key=lambda e: -e.bonus)

    def recap(self) -> Text:
        if self.revealed:
            return ""
        if not self.entries:
            return self.wording.none_came
        votes, best = self.votes(), self._favourites()
        if not best:
            return "The vote for favourite was tied." if votes else ""
        rows = [
            (
                "⭐ ",
                Bold(self.roster.shown(e.side)),
                f": {counted(votes[e.number], 'vote')}, +{e.bonus}",
            )
            for e in best[:6]
        ]
        return lines(
            "Favourite:" if len(best) == 1 else "Favourites:",
            rows[0],
            # Not in the final scores, so that hiding it never takes them down.
            "" if self.won or self.ending else self.excerpt(best[0], 200),
            *rows[1:],
        )

    def note_who_played(self, players: Sequence[str]) -> None:
        super().note_who_played(players)
        if not all(entry.number for entry in self.entries.values()):
            self.number_entries()
        self.round_over = True
        if self.options.fanfare:
            self._note_highlights()
        self.has_written |= any(record.chapter for record in self.transcript().records)

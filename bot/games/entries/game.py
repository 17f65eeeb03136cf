"""The base of games in which everyone writes something, and the table then judges it."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Literal

from bot.engine.game import Game
from bot.engine.jury import Jury
from bot.engine.outcome import Ending
from bot.engine.phase import Moment
from bot.engine.transcript import GONE, PlayerText, Transcript
from bot.games.entries.ballot import Ballot
from bot.games.entries.computer import ComputerPlayer
from bot.games.entries.entry import TAKEN_DOWN, Crowd, Entry, Stage, Trial
from bot.games.entries.highlights import note_highlights
from bot.games.entries.options import EntryOptions
from bot.games.entries.recap import recap_of_round
from bot.games.entries.texts import reading_buttons, texts_of_entries, texts_of_trials
from bot.games.entries.wording import Wording
from bot.language.blocked import BlockedWords
from bot.messages.panels import Button, Choice
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, Typed, counted, paragraphs, printed, quoted
from bot.ports.history import Record

_MOVES_SHOWN = 4
FAVOURITE_POINTS = 10
CROWD_PRIZES = (10, 6, 3)


class EntryGame(Game):
    """A game that collects, shows and scores one entry from each side in a round.

    A subclass may say how an entry is read, and what it is worth.
    """

    wording: ClassVar[Wording]
    computer: ClassVar[ComputerPlayer]
    entry_limit: ClassVar[int] = 400
    every_entry_has_a_jury: ClassVar[bool] = False
    scoring_unit: ClassVar[str] = ""
    """What is worth 2 points where votes decide, such as "word". With none, sums show points."""
    pays_for_entries: ClassVar[bool] = True
    """Whether an entry's points go to its author's score, rather than deciding who takes a pot."""

    options: EntryOptions
    stage: Stage = Stage.PLAYING
    beat: int = 0
    """How many steps of the reveal have gone by. It means something only at `Stage.REVEALING`."""
    theme: str = ""
    """The round's brief, drawn from the deck of briefs."""
    entries: dict[str, Entry] = {}
    """Each side's entry."""
    replaced: dict[str, str] = {}
    """The text that each player wrote before a teammate replaced it."""
    dm_writers: list[str] = []
    """The players who have sent an entry by DM."""
    layout: Literal["one_ballot", "a_message_each"] | None = None
    """How the review has put the entries in the channel, or None if it has not."""
    page_starts: list[int] = []
    """The number of the first entry on each of the ballot's messages after the first."""
    objecting: list[str] = []
    """The players who have an objection form open, and so have not finished the review."""
    ballot: Ballot = Ballot()
    trials: list[Trial] = []
    crowd: Crowd | None = None
    recent_moves: list[tuple[str, str]] = []
    """In a game of turns, the last few moves: who made each, and what they did."""

    # What each game decides.

    @abstractmethod
    def brief(self) -> Text:
        """Return the instructions that tell the channel what to write."""

    def hand(self, side: str) -> Text:
        """Show the cards or words that this side has to write with, if it has any."""
        return ""

    def read_entry(self, player: str, text: str) -> tuple[Entry, Text]:
        """Turn a player's text into an entry and its receipt, or raise a `Refusal`."""
        entry = Entry(side=self.roster.side_of(player), author=player, text=text, points=0)
        return entry, Typed(text)

    def charge(self, trial: Trial) -> Text:
        """Describe the objection that a trial is to decide."""
        return (self.roster.shown(trial.objector), " objects: ", quoted(trial.reason))

    def rule_on(self, trial: Trial) -> str:
        """Pay or fine the objector now that the jury has spoken, and say what was decided."""
        return self.rule_without_a_reason(trial)

    def final_points(self, entry: Entry) -> int:
        """Return the points that an entry has earned after its trials, if it was not rejected."""
        return entry.points

    def lead(self) -> Text:
        """Return the round's key words, which are shown large above the brief."""
        return ""

    def hint(self, side: str) -> str:
        """Return a line for the writing form to keep in view while the player types."""
        return ""

    @property
    def votes_decide(self) -> bool:
        """True if votes score the round, and not the values printed on the cards."""
        return False

    @property
    def waits_for_done(self) -> bool:
        """True if the review waits for each reader to press Done.

        A game needs this when it has no vote to show that a reader has finished.
        """
        return False

    @property
    def ballot_prize(self) -> str:
        return f"The most picked wins {FAVOURITE_POINTS} points."

    @property
    def reveals(self) -> bool:
        """True if the scored round is told in a reveal, and not only in the scores."""
        return self.options.fanfare and bool(self.podium())

    def standings_note(self) -> Text:
        """Return a line to show above the standings at the end of a reveal."""
        return ""

    @property
    def has_long_entries(self) -> bool:
        """True if the writing form's box should have several lines."""
        return True

    def form_text(self, side: str) -> Text:
        """Return what the writing form shows beside its box."""
        theme = ("The brief: ", Bold(printed(self.theme))) if self.theme else ""
        return paragraphs(theme, self.hand(side))

    def may_write(self, side: str) -> bool:
        return True

    def may_object(self, player: str) -> bool:
        return True

    def may_pick(self, player: str) -> bool:
        """Return True if this player may vote in a showdown."""
        return self.roster.side_of(player) not in self.entries

    @property
    def waits_for_onlookers(self) -> bool:
        """True if anyone but the authors may object, so the review must run its full time.

        There is then no way to tell when every onlooker has finished.
        """
        return self.may_object("") and not all(map(self.may_object, self.entries))

    def writing_title(self) -> str:
        return self.wording.write.format(round=self.named_round())

    def grounds(self, entry: Entry) -> Choice | None:
        """Return the grounds that an objector must choose from, or None if there is no choice.

        Raise a `Refusal` if nothing in the entry is left to object to.
        """
        if self.trials_of(entry):
            raise Refusal("on_trial", self.wording.objected_to)
        return None

    def exhibit(self, entry: Entry) -> Text:
        """Show an entry in the review, with anything that readers need beside it."""
        return entry.shown()

    def as_tried(self, entry: Entry) -> Text:
        """Show an entry at the head of its trial."""
        return entry.shown()

    def running_order(self) -> list[Entry]:
        """Return the entries in the order in which they are to be numbered and shown."""
        entries = list(self.entries.values())
        self.dice.throw().shuffle(entries)
        return entries

    # The round.

    def begin_round(self) -> None:
        super().begin_round()
        self.entries, self.trials, self.ballot = {}, [], Ballot()
        self.replaced, self.objecting, self.crowd = {}, [], None
        self.stage, self.theme, self.layout, self.page_starts = Stage.PLAYING, "", None, []

    @property
    def scored(self) -> bool:
        return self.stage in (Stage.SCORED, Stage.REVEALING, Stage.REVEALED)

    @property
    def scores_are_told(self) -> bool:
        """True once the round is scored, and any reveal has reached its end."""
        return self.scored and not self.is_revealing

    @property
    def reveal_has_begun(self) -> bool:
        return self.stage in (Stage.REVEALING, Stage.REVEALED)

    @property
    def is_revealing(self) -> bool:
        return self.stage is Stage.REVEALING

    def end(self, ending: Ending, winners: Sequence[str] = ()) -> None:
        if self.is_revealing:
            self.stage = Stage.REVEALED  # A reveal that is cut short is left whole.
        super().end(ending, winners)

    def in_order(self) -> list[Entry]:
        return sorted(self.entries.values(), key=lambda entry: entry.number)

    def numbered(self, number: int) -> Entry:
        return next(entry for entry in self.entries.values() if entry.number == number)

    def trials_of(self, entry: Entry) -> list[Trial]:
        return [trial for trial in self.trials if trial.entry == entry.number]

    def votes(self, without: Collection[str] = ()) -> Counter[int]:
        """Count the votes for each entry, by its number, leaving out the voters in `without`."""
        if not self.votes_decide:
            return self.ballot.tally(self._standing(), without)
        standing, votes = self._standing(), Counter[int]()
        for ballot in (self.ballot, *([self.crowd.picks] if self.crowd else [])):
            votes += ballot.tally_by_side(standing, self.writing_side_of, without)
        return votes

    def writing_side_of(self, person: str) -> str | None:
        side = self.roster.side_of(person)
        return side if side in self.entries else None

    def writers(self) -> list[str]:
        """Return the players whose side has an entry. Everyone else is an onlooker."""
        return [player for player in self.roster.seats if self.writing_side_of(player)]

    def keeps_its_votes(self, entry: Entry) -> bool:
        """Return True if an entry's votes count. Where votes decide, no jury can take them."""
        return not (entry.forfeit if self.votes_decide else entry.rejected)

    def _standing(self) -> set[int]:
        return {entry.number for entry in self.entries.values() if self.keeps_its_votes(entry)}

    def sum_of(self, entry: Entry) -> str:
        """Say what a scored entry earned, and how."""
        if entry.sum is None:
            return counted(entry.points + entry.bonus, "point")
        return entry.sum.spelled_out(self.scoring_unit, rejected=entry.rejected)

    @property
    def points_at_stake(self) -> str:
        """What a rejected entry loses where votes decide, such as "its word points"."""
        return f"its {self.scoring_unit or 'own'} points"

    def note_move(self, player: str, what: str) -> None:
        self.recent_moves = [*self.recent_moves, (player, what)][-_MOVES_SHOWN:]

    # The transcript.

    def reference(self, entry: Entry) -> str:
        return f"{self.round_reference}.{entry.number}"

    @property
    def round_reference(self) -> str:
        return f"{self.id}.{self.key(str(self.round))}"

    def remarks(self, trial: Trial) -> tuple[str, str]:
        """Return the references of a trial's reason and defence, by which they can be reported."""
        number = next(n for n, other in enumerate(self.trials, 1) if other is trial)
        stem = self.round_reference
        return f"{stem}.objection-{number}", f"{stem}.defence-{number}"

    def player_texts(self) -> Iterator[PlayerText]:
        yield from self.entry_texts()
        yield from texts_of_trials(self)

    def entry_texts(self) -> Iterator[PlayerText]:
        """List the players' texts other than the reasons and defences given in trials."""
        return texts_of_entries(self)

    @property
    def result_is_public(self) -> bool:
        return self.stage not in (Stage.PLAYING, Stage.REVEALING)

    @property
    def has_more_to_read(self) -> bool:
        """True if the round has too many entries for the channel to be shown them all."""
        return self.crowd is not None

    def transcript(self) -> Transcript:
        transcript = super().transcript()
        if not (self.has_more_to_read and self.result_is_public):
            return transcript
        return replace(transcript, reading_buttons=reading_buttons(self))

    def record(self, entry: Entry, votes: int) -> Record:
        """Make the record of an entry that is stored for the book."""
        points = entry.points + entry.bonus if self.scored else self.gains.get(entry.side, 0)
        about = self.reference(entry), self.name, f"{self.title}, round {self.round}", ""
        author = entry.author, self.roster.name(entry.author)
        made_of = self.sum_of(entry) if entry.sum else ""
        return Record(*about, *author, entry.text, points, votes, brief=self.theme, sum=made_of)

    # Moderation.

    def may_hold_back(self, person: str) -> bool:
        if not self.votes_decide:
            return super().may_hold_back(person)
        return self.writing_side_of(person) is not None

    def mask(self, blocked: BlockedWords) -> None:
        super().mask(blocked)
        self.theme = blocked.masked(self.theme)

    def is_withheld(self, entry: Entry) -> bool:
        """Return True if the entry has been reported, and is held back until someone decides."""
        return bool(self.moderation.reports) and self.is_held(self.reference(entry))

    def is_on_show(self, entry: Entry) -> bool:
        """Return True unless the entry is forfeit, or is held back after a report."""
        return not (entry.forfeit or self.is_withheld(entry))

    def in_public(self, trial: Trial) -> Trial:
        """Return a copy of the trial without any reported text that is being held back."""
        reason, defence = map(self.is_held, self.remarks(trial))
        return replace(
            trial,
            reason=GONE if reason else trial.reason,
            defence=GONE if defence else trial.defence,
        )

    def take_down(self, entry: Entry) -> None:
        """Remove an entry, with its points, its place in the highlights and its trials."""
        if not entry.number:
            self.withdraw(entry.side)
            return
        if entry.forfeit == TAKEN_DOWN:
            return
        if self.scored and self.pays_for_entries and not (self.won or self.ending):
            self.award(entry.side, -entry.points - entry.bonus)
        self.highlights.drop_line(self.reference(entry))
        if self.stage is not Stage.PLAYING and self.options.fanfare:
            self.highlights.count("votes", entry.author, -self.votes()[entry.number])
        entry.text, entry.highlights, entry.points, entry.bonus = "", (), 0, 0
        entry.forfeit, entry.rejected, entry.jury, entry.sum = TAKEN_DOWN, True, None, None
        if self.crowd and entry.number in self.crowd.finalists:
            self.crowd.finalists.remove(entry.number)
        for trial in self.trials_of(entry):
            trial.stage, trial.reason, trial.defence = "dropped", "", ""

    def strike(self, player: str) -> None:
        """Take down what the player has written, and discount their objections and votes."""
        super().strike(player)
        self.replaced.pop(player, None)
        for trial in self.trials:
            if trial.objector == player:
                trial.stage = "dropped"
        if self.scored:
            return  # Their votes have been paid out.
        self.ballot.picks.pop(player, None)
        for entry in self.entries.values():
            entry.flags = [reader for reader in entry.flags if reader != player]
        if self.crowd:
            self.crowd.picks.picks.pop(player, None)

    def withdraw(self, side: str) -> None:
        """Remove an entry that nobody has seen yet."""
        del self.entries[side]

    # Judging and scoring.

    def number_entries(self) -> None:
        for number, entry in enumerate(self.running_order(), 1):
            entry.number = number

    @property
    def holds_trials(self) -> bool:
        return self.live and self.options.objections != "off"

    @property
    def review_question(self) -> str:
        """The question that readers answer with thumbs on each entry, or "" if there is none.

        Without one ballot, a day-long round asks it too, since thumbs take the place of trials.
        """
        has_thumbs = not self.options.flags and (self.every_entry_has_a_jury or not self.live)
        return self.wording.question if has_thumbs else ""

    @property
    def takes_flags(self) -> bool:
        """True if an objection is one tap, with no reason, and is counted with the others."""
        if self.holds_trials:
            return self.votes_decide
        return self.options.flags and self.options.objections != "off"

    @property
    def objection_label(self) -> str:
        return "Object" if self.options.flags or self.votes_decide else self.wording.objection

    def report_button(self, entry: Entry, label: str = "Report") -> Button:
        return self.button(label, "report_entry", self.reference(entry))

    def offers(self, player: str, verb: str, arg: str) -> bool:
        own = self.entries.get(self.roster.side_of(player))
        is_about_an_entry = verb in ("favourite", "best", "final", "object", "flag", "report_entry")
        return not (is_about_an_entry and own and arg in (str(own.number), self.reference(own)))

    def label(self, entry: Entry) -> str:
        return self.wording.label.format(number=entry.number)

    def require_objection_left(self, player: str) -> None:
        if not (self.holds_trials and self.may_object(player)):
            raise Refusal("no_objections", self.wording.cannot_object)
        if self.options.objections == "one" and any(t.objector == player for t in self.trials):
            raise Refusal("one_objection", self.wording.objected)

    def new_trial(self, entry: Entry, objector: str, reason: str, word: str) -> Trial:
        jury = self.new_jury(entry.side, self.roster.side_of(objector))
        return Trial(entry=entry.number, objector=objector, reason=reason, word=word, jury=jury)

    def new_trial_by_flags(self, entry: Entry) -> Trial:
        """Make the trial that an entry's one-tap objections bring. With none, it is by lot."""
        jury = self.new_jury(entry.side, *self.roster.sides(entry.flags))
        return Trial(entry=entry.number, objector="", reason="", jury=jury, by_lot=not entry.flags)

    def rule_without_a_reason(self, trial: Trial) -> str:
        """Apply the verdict of a trial that one-tap objections brought, and say what it was."""
        self.numbered(trial.entry).rejected = trial.sustained
        return "Rejected. It scores 0." if trial.sustained else "It stands."

    def fit_to_pick(self, entries: Iterable[Entry]) -> list[Entry]:
        """Return the entries that a computer player may pick: all but the heaps of words."""
        return [entry for entry in entries if not self.computer.is_salad(self, entry)]

    def new_jury(self, *barred: str) -> Jury:
        return Jury(barred=list(barred), secret=self.options.votes == "secret")

    @property
    def has_ballot(self) -> bool:
        return self.options.favourites and len(self.entries) > 1

    def placed(self) -> list[Entry]:
        """Return the entries that earned a place, best first: by votes if any, else by points."""
        votes = self.votes()
        standing = filter(self.keeps_its_votes, self.in_order())
        earned = (entry for entry in standing if (votes[entry.number] if votes else entry.points))
        return sorted(earned, key=lambda entry: (-votes[entry.number], -entry.points))

    def podium(self) -> list[Entry]:
        """Return the top three entries. One that is held back keeps its place, and is not shown."""
        return [entry for entry in self.placed()[:3] if not self.is_withheld(entry)]

    def score_round(self, at: Moment) -> None:
        for entry in self.entries.values():
            entry.rejected |= bool(entry.forfeit)
        for entry in self.entries.values():
            entry.points = 0 if entry.rejected else self.final_points(entry)
        self.add_bonuses()
        for entry in self.entries.values():
            self.award(entry.side, entry.points + entry.bonus)
        self.stage = Stage.SCORED
        self.note_who_played([e.author for e in self.entries.values() if e.forfeit != TAKEN_DOWN])

    def add_bonuses(self) -> None:
        """Set each entry's `bonus` from the votes that it got."""
        votes, prizes = self.votes(), CROWD_PRIZES if self.crowd else (FAVOURITE_POINTS,)
        for number, count in votes.items():
            place = sum(other > count for other in votes.values())
            tied = sum(other == count for other in votes.values()) > 1
            if place < len(prizes) and not (tied and self.options.favourite_ties == "nobody"):
                self.numbered(number).bonus = prizes[place]

    def recap(self) -> Text:
        return recap_of_round(self)

    def note_who_played(self, players: Sequence[str]) -> None:
        super().note_who_played(players)
        if not all(entry.number for entry in self.entries.values()):
            self.number_entries()
        if self.stage is Stage.PLAYING:
            self.stage = Stage.OVER
        if self.options.fanfare:
            note_highlights(self)
        self.has_written |= any(record.chapter for record in self.transcript().records)

"""A round's entries, ballot and trials: what is saved, what is recorded, and what is taken down."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.engine.game import Game
from bot.engine.outcome import Ending
from bot.engine.transcript import Transcript
from bot.games.entries.ballot import Ballot
from bot.games.entries.entry import TAKEN_DOWN, Crowd, Entry, Trial
from bot.games.entries.options import EntryOptions
from bot.language.blocked import BlockedWords
from bot.messages.actions import CommandAction
from bot.messages.panels import Button
from bot.ports.store import Record

_DEEDS_SHOWN = 4


class EntryState(Game):
    pays_for_entries: ClassVar[bool] = True
    """An entry's points go to its author's score, rather than deciding who takes a pot."""

    options: EntryOptions
    entries: dict[str, Entry] = {}
    """By side."""
    replaced: dict[str, str] = {}
    """What a player wrote before a teammate wrote over it."""
    objecting: list[str] = []
    """Who has an objection's form open, and so is not yet finished."""
    on_show: bool = False
    one_ballot: bool = False
    """The entries on show share a message."""
    theme: str = ""
    """The round's brief, from the deck of them."""
    beat: int | None = None
    """How far the reveal has got, while it has more to tell."""
    revealed: bool = False
    """This round has had one, or is having it."""
    scored: bool = False
    """Each entry holds what it earned."""
    round_over: bool = False
    ballot: Ballot = Ballot()
    trials: list[Trial] = []
    crowd: Crowd | None = None
    deeds: list[tuple[str, str]] = []
    """In a turn game, the last few moves: who, and what they did."""

    def begin_round(self) -> None:
        super().begin_round()
        self.entries, self.trials, self.ballot = {}, [], Ballot()
        self.replaced, self.objecting, self.crowd = {}, [], None
        self.on_show = self.scored = self.round_over = self.revealed = False
        self.theme, self.beat = "", None

    @property
    def is_revealing(self) -> bool:
        return self.beat is not None

    def end(self, ending: Ending, winners: Sequence[str] = ()) -> None:
        self.beat = None  # A reveal that is cut short is left whole.
        super().end(ending, winners)

    def in_order(self) -> list[Entry]:
        return sorted(self.entries.values(), key=lambda entry: entry.number)

    def numbered(self, number: int) -> Entry:
        return next(entry for entry in self.entries.values() if entry.number == number)

    def trials_of(self, entry: Entry) -> list[Trial]:
        return [trial for trial in self.trials if trial.entry == entry.number]

    def votes(self) -> Counter[int]:
        return self.ballot.tally(self._standing())

    def _standing(self) -> list[int]:
        return [entry.number for entry in self.entries.values() if not entry.rejected]

    def note_deed(self, player: str, deed: str) -> None:
        self.deeds = [*self.deeds, (player, deed)][-_DEEDS_SHOWN:]

    # The transcript.

    def reference(self, entry: Entry) -> str:
        return f"{self._round_reference}.{entry.number}"

    @property
    def _round_reference(self) -> str:
        return f"{self.id}.{self.key(str(self.round))}"

    def remarks(self, trial: Trial) -> tuple[str, str]:
        """The references of its reason and its defence, which can be reported like an entry."""
        number = next(n for n, other in enumerate(self.trials, 1) if other is trial)
        stem = self._round_reference
        return f"{stem}.objection-{number}", f"{stem}.defence-{number}"

    def transcript(self) -> Transcript:
        shown = [entry for entry in self.in_order() if entry.number and entry.forfeit != TAKEN_DOWN]
        on_show = {self.reference(entry): entry.text for entry in shown}
        authors = {self.reference(entry): entry.author for entry in shown}
        for trial in (one for one in self.trials if one.stage not in ("waiting", "dropped")):
            reason, defence = self.remarks(trial)
            if trial.reason not in ("", "…"):
                on_show[reason], authors[reason] = trial.reason, trial.objector
            if trial.defence and trial.shown:
                on_show[defence] = trial.defence
                authors[defence] = self.numbered(trial.entry).author
        if not (self.scored or self.round_over) or self.is_revealing:
            return Transcript(on_show, authors=authors)
        read = CommandAction(f"read {self._round_reference}")
        buttons = (Button("Read them all", str(read), lasting=True),) if self.crowd else ()
        computers = [player for player, seat in self.roster.seats.items() if seat.computer]
        votes = self.ballot.tally(self._standing(), without=computers)
        records = [self.record(e, votes[e.number]) for e in shown if not self.is_withheld(e)]
        gone = (e for e in self.in_order() if e.forfeit == TAKEN_DOWN or self.is_withheld(e))
        return Transcript(
            on_show, records, buttons, authors, withdrawn=tuple(map(self.reference, gone))
        )

    def record(self, entry: Entry, votes: int) -> Record:
        points = entry.points + entry.bonus if self.scored else self.gains.get(entry.side, 0)
        about = self.reference(entry), self.name, f"{self.title}, round {self.round}", ""
        author = entry.author, self.roster.name(entry.author)
        return Record(*about, *author, entry.text, points, votes, brief=self.theme)

    # Moderation.

    def is_withheld(self, entry: Entry) -> bool:
        return bool(self.reports) and self.is_held(self.reference(entry))

    def in_public(self, trial: Trial) -> Trial:
        """Without whatever of it is held back."""
        reason, defence = map(self.is_held, self.remarks(trial))
        return replace(
            trial, reason="…" if reason else trial.reason, defence="…" if defence else trial.defence
        )

    def take_down(self, entry: Entry) -> None:
        if self.scored and self.pays_for_entries and not self.won:
            self.award(entry.side, -entry.points - entry.bonus)
        self.reports.pop(self.reference(entry), None)
        self.highlights.drop_line(self.reference(entry))
        if self.round_over and self.options.fanfare:
            self.highlights.count("votes", entry.author, -self.votes()[entry.number])
        entry.text, entry.highlights, entry.points, entry.bonus = "", (), 0, 0
        entry.forfeit, entry.rejected, entry.jury = TAKEN_DOWN, True, None
        if self.crowd and entry.number in self.crowd.finalists:
            self.crowd.finalists.remove(entry.number)
        for trial in self.trials_of(entry):
            trial.stage, trial.reason, trial.defence = "dropped", "", ""

    def strike(self, player: str) -> None:
        self.replaced.pop(player, None)
        for side, entry in list(self.entries.items()):
            if entry.author == player and entry.number:
                self.take_down(entry)
            elif entry.author == player:
                self.withdraw(side)
        for trial in self.trials:
            if trial.objector == player:
                trial.stage, trial.reason = "dropped", ""
        if self.scored:
            return  # Their votes have been paid out.
        self.ballot.picks.pop(player, None)
        for entry in self.entries.values():
            entry.flags = [reader for reader in entry.flags if reader != player]
        if self.crowd:
            self.crowd.picks.picks.pop(player, None)

    def mask(self, blocked: BlockedWords) -> None:
        super().mask(blocked)
        for entry in self.entries.values():
            entry.text = blocked.masked(entry.text)
        for trial in self.trials:
            trial.reason, trial.defence = (
                blocked.masked(trial.reason),
                blocked.masked(trial.defence),
            )

    def withdraw(self, side: str) -> None:
        """Remove an entry that nobody has seen yet."""
        del self.entries[side]

    def hide(self, reference: str) -> bool:
        found = [e for e in self.entries.values() if e.number and self.reference(e) == reference]
        for entry in found:
            self.take_down(entry)
        for trial in self.trials:
            reason, defence = self.remarks(trial)
            if reference == reason:
                trial.stage = "decided" if trial.stage == "decided" else "dropped"
                trial.reason = "…"
            elif reference == defence:
                trial.defence = ""
            if reference in (reason, defence):
                self.reports.pop(reference, None)
                return True
        return bool(found)

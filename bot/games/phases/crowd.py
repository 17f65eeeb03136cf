"""The phases that review nine or more entries in a fixed time: a few readers each, then a final."""

from collections.abc import Iterator
from random import Random

from bot.engine.phase import Moment, Move, Phase
from bot.games.entries.ballot import Ballot
from bot.games.entries.display import entry_item, others_entry
from bot.games.entries.entry import Crowd, Entry
from bot.games.entries.game import CROWD_PRIZES, EntryGame
from bot.games.entries.readings import least_read, share_out
from bot.games.phases.exhibits import brief_line, is_too_long
from bot.games.phases.flags import flag_button, may_flag, require_flagger, set_flag
from bot.games.phases.trial import Defence, Deliberation, at_stage
from bot.games.phases.voting import computers_shortlist, how_to_vote, how_vote_counts
from bot.messages.panels import Button, Choices, Heading, Item, Panel, Paragraph, Reply, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import lines, paragraphs
from bot.ports.events import Person

CROWD = 9
_READERS = 4
_FINALISTS = 6
_MOST_TRIALS = 3
_FLAGS_TO_TRY, _FLAGS_TO_REJECT = 2, 3
_READING_SECONDS = 45


def is_a_crowd(game: EntryGame) -> bool:
    return game.options.crowds and len(game.entries) >= CROWD


def _crowd(game: EntryGame) -> Crowd:
    assert game.crowd is not None
    return game.crowd


def _may_object(game: EntryGame, player: str) -> bool:
    return not game.votes_decide or (game.takes_flags and may_flag(game, player))


def _entry_items(game: EntryGame, entries: list[Entry], label: str, verb: str) -> tuple[Item, ...]:
    def button(entry: Entry) -> Button | None:
        return (
            game.button(f"{label} {entry.number}", verb, entry.number) if game.has_ballot else None
        )

    return tuple(entry_item(game, entry, button(entry)) for entry in entries)


class CrowdReading(Phase[EntryGame]):
    name = "reading"
    ends = "Reading ends"
    takes_a_day = is_a_vote = True
    ends_its_half = False

    def open(self, game: EntryGame, at: Moment) -> float:
        game.number_entries()
        game.crowd = Crowd(readings=share_out(game.in_order(), _READERS, game.dice.throw()))
        return _READING_SECONDS

    def _reading(self, game: EntryGame, player: str) -> list[Entry]:
        """Return the entries that this player is to read, assigning some if they have none yet.

        A player with no entry of their own gets those that have the fewest readers.
        """
        readings = _crowd(game).readings
        if player not in readings:
            others = [e.number for e in game.in_order() if e.side != game.roster.side_of(player)]
            readings[player] = least_read(others, readings, _READERS)
        return [game.numbered(number) for number in readings[player]]

    def awaited(self, game: EntryGame) -> list[str]:
        finished = {*game.done, *_crowd(game).picks.picks}
        return [player for player in game.active() if player not in finished]

    def prompt(self, game: EntryGame) -> Panel:
        pick = ", and pick the best" if game.has_ballot else ""
        prize = game.ballot_prize if game.votes_decide else ""
        return Panel(
            game.wording.crowd_is_in.format(round=game.named_round(), count=len(game.entries)),
            lines(f"Press Read for your four{pick}.", prize),
            buttons=(game.button("Read", "read", primary=True),),
            tone=Tone.VOTE,
        )

    def whisper(self, game: EntryGame, player: str) -> Panel | None:
        return self.prompt(game) if game.options.pace == "day" else None

    def on_read(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        game.seat(move.person, at)
        return self._reading_panel(game, move.player)

    def _reading_panel(self, game: EntryGame, player: str, receipt: str = "") -> Panel:
        entries = self._reading(game, player)
        flags = tuple(flag_button(game, entry, player) for entry in entries)
        reports = tuple(game.report_button(e, f"Report {e.number}") for e in entries)
        return Panel(
            status=receipt or "Object or report first: the reading ends when all have finished.",
            buttons=() if game.votes_decide else (game.button("Done", "done"),),
            tone=Tone.VOTE,
            shows=tuple(map(game.reference, entries)),
        ).plus(
            Heading(game.wording.your_four, small=True),
            *([Paragraph(brief_line(game))] if game.theme else []),
            *_entry_items(game, entries, "Pick", "pick"),
            *([Choices("Object to one", flags)] if _may_object(game, player) else []),
            Choices("Report one as abusive", reports),
        )

    def _chosen(self, game: EntryGame, move: Move) -> Entry:
        game.require_seat(move.person)
        for entry in self._reading(game, move.player):
            if str(entry.number) == move.arg:
                return entry
        raise Refusal("not_yours_to_read", "That is not one of your four. Press Read again.")

    def on_pick(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        entry = self._chosen(game, move)
        _crowd(game).picks.picks[move.player] = entry.number
        picked = game.wording.picked.format(number=entry.number)
        return note(
            lines(picked, how_vote_counts(game, move.player)), game.button("Read again", "read")
        )

    def on_flag(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        if not _may_object(game, move.player):
            require_flagger(game, move.person)
            raise Refusal("no_flags", "This game has no objections.")
        receipt = set_flag(game, self._chosen(game, move), move.player, raised=move.verb == "flag")
        return self._reading_panel(game, move.player, receipt)

    on_unflag = on_flag

    def on_done(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        game.require_seat(move.person)
        game.mark_done(move.player)
        return note("Thank you for reading.")

    def close(self, game: EntryGame, at: Moment) -> None:
        # Numbers were given by lot, so a stable sort breaks the last ties by lot.
        entries = [entry for entry in game.in_order() if not entry.forfeit]
        # One that is held back is not tried, but keeps its place in the final, in case it may stay.
        shown = (entry for entry in entries if not game.is_withheld(entry))
        flagged = sorted(shown, key=lambda entry: -len(entry.flags))
        for place, entry in enumerate(flagged):
            if game.votes_decide and game.holds_trials:
                break  # The game calls the one entry that is to stand trial.
            if game.holds_trials and place < _MOST_TRIALS and len(entry.flags) >= _FLAGS_TO_TRY:
                game.trials.append(game.new_trial_by_flags(entry))
            elif len(entry.flags) >= _FLAGS_TO_REJECT:
                entry.rejected = True
        numbers = [entry.number for entry in entries]
        picks = game.votes() if game.votes_decide else _crowd(game).picks.tally(numbers)
        standing = list(filter(game.keeps_its_votes, entries)) if game.has_ballot else []
        standing.sort(key=lambda entry: (-picks[entry.number], -entry.points))
        _crowd(game).finalists = sorted(entry.number for entry in standing[:_FINALISTS])
        _crowd(game).seconds_left = game.options.defence + Deliberation.seconds
        _crowd(game).long_final = is_too_long(game, standing[:_FINALISTS])
        game.ballot = Ballot()

    def computer(self, game: EntryGame, me: Person, rng: Random) -> Iterator[Move]:
        entries = self._reading(game, me.id)
        for entry in entries:
            doubts = game.computer.vote(game, entry, None, rng) == "down" and rng.random() < 0.5
            if _may_object(game, me.id) and (doubts or game.computer.is_salad(game, entry)):
                yield Move(me, "flag", str(entry.number))
        sound = computers_shortlist(game, entries)
        yield Move(me, "pick", str(rng.choice(sound).number)) if sound else Move(me, "done")


def _halves(game: EntryGame) -> tuple[list[Entry], list[Entry]]:
    """Split the finalists between the final's two messages. The first is empty if one will do."""
    entries = [game.numbered(number) for number in _crowd(game).finalists]
    first = len(entries) // 2 if _crowd(game).long_final else 0
    return entries[:first], entries[first:]


def first_half_of_final(game: EntryGame) -> list[Panel]:
    if not (game.phase in (FINAL_DEFENCE, FINAL_VOTE) and _crowd(game).long_final):
        return []
    entries, title = _halves(game)[0], f"⭐ {game.named_round()}: the final, first half"
    return [
        Panel(
            tone=Tone.VOTE,
            key=game.key(f"round{game.round}final1"),
            shows=tuple(map(game.reference, entries)),
        ).plus(Heading(title, small=True), *_entry_items(game, entries, "Vote", "final"))
    ]


class _FinalBallot:
    """A mixin that keeps the final's vote open through both the defence and the jury's vote."""

    def _final(self, game: EntryGame, trials: Panel | None) -> Panel:
        entries = _halves(game)[1]
        prizes = f"The top three win {', '.join(map(str, CROWD_PRIZES))}."
        prizes = game.ballot_prize if game.votes_decide else prizes
        return Panel(
            text=paragraphs(
                lines(brief_line(game), f"Vote for the best. {prizes}") if entries else "",
                lines(trials.title, trials.text) if trials else "",
            ),
            fields=_entry_items(game, entries, "Vote", "final"),
            status=trials.status if trials else "",
            buttons=trials.buttons if trials else (),
            tone=Tone.VOTE,
            key=game.key(f"round{game.round}final"),
            shows=(*map(game.reference, entries), *(trials.shows if trials else ())),
        ).plus(Heading(f"⭐ {game.named_round()}: the final", small=True))

    def _yet_to_vote(self, game: EntryGame, player: str) -> list[Entry]:
        """Return the finalists that this player could still vote for."""
        entries = (game.numbered(number) for number in _crowd(game).finalists)
        shown = (entry for entry in entries if not game.is_withheld(entry))
        open_to = [e for e in shown if e.side != game.roster.side_of(player)]
        return [] if player in game.ballot.picks else open_to

    def on_final(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        entry = others_entry(game, move, game.wording.vote_for_another, even_if_held=True)
        if entry.number not in _crowd(game).finalists:
            raise Refusal("stale", game.wording.not_in_final)
        game.ballot.picks[move.player] = entry.number
        voted = game.wording.voted.format(number=entry.number)
        return note(lines(voted, how_vote_counts(game, move.player)))


class FinalDefence(_FinalBallot, Defence):
    name = "final_defence"

    def open(self, game: EntryGame, at: Moment) -> float:
        for trial in game.trials:
            trial.stage = "defence"
        return game.options.defence

    def prompt(self, game: EntryGame) -> Panel:
        return self._final(game, super().prompt(game))

    def close(self, game: EntryGame, at: Moment) -> None:
        super().close(game, at)
        spent = min(game.options.defence, game.clock.elapsed(at.now) / game.options.slow)
        _crowd(game).seconds_left -= spent


class FinalVote(_FinalBallot, Deliberation):
    name = "final_vote"
    takes_a_day = is_a_vote = True
    carries_on = ("final",)

    def open(self, game: EntryGame, at: Moment) -> float:
        return _crowd(game).seconds_left

    def awaited(self, game: EntryGame) -> list[str]:
        jurors = set(super().awaited(game))
        return [p for p in game.active() if p in jurors or self._yet_to_vote(game, p)]

    def prompt(self, game: EntryGame) -> Panel:
        jury = Panel("⚖️ The jury is out", f"{how_to_vote(game)} on each case.")
        return self._final(game, jury if at_stage(game, "jury") else None)

    def computer(self, game: EntryGame, me: Person, rng: Random) -> Iterator[Move]:
        yield from super().computer(game, me, rng)
        open_to = self._yet_to_vote(game, me.id)
        if entries := computers_shortlist(game, open_to):
            yield Move(me, "final", str(rng.choice(entries).number))


READING = CrowdReading()
FINAL_DEFENCE = FinalDefence()
FINAL_VOTE = FinalVote()

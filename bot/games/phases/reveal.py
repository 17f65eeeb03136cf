"""The phase that reveals third, second and first place in one message, then the standings.

The clock moves the reveal on, so where message edits are slow, steps are dropped and nobody waits.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from bot.engine.authority import require_host
from bot.engine.phase import Moment, Move, Phase
from bot.engine.ranking import places
from bot.engine.scoreboard import own_score_button, scoreboard
from bot.games.entries.entry import Entry, Stage
from bot.games.entries.game import EntryGame
from bot.games.phases.scores import SCORES
from bot.games.phases.trial import trial_panels
from bot.messages.panels import Block, Heading, Item, Panel, Paragraph, Reply, Tone
from bot.messages.text import Bold, Text, Typed, counted, joined, lines, printed

E = TypeVar("E", bound=EntryGame)

BEAT, STANDINGS = 4, 8
"""The seconds for which each step of the reveal, and then the standings, are shown."""
_MEDALS, _ORDINALS = "🥇🥈🥉", ("first", "second", "third")
_WORDS, _VOTES, _AUTHOR = range(3)
_FEWEST_SWEEP_VOTES = 2
_STEPS_WITH_A_VERDICT = 2
_LARGE_UP_TO = 100
_MOST_TIES_NAMED = 5
_MOST_SUMS = 8


def _beats(game: EntryGame) -> list[tuple[Entry, int]]:
    """List the steps of the reveal, each as an entry and how much of it to show.

    Only the winner's votes get a step to themselves.
    """
    podium = game.podium()
    told = {entry.number: (_WORDS, _AUTHOR) for entry in podium[1:]}
    return [
        (e, stage)
        for e in reversed(podium)
        for stage in told.get(e.number, (_WORDS, _VOTES, _AUTHOR))
    ]


def _is_a_sweep(game: EntryGame, entry: Entry) -> bool:
    """Return True if the entry won every vote from other sides, and there were at least two."""
    voters = [voter for voter in game.ballot.picks if game.roster.side_of(voter) != entry.side]
    picks = [game.ballot.picks[voter] for voter in voters]
    return game.votes()[entry.number] >= _FEWEST_SWEEP_VOTES and set(picks) == {entry.number}


def _merits(game: EntryGame) -> dict[str, int]:
    """Return what each placed side is ranked by: its votes, or its points if nobody voted."""
    votes = game.votes()
    return {e.side: votes[e.number] if votes else e.points for e in game.placed()}


def _off_the_podium(game: EntryGame) -> Text:
    """Name or count those who tied with third place. At a small table, give every other sum too."""

    def row(entry: Entry) -> Text:
        return (Bold(game.roster.shown(entry.side)), f" · {game.sum_of(entry)}")

    placed, merits = game.placed(), _merits(game)
    tied = [e for e in placed[3:] if merits[e.side] == merits[placed[2].side]]
    named = tied[:_MOST_TIES_NAMED]
    more = len(tied) - len(named)
    summed = sorted((e for e in game.entries.values() if e.sum), key=lambda entry: -entry.points)
    told = (*game.podium(), *tied)
    rest = [entry for entry in summed if entry not in told] if len(summed) <= _MOST_SUMS else []
    return lines(
        *(("Also tied: ", row(entry)) for entry in named),
        f"…and {more} more who tied" if more else "",
        "Everyone else:" if rest else "",
        *map(row, rest),
    )


def _entry_blocks(game: EntryGame, entry: Entry, stage: int) -> Iterator[Block]:
    votes, merits = game.votes(), _merits(game)
    place = places(merits)[entry.side]
    joint = "joint " if list(merits.values()).count(merits[entry.side]) > 1 else ""
    label = f"{_MEDALS[place - 1]} In {joint}{_ORDINALS[place - 1]} place"
    merit = counted(merits[entry.side], "vote" if votes else "point")
    earned = game.sum_of(entry) if entry.sum else merit
    author = joined(" · ", (("by ", Bold(game.roster.shown(entry.side))), earned))
    so_far = (
        "And the votes…" if votes else "And it scores…",
        f"{merit}. And it was written by…",
        author,
    )[stage]
    if place == 1 and len(entry.text) <= _LARGE_UP_TO:
        yield from (Item(label, ""), Paragraph(Typed(entry.text), "large"), Paragraph(so_far))
    else:
        yield Item(label, lines(entry.shown(), so_far))
    if stage > _WORDS and _is_a_sweep(game, entry):
        yield Paragraph("🧹 A clean sweep!", "large")


def reveal_frame(
    game: EntryGame, shown: Iterable[Entry], body: Iterable[Block], notes: Iterable[Block]
) -> Panel:
    """Draw a reveal's message around its `body`, which quotes the entries in `shown`.

    The `notes` and the standings are added only once the reveal has reached its end.
    """
    blocks: list[Block] = [Heading(f"🥁 {game.named_round()}: the reveal", small=True)]
    blocks += [Paragraph(Bold(printed(game.theme)))] if game.theme else []
    blocks += body
    if not game.is_revealing:
        blocks += notes
        blocks.append(Paragraph(scoreboard(game, with_moves=True)))
        blocks += [*game.transcript().reading_buttons, *own_score_button(game)]
    return Panel(
        tone=Tone.WIN,
        key=game.key(f"round{game.round}reveal"),
        shows=tuple(map(game.reference, shown)),
    ).plus(*blocks)


def _notes(game: EntryGame) -> Iterator[Block]:
    for text in (_off_the_podium(game), game.standings_note()):
        if text:
            yield Paragraph(text)


def reveal_panel(game: EntryGame) -> Panel:
    beats = _beats(game)[: game.beat + 1 if game.is_revealing else None]
    shown = {entry.number: (entry, stage) for entry, stage in beats}.values()
    body = (block for entry, stage in shown for block in _entry_blocks(game, entry, stage))
    return reveal_frame(game, (entry for entry, _ in shown), body, _notes(game))


class Reveal(Phase[E]):
    name = "results"
    runs_its_length = True
    ends = "Next"

    def steps(self, game: E) -> int:
        return len(_beats(game))

    def open(self, game: E, at: Moment) -> float:
        """Start the reveal, and return how many seconds it lasts.

        If the host skips, the phase opens a second time and shows the finished message.
        """
        if game.reveal_has_begun:
            game.stage = Stage.REVEALED
            return STANDINGS
        game.stage, game.beat = Stage.REVEALING, 0
        return STANDINGS + BEAT * self.steps(game)

    def alarm(self, game: E) -> float | None:
        if not game.is_revealing or game.waits_for_host:
            return None
        return (game.beat + 1) * BEAT * game.options.slow

    def ring(self, game: E, at: Moment) -> None:
        game.beat += 1
        if game.beat >= self.steps(game):
            game.stage = Stage.REVEALED

    def onward(self, game: E) -> tuple[str, str]:
        return ("next", str(game.beat)) if game.is_revealing else super().onward(game)

    def on_next(self, game: E, move: Move, at: Moment) -> Reply:
        require_host(game, move.person)
        if game.is_revealing and move.arg == str(game.beat):
            self.ring(game, at)
        return None

    def in_view(self, game: E) -> list[Panel]:
        """Return the trial's panels early in the reveal, so that players see its verdict."""
        return trial_panels(game) if game.is_revealing and game.beat < _STEPS_WITH_A_VERDICT else []

    def prompt(self, game: E) -> Panel:
        return reveal_panel(game)


REVEAL: Reveal[EntryGame] = Reveal()


def is_to_be_revealed(game: EntryGame) -> bool:
    """Return True if `REVEAL` comes next, once a round has been scored."""
    return game.is_revealing or (game.reveals and not game.reveal_has_begun)


def after_scoring(game: EntryGame) -> Phase | None:
    """Return the phase that follows a scored round: the reveal or the scores.

    If the round was the last and has no reveal, end the game and return None.
    """
    if is_to_be_revealed(game):
        return REVEAL
    return None if game.end_if_due() else SCORES

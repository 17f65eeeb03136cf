"""Takes reports of abusive text. Those in charge decide them in private, and no jury does."""

from itertools import islice

from bot.engine.authority import Rank, is_in_charge, rank_of
from bot.engine.game import Game
from bot.engine.paging import page_of
from bot.engine.parts import Report
from bot.engine.phase import Alert, Moment, Move
from bot.messages.panels import Item, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Typed, counted, in_chat, lines, quoted
from bot.ports.events import Person

REPORTS_TO_HOLD = 2
READERS_DECIDE_AFTER = 20
_TIME_TO_VOTE = 10
_VOTES_TO_DECIDE = 2
_REPORTS_A_ROUND = 3
_SHOWN_AT_ONCE = 4
_ROUND_IS_OVER = in_chat(
    "That round is over. A moderator can still use /gab hide.", elsewhere="That round is over."
)


def undecided(game: Game) -> list[str]:
    reported = [ref for ref, report in game.moderation.reports.items() if not report.dismissed]
    authors = game.transcript().authors if reported else {}
    return [ref for ref in reported if ref in authors]


def _has_enough_to_hold(game: Game, report: Report) -> bool:
    """Return True if enough players have reported a text. Onlookers' reports only raise alerts."""
    return sum(map(game.may_hold_back, report.by)) >= REPORTS_TO_HOLD


def report_entry(game: Game, move: Move, at: Moment) -> Reply:
    transcript = game.transcript()
    authors = transcript.authors
    if move.arg not in authors:
        buttons = [game.button(_label_of(ref).capitalize(), move.verb, ref) for ref in authors]
        if not buttons:
            raise Refusal("stale", _ROUND_IS_OVER)
        # A word within a sentence has no number on show, so say which is which.
        words = (
            (f"{_label_of(ref).capitalize()}: ", quoted(transcript.on_show[ref]))
            for ref in transcript.on_the_table
            if not game.is_held(ref)
        )
        text = lines("Report which, as abusive?", *words)
        return Panel(text=text, buttons=page_of(buttons, game, move))
    if _is_author(game, move.player, move.arg):
        raise Refusal("own_entry", "That one is yours. To take it down, ask the host.")
    report = game.moderation.reports.get(move.arg, Report())
    if report.dismissed:
        raise Refusal("dismissed", "That one has been looked at, and it stays.")
    if move.player not in report.by:
        if (
            sum(move.player in one.by for one in game.moderation.reports.values())
            >= _REPORTS_A_ROUND
        ):
            raise Refusal("too_many", f"You can report {_REPORTS_A_ROUND} a round, and you have.")
        game.moderation.reports[move.arg] = report
        report.by.append(move.player)
        is_new_hold = report.held_at is None and _has_enough_to_hold(game, report)
        if is_new_hold:
            report.held_at = at.now
            game.highlights.drop_line(move.arg)
            game.clock.leave_at_least(READERS_DECIDE_AFTER + _TIME_TO_VOTE, at.now)
        if is_new_hold or len(report.by) <= REPORTS_TO_HOLD:
            author = game.roster.members(game.roster.side_of(authors[move.arg]))
            at.alerts.append(Alert(_decision_panel(game, [move.arg]), but_not=author))
    return note("Reported. Those in charge will see it, and not who reported it.")


def drop_reports(game: Game, reporter: str, removed_by: str) -> None:
    """Discount a removed player's reports, except those of the remover's own writing.

    Otherwise a host could free their own entry by removing everyone who reported it.
    """
    for reference in undecided(game):
        report = game.moderation.reports[reference]
        if reporter in report.by and not _is_author(game, removed_by, reference):
            report.by.remove(reporter)
            if not _has_enough_to_hold(game, report):
                report.held_at = None
            if not report.by:
                del game.moderation.reports[reference]


def open_reports(game: Game, move: Move, at: Moment) -> Reply:
    if references := [ref for ref in undecided(game) if _may_rule(game, move.person, ref)]:
        return _decision_panel(game, references)
    if references := [ref for ref in undecided(game) if _may_vote(game, move.player, ref, at)]:
        buttons = (
            game.button(f"{way.title()} {_label_of(ref)}", "rule_on_report", f"{ref}:{way}")
            for ref in references[:_SHOWN_AT_ONCE]
            for way in ("show", "hide")
        )
        text = "Nobody in charge has decided, so readers do. Is it abusive?"
        return Panel("🚩 Reported", text, _items(game, references), buttons=tuple(buttons))
    who = f"Those in charge go first, for {READERS_DECIDE_AFTER} seconds, and then anyone who"
    text = f"There is none for you to decide. {who} neither wrote nor reported it."
    raise Refusal("not_host", text)


def has_reports_to_decide(game: Game, person: Person) -> bool:
    """Return True if a report is for this person to decide, now or once the readers may."""
    return any(
        _may_rule(game, person, reference) or _is_a_reader(game, person.id, reference)
        for reference in undecided(game)
    )


def rule_on_report(game: Game, move: Move, at: Moment) -> Reply:
    reference, _, way = move.arg.rpartition(":")
    if reference not in undecided(game):
        raise Refusal("stale", "That has been decided, or its round is over.")
    report = game.moderation.reports[reference]
    if way == "show" and _may_rule(game, move.person, reference):
        report.dismissed, report.held_at = True, None
        return note("It stays, and cannot be reported again.")
    if not _may_vote(game, move.player, reference, at):
        raise Refusal("not_host", "That one is not for you to decide.")
    report.votes[move.player] = way == "hide"
    readers = (p for p in game.roster.people() if _may_vote(game, p, reference, at))
    needed = len(list(islice(readers, _VOTES_TO_DECIDE)))
    if list(report.votes.values()).count(way == "hide") >= needed:
        report.dismissed, report.held_at = True, None
        if way == "hide":
            game.hide(reference)
    return note("Thank you. Nobody sees how you voted.")


def _label_of(reference: str) -> str:
    """Name a text for a button, from its reference: “number 2”, “objection 1” or “wild 7”."""
    *_, kind, last = ("", *reference.split("."))
    if not last.isdecimal():
        return last.replace("-", " ")
    return f"wild {last}" if kind == "wild" else f"number {last}"


def _is_author(game: Game, person: str, reference: str) -> bool:
    return game.roster.side_of(game.transcript().authors[reference]) == game.roster.side_of(person)


def _may_rule(game: Game, person: Person, reference: str) -> bool:
    own = _is_author(game, person.id, reference) and rank_of(game, person) < Rank.MODERATOR
    return is_in_charge(game, person) and not own


def _is_a_reader(game: Game, person: str, reference: str) -> bool:
    """Return True if the text is held back, and this player neither wrote nor reported it."""
    report = game.moderation.reports[reference]
    if report.held_at is None or not game.roster.is_seated(person) or person in report.by:
        return False
    return not _is_author(game, person, reference)


def _may_vote(game: Game, person: str, reference: str, at: Moment) -> bool:
    held_at = game.moderation.reports[reference].held_at
    has_waited = held_at is not None and at.now >= held_at + READERS_DECIDE_AFTER
    return has_waited and _is_a_reader(game, person, reference)


def _items(game: Game, references: list[str]) -> list[Item]:
    on_show = game.transcript().on_show
    counts = {ref: counted(len(game.moderation.reports[ref].by), "report") for ref in references}
    shown = references[:_SHOWN_AT_ONCE]
    return [
        Item(f"{_label_of(ref).capitalize()}: {counts[ref]}", Typed(on_show[ref])) for ref in shown
    ]


def _decision_panel(game: Game, references: list[str]) -> Panel:
    buttons = []
    for ref in references[:_SHOWN_AT_ONCE]:
        buttons.append(command_button(f"Hide {_label_of(ref)}", f"hide {ref}", primary=True))
        buttons.append(game.button(f"Let {_label_of(ref)} stay", "rule_on_report", f"{ref}:show"))
    text = "Hiding it takes it down, and shows you who wrote it."
    items, shown = _items(game, references), tuple(references[:_SHOWN_AT_ONCE])
    return Panel("🚩 Reported", text, items, buttons=buttons, tone=Tone.WARN, shows=shown)

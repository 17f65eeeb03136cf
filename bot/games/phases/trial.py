"""A trial: the objector has given a reason, the author defends, and the jury votes."""

from collections.abc import Iterator
from random import Random

from bot.engine.jury import Jury
from bot.engine.phase import Moment, Move, Phase
from bot.engine.views import countdown
from bot.games.entries.display import displayed, excerpt
from bot.games.entries.entry import Trial
from bot.games.entries.game import EntryGame
from bot.games.phases.voting import Voting, decide, how_to_vote, vote_buttons
from bot.games.phases.writing import require_text
from bot.messages.panels import Form, Heading, Panel, Reply, Status, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, counted, in_chat, joined, lines, paragraphs, plain, quoted
from bot.ports.events import Person

DEFENCE_LIMIT = 300
_MOVE_ON_SECONDS = 15
_MOST_CASES_LISTED = 4

_COMPUTER_DEFENCES = (
    "I have read the whole dictionary, and this is how it ends.",
    "That is exactly how my grandmother says it, and she is a toaster.",
    "Your Honour, it made perfect sense when I was writing it.",
    "Great art is never understood in its own round.",
    "I checked with three other computers and we all cried.",
    "If this is wrong, then so is everything I have ever written. Think about that.",
)


def at_stage(game: EntryGame, stage: str) -> list[Trial]:
    return [trial for trial in game.trials if trial.stage == stage]


def _drop_needless_trials(game: EntryGame) -> None:
    """Drop each waiting trial whose entry is already rejected, or may not be shown."""
    for trial in at_stage(game, "waiting"):
        if (entry := game.numbered(trial.entry)).rejected or game.is_withheld(entry):
            trial.stage = "dropped"


def _index(game: EntryGame, trial: Trial) -> int:
    return next(index for index, other in enumerate(game.trials) if other is trial)


def _charge(game: EntryGame, trial: Trial) -> Text:
    if trial.objector:
        return game.charge(game.in_public(trial))
    if trial.by_lot:
        return "This game has had no trial, so this one is called by lot. It has nothing to lose."
    objectors = counted(len(game.numbered(trial.entry).flags), "player")
    stakes = f"If it is rejected, it loses {game.points_at_stake}, and keeps its votes."
    return lines(
        f"{objectors.capitalize()} objected: {game.wording.question}",
        stakes if game.votes_decide and not trial.ruling else "",
    )


def _named_case(game: EntryGame, trial: Trial) -> Text:
    """Name the entry that is on trial, and quote it too where the ballot is no longer in view."""
    label = game.label(entry := game.numbered(trial.entry))
    return Bold(in_chat(label, elsewhere=f"{label}: {plain(excerpt(game, entry, 160))}"))


def _key(game: EntryGame, trial: Trial) -> str:
    return game.key(f"round{game.round}trial{_index(game, trial)}")


def _authors(game: EntryGame, trial: Trial) -> list[str]:
    side = game.numbered(trial.entry).side
    return [player for player in game.active() if game.roster.side_of(player) == side]


def _own_trials(game: EntryGame, player: str, stage: str) -> list[Trial]:
    side = game.roster.side_of(player)
    return [trial for trial in at_stage(game, stage) if game.numbered(trial.entry).side == side]


def trial_panels(game: EntryGame) -> list[Panel]:
    return [panel for trial in game.trials if trial.shown for panel in _trial_panels(game, trial)]


def _trial_panels(game: EntryGame, trial: Trial) -> Iterator[Panel]:
    entry, key = game.numbered(trial.entry), _key(game, trial)
    title, cross_title = f"⚖️ {game.label(entry)} on trial", "⚖️ And the challenger?"
    has_cross = trial.cross is not None and trial.plea != "concede"
    if trial.stage == "dropped":
        yield Panel(title, "This case was dropped.", key=key)
        if has_cross:
            yield Panel(cross_title, "This case was dropped.", key=f"{key}cross")
        return
    said = game.in_public(trial).defence
    defence = ("Defence: ", quoted(said)) if said else "No defence was offered."
    case = paragraphs(
        game.as_tried(entry), _charge(game, trial), "" if trial.plea == "concede" else defence
    )
    case = displayed(game, entry) if game.is_withheld(entry) else case
    question = game.wording.trial_question if trial.objector else game.wording.flag_question
    outcome = lines(Bold(trial.ruling), _tally(trial.jury)) if trial.ruling else ""
    panel = _panel(game, trial.jury, key, title, case, question, outcome)
    yield panel.changed(shows=(game.reference(entry), *game.remarks(trial)))
    if trial.cross and has_cross:
        asked = paragraphs(_charge(game, trial), game.wording.cross_question)
        cross = _panel(
            game, trial.cross, f"{key}cross", cross_title, asked, "", _tally(trial.cross)
        )
        yield cross.changed(shows=game.remarks(trial)[:1])


def _tally(jury: Jury) -> str:
    return f"Jury: {jury.verdict}" if jury.verdict else ""


def _panel(
    game: EntryGame, jury: Jury, key: str, title: str, text: Text, question: str, outcome: Text
) -> Panel:
    if outcome:
        return Panel(text=paragraphs(text, outcome), key=key).plus(Heading(title, small=True))
    return Panel(
        text=paragraphs(text, Bold(question) if question else ""),
        buttons=vote_buttons(game, jury, key),
        thumbs=not jury.secret,
        offers_down=game.options.offer_down,
        tone=Tone.VOTE,
        key=key,
    ).plus(Heading(title, small=True))


class Defence(Phase[EntryGame]):
    name = "defence"
    ends = "The jury sits"

    def open(self, game: EntryGame, at: Moment) -> float:
        waiting = at_stage(game, "waiting")
        for trial in waiting if game.options.trials == "together" else waiting[:1]:
            trial.stage = "defence"
        return game.options.defence

    def awaited(self, game: EntryGame) -> list[str]:
        unanswered = (trial for trial in at_stage(game, "defence") if not trial.plea)
        return list(
            dict.fromkeys(author for trial in unanswered for author in _authors(game, trial))
        )

    def close(self, game: EntryGame, at: Moment) -> None:
        for trial in at_stage(game, "defence"):
            trial.stage, trial.shown = "jury", True
            if trial.plea == "concede":
                _decide(game, trial)

    def prompt(self, game: EntryGame) -> Panel:
        trials = at_stage(game, "defence")
        cases = [lines(_named_case(game, trial), _charge(game, trial)) for trial in trials]
        more = (
            f"…and {len(cases) - _MOST_CASES_LISTED} more."
            if len(cases) > _MOST_CASES_LISTED
            else ""
        )
        # Naming who is awaited would give a hidden author away.
        status: Text = "If it is yours, press Defend. The jury sees your words, not your name."
        if game.options.authors == "named":
            status = ("Waiting for a defence from ", game.names(self.awaited(game)), ".")
        buttons = [game.button("Defend", "defend", primary=True), game.button("Concede", "concede")]
        buttons.append(game.button("Stand by it", "stand"))
        if game.options.move_on:
            buttons.append(game.button("Move on", "move_on"))
        reasons = (game.remarks(trial)[0] for trial in trials[:_MOST_CASES_LISTED])
        # A status goes when the phase ends, so no reason stays in a message that is not redrawn.
        return Panel(
            f"⚖️ {counted(len(trials), 'case')} to answer",
            status=paragraphs(*cases[:_MOST_CASES_LISTED], more, status),
            shows=(*reasons, *game.transcript().on_the_table),
            buttons=tuple(buttons),
            tone=Tone.VOTE,
            fleeting=True,
        )

    def offers(self, game: EntryGame, player: str, verb: str) -> bool:
        is_a_plea = verb in ("defend", "stand", "concede")
        return not is_a_plea or bool(_own_trials(game, player, "defence"))

    def whisper(self, game: EntryGame, player: str) -> Panel | None:
        trials = _own_trials(game, player, "defence")
        if not trials:
            return None
        return Panel(
            game.wording.on_trial,
            paragraphs(
                *(_charge(game, t) for t in trials[:_MOST_CASES_LISTED]),
                "Reply here with your defence.",
            ),
            deadline=countdown(game),
            buttons=(game.button("Defend", "defend", primary=True),),
            tone=Tone.VOTE,
        )

    def _require_own_trials(self, game: EntryGame, move: Move) -> list[Trial]:
        """Return the cases that this player's side has to answer, or refuse if there are none.

        One defence serves every case against an entry.
        """
        if trials := _own_trials(game, move.player, "defence"):
            return trials
        raise Refusal("not_accused", "Nothing of yours is on trial. You can vote in a moment.")

    def on_defend(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        trials = self._require_own_trials(game, move)
        charges = joined("\n\n", (_charge(game, trial) for trial in trials[:_MOST_CASES_LISTED]))
        return Form(
            "Your defence",
            game.action("say"),
            label="Tell the jury why it stands",
            limit=DEFENCE_LIMIT,
            text=paragraphs(game.numbered(trials[0].entry).shown(), charges),
            value=trials[0].defence,
        )

    def on_say(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        trials = self._require_own_trials(game, move)
        defence = require_text(move, "defence", DEFENCE_LIMIT, game.button("Edit", "defend"))
        for trial in trials:
            trial.defence, trial.defender = defence, move.player
            trial.plea = trial.plea or "stand"
        return note("Your defence is in.")

    def on_stand(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        for trial in self._require_own_trials(game, move):
            trial.plea = trial.plea or "stand"
        return note("You stand by it. Over to the jury.")

    def on_concede(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        trials = {str(_index(game, trial)): trial for trial in self._require_own_trials(game, move)}
        if len(trials) > 1 and move.arg not in trials:
            buttons = (game.button(trial.word, "concede", index) for index, trial in trials.items())
            return Panel(text="Concede which word?", buttons=tuple(buttons))
        trials.get(move.arg, next(iter(trials.values()))).plea = "concede"
        return note("You conceded.")

    def on_move_on(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        game.require_seat(move.person)
        if not game.options.move_on:
            raise Refusal("no_move_on", "In this game the author gets their whole time.")
        game.clock.cut_to(_MOVE_ON_SECONDS * game.options.slow, at.now)
        return note("The author has only a few seconds left.")

    def computer(self, game: EntryGame, me: Person, rng: Random) -> Iterator[Move]:
        yield Move(me, "say", text=rng.choice(_COMPUTER_DEFENCES))


def _decide(game: EntryGame, trial: Trial) -> None:
    if trial.plea != "concede":
        for jury in filter(None, (trial.jury, trial.cross)):
            decide(game, jury)
    trial.stage = "decided"
    has_stakes = trial.objector and not game.votes_decide
    trial.ruling = game.rule_on(trial) if has_stakes else game.rule_without_a_reason(trial)


class Deliberation(Voting):
    name = "deliberation"
    seconds = 25

    def juries(self, game: EntryGame) -> dict[str, Jury]:
        juries = {}
        for trial in at_stage(game, "jury"):
            juries[_key(game, trial)] = trial.jury
            if trial.cross:
                juries[f"{_key(game, trial)}cross"] = trial.cross
        return juries

    def awaited(self, game: EntryGame) -> list[str]:
        juries = self.juries(game).values()
        return [
            player for player in game.active() if any(j.awaits(game.roster, player) for j in juries)
        ]

    def finished(self, game: EntryGame) -> bool:
        return not (self.awaited(game) or (game.waits_for_onlookers and self.juries(game)))

    def close(self, game: EntryGame, at: Moment) -> None:
        for trial in at_stage(game, "jury"):
            _decide(game, trial)

    def prompt(self, game: EntryGame) -> Panel:
        """Return the last open case's panel, with instructions on how to vote.

        The countdown goes on that case, since people react to the message that shows it.
        """
        juries = self.juries(game)
        where = "each case" if len(juries) > 1 else "this message"
        text: Text = in_chat(f"{how_to_vote(game)} on {where}.", elsewhere="Vote 👍 or 👎.")
        if not any(jury.only for jury in juries.values()):
            text = (text, " The author and those who objected have no vote.")
        cases = [panel for panel in trial_panels(game) if panel.key in juries]
        return (cases[-1] if cases else Panel("⚖️ The jury is out")).plus(Status(text))

    def computer(self, game: EntryGame, me: Person, rng: Random) -> Iterator[Move]:
        for trial in at_stage(game, "jury"):
            if trial.jury.may_vote(game.roster, me.id):
                vote = game.computer.vote(game, game.numbered(trial.entry), trial, rng)
                yield Move(me, vote, _key(game, trial))
                if trial.cross:
                    yield Move(me, "up", f"{_key(game, trial)}cross")


DEFENCE = Defence()
DELIBERATION = Deliberation()


def next_trial_phase(game: EntryGame, finished: Phase) -> Phase | None:
    """Return the phase that the trials need next, or None if all have been heard."""
    if finished is DEFENCE:
        return DELIBERATION
    _drop_needless_trials(game)
    return DEFENCE if at_stage(game, "waiting") else None

"""The phase in which players read the entries, give thumbs, pick favourites and object."""

from collections.abc import Iterator
from random import Random

from bot.engine.jury import Jury
from bot.engine.phase import Moment, Move
from bot.engine.views import countdown
from bot.games.entries.display import entry_item, others_entry
from bot.games.entries.entry import Entry
from bot.games.entries.game import EntryGame
from bot.games.phases.exhibits import ballot, entry_key, instructions, is_up, lay_out, review_title
from bot.games.phases.flags import (
    flag,
    flag_panel,
    is_flagged_out,
    may_flag,
    others_entries,
)
from bot.games.phases.voting import Voting, computers_shortlist, decide, how_vote_counts
from bot.games.phases.writing import require_text
from bot.messages.panels import Form, Panel, Reply, Status, Tone, note
from bot.messages.refusal import Refusal, is_allowed
from bot.messages.text import Text, lines, paragraphs
from bot.ports.events import Person

REASON_LIMIT = 200
_SECONDS = 20
_SECONDS_PER_ENTRY = 8


def reading_time_for(entries: int) -> int:
    return _SECONDS + _SECONDS_PER_ENTRY * entries


def reading_time(game: EntryGame) -> int:
    return reading_time_for(len(game.entries))


class Review(Voting):
    name = "review"
    ends = "Time is up"
    takes_a_day = is_a_vote = True

    def open(self, game: EntryGame, at: Moment) -> float:
        game.number_entries()
        for entry in game.entries.values():
            entry.jury = game.new_jury(entry.side) if game.review_question else None
        lay_out(game)
        return reading_time(game)

    def juries(self, game: EntryGame) -> dict[str, Jury]:
        return {entry_key(game, e): e.jury for e in game.entries.values() if e.jury}

    def jury_on(self, game: EntryGame, key: str) -> Jury | None:
        number = key.rpartition("entry")[2]
        for entry in game.entries.values():
            if str(entry.number) == number and entry_key(game, entry) == key:
                return entry.jury
        return None

    def waits_for_thumbs(self, game: EntryGame) -> bool:
        """Return True if the review waits for every reader's thumbs.

        Where votes decide the score, thumbs are only for readers who see a problem.
        """
        return not (game.votes_decide and game.has_ballot)

    def awaited(self, game: EntryGame) -> list[str]:
        return [player for player in game.roster.seats if self.awaits(game, player)]

    def awaits(self, game: EntryGame, person: str) -> bool:
        here = game.roster.is_active(person, game.round)
        return here and person not in game.done and self._has_work(game, person)

    def finished(self, game: EntryGame) -> bool:
        anyone = any(self.awaits(game, player) for player in game.roster.seats)
        held = game.moderation.reports and any(map(game.is_withheld, game.entries.values()))
        return not (anyone or held or game.waits_for_onlookers)

    def _others(self, game: EntryGame, player: str) -> Iterator[Entry]:
        side = game.roster.side_of(player)
        return (e for e in game.entries.values() if e.side != side and is_up(game, e))

    def _has_work(self, game: EntryGame, player: str) -> bool:
        if next(self._others(game, player), None) is None:
            return False
        if player in game.objecting or (game.has_ballot and player not in game.ballot.picks):
            return True
        if not self.waits_for_thumbs(game):
            return False
        if game.waits_for_done:
            return True
        if not (game.has_ballot or game.review_question):
            return game.may_object(player)  # Only Done says that they will not.
        juries = (entry.jury for entry in self._others(game, player))
        return any(jury and jury.awaits(game.roster, player) for jury in juries)

    def close(self, game: EntryGame, at: Moment) -> None:
        for entry in game.entries.values():
            if entry.jury:
                for voter, pick in game.ballot.picks.items():
                    if pick == entry.number:  # A favourite counts as a thumb up.
                        entry.jury.slips.setdefault(voter, "up")
                entry.rejected = decide(game, entry.jury).rejected
            elif entry.flags and is_up(game, entry) and not game.holds_trials:
                entry.rejected = is_flagged_out(game, entry)

    def prompt(self, game: EntryGame) -> Panel:
        # Nobody waits for the author of the only entry, so the list would give them away.
        telling = len(game.entries) == 1 and game.options.authors == "hidden"
        waiting: Text = "" if telling else ("Still reading: ", game.names(self.awaited(game)))
        buttons = []
        if not (game.votes_decide and game.has_ballot):  # There, a vote is how one finishes.
            buttons.append(game.button("Done", "done", primary=not game.has_ballot))
        if game.layout != "one_ballot":
            title, steps = review_title(game), instructions(game)
            return Panel(
                title, steps, status=waiting, buttons=buttons, tone=Tone.VOTE, fleeting=True
            )
        if game.takes_flags:
            buttons.insert(0, game.button("Object", "doubts"))
        elif game.holds_trials and game.has_ballot:
            buttons.insert(0, game.button(game.objection_label, "objections"))
        if not game.options.flags:  # Otherwise the instructions lead, and Report is in the Menu.
            waiting = lines(instructions(game), waiting)
            buttons.append(game.button("Report", "report_entry"))
        return ballot(game)[-1].plus(*([Status(waiting)] if waiting else []), *buttons)

    def in_view(self, game: EntryGame) -> list[Panel]:
        return game.backdrop()

    def offers(self, game: EntryGame, player: str, verb: str) -> bool:
        if verb == "doubts":
            return may_flag(game, player)
        if verb in ("objections", "object"):
            return is_allowed(lambda: game.require_objection_left(player))
        return True

    def whisper(self, game: EntryGame, player: str) -> Panel | None:
        if game.live:
            return None
        text = game.wording.go_and_vote
        return Panel(f"🗳️ {game.title}, round {game.round}", text, deadline=countdown(game))

    def on_done(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        game.require_seat(move.person)
        game.mark_done(move.player)
        return None

    def on_favourite(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        if not game.has_ballot:
            raise Refusal("no_ballot", "There is no vote for favourites this round.")
        entry = others_entry(game, move, game.wording.pick_another, even_if_held=True)
        game.ballot.picks[move.player] = entry.number
        done = [game.button("Done", "done")] if move.player in self.awaited(game) else []
        if shared := how_vote_counts(game, move.player):
            return note(f"{game.label(entry)} is your favourite. {shared}")
        return note(f"{game.label(entry)} is your favourite. Nobody sees who picked what.", *done)

    def on_doubts(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        return flag_panel(game, move.person)

    def on_flag(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        return flag(game, move, raised=True)

    def on_unflag(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        return flag(game, move, raised=False)

    def on_objections(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        self._require_objector(game, move, at)
        objection = game.objection_label
        items = (
            entry_item(game, e, game.button(f"{objection} {e.number}", "object", e.number))
            for e in others_entries(game, move.player)
        )
        return Panel(text="Which one?", fields=tuple(items))

    def _require_objector(self, game: EntryGame, move: Move, at: Moment) -> None:
        if game.takes_flags:
            raise Refusal("stale", "Objecting has changed. Use the game's newest message.")
        if game.waits_for_onlookers:
            game.seat(move.person, at)
        game.require_seat(move.person)
        game.require_objection_left(move.player)

    def _open_to_objection(self, game: EntryGame, move: Move, at: Moment) -> Entry:
        entry = others_entry(game, move, "Leave it to the others.")
        self._require_objector(game, move, at)
        return entry

    def on_object(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        entry = self._open_to_objection(game, move, at)
        if move.player not in game.objecting:
            game.objecting.append(move.player)
        risk = "If the jury disagrees, you lose points." if game.options.penalty else ""
        return Form(
            game.wording.objecting.format(label=game.objection_label, number=entry.number),
            game.action("objection", entry.number),
            label=game.wording.objection_label,
            limit=REASON_LIMIT,
            text=paragraphs(entry.shown(), risk),
            choice=game.grounds(entry),
        )

    def on_objection(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        entry = self._open_to_objection(game, move, at)
        again = game.button("Try again", "object", entry.number)
        grounds = game.grounds(entry)
        if grounds and move.choice not in grounds.options:
            raise Refusal("on_trial", "Someone got to that word first. Pick another.", again)
        reason = require_text(move, "reason", REASON_LIMIT, again)
        game.trials.append(
            game.new_trial(entry, move.player, reason, move.choice if grounds else "")
        )
        game.objecting = [player for player in game.objecting if player != move.player]
        return note(f"{game.label(entry)} goes on trial when the reading ends.")

    def computer(self, game: EntryGame, me: Person, rng: Random) -> Iterator[Move]:
        others = sorted(self._others(game, me.id), key=lambda entry: entry.number)
        suspect = rng.choice(others)
        objects = game.holds_trials and game.may_object(me.id)
        if objects and (case := game.computer.objection(game, suspect, rng)):
            if not game.takes_flags:
                yield Move(me, "objection", str(suspect.number), choice=case[0], text=case[1])
            elif may_flag(game, me.id):
                yield Move(me, "flag", str(suspect.number))
        flags_salads = game.takes_flags and not game.holds_trials and may_flag(game, me.id)
        for entry in others:
            if entry.jury:
                yield Move(me, game.computer.vote(game, entry, None, rng), entry_key(game, entry))
            elif flags_salads and game.computer.is_salad(game, entry):
                yield Move(me, "flag", str(entry.number))
        sound = computers_shortlist(game, others)
        if game.has_ballot and sound:
            weights = [1 if game.votes_decide else 1 + max(entry.points, 0) for entry in sound]
            yield Move(me, "favourite", str(rng.choices(sound, weights)[0].number))
        yield Move(me, "done")


REVIEW = Review()

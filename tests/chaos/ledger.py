"""What players were promised, set against what was saved. It uses none of the bot's code."""

import re
from collections import Counter
from itertools import pairwise

from tests.chaos.promises import is_an_answer, jury, mark_of, promise_of, round_of

_MOST_LATE = 60 + 35
"""Seconds that the bot allows itself to deliver a prompt, and to give up on an address."""
_WITH_NO_RIVALS = ("solitaire", "spokes-solo", "together")


def _is_scored(state):
    return state.get("stage") in ("scored", "revealing", "revealed")


def _right_guesses(state, player):
    questions = state.get("questions", {}).values()
    return sum(question["guesses"].get(player) == question["right"] for question in questions)


def _final_scores(state):
    """Return each player's score. There is no leaderboard unless two sides have played."""
    seats = {player: seat for player, seat in state["roster"]["seats"].items() if seat["played"]}
    sides = {p: p if seat["team"] is None else f"team:{seat['team']}" for p, seat in seats.items()}
    scores = {player: state["scores"][side] for player, side in sides.items()}
    return scores if len(set(sides.values())) > 1 else {}


class Ledger:
    def __init__(self):
        self.counts, self.faults = Counter(), []

    def audit(self, evidence):
        """Returns whether all was well with this game."""
        saves, before = evidence.saves, len(self.faults)
        name = f"{saves[-1].game if saves else 'nothing'} in {evidence.channel}"
        self.counts["games"] += 1
        self.counts["thumbs"] += len(evidence.thumbs)
        self.counts[f"messages on {evidence.platform}"] += len(evidence.posts)
        for kind, check in (
            ("lost", self._lost_moves),
            ("lost", self._lost_thumbs),
            ("lost", self._lost_placings),
            ("lost", self._lost_entries),
            ("unanswered", self._unanswered_dms),
            ("left up", self._quotes_left_up),
            ("lost", self._lost_voiding),
            ("scored twice", self._double_scores),
            ("stuck", self._overdue),
            ("stuck", self._unfinished),
            ("doubled", self._doubles),
        ):
            try:
                self.faults += [(kind, f"{name}: {detail}") for detail in check(evidence)]
            except (LookupError, TypeError, ValueError) as error:  # The other games still count.
                self.faults.append(("unreadable", f"{name}: {check.__name__} met {error!r}"))
        return len(self.faults) == before

    def _lost_moves(self, evidence):
        """From the instant of a receipt, every save must show its move, for as long as it lasts.

        If that time was over by then, one of the saves up to the one that ended it must.
        """
        saves = evidence.saves
        for reply in evidence.replies:
            if evidence.hidden and evidence.hidden in reply.text:
                continue  # A moderator has taken it out of the game.
            made_in = saves[reply.made_in - 1].state if reply.made_in else None
            if not (promise := promise_of(reply, made_in["phase_name"] if made_in else "")):
                continue
            during = [
                save
                for save in saves[max(0, reply.made_in - 1) :]
                if not made_in or promise.lasts(save.state) <= promise.lasts(made_in)
            ]
            lasting = [save for save in during if save.number >= reply.came_after]
            self.counts["receipts"] += 1
            self.counts["receipts checked against the save that ended their phase"] += not lasting
            if lasting:
                kept = reply.came_after and all(promise.shows(s.state, reply) for s in lasting)
            else:
                last, ending = during[-1], saves[during[-1].number]
                kept = promise.shows(last.state, reply) or (
                    promise.closes(last, ending, reply)
                    if promise.closes
                    else promise.shows(ending.state, reply)
                )
            if not kept:
                yield f"{reply.player}'s {reply.verb}, answered with “{promise.words}”"

    def _lost_thumbs(self, evidence):
        """A thumb gets no receipt, but one that was there before the close must count."""
        for thumb in evidence.thumbs:
            for last, closed in pairwise(evidence.saves):
                if last.state["step"] <= thumb.step < closed.state["step"]:
                    due = last.state["clock"]["opened"] + last.state["clock"]["length"]
                    # One that came just as the time ran out may fairly go either way.
                    checked = thumb.at < closed.at and thumb.at + 2 < max(closed.at, due)
                    self.counts["thumbs checked"] += checked
                    if checked and thumb.player not in jury(closed.state, thumb.panel)["thumbs"]:
                        yield f"{thumb.player}'s thumb on {thumb.panel}"

    def _double_scores(self, evidence):
        states = [save.state for save in evidence.saves]
        for before, after in pairwise(states):
            if after["step"] < before["step"]:
                yield f"it went back from step {before['step']} to {after['step']}"
            elif round_of(before) == round_of(after) and _is_scored(before):
                if after["scores"] != before["scores"]:
                    yield f"round {after['round']} changed after it was scored"
            elif round_of(before) == round_of(after) and _is_scored(after) and "pot" not in after:
                self.counts["rounds added up"] += not after["trials"]
                for side, entry in {} if after["trials"] else after["entries"].items():
                    gain = after["scores"][side] - before["scores"].get(side, 0)
                    if gain != entry["points"] + entry["bonus"] + 10 * _right_guesses(after, side):
                        yield f"{side} gained {gain} for an entry worth {entry['points']}"
            solvers = [puzzle["solvers"] for puzzle in after.get("puzzles", ())]
            if any(len(set(players)) < len(players) for players in solvers):
                yield "someone solved a puzzle twice"

    def _lost_placings(self, evidence):
        """Whoever played a game to its end is on the leaderboard, with their final score."""
        records, last_of_each = evidence.records, {}
        for state in (save.state for save in evidence.saves if save.state["won"]):
            last_of_each[
                f"{state['id']}.{round_of(state)[0]}" if state["night"] else state["id"]
            ] = state
        for result, state in last_of_each.items():
            if evidence.saves[-1].game in _WITH_NO_RIVALS:
                if records.solo_scores != [*{state["scores"][one] for one in state["winners"]}]:
                    yield f"its best score is {records.solo_scores}, not {state['scores']}"
                continue
            scores = _final_scores(state)
            self.counts["placings"] += len(scores)
            placed = records.voided if evidence.is_voided else records.results.get(result, {})
            if placed != scores:
                yield f"the leaderboard has {placed}, and the final scores were {scores}"

    def _lost_entries(self, evidence):
        """Every entry of a scored round is in the records, unless a moderator hid it."""
        scored = {round_of(s.state): s.state for s in evidence.saves if _is_scored(s.state)}
        for entry in (one for state in scored.values() for one in state["entries"].values()):
            self.counts["entries"] += 1
            is_kept = (entry["author"], entry["text"]) in map(tuple, evidence.records.entries)
            if not (is_kept or evidence.hidden == mark_of(entry["author"])):
                yield f"{entry['author']}'s entry is not in the records"

    def _unanswered_dms(self, evidence):
        for dm in evidence.dms:
            self.counts["DMs"] += 1
            self.counts["DMs sent while the bot was down"] += dm.bot_was_down
            if not any(map(is_an_answer, dm.answers)):
                yield f"{dm.player}'s DM"

    def _quotes_left_up(self, evidence):
        """A hidden entry is in no message and no record."""
        if evidence.hidden:
            self.counts["take-downs"] += 1
            if any(evidence.hidden in message for message in evidence.on_show):
                yield "a message still quotes the hidden entry"
            if any(evidence.hidden in text for _, text in evidence.records.entries):
                yield "the records still have the hidden entry"

    def _lost_voiding(self, evidence):
        if evidence.is_voided:
            self.counts["voided games"] += 1
            if any(evidence.records.results.values()):
                yield "a voided game is still on the leaderboard"
            if not any("voided the game" in message for message in evidence.on_show):
                yield "the channel was never told that its game is void"

    def _overdue(self, evidence):
        """At any time, and even if it went on afterwards. Nobody in a party presses Pause."""
        for before, after in pairwise(evidence.saves):
            clock, phase = before.state["clock"], before.state["phase_name"]
            due = max(before.at, clock["opened"] + clock["length"])
            if clock["up"]:  # The phase waits for missed DMs, which each start reads afresh.
                due = max([due, *(start for start in evidence.starts if start < after.at)])
            late = after.at - due
            if late > _MOST_LATE and not before.state["ending"]:
                yield f"it stood {late:.0f} s past the deadline of {phase}"
            if after.state["pause"]["number"] > before.state["pause"]["number"]:
                yield f"it paused itself in {phase}"

    def _unfinished(self, evidence):
        last = evidence.saves[-1].state if evidence.saves else {"phase_name": "no lobby"}
        if last.get("ending") != "finished":
            yield f"it got as far as {last['phase_name']}"
        elif not any(re.search("final scores|the recap", post.title) for post in evidence.posts):
            yield "its result was never posted"
        elif len(results := evidence.records.results) != 1 + round_of(last)[0]:
            yield f"{len(results)} results were recorded"

    def _doubles(self, evidence):
        """Titles recur in a game, but each panel has one nonce, saved before it is first sent."""
        saved = {post["nonce"] for save in evidence.saves for post in save.posts.values()}
        titles, seen, doubles = Counter(post.title for post in evidence.posts), set(), []
        for post in evidence.posts:
            if post.nonce in seen or (post.nonce not in saved and titles[post.title] > 1):
                doubles.append(f"“{post.title}”")
            seen.add(post.nonce)
        return doubles

"""What players were promised, set against what was saved. It uses none of the bot's code."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple


def _juries(state):
    entries = {f"entry{entry['number']}": entry["jury"] for entry in state["entries"].values()}
    trials = {
        f"trial{number}{suffix}": trial[part]
        for number, trial in enumerate(state["trials"])
        for part, suffix in (("jury", ""), ("cross", "cross"))
    }
    return entries | trials


def _jury(state, panel_key):
    return _juries(state).get(re.sub(r".*round\d+", "", panel_key)) or {"slips": {}, "thumbs": {}}


def _phase(state):
    return state["step"]


def _round(state):
    return (state["night"] or {"at": 0})["at"], state["round"]


def _game(state):
    return 0


def _entry(state, move):
    entries = state["entries"].values()
    return any((entry["author"], entry["text"]) == (move.player, move.text) for entry in entries)


def _is_done(state, move):
    return move.player in state["done"]


def _is_closing(state, move):
    return state["clock"]["up"] or state["ending"]


def _picked(ballot, move):
    return ballot["picks"].get(move.player) == int(move.arg)


class Promise(NamedTuple):
    verbs: str
    words: str
    lasts: Callable
    """The move must stay on record for as long as this stays the same."""
    shows: Callable
    only_in: str = ""
    """A DM does not say what it answers, so a late one must not be taken for the next move's."""


PROMISES = (
    Promise("open", "table is open", _game, lambda s, m: m.player in s["roster"]["seats"]),
    Promise("join", "You're in", _game, lambda s, m: m.player in s["roster"]["seats"]),
    Promise("say", "(Story|Sentence) saved", _round, _entry),
    Promise("done", "Locked", _round, lambda s, m: m.player in s["locks"]),
    Promise("done", "Done[.] Your", _phase, _is_done),
    Promise("pass|give_up", "Nobody will wait", _phase, _is_done),
    Promise("keep|say", "keep your hand|Your new hand", _phase, _is_done, only_in="swapping"),
    Promise("favourite", "is your favourite", _round, lambda s, m: _picked(s["ballot"], m)),
    Promise("best|final", "You voted for", _round, lambda s, m: _picked(s["ballot"], m)),
    Promise("pick", "You picked", _round, lambda s, m: _picked(s["crowd"]["picks"], m)),
    Promise(
        "flag",
        "You flagged",
        _round,
        lambda s, m: any(m.player in entry["flags"] for entry in s["entries"].values()),
    ),
    Promise(
        "up|down",
        "You voted (yes|no)",
        _phase,
        lambda s, m: _jury(s, m.arg)["slips"].get(m.player) == m.verb,
    ),
    Promise(
        "objection",
        "goes on trial",
        _round,
        lambda s, m: any(trial["objector"] == m.player for trial in s["trials"]),
    ),
    Promise(
        "say",
        "defence is in",
        _phase,
        lambda s, m: any(trial["defence"] == m.text for trial in s["trials"]),
    ),
    Promise(
        "say",
        "Yes! ",
        _phase,
        lambda s, m: any(m.player in p["solvers"] for p in s["puzzles"]),
        only_in="heat|solving|stealing|tie_break",
    ),
    # Each of these ends its phase, so that phase must not be on record as still open.
    Promise("say", "You played", _phase, _is_closing, only_in="laying"),
    Promise("skip", "Moving on", _phase, _is_closing),
)


class Receipt(NamedTuple):
    move: object
    promise: Promise
    made_in: dict
    saves_by_then: int


class Post(NamedTuple):
    """A message as it was first posted."""

    nonce: str
    title: str


class Ledger:
    def __init__(self, history):
        self._history = history
        self._receipts, self._thumbs = defaultdict(list), defaultdict(list)
        self.counts, self.faults = Counter(), []

    def note_reply(self, channel, move, made_in, reply):
        """Anything but a receipt promises nothing."""
        phase = made_in["phase_name"] if made_in else ""
        fitting = (
            p for p in PROMISES if move.verb in p.verbs.split("|") and re.match(p.only_in, phase)
        )
        if promise := next((one for one in fitting if re.search(one.words, reply)), None):
            saves = len(self._history.of(channel))
            self._receipts[channel].append(Receipt(move, promise, made_in, saves))

    def note_thumb(self, channel, player, panel_key, step, at):
        self._thumbs[channel].append((player, panel_key, step, at))

    def audit(self, platform, channel, posts):
        saves = self._history.of(channel)
        name = f"{saves[-1].game if saves else 'nothing'} in {channel}"
        self.counts["games"] += 1
        self.counts["moves with a receipt"] += len(self._receipts[channel])
        self.counts["thumbs"] += len(self._thumbs[channel])
        self.counts[f"messages on {platform}"] += len(posts)
        self.counts[f"doubled on {platform}"] += _doubled(saves, posts)
        for kind, found in (
            ("lost", self._lost_moves(channel, saves)),
            ("lost", self._lost_thumbs(channel, saves)),
            ("scored twice", self._double_scores(saves)),
            ("stuck", self._unfinished(saves, posts)),
        ):
            self.faults += [(kind, f"{name}: {detail}") for detail in found]

    def audit_database(self):
        if (verdict := self._history.rows("PRAGMA integrity_check")) != [("ok",)]:
            self.faults.append(("damaged", str(verdict)))
        for (channel,) in self._history.rows("SELECT channel FROM games WHERE set_aside"):
            self.faults.append(("damaged", f"the game in {channel} was set aside"))

    def _lost_moves(self, channel, saves):
        """From the moment of a receipt, every save must show its move, for as long as it lasts."""
        for move, promise, made_in, saves_by_then in self._receipts[channel]:
            _, words, span, shows, _ = promise
            since = [save.state for save in saves[max(0, saves_by_then - 1) :]]
            if not saves_by_then or any(
                made_in and span(state) <= span(made_in) and not shows(state, move)
                for state in since
            ):
                yield f"{move.player}'s {move.verb}, answered with “{words}”"

    def _lost_thumbs(self, channel, saves):
        """A thumb gets no receipt, but one that was there before the close must count."""
        for player, key, step, at in self._thumbs[channel]:
            closed = next((save for save in saves if save.state["step"] > step), None)
            clock = closed and saves[closed.number - 1].state["clock"]
            # One that came just as the time ran out may fairly go either way.
            checked = closed and at + 2 < max(closed.at, clock["opened"] + clock["length"])
            checked = checked and at < closed.at
            self.counts["thumbs checked"] += bool(checked)
            if checked and player not in _jury(closed.state, key)["thumbs"]:
                yield f"{player}'s thumb on {key}"

    def _double_scores(self, saves):
        for before, after in pairwise(save.state for save in saves):
            if after["step"] < before["step"]:
                yield f"it went back from step {before['step']} to {after['step']}"
            elif _round(before) == _round(after) and before.get("scored"):
                if after["scores"] != before["scores"]:
                    yield f"round {after['round']} changed after it was scored"
            elif _round(before) == _round(after) and after.get("scored") and "pot" not in after:
                self.counts["rounds added up"] += not after["trials"]
                for side, entry in {} if after["trials"] else after["entries"].items():
                    gain = after["scores"][side] - before["scores"].get(side, 0)
                    if gain != entry["points"] + entry["bonus"]:
                        yield f"{side} gained {gain} for an entry worth {entry['points']}"
            solvers = [puzzle["solvers"] for puzzle in after.get("puzzles", ())]
            if any(len(set(players)) < len(players) for players in solvers):
                yield "someone solved a puzzle twice"
        if saves and not (last := saves[-1].state)["night"]:
            placed = self._history.rows(
                "SELECT player, score FROM placings WHERE result = ?", last["id"]
            )
            if any(last["scores"].get(player, score) != score for player, score in placed):
                yield "the leaderboard differs from the final scores"

    def _unfinished(self, saves, posts):
        if not saves or saves[-1].state["ending"] != "finished":
            yield f"it got as far as {saves[-1].state['phase_name'] if saves else 'no lobby'}"
        elif not any(re.search("final scores|the recap", post.title) for post in posts):
            yield "its result was never posted"
        elif not self._history.rows(
            "SELECT 1 FROM results WHERE id LIKE ?", f"{saves[-1].state['id']}%"
        ):
            yield "its result was never recorded"


def _doubled(saves, posts):
    """Titles recur in a game, but each panel has one nonce, saved before it is first sent."""
    saved = {post["nonce"] for save in saves for post in save.posts.values()}
    titles, nonces = Counter(post.title for post in posts), {post.nonce for post in posts}
    strays = sum(post.nonce not in saved and titles[post.title] > 1 for post in posts)
    return len(posts) - len(nonces) + strays

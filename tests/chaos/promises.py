"""What each receipt promises about the saved game."""

import re
from collections.abc import Callable
from typing import NamedTuple


def _juries(state):
    entries = {f"entry{entry['number']}": entry["jury"] for entry in state["entries"].values()}
    trials = {
        f"trial{number}{suffix}": trial[part]
        for number, trial in enumerate(state["trials"])
        for part, suffix in (("jury", ""), ("cross", "cross"))
    }
    return entries | trials


def jury(state, panel_key):
    return _juries(state).get(re.sub(r".*round\d+", "", panel_key)) or {"slips": {}, "thumbs": {}}


def _phase(state):
    return state["step"]


def round_of(state):
    return (state["night"] or {"at": 0})["at"], state["round"]


def _game(state):
    return 0


def _entry(state, move):
    entries = state["entries"].values()
    return any((entry["author"], entry["text"]) == (move.player, move.text) for entry in entries)


def _is_done(state, move):
    return move.player in state["done"]


def _is_locked(state, move):
    """Only Court keeps a list of locks. Elsewhere the sentence must be there."""
    return move.player in (state["locks"]["order"] if "locks" in state else state["entries"])


def _is_closing(state, move):
    return state["clock"]["up"] or state["ending"] or _is_done(state, move)


def _picked(ballot, move):
    return ballot["picks"].get(move.player) == int(move.arg)


def _guessed(state, move):
    entry, choice = move.arg.split(".")
    question = state["questions"][entry]
    return question["guesses"].get(move.player) == question["choices"][int(choice)]


def _built(state, move):
    words = int(re.search(r"(\d+) of \d+ cards", move.words)[1])
    return len(state["built"].get(move.player, ())) >= words


def _closed_early(before, after, move):
    """Only moves end a phase before its time, so the save that ends it holds the last of them.

    No clock runs until its prompt is shown. The save must then lie between move and receipt.
    """
    clock = before.state["clock"]
    return after.at < clock["opened"] + clock["length"] or after.at >= move.sent_at


def _laid(before, after, move):
    key = "spokes" if "spokes" in after.state else "chains"
    return after.state[key] != before.state[key]


class Promise(NamedTuple):
    verbs: str
    words: str
    lasts: Callable
    """The move must stay on record for as long as this stays the same."""
    shows: Callable
    only_in: str = ""
    """A DM that is held up can be played in a later phase than the one that it was meant for."""
    closes: Callable | None = None
    """How the save that ends that time shows the move, if not by `shows`."""


PROMISES = (
    Promise("open", "table is open", _game, lambda s, m: m.player in s["roster"]["seats"]),
    Promise("join", "You're in", _game, lambda s, m: m.player in s["roster"]["seats"]),
    Promise("say", "(Story|Sentence) saved", round_of, _entry, only_in="(?!swapping)"),
    Promise("say", "(answer|line) is in", round_of, _entry, only_in="writing"),
    Promise("say", "had to restart", round_of, _entry, only_in="writing"),
    Promise("guess", r"\d of \d · |guesses are in", round_of, _guessed, only_in="guessing"),
    Promise("add", r"\d+ of \d+ cards", round_of, _built),
    Promise("done", "Locked", round_of, _is_locked),
    Promise("done", "Done[.] Your", _phase, _is_done, closes=_closed_early),
    Promise("pass", "Nobody will wait", _phase, _is_done, closes=_closed_early),
    Promise(
        "keep|say",
        "keep your hand|Your new hand",
        _phase,
        _is_done,
        only_in="swapping",
        closes=_closed_early,
    ),
    Promise("favourite", "is your favourite", round_of, lambda s, m: _picked(s["ballot"], m)),
    Promise("best|final", "You voted for", round_of, lambda s, m: _picked(s["ballot"], m)),
    Promise("pick", "You picked", round_of, lambda s, m: _picked(s["crowd"]["picks"], m)),
    Promise(
        "flag",
        "You flagged",
        round_of,
        lambda s, m: any(m.player in entry["flags"] for entry in s["entries"].values()),
    ),
    Promise(
        "up|down",
        "You voted (yes|no)",
        _phase,
        lambda s, m: jury(s, m.arg)["slips"].get(m.player) == m.verb,
    ),
    Promise(
        "objection",
        "goes on trial",
        round_of,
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
        only_in="heat|team_heat|solving|stealing|tie_break",
    ),
    # Each of these ends its phase, so that phase must not be on record as still open.
    Promise("say", "You played", _phase, _is_closing, only_in="laying", closes=_laid),
    Promise("skip", "Moving on", _phase, _is_closing, closes=_closed_early),
)


def promise_of(reply, phase):
    """Anything but a receipt promises nothing."""
    for promise in PROMISES:
        fits = reply.verb in promise.verbs.split("|") and re.match(promise.only_in, phase)
        if fits and re.search(promise.words, reply.words):
            return promise
    return None


def is_an_answer(dm):
    """Return False for a prompt, which comes whatever the player has sent, with a countdown."""
    return not re.search(r"<t:\d+:|<!date\^", dm) or bool(re.search(r"\d of \d · ", dm))


def mark_of(player):
    """Return a word that only this player's entry has, so that a quote of it can be found."""
    return f"Mark{player}x"

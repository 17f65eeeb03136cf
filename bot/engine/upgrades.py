"""Brings a saved game's JSON up to today's format.

A save holds its format number under `save_format`. One without that key has format 0. To rename,
move or reinterpret a saved field, add a function to the end of `_UPGRADES`, and never change one
that has been released. Each takes the game's name and its state, and returns the new state.
"""

import json
import re
from collections.abc import Callable
from typing import Any

State = dict[str, Any]


def _count_hint_times(game: str, state: State) -> State:
    """Record that a race's puzzle which shows hints has had its first hint time."""
    if game == "race":
        for puzzle in state["puzzles"]:
            if puzzle["hints"] and not puzzle.get("hint_times"):
                puzzle["hint_times"] = 1
    return state


def _take(state: State, *keys: str, **renamed: str) -> State:
    """Remove these keys from the state, and return those that it had, some under new names."""
    names = dict(zip(keys, keys, strict=True)) | renamed
    return {new: state.pop(old) for new, old in names.items() if old in state}


def _named(state: State, name: str) -> State:
    """Pair a name with the id of the seat that has it, or with "" if no seat does."""
    seats = state["roster"]["seats"].items()
    ids = (player for player, seat in seats if name in (seat["name"], seat.get("own_name")))
    return {"id": next(ids, ""), "name": name}


def _group_fields(game: str, state: State) -> State:
    """Move the fields that every game has into the groups in `parts.py`."""
    paused_by, stopped_by = state.pop("paused_by", None), state.pop("stopped_by", "")
    state["this_phase"] = _take(state, "began_at", "said_at", "thinking", "nudged", "reads_chat")
    state["pause"] = _take(state, "resumed", number="pauses")
    state["pause"]["by"] = None if paused_by is None else _named(state, paused_by)
    state["thread"] = _take(state, "has_card", failure="no_thread")
    state["length"] = _take(state, "stretch", original="first_length")
    schedule = _take(state, "owner", "ends_by")
    state["schedule"] = schedule if state.pop("scheduled", False) else None
    state["moderation"] = _take(state, "staff", "reports")
    state["moderation"]["stopped_by"] = _named(state, stopped_by) if stopped_by else None
    state["moderation"]["log"] = [
        {
            "number": old["number"],
            "kind": old["deed"],
            "by": _named(state, old["by"]),
            "whom": _named(state, old["whom"]) if old["whom"] else None,
        }
        for old in state.pop("notices", [])
    ]
    state.pop("made_teams", None)  # Nothing reads it.
    if state.pop("cut_short", False):
        state["night"]["cut_short"] = True
    return state


def _one_stage_a_round(game: str, state: State) -> State:
    """Replace the flags of a round of entries with its stage and its layout."""
    if not {"entries", "on_show", "scored"} <= state.keys():
        return state
    old = _take(state, "on_show", "one_ballot", "scored", "round_over", "revealed", "beat")
    if old.get("beat") is not None:
        state |= {"stage": "revealing", "beat": old["beat"]}
    elif old.get("revealed"):
        state["stage"] = "revealed"
    elif old["scored"]:
        state["stage"] = "scored"
    elif old.get("round_over"):
        state["stage"] = "over"
    if old["on_show"]:
        state["layout"] = "one_ballot" if old.get("one_ballot") else "a_message_each"
    state.update(_take(state, recent_moves="deeds"))
    return state


def _group_locks(game: str, state: State) -> State:
    if game in ("court", "show"):
        locks = _take(state, "advised", order="locks", times="locked_at", first="first_lock")
        state["locks"] = locks
    return state


def _say_whose_text_and_names(game: str, state: State) -> State:
    """Give champions ids, defences authors and laid cards steps, and erase hidden guesses."""
    past = state.setdefault("past", {})
    names = re.split(", | and ", past.pop("champion", ""))
    past["champions"] = [_named(state, name) for name in names if name]
    if {"entries", "trials", "ballot"} <= state.keys():
        authors = {entry["number"]: entry["author"] for entry in state["entries"].values()}
        for trial in state["trials"]:
            trial["defender"] = authors[trial["entry"]] if trial["defence"] else ""
    if game in ("spokes", "spokes-solo", "relay"):
        chains = state["chains" if game == "relay" else "spokes"]
        unnumbered = [word for chain in chains for word in chain["words"] if not word.get("step")]
        for step, word in enumerate(unnumbered, 1):
            word["step"] = step
    if game in ("soundalikes", "race", "together"):
        for puzzle in state["puzzles"]:
            for guess in puzzle.get("mishearings", []):
                if guess.pop("hidden"):
                    guess["text"] = ""
    return state


def _spell_out_options(game: str, state: State) -> State:
    """Write in the options that a save lacks, at the defaults that they had when it was made."""
    puzzles = {"hints": "coaching", "show_guesses": False}
    sentences = {"scoring": "cards", "flags": False}
    former: dict[str, State] = {
        "stories": sentences,
        "court": sentences,
        "show": sentences,
        "stud": {"betting": "full"},
        "race": puzzles | {"speed": False},
        "soundalikes": puzzles | {"everyone": False},
    }

    def whole(name: str, options: State) -> State:
        return {"fanfare": False, **former.get(name, {}), **options}

    state["options"] = whole(game, state["options"])
    for leg in state["night"]["legs"] if state.get("night") else ():
        leg["options"] = json.dumps(whole(leg["game"], json.loads(leg["options"])))
    return state


def _change_to_the_one_rule(game: str, state: State) -> State:
    """Mark a game that was begun when votes shared a pot, so that its channel is told."""
    sides_at_review = state.pop("sides_at_review", None)
    if state["options"].get("scoring") == "votes" and state["round"]:
        seats = state["roster"]["seats"].items()
        sides = {
            player if seat.get("team") is None else seat["team"]
            for player, seat in seats
            if not seat.get("left")
        }
        state["sides_at_start"] = max(len(sides), sides_at_review or 0)
        state["rule_changed_in"] = state["round"]
    return state


def _count_puzzles_for_every_team(game: str, state: State) -> State:
    """Turn the puzzles that each team was still owed in an all-play round into shared puzzles."""
    if game != "soundalikes":
        return state
    state["turn"].pop("half", None)
    if state.get("all_play"):
        most_left = 5 if state["turns"] else 6
        left = min(len(state["to_play"]), most_left)
        state["levels"] = sorted(state["levels"] * 2)[6 - left :]
        state |= {"to_play": [], "began_with_steals": True}
        state["last_guessed"] = {
            player: state["turns"]
            for player, seat in state["roster"]["seats"].items()
            if seat["acted_in"] == state["round"]
        }
    return state


_UPGRADES: tuple[Callable[[str, State], State], ...] = (
    _count_hint_times,
    _group_fields,
    _one_stage_a_round,
    _group_locks,
    _say_whose_text_and_names,
    _spell_out_options,
    _change_to_the_one_rule,
    _count_puzzles_for_every_team,
)
FORMAT = len(_UPGRADES)


def upgraded(game: str, state: State) -> State | None:
    """Return the state in today's format, or None if a newer version of Gabfest saved it."""
    saved_as = state.get("save_format", 0)
    if saved_as > FORMAT:
        return None
    for upgrade in _UPGRADES[saved_as:]:
        state = upgrade(game, state)
    return state | {"save_format": FORMAT}

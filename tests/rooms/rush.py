"""Many people at once, against the loopback Slack with its real limits."""

from collections import Counter
from random import Random

from tests.rooms.soundalikes import answer

_EVERY = 10


async def crowded_race(workspace, size, puzzles, *, close_the_form):
    """Each guesses every ten seconds. Time stands still for a reply, so one that waits is late."""
    players = await workspace.start(f"race rounds={puzzles}", *(f"P{n}" for n in range(size)))
    workspace.waits_for_budgets = False
    counts, forms, rng = Counter(), {}, Random(0)
    while workspace.phase != "over":
        for player in players:
            await workspace.time_passes(_EVERY / size)
            is_open = workspace.phase == "heat" and workspace.seconds_left > 0
            if not is_open or player.id in workspace.game.puzzle.solvers:
                continue
            form = forms.get(player.id)
            if close_the_form or not (form and form.is_form):
                form = await player.presses("Guess")
            elif "press Next" in form:
                form = await player.fills(form, "")
            counts["forms"] += 1
            if not (form and form.is_form):
                counts["failed forms"] += 1
                continue
            guess = answer(workspace) if rng.random() < 0.15 else "no idea"
            reply = forms[player.id] = await player.fills(form, guess)
            counts["late replies"] += reply is None
    counts["429s"] = sum(why == "ratelimited" for _, why in workspace.slack.refusals)
    return counts

"""python -m bench.felt FOLDER: a line for each run, and then the two figures as JSON."""

import asyncio
import json
import logging
import statistics
import sys
from pathlib import Path

from bench.felt.loop import jumping_time
from bench.felt.party import Party
from bench.felt.platforms import Discord, Slack
from bot.dispatcher import Resources
from storage.store import opened
from tests.servers.loopback import until

GAMES = {
    "icebreaker": ("icebreaker", {}),
    **{
        one: ("play", {"game": one, "options": "preset=party rounds=2"})
        for one in ("stories", "court")
    },
}
RUNS = [
    *(
        (platform, game, size, 1)
        for platform in (Discord, Slack)
        for game in GAMES
        for size in (8, 25, 100)
    ),
    *((Slack, game, 25, 3) for game in GAMES),
]


def _lateness(platform, party):
    """From the start of a review to its last thumb, and from a round's end to its reveal."""
    calls, thumb, reveal = platform.calls(party.place), 0, 0
    ends = [*(at for _, at in party.opened[1:]), float("inf")]
    for (phase, began), ended in zip(party.opened, ends, strict=True):
        if phase == "review":
            thumb = max(
                [thumb, *(at - began for at, is_one, _ in calls if is_one and began <= at < ended)]
            )
        elif phase == "results":
            shown = (at for at, _, sent in calls if at >= began and "the reveal" in sent)
            reveal = max(reveal, next(shown) - began)
    return thumb, reveal


async def run(database, kind, game, size, tables):
    async with opened(str(database)) as store, kind.running(Resources(store)) as platform:
        parties = [Party(platform, size, GAMES[game], seed) for seed in range(tables)]
        await asyncio.gather(*(party.play() for party in parties))
        await until(lambda: not platform.dispatcher.coordinator.index.by_game, 3600, every=1)
        await asyncio.sleep(1)
        waits = [wait for party in parties for wait in party.waits]
        thumb, reveal = map(max, zip(*(_lateness(platform, one) for one in parties), strict=True))
        return {
            "calls a round": len(platform.calls(None)) / sum(party.rounds for party in parties),
            "failed forms": sum(party.failed_forms for party in parties),
            "reply p95": statistics.quantiles(waits, n=20)[-1],
            "last thumb": thumb,
            "reveal": reveal,
        }


def main(folder):
    logging.basicConfig(level=logging.ERROR)
    results = []
    for number, (kind, game, size, tables) in enumerate(RUNS):
        with jumping_time() as runner:
            results.append(
                runner.run(run(Path(folder) / f"felt{number}.db", kind, game, size, tables))
            )
        figures = ", ".join(f"{name} {round(figure, 2):g}" for name, figure in results[-1].items())
        print(
            f"  {kind.__name__}, {game}, {tables} × {size}: {figures}", file=sys.stderr, flush=True
        )
    failed, slowest = sum(r["failed forms"] for r in results), max(r["reply p95"] for r in results)
    print(json.dumps({"failed_forms": failed, "reply_p95_seconds": slowest}))


if __name__ == "__main__":
    main(sys.argv[1])

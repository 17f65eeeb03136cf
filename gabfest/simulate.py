"""`gabfest simulate`: computer players, through the real coordinator, in virtual time."""

from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from adapters.terminal.headless import HeadlessChat
from bot.coordinator.context import PlatformContext
from bot.coordinator.coordinator import Coordinator
from bot.engine.game import Game
from bot.engine.options import Options
from bot.engine.outcome import Ending
from bot.messages.refusal import Refusal
from bot.ports.events import Place
from bot.ports.timekeeper import VirtualTimekeeper
from storage.store import opened

_MOST_ROUNDS = 1000
_PLACE = Place("terminal:simulation", "table")


async def simulate(
    kind: type[Game], options: Options, games: int, seed: int
) -> AsyncIterator[dict[str, Any]]:
    seeds, chat, time = Random(seed), HeadlessChat(), VirtualTimekeeper(start=0)
    with TemporaryDirectory() as folder:
        async with opened(str(Path(folder) / "simulation.db")) as store:
            coordinator = Coordinator(PlatformContext(chat, store, time))
            await coordinator.start()
            for _ in range(games):
                chat.messages.clear()
                yield await _watch(coordinator, chat, time, kind, options, seeds.getrandbits(48))


async def _watch(
    coordinator: Coordinator,
    chat: HeadlessChat,
    time: VirtualTimekeeper,
    kind: type[Game],
    options: Options,
    seed: int,
) -> dict[str, Any]:
    await coordinator.open(_PLACE, kind, options, None, seed)
    table = coordinator.table_at(_PLACE)
    await time.settle()
    seconds: Counter[int] = Counter()
    posts = Counter({table.game.round: len(chat.messages)})
    while not table.game.ending:
        this_round, then, posted = table.game.round, time.now(), len(chat.messages)
        if this_round > _MOST_ROUNDS:
            fix = "Give it a length: try --set rounds=3."
            raise Refusal("endless", f"It is still going after {_MOST_ROUNDS} rounds. {fix}")
        if not await time.step():
            raise Refusal("broken", "The game was set aside. The log above says why.")
        seconds[this_round] += round(1000 * (time.now() - then))
        posts[table.game.round] += len(chat.messages) - posted
    game = table.game
    return {
        "game": game.name,
        "finished": game.ending is Ending.FINISHED,
        "rounds": game.round,
        "scores": {game.roster.name(side): score for side, score in game.scores.items()},
        "winners": [game.roster.name(side) for side in game.winners],
        "longest_round_seconds": round(max(seconds.values(), default=0) / 1000, 1),
        "most_posts_in_a_round": max(posts.values()),
    }

"""`gabfest simulate`: has computers play through the real coordinator, in virtual time."""

from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from adapters.terminal.headless import HeadlessChat
from bot.commands.opening import Plan
from bot.commands.run import plan_of
from bot.commands.scope import Scope
from bot.coordinator.context import PlatformContext
from bot.coordinator.coordinator import Coordinator
from bot.coordinator.table.table import Table, TableStatus
from bot.engine.game import Game
from bot.engine.options import Options
from bot.engine.outcome import Ending
from bot.features.catalogue import COMMANDS
from bot.messages.panels import Panel, text_of
from bot.messages.refusal import Refusal
from bot.messages.text import Text, duration, lines, plain
from bot.ports.events import Place
from bot.ports.timekeeper import VirtualTimekeeper
from storage.store import opened

_MOST_ROUNDS = 1000
_PLACE = Place("terminal:simulation", "table")


class _CountingChat(HeadlessChat):
    """A chat that counts posts and edits, and passes each one to `show` as text."""

    def __init__(self, time: VirtualTimekeeper, show: Callable[[str], None] | None) -> None:
        super().__init__()
        self._time, self._show = time, show
        self.clear()

    def clear(self) -> None:
        self.messages.clear()
        self.posts, self.edits, self.began = 0, 0, self._time.now()
        self._numbers: dict[str, int] = {}

    def _show_change(self, what: str, message: str, panel: Panel | None = None) -> None:
        if self._show:
            number = self._numbers.setdefault(message, len(self._numbers) + 1)
            minutes, seconds = divmod(round(self._time.now() - self.began), 60)
            head = f"--- {minutes}:{seconds:02} {what} {number}"
            self._show(plain(lines(head, _as_text(panel) if panel else "")) + "\n")

    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        self.posts += 1
        self._show_change("post", nonce, panel)
        return await super().post(place, panel, nonce)

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        self.edits += 1
        self._show_change("edit of", message, panel)
        await super().edit(place, message, panel)

    async def delete(self, place: Place, message: str) -> None:
        self._show_change("deletion of", message)
        await super().delete(place, message)


def _as_text(panel: Panel) -> Text:
    clock = f"⏳ {duration(panel.deadline.length)}" if panel.deadline else ""
    return lines(
        *map(text_of, panel.blocks), clock, " ".join(f"[{b.label}]" for b in panel.buttons)
    )


def simulate(
    kind: type[Game], options: Options, games: int, seed: int
) -> AsyncIterator[dict[str, Any]]:
    return simulate_plan(Plan([(kind, options)]), games, seed)


async def simulate_plan(
    wanted: Plan | str, games: int, seed: int, show: Callable[[str], None] | None = None
) -> AsyncGenerator[dict[str, Any], None]:
    """Have computers play `games` games or nights, and yield the result of each.

    `wanted` is a plan, or the chat command that opens a night.
    """
    seeds, time = Random(seed), VirtualTimekeeper(start=0)
    chat = _CountingChat(time, show)
    with TemporaryDirectory() as folder:
        async with opened(str(Path(folder) / "simulation.db")) as store:
            coordinator = Coordinator(PlatformContext(chat, store, time))
            await coordinator.start()
            scope = Scope(COMMANDS.services_for(coordinator), _PLACE)
            plan = wanted if isinstance(wanted, Plan) else await plan_of(scope, wanted)
            for _ in range(games):
                chat.clear()
                await coordinator.open(
                    _PLACE, *plan.games[0], None, seeds.getrandbits(48), night=plan.as_night()
                )
                yield await _play_to_end(coordinator.table_at(_PLACE), chat, time)


def _round_of(game: Game) -> tuple[int, int]:
    return game.night.at if game.night else 0, game.round


async def _play_to_end(
    table: Table, chat: _CountingChat, time: VirtualTimekeeper
) -> dict[str, Any]:
    """Run the clock until a table's game ends, and return its result and statistics."""
    await time.settle()
    seconds: Counter[tuple[int, int]] = Counter()
    posts = Counter({_round_of(table.game): chat.posts})
    while not table.game.ending:
        this_round, then, posted = _round_of(table.game), time.now(), chat.posts
        if table.game.round > _MOST_ROUNDS:
            fix = "Give it a length: try --set rounds=3."
            raise Refusal("endless", f"It is still going after {_MOST_ROUNDS} rounds. {fix}")
        if table.status is TableStatus.CLOSED or not await time.step():
            raise Refusal("broken", "The game was set aside. The log above says why.")
        seconds[this_round] += round(1000 * (time.now() - then))
        posts[_round_of(table.game)] += chat.posts - posted
    game, night = table.game, table.game.night
    scores, winners = (night.points, night.champions()) if night else (game.scores, game.winners)
    return {
        "game": night.command.split()[0] if night else game.name,
        "finished": game.ending is Ending.FINISHED,
        "rounds": sum(dict(sorted(posts)).values()),
        "scores": {game.roster.name(side): score for side, score in scores.items()},
        "winners": [game.roster.name(side) for side in winners],
        "longest_round_seconds": round(max(seconds.values(), default=0) / 1000, 1),
        "most_posts_in_a_round": max(posts.values()),
        "posts": chat.posts,
        "edits": chat.edits,
        "seconds": round(time.now() - chat.began, 1),
    }

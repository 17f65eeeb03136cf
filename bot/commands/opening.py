"""What the commands that open a table have in common."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.commands.declare import Request
from bot.commands.options import require_playable
from bot.coordinator.community import Community
from bot.engine.game import Game
from bot.engine.night import Night
from bot.engine.options import Options
from bot.engine.outcome import Past
from bot.games.playlist import plan_night
from bot.messages.panels import Reply
from bot.messages.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Plan:
    games: list[tuple[type[Game], Options]]
    night: str = ""
    """Its title, if it is one."""
    command: str = ""

    def as_night(self) -> Night | None:
        return plan_night(self.night, self.command, self.games) if self.night else None


async def _past(request: Request, kind: type[Game], community: Community) -> Past:
    history, here = request.store.history, request.place.community
    if kind.keeps_best_runs and request.person:
        return Past(best_runs=await history.best_runs(here, kind.name, request.person.id))
    if not (kind.most_players == 1 or kind.names_champion):
        return Past()
    bests = await history.bests(here, request.person.id) if request.person else {}
    champion = await history.last_winner(here, kind.name)
    return Past(
        best=bests.get(kind.name), champion=champion and community.blocked.masked_name(champion)
    )


@dataclass(frozen=True, slots=True)
class Opener:
    plan: Callable[[Request], Awaitable[Plan]]

    async def checked_plan(self, request: Request) -> Plan:
        """Every game is checked now, so that a night cannot fail halfway through."""
        plan, community = await self.plan(request), await request.community()
        for kind, options in plan.games:
            require_playable(kind, options, community.dealer)
        return plan

    async def __call__(self, request: Request) -> Reply:
        community = await request.community()  # While it is held, no step below loads it again.
        plan, host = await self.checked_plan(request), request.person
        if host and not request.shared.openings.allows(host.id, request.now):
            raise Refusal("flood", "You have opened a lot of tables. Wait a minute.")
        kind, options = plan.games[0]
        return await request.coordinator.open(
            request.place,
            kind,
            options,
            host,
            night=plan.as_night(),
            scheduled=host is None,
            owner=request.owner,
            past=await _past(request, kind, community),
        )

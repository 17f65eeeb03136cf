"""What the commands that open a table have in common."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.commands.audience import Audience, note_game_opened
from bot.commands.declare import Request
from bot.commands.options import require_playable
from bot.coordinator.community import Community
from bot.engine.game import Game
from bot.engine.night import Night
from bot.engine.options import Options, option_name
from bot.engine.outcome import Past
from bot.games.playlist import plan_night
from bot.messages.panels import Panel, Paragraph, Reply
from bot.messages.refusal import Refusal
from bot.messages.text import listed, plain


@dataclass(frozen=True, slots=True)
class Plan:
    games: list[tuple[type[Game], Options]]
    night: str = ""
    """Its title, if it is one."""
    command: str = ""
    warning: str = ""

    def as_night(self) -> Night | None:
        return plan_night(self.night, self.command, self.games) if self.night else None


async def _past(request: Request, plan: Plan, community: Community) -> Past:
    history, here, (kind, _) = request.store.history, request.place.community, plan.games[0]
    audience, can_remind = Audience.channel(request), request.context.chat.resumes_games
    past = Past(can_remind=can_remind and kind.most_players > 1, channel=await audience.here())
    if kind.keeps_best_runs and request.person:
        past.best_runs = await history.best_runs(here, kind.name, request.person.id)
    elif kind.most_players == 1 and request.person:
        past.best = (await history.bests(here, request.person.id)).get(kind.name)
    elif kind.names_champion:
        channels = await audience.result_channels()
        names = await (
            history.last_holders(here, f"{plan.night} champion", channels)
            if plan.night
            else history.last_winners(here, kind.name, channels)
        )
        past.champion = plain(listed([*map(community.blocked.masked_name, names)], most=3))
    return past


@dataclass(frozen=True, slots=True)
class Opener:
    plan: Callable[[Request], Awaitable[Plan]]

    async def checked_plan(self, request: Request) -> Plan:
        """Every game is checked now, so that a night cannot fail halfway through."""
        plan, community = await self.plan(request), await request.community()
        for kind, options in plan.games:
            await community.packs.prepare(options.packs)
            require_playable(kind, options, community.dealer)
        ignored: dict[str, str] = {}
        for key in map(option_name, request.options):
            reasons = [one.why_ignored(key) for _, one in plan.games if key in one.offered()]
            if reasons and all(reasons):
                ignored[key] = f"⚠️ {key} does nothing {reasons[0]}."
        return replace(plan, warning="\n".join(ignored.values()))

    async def __call__(self, request: Request) -> Reply:
        community = await request.community()
        plan, host = await self.checked_plan(request), request.person
        if host and not request.shared.openings.allows(host.id, request.now):
            raise Refusal("flood", "You have opened a lot of tables. Wait a minute.")
        (kind, options), past = plan.games[0], await _past(request, plan, community)
        request.context.time.spawn(note_game_opened(request, past.channel))
        reply = await request.coordinator.open(
            request.place,
            kind,
            options,
            host,
            night=plan.as_night(),
            scheduled=host is None,
            owner=request.owner,
            past=past,
            ends_by=request.ends_by,
        )
        return (
            reply.plus(Paragraph(plan.warning))
            if plan.warning and isinstance(reply, Panel)
            else reply
        )

"""Checking a plan of games and opening its table, for every command that opens one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.commands.audience import Audience, note_game_opened
from bot.commands.declare import Arguments, Request
from bot.commands.members import not_to_be_ranked
from bot.commands.options import require_playable
from bot.commands.scope import Scope
from bot.coordinator.community import Community
from bot.engine.night import Night
from bot.engine.options import option_name
from bot.engine.outcome import Past
from bot.engine.parts import Named
from bot.games.playlist import Planned, plan_night
from bot.messages.panels import Panel, Paragraph, Reply
from bot.messages.refusal import Refusal
from bot.messages.text import listed
from bot.ports.chat import link_to
from bot.ports.events import Place


@dataclass(frozen=True, slots=True)
class Plan:
    """The games that a table is to play, with their options."""

    games: list[Planned]
    night: str = ""
    """The night's title, or empty if the plan is for a single game."""
    command: str = ""
    warning: str = ""
    stand_in: Planned | None = None
    """The game that takes the first one's place if too few people come for that."""
    is_brief: bool = False

    def as_night(self) -> Night | None:
        if not self.night:
            return None
        night = plan_night(self.night, self.command, self.games, self.stand_in)
        return replace(night, is_brief=self.is_brief)


async def _past(scope: Scope, plan: Plan, community: Community) -> Past:
    """Look up what the lobby says of earlier games: the champion, or the host's best."""
    history, here, (kind, _) = scope.store.history, scope.place.community, plan.games[0]
    audience, can_remind = Audience.channel(scope), scope.context.chat.resumes_games
    past = Past(can_remind=can_remind and kind.most_players > 1, channel=await audience.here())
    past.is_ranked = community.settings.ranked == "all" or scope.reader is None
    if kind.keeps_best_runs and scope.reader:
        past.best_runs = await history.best_runs(here, kind.name, scope.reader.id)
    elif kind.most_players == 1 and scope.reader:
        past.best = (await history.bests(here, scope.reader.id)).get(kind.name)
    else:
        channels = await audience.result_channels()
        holders = await (
            history.last_holders(here, f"{plan.night} champion", channels)
            if plan.night
            else history.last_winners(here, kind.name, channels)
        )
        masked, gone = community.blocked.masked_name, await not_to_be_ranked(scope, holders)
        past.champions = [
            Named(id=player, name=masked(name))
            for player, name in holders.items()
            if player not in gone
        ]
    return past


async def open_table(
    scope: Scope, plan: Plan, *, game_id: str = "", owner: str = "", ends_by: float | None = None
) -> Reply:
    """Open a plan's table. The asker is its host; with no asker, it is a scheduled game."""
    (kind, options), past = plan.games[0], await _past(scope, plan, await scope.community())
    scope.context.time.spawn(note_game_opened(scope, past.channel))
    return await scope.coordinator.open(
        scope.place,
        kind,
        options,
        scope.reader,
        night=plan.as_night(),
        scheduled=scope.reader is None,
        owner=owner,
        past=past,
        ends_by=ends_by,
        game_id=game_id,
    )


async def require_a_game_channel(request: Request, *besides: str) -> None:
    """Refuse if games are limited to some channels, and this is neither one nor in `besides`."""
    allowed, chat = (await request.settings()).game_channels, request.context.chat
    here = {request.place.channel, chat.channel_of(request.place).channel}
    if not allowed or chat.is_a_dm(request.place) or here & {*allowed, *besides}:
        return
    audience, community = Audience.asker(request), request.place.community
    links = [link_to(Place(community, one)) for one in allowed if await audience.may_read(one)]
    where = ("Play in ", listed(links, last="or"), ".") if links else "Ask an organiser where."
    raise Refusal("wrong_channel", ("Games are not played in this channel. ", where))


async def is_a_game_due(scope: Scope, place: Place) -> bool:
    """Return True if a scheduled game's time has come in a place, and it has yet to open."""
    return any(
        one.place == place and one.next_at <= scope.now and not one.is_paused
        for one in await scope.schedules()
    )


async def require_may_open(request: Request) -> None:
    """Refuse if the asker is banned, games are not played here, or a scheduled game is due here."""
    await request.require_not_banned()
    await require_a_game_channel(request)
    if await is_a_game_due(request, request.place):
        raise Refusal("busy", "A scheduled game is about to open here. Join that one.")


@dataclass(frozen=True, slots=True)
class Opener:
    """Runs a command that opens a table, given the function that plans its games."""

    plan: Callable[[Arguments], Awaitable[Plan]]

    async def checked_plan(self, request: Arguments) -> Plan:
        """Plan the games and check every one now, so that a night cannot fail halfway through."""
        plan, community = await self.plan(request), await request.community()
        games = [*plan.games, *filter(None, [plan.stand_in])]
        for kind, options in games:
            await community.packs.prepare(options.packs)
            require_playable(kind, options, community.dealer)
        ignored: dict[str, str] = {}
        for key in map(option_name, request.options):
            reasons = [one.why_ignored(key) for _, one in games if key in one.accepted()]
            if plan.night and not reasons:
                reasons = ["in these games"]
            if reasons and all(reasons):
                ignored[key] = f"⚠️ {key} does nothing {reasons[0]}."
        return replace(plan, warning="\n".join(ignored.values()))

    async def __call__(self, request: Request) -> Reply:
        await require_may_open(request)
        plan = await self.checked_plan(request)
        if not request.services.opening_limit.allows(request.asker.id, request.now):
            raise Refusal("flood", "You have opened a lot of tables. Wait a minute.")
        reply = await open_table(request, plan)
        if plan.warning and isinstance(reply, Panel):
            return reply.plus(Paragraph(plan.warning))
        return reply

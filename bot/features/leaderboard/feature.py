"""The leaderboard's commands, setting, job and hooks."""

from contextlib import suppress

from bot.commands.declare import Feature, Request, Setting, is_default
from bot.commands.jobs import Job
from bot.commands.scope import Services
from bot.coordinator.community import CommunitySettings
from bot.features.leaderboard import seasons
from bot.features.leaderboard.board import LEADERBOARD, POINTS, SHARE_LEADERBOARD
from bot.features.leaderboard.page import BOARD_PAGE
from bot.messages.refusal import Refusal
from bot.ports.store import StoreError

_HOUR, _DAY = 3600, 24 * 3600


def _set_ranked(request: Request, settings: CommunitySettings, value: str) -> None:
    if value.lower() not in ("all", "scheduled") and not is_default(value):
        raise Refusal("bad_option", "ranked must be all or scheduled.")
    settings.ranked = "scheduled" if value.lower() == "scheduled" else "all"


async def _forget_old_victories(services: Services) -> None:
    """Start erasing the record of who beat whom, once the weekly limit has no use for it."""
    context = services.coordinator.context

    async def forget() -> None:
        with suppress(StoreError):
            await context.store.board.forget_victories(context.time.now() - 8 * _DAY)

    context.agenda.every("old victories", 12 * _HOUR, forget, first=_HOUR)


FEATURE = Feature(
    commands=(LEADERBOARD, SHARE_LEADERBOARD, POINTS, BOARD_PAGE),
    settings=(
        Setting(
            "ranked", _set_ranked, "To rank only scheduled games: /gab settings ranked=scheduled"
        ),
    ),
    jobs={seasons.JOB: Job(seasons.next_announcement, seasons.end_season)},
    on_start=_forget_old_victories,
    on_table_closed=seasons.plan_season_end,
)

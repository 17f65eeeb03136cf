"""The Daily's command, its job and its hook."""

from contextlib import suppress

from bot.commands.declare import Feature
from bot.commands.jobs import Job
from bot.commands.scope import Services
from bot.features.daily.planning import DAILY_PLAN
from bot.features.daily.play import DAILY
from bot.features.daily.post import JOB, next_post, post_daily
from bot.games.daily.days import earliest_open_day
from bot.ports.store import StoreError

_HOUR = 3600


async def _drop_ids_twice_a_day(services: Services) -> None:
    """Start erasing the ids of forgotten players, once their days can no longer be played."""
    context = services.coordinator.context

    async def drop_ids() -> None:
        with suppress(StoreError):
            await context.store.daily.forget_spent(earliest_open_day(context.time.now()))

    context.agenda.every("spent Dailies", 12 * _HOUR, drop_ids, first=_HOUR)


FEATURE = Feature(
    commands=(DAILY, DAILY_PLAN),
    jobs={JOB: Job(next_post, post_daily)},
    on_start=_drop_ids_twice_a_day,
)

"""`gabfest run`: serves every platform that has tokens, until a signal stops it."""

import asyncio
import logging
import os
import signal
import threading
from contextlib import AsyncExitStack, suppress

from adapters.shared.service import Service, StartupError
from bot.coordinator.coordinator import load_words
from bot.dispatcher import Resources
from bot.faults import log
from bot.messages.refusal import Refusal
from bot.ports.metrics import Metrics
from bot.ports.timekeeper import Timekeeper
from gabfest.database import database, days_in_copies, why_it_may_be_wiped, why_it_would_be_wiped
from gabfest.garbage import loading, pace_collections
from gabfest.heap import trim_the_heap, use_one_heap
from gabfest.housekeeping import erase_slack_workspaces, make_daily_copies
from gabfest.packs import folder_packs
from gabfest.settings import NO_TOKENS, Settings
from gabfest.voice import voice_of
from storage.store import SqlStore

_STOP_WITHIN = 9
"""The seconds allowed for stopping. Docker allows ten between SIGTERM and SIGKILL."""


def _services(
    settings: Settings, resources: Resources, take_over: str, slack_accepted: asyncio.Event
) -> list[Service]:
    """Make a service for each platform that has tokens, importing only their libraries."""
    services: list[Service] = []
    discord, slack = settings.discord, settings.slack
    if "slack" in settings.platforms:
        from adapters.slack.service import SlackService

        tokens = slack.bot_token.get_secret_value(), slack.app_token.get_secret_value()
        services.append(
            SlackService(resources, *tokens, api_url=slack.api_url, accepted=slack_accepted)
        )
    else:
        slack_accepted.set()
    if "discord" in settings.platforms:
        from adapters.discord.service import DiscordService
        from adapters.discord.sharding import Shards

        services.append(
            DiscordService(
                resources,
                discord.token.get_secret_value(),
                api_url=discord.api_url,
                gateway_url=discord.gateway_url,
                read_chat=discord.read_chat,
                shards=Shards(discord.shards or range(discord.shard_count), discord.shard_count),
                take_over=take_over,
            )
        )
    return services


def stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()

    def signalled() -> None:
        stop.set()
        _start_exit_timer()  # It may still be waiting to open the database.

    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, signalled)
    return stop


def _start_exit_timer() -> None:
    """End the process in `_STOP_WITHIN` seconds, even if the database has hung.

    No receipt was given for anything that is still unsaved.
    """

    def give_up() -> None:
        log.error("Gave up waiting for the database. Every move that got a receipt is saved.")
        os._exit(1)

    timer = threading.Timer(_STOP_WITHIN, give_up)
    timer.daemon = True
    timer.start()


async def _until_replaced(store: SqlStore) -> None:
    await store.claims.until_replaced()
    raise StartupError("Another process took over while this one was cut off from the database.")


async def serve(settings: Settings, take_over: str = "") -> None:
    if not settings.platforms:
        raise Refusal("no_token", NO_TOKENS)
    if wiped := why_it_would_be_wiped(settings):
        raise Refusal("would_be_wiped", wiped)
    # The libraries stay at warnings: below that they log whole payloads, players' writing included.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(settings.log.level.upper())
    if warning := why_it_may_be_wiped(settings):
        log.warning("%s", warning)
    use_one_heap()
    stop, packs, metrics = stop_on_signals(), folder_packs(settings), Metrics()
    async with AsyncExitStack() as resources:
        store = await resources.enter_async_context(database(settings))
        if settings.monitor.port:
            from gabfest.monitor import monitoring

            metrics = await resources.enter_async_context(monitoring(settings, store))
        pace_collections(metrics)
        voice = await resources.enter_async_context(voice_of(settings))
        shared = Resources(store, packs, metrics, voice, days_in_copies(store))
        with loading():
            services = _services(settings, shared, take_over, slack_accepted := asyncio.Event())
            load_words()
        work = [
            *(service.serve() for service in services),
            make_daily_copies(store, Timekeeper()),
            erase_slack_workspaces(store, Timekeeper(), slack_accepted),
            trim_the_heap(Timekeeper()),
            _until_replaced(store),
            stop.wait(),
        ]
        tasks = [asyncio.ensure_future(one) for one in work]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            _start_exit_timer()
            await asyncio.gather(*(service.close() for service in services))
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for task in done:
            task.result()
    log.info("Stopped. Running games are saved in %s.", store.backend.name)

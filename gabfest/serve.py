"""`gabfest run`: every platform that has tokens, until a signal says stop."""

import asyncio
import gc
import logging
import signal
import time
from contextlib import suppress

from adapters.shared.service import Service
from bot.coordinator.departures import erase_departed
from bot.faults import log
from bot.reception import Premises
from bot.refusal import Refusal
from bot.store import Store
from gabfest.database import database
from gabfest.packs import folder_packs
from gabfest.settings import Settings


def _services(settings: Settings, store: Store) -> list[Service]:
    """A platform's library is imported only if that platform is set up."""
    services: list[Service] = []
    premises = Premises(store, folder_packs(settings))
    discord, slack = settings.discord, settings.slack
    if slack.bot_token or slack.app_token:
        from adapters.slack.service import SlackService

        tokens = slack.bot_token.get_secret_value(), slack.app_token.get_secret_value()
        services.append(SlackService(premises, *tokens, api_url=slack.api_url))
    if discord.token:
        from adapters.discord.service import DiscordService

        services.append(
            DiscordService(
                premises,
                discord.token.get_secret_value(),
                api_url=discord.api_url,
                gateway_url=discord.gateway_url,
                read_chat=discord.read_chat,
            )
        )
    return services


def collect_rarely() -> None:
    """A full garbage collection walks every live game, and no move is answered meanwhile."""
    gc.set_threshold(*gc.get_threshold()[:2], 100)


async def serve(settings: Settings) -> None:
    if not (settings.discord.token or settings.slack.bot_token or settings.slack.app_token):
        raise Refusal(
            "no_token",
            "No tokens are set. Set DISCORD_TOKEN (docs/discord.md says how to get one), or "
            "SLACK_BOT_TOKEN and SLACK_APP_TOKEN (docs/slack.md), or play right now: gabfest play",
        )
    # The libraries stay at warnings: below that they log whole payloads, players' writing included.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(settings.log.level.upper())
    collect_rarely()
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with database(settings) as store:
        await erase_departed(store.communities, time.time())
        services = _services(settings, store)
        tasks = [asyncio.create_task(service.serve()) for service in services]
        stopping = asyncio.create_task(stop.wait())
        try:
            done, _ = await asyncio.wait([*tasks, stopping], return_when=asyncio.FIRST_COMPLETED)
        finally:
            await asyncio.gather(*(service.close() for service in services))
            for task in (*tasks, stopping):
                task.cancel()
            await asyncio.gather(*tasks, stopping, return_exceptions=True)
        for task in done:
            task.result()
    log.info("Stopped. Running games are saved, and resume at the next start.")

"""`gabfest doctor`: everything that `gabfest run` needs, checked, with the fix for each fault."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable

from adapters.shared.service import Finding, StartupError
from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal
from bot.messages.text import counted
from bot.ports.chat import ChatError
from bot.ports.store import StoreError
from gabfest.database import database, described
from gabfest.packs import folder_packs
from gabfest.settings import NO_TOKENS, Settings
from storage.database import backend_for, needs_migrating
from storage.sqlite import Sqlite

_TIMEOUT = 20


async def _database(settings: Settings) -> AsyncIterator[Finding]:
    if await needs_migrating(backend := backend_for(settings.database.url.get_secret_value())):
        then = "`gabfest run` will migrate it, so make a backup first."
        yield Finding(True, f"{backend.name} is from an earlier version, and is untouched. {then}")
        return
    async with database(settings) as store:
        await store.claims.check_writing()
        yield Finding(True, f"{store.backend.name} holds {described(await store.count_games())}.")
        if serving := await store.claims.held_by_others():
            yield Finding(True, f"Gabfest is running, and serves {', '.join(serving)}.")
        if isinstance(store.backend, Sqlite) and "DYNO" in os.environ:
            fix = "Set DATABASE_URL to a PostgreSQL database."
            yield Finding(False, f"This host wipes its disk at each deploy. {fix}")


async def _packs(settings: Settings) -> AsyncIterator[Finding]:
    packs = folder_packs(settings)
    if not packs:
        yield Finding(True, "There are none in the packs folder. The built-in decks need none.")
    for name, pack in packs.items():
        yield Finding(True, f"{name} has {counted(len(pack.cards), 'card')} for {pack.game}.")


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    from adapters.discord.checkup import check_up
    from adapters.discord.service import use_addresses

    ours = settings.discord
    use_addresses(ours.api_url, ours.gateway_url)
    token = ours.token.get_secret_value()
    async for finding in check_up(token, read_chat=ours.read_chat, shard_count=ours.shard_count):
        yield finding


def _slack(settings: Settings) -> AsyncIterator[Finding]:
    from adapters.slack.checkup import check_up

    ours = settings.slack
    tokens = ours.bot_token.get_secret_value(), ours.app_token.get_secret_value()
    return check_up(*tokens, api_url=ours.api_url)


_CHECKS = {"database": _database, "packs": _packs, "discord": _discord, "slack": _slack}


async def examine(load: Callable[[], Settings], report: Callable[[str, Finding], None]) -> None:
    """One fault hides no other, unless it is in the settings."""
    try:
        settings = load()
    except Refusal as refusal:
        report("settings", Finding(False, str(refusal)))
        return
    served = (
        f"They are valid, and have tokens for {' and '.join(map(str.title, settings.platforms))}."
    )
    report("settings", Finding(True, served) if settings.platforms else Finding(False, NO_TOKENS))
    for name, fault in GAMES.plug_ins.items():
        report("games", Finding(not fault, fault or f"The plug-in {name} is loaded."))
    for topic in ("database", "packs", *settings.platforms):
        try:
            async with asyncio.timeout(_TIMEOUT):
                async for finding in _CHECKS[topic](settings):
                    report(topic, finding)
        except (Refusal, StartupError, StoreError) as error:
            report(topic, Finding(False, str(error)))
        except (ChatError, TimeoutError) as error:
            cause = str(error) or "no answer"
            fix = "Check the network, and any address in the settings."
            report(topic, Finding(False, f"It cannot be reached ({cause}). {fix}"))

"""`gabfest doctor`: checks everything that `run` needs, and says how to mend each fault."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from adapters.shared.program import GABFEST
from adapters.shared.service import Finding, StartupError
from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal
from bot.messages.text import counted
from bot.ports.chat import ChatError
from bot.ports.communities import Served
from bot.ports.store import StoreError
from gabfest.database import (
    backend_of,
    copies_of,
    database,
    described,
    why_it_may_be_wiped,
    why_it_would_be_wiped,
)
from gabfest.packs import folder_packs
from gabfest.settings import NO_TOKENS, Settings
from storage.automatic_copies import AutomaticCopies
from storage.database import REVISIONS, stored_revision

_TIMEOUT = 20


async def _check_database(settings: Settings) -> AsyncIterator[Finding]:
    """Check the database without creating or migrating it."""
    if wiped := why_it_would_be_wiped(settings):
        yield Finding("FIX", wiped)
    elif warning := why_it_may_be_wiped(settings):
        yield Finding("note", warning)
    backend = backend_of(settings)
    revision, copies = await stored_revision(backend), copies_of(backend)
    if revision is None:
        yield Finding(
            "note",
            f"There is no database at {backend.name} yet. `{GABFEST} run` will make one. "
            "If you have played before, check the working folder and DATABASE_URL.",
        )
        if copies and copies.days and (obstacle := copies.obstacle()):
            yield Finding("FIX", f"The daily copy will fail. {obstacle}")
    elif revision != REVISIONS[-1]:
        then = (
            f"copy it to {copies.folder} and migrate it" if copies else "migrate it, so back it up"
        )
        old = f"{backend.name} is from an earlier version, and is untouched."
        if copies and (obstacle := copies.obstacle()):
            yield Finding(
                "FIX", f"{old} `{GABFEST} run` must copy it before migrating it. {obstacle}"
            )
        else:
            yield Finding("note", f"{old} `{GABFEST} run` will {then}.")
    else:
        async with database(settings) as store:
            await store.claims.check_writing()
            yield Finding("ok", f"{backend.name} holds {described(await store.count_games())}.")
            if serving := await store.claims.held_by_others():
                yield Finding("ok", f"Gabfest is running, and serves {', '.join(serving)}.")
        if copies:
            yield _check_daily_copies(copies)


def _check_daily_copies(copies: AutomaticCopies) -> Finding:
    if not copies.days:
        return Finding("note", "The daily copy is off, because backups.days is 0.")
    if cause := copies.why_failing():
        return Finding("FIX", f"The daily copy is failing. {cause}")
    if made := copies.existing():
        return Finding("ok", f"Its newest copy is {made[-1].path}.")
    return Finding("ok", f"While the bot runs, it is copied to {copies.folder} once a day.")


async def _check_packs(settings: Settings) -> AsyncIterator[Finding]:
    packs = folder_packs(settings)
    if not packs:
        yield Finding("ok", "There are none in the packs folder. The built-in decks need none.")
    for name, pack in packs.items():
        yield Finding("ok", f"{name} has {counted(len(pack.cards), 'card')} for {pack.game}.")


async def _check_discord(settings: Settings) -> AsyncIterator[Finding]:
    from adapters.discord.checkup import check_up
    from adapters.discord.service import use_addresses

    ours = settings.discord
    use_addresses(ours.api_url, ours.gateway_url)
    token = ours.token.get_secret_value()
    served = await _discord_servers_of(settings)
    async for finding in check_up(
        token, served, read_chat=ours.read_chat, shard_count=ours.shard_count
    ):
        yield finding


async def _discord_servers_of(settings: Settings) -> Served:
    """Return the Discord application and servers that the database serves.

    A database that cannot be read gives none, since its fault has been reported already.
    """
    with suppress(StoreError):
        if await stored_revision(backend_of(settings)) == REVISIONS[-1]:
            async with database(settings) as store:
                return await store.communities.served("discord")
    return Served("", set())


def _check_slack(settings: Settings) -> AsyncIterator[Finding]:
    from adapters.slack.checkup import check_up

    ours = settings.slack
    tokens = ours.bot_token.get_secret_value(), ours.app_token.get_secret_value()
    return check_up(*tokens, api_url=ours.api_url)


_CHECKS = {
    "database": _check_database,
    "packs": _check_packs,
    "discord": _check_discord,
    "slack": _check_slack,
}


async def examine(load: Callable[[], Settings], report: Callable[[str, Finding], None]) -> None:
    """Run every check, and pass each finding to `report`.

    Only a fault in the settings stops the later checks.
    """
    try:
        settings = load()
    except Refusal as refusal:
        report("settings", Finding("FIX", str(refusal)))
        return
    served = (
        f"They are valid, and have tokens for {' and '.join(map(str.title, settings.platforms))}."
    )
    report("settings", Finding("ok", served) if settings.platforms else Finding("FIX", NO_TOKENS))
    for name, fault in GAMES.plug_ins.items():
        report(
            "games", Finding("FIX" if fault else "ok", fault or f"The plug-in {name} is loaded.")
        )
    for topic in ("database", "packs", *settings.platforms):
        for finding in await _run_check(topic, settings):
            report(topic, finding)


async def _run_check(topic: str, settings: Settings) -> list[Finding]:
    """Run one check to its end, so that nothing is left open if printing the findings fails."""
    findings = []
    try:
        async with asyncio.timeout(_TIMEOUT):
            async for finding in _CHECKS[topic](settings):
                findings.append(finding)
    except (Refusal, StartupError, StoreError) as error:
        findings.append(Finding("FIX", str(error)))
    except (ChatError, TimeoutError) as error:
        findings.append(Finding("FIX", _why_unreachable(str(error) or "no answer")))
    return findings


def _why_unreachable(cause: str) -> str:
    if "Certificate" in cause:
        return (
            "It can be reached, but this computer does not trust its certificate. Check the clock, "
            "and update the system's certificates. On macOS, run Python's Install Certificates. "
            "Behind a proxy that has its own, set SSL_CERT_FILE to that."
        )
    return f"It cannot be reached ({cause}). Check the network, and any address in the settings."


async def why_tokens_fail(platform: str, settings: Settings) -> str:
    """Say why a platform does not accept the tokens in some settings, or return "" if it does."""
    first, *_ = await _run_check(platform, settings)
    return "" if first.verdict == "ok" else first.text

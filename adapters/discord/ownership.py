"""Keeping a database to one Discord application.

A second application, such as a test bot, is in other servers. It would take the first one's
servers to have removed it, end their games and mark them for erasure.
"""

import discord

from adapters.shared.program import GABFEST
from adapters.shared.service import StartupError
from bot.faults import log
from bot.messages.text import counted
from bot.ports.communities import Communities, Served


def community_of(guild: int | None) -> str:
    return f"discord:{guild}"


async def _servers_of(client: discord.Client) -> set[str]:
    return {
        community_of(one.id) async for one in client.fetch_guilds(limit=None, with_counts=False)
    }


async def why_refused(client: discord.Client, served: Served) -> str:
    """Explain why this logged-in application may not use the database. Empty if it may."""
    application = str(client.application_id)
    if served.application == application or not (served.application or served.communities):
        return ""
    if served.application:
        reason = f"This database serves the Discord application {served.application}"
        reason += f", but DISCORD_TOKEN is that of {application}."
    else:
        shared = len(served.communities & await _servers_of(client))
        if 2 * shared > len(served.communities):
            return ""
        reason = (
            f"This database holds {counted(len(served.communities), 'Discord server')}, and the "
            f"application {application} is in {shared} of them, so it seems to be another bot's."
        )
    return (
        f"{reason} Use the right token, or give this bot its own DATABASE_URL. To hand the "
        f"database over on purpose, which erases nothing: {GABFEST} run --take-over {application}"
    )


async def claim_database(client: discord.Client, communities: Communities, take_over: str) -> None:
    """Record that the database serves this application, or refuse to start."""
    application, served = str(client.application_id), await communities.served("discord")
    if served.application == application:
        return
    if take_over == application:
        inherited = served.communities - await _servers_of(client)
        await communities.serve("discord", application, inherited)
        log.warning(
            "discord: the application %s has taken the database over. It is not in %s, "
            "whose data is kept until it joins them.",
            *(application, counted(len(inherited), "stored server")),
        )
    elif reason := await why_refused(client, served):
        raise StartupError(reason)
    else:
        await communities.serve("discord", application, ())

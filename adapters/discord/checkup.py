"""The checks that `gabfest doctor` runs against Discord.

They open no gateway connection, so a running bot is not disturbed.
"""

from collections.abc import AsyncIterator

import discord

from adapters.discord.access import invite_url
from adapters.discord.errors import chat_errors
from adapters.discord.ownership import why_refused
from adapters.discord.service import BAD_TOKEN, NO_INTENT
from adapters.shared.service import Finding, StartupError
from bot.messages.text import counted
from bot.ports.communities import Served

_SERVERS_A_SHARD = 2500
_PUBLIC = (
    "Anyone with the link can add the bot to a server. To stop that, switch off Public Bot in the "
    "Developer Portal, under Bot."
)
_USER_INSTALL = (
    "The app can be added to a person's account, where it offers no commands. Untick User Install "
    "in the Developer Portal, under Installation."
)


async def check_up(
    token: str, served: Served, *, read_chat: bool, shard_count: int
) -> AsyncIterator[Finding]:
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            with chat_errors("log in"):
                await client.login(token)
        except discord.LoginFailure:
            raise StartupError(BAD_TOKEN) from None
        app = client.application
        assert app is not None
        yield Finding("ok", f"The token is that of {app.name}.")
        with chat_errors("list servers"):
            reason = await why_refused(client, served)
        if reason:
            yield Finding("FIX", reason)
        if app.bot_public:
            yield Finding("note", _PUBLIC)
        if app.user_integration_config:
            yield Finding("note", _USER_INSTALL)

        granted = app.flags.gateway_message_content or app.flags.gateway_message_content_limited
        if read_chat and not granted:
            yield Finding("FIX", NO_INTENT)
        else:
            needed = "Message Content is on." if read_chat else "No privileged intent is needed."
            yield Finding("ok", needed)
        if app.interactions_endpoint_url:
            yield Finding(
                "FIX",
                "Commands go to an Interactions Endpoint URL, and so never reach the bot. "
                "Clear it in the Developer Portal, under General Information.",
            )
        if not (servers := app.approximate_guild_count):
            yield Finding("FIX", f"The bot is in no server. Add it with {invite_url(app.id)}")
        elif servers >= _SERVERS_A_SHARD * shard_count:
            with chat_errors("get gateway"):
                advised, *_ = await client.http.get_bot_gateway()
            fix = f"Set discord.shard_count = {advised}."
            yield Finding(
                "FIX", f"The bot is in {servers:,} servers, too many for its shards. {fix}"
            )
        else:
            yield Finding("ok", f"The bot is in {counted(servers, 'server')}.")

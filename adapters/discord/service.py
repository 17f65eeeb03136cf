"""Logging in to Discord, and staying connected."""

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from adapters.discord.access import invite_url
from adapters.discord.client import GabfestClient
from adapters.discord.errors import cause_of
from adapters.discord.ownership import why_refused
from adapters.discord.sharding import ShardedClient, Shards
from adapters.shared.program import GABFEST
from adapters.shared.service import WIND_DOWN, StartupError, first_of, keep_trying, wait_for_claims
from bot.dispatcher import Resources
from bot.faults import log

UNREACHABLE = (aiohttp.ClientError, OSError, discord.DiscordServerError)
BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. Copy a new one from the Developer Portal: Bot, Reset Token."
)
NO_INTENT = (
    "Discord refused the Message Content intent. Switch it on in the Developer Portal "
    "under Bot, or set discord.read_chat = false."
)
_SHARDING_REQUIRED = 4011


def _is_temporary(error: Exception) -> bool:
    """Return True if a failure to log in or connect is temporary, and so worth a retry.

    At login, a 429 or a 403 means that our IP address is blocked, not that the token is bad.
    """
    turned_away = isinstance(error, discord.HTTPException) and error.status in (403, 429)
    return turned_away or isinstance(error, UNREACHABLE)


def use_addresses(api_url: str, gateway_url: str) -> None:
    """Point discord.py at another API or gateway address, for which it has no settings.

    This also silences its warnings about missing voice libraries.
    """
    if api_url:
        discord.http.Route.BASE = api_url.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class DiscordService:
    def __init__(
        self,
        resources: Resources,
        token: str,
        *,
        api_url: str,
        gateway_url: str,
        read_chat: bool,
        shards: Shards | None = None,
        take_over: str = "",
    ) -> None:
        use_addresses(api_url, gateway_url)
        self._resources, self._token, self._shards = resources, token, shards or Shards()
        self._begun, self._take_over = False, take_over
        self._client = (
            GabfestClient(resources, read_chat=read_chat, take_over=take_over)
            if self._shards.total == 1
            else ShardedClient(resources, self._shards, read_chat=read_chat, take_over=take_over)
        )

    async def serve(self) -> None:
        resources = self._resources
        claims, wanted = resources.store.claims, self._shards.claims()
        try:
            if not await claims.take(wanted):
                await keep_trying("Discord", self._check_database_owner, _is_temporary, cause_of)
                await wait_for_claims(claims, wanted, resources.metrics)
            await keep_trying("Discord", self._log_in, _is_temporary, cause_of)
            log.info(
                "discord: add the bot to a server with %s",
                invite_url(self._client.application_id or 0),
            )
            while not self._client.is_closed():
                await first_of(
                    keep_trying("Discord", self._connect, _is_temporary, cause_of),
                    self._client.watch(),
                )
        except discord.LoginFailure:
            raise StartupError(BAD_TOKEN) from None
        except discord.PrivilegedIntentsRequired:
            raise StartupError(NO_INTENT) from None
        except (discord.ConnectionClosed, discord.HTTPException) as error:
            if error.code == _SHARDING_REQUIRED:
                raise StartupError(
                    "The bot is in too many servers for its shards. Raise discord.shard_count; "
                    f"`{GABFEST} doctor` says how far."
                ) from None
            fix = "Check DISCORD_TOKEN, and any api_url or gateway_url."
            raise StartupError(f"Discord turned the bot away (code {error.code}). {fix}") from None

    async def _check_database_owner(self) -> None:
        """Raise StartupError if the database belongs to another Discord application.

        This runs before standing by, so that the error comes now and not when the other bot stops.
        """
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(self._token)
            reason = await why_refused(
                client, await self._resources.store.communities.served("discord")
            )
            if reason and self._take_over != str(client.application_id):
                raise StartupError(reason)

    async def _log_in(self) -> None:
        self._begun = True
        try:
            await self._client.login(self._token)
        except Exception:
            await self._client.http.close()  # Each attempt opens a session, and a connector.
            self._client.http.connector = discord.utils.MISSING
            raise

    async def _connect(self) -> None:
        try:
            await self._client.connect()
        except AttributeError:
            # discord.py reconnects by itself, except that it trips over a first failure.
            if self._client.ws is None:
                raise ConnectionError from None
            raise

    async def close(self) -> None:
        """Stop the games, wait briefly for replies, and then close the connection.

        The connection goes last, so that a move which was saved still gets its receipt.
        """
        await self._client.dispatcher.stop()
        await self._client.time.wind_down(WIND_DOWN)
        if self._begun:  # A sharded client cannot be closed before it has tried to log in.
            await self._client.close()

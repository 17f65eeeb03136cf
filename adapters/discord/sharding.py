"""Discord's own sharding: which servers a process has, and the client for some or all of them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import discord

from adapters.discord.client import NOT_RESUMED, GabfestClient
from adapters.discord.ownership import community_of
from adapters.shared.service import until_stuck
from bot.dispatcher import Partition, Resources
from bot.ports.store import Claim

_RECONNECT_WITHIN = 20
_SHARD_BITS = 22
"""How many low bits Discord drops from a server's id before dividing by the shard count."""


class Shards(NamedTuple):
    ours: Sequence[int] = (0,)
    total: int = 1

    def claims(self) -> list[Claim]:
        return [Claim("discord", f"shard {shard}", self.total) for shard in self.ours]

    def _shard_of(self, community: str) -> int:
        return (int(community.partition(":")[2]) >> _SHARD_BITS) % self.total

    def partition(self) -> Partition:
        home = community_of(self.ours[0] << _SHARD_BITS) if len(self.ours) < self.total else ""
        return Partition(
            lambda community: self._shard_of(community) in self.ours,
            home,
            self._shard_of,
            receives_dms=0 in self.ours,
        )


class ShardedClient(GabfestClient, discord.AutoShardedClient):
    def __init__(
        self, resources: Resources, shards: Shards, *, read_chat: bool, take_over: str = ""
    ) -> None:
        super().__init__(
            resources,
            read_chat=read_chat,
            take_over=take_over,
            partition=shards.partition(),
            shard_ids=list(shards.ours),
            shard_count=shards.total,
        )
        self.connections = shards.ours

    async def watch(self) -> None:
        """Reconnect each shard that has been down too long, while the others play on."""
        while True:
            stuck = await until_stuck("discord", lambda: self.dispatcher.offline_since, NOT_RESUMED)
            for shard in filter(None, map(self.get_shard, stuck)):
                with suppress(TimeoutError):
                    await asyncio.wait_for(shard.reconnect(), _RECONNECT_WITHIN)

    async def _ignore_client_wide_event(self) -> None:
        return

    on_connect = on_resumed = on_disconnect = _ignore_client_wide_event

    async def on_shard_connect(self, shard: int) -> None:
        self.dispatcher.came_online(shard, missed_events=True)

    async def on_shard_resumed(self, shard: int) -> None:
        self.dispatcher.came_online(shard, missed_events=False)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.dispatcher.went_offline(shard)

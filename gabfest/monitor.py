"""/healthz and Prometheus's /metrics, for whoever hosts the bot."""

import asyncio
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
)
from prometheus_client.aiohttp import make_aiohttp_handler

from adapters.shared.service import StartupError
from bot.faults import log
from bot.ports.metrics import Metrics, PlatformStats
from bot.ports.store import StoreError
from gabfest.settings import Settings
from storage.store import SqlStore

_KINDS = {
    "Command": "command",
    "Press": "press",
    "DirectMessage": "dm",
    "ChatMessage": "chat",
    "Reaction": "thumb",
}
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3, 10)
_DATABASE_TIMEOUT = 3
_HEALTHY_STATES = ("ok", "standing by")
"""The states that pass the health check.

Standing by must pass, or a rolling deploy would never stop the old process.
"""


class Monitor(Metrics):
    def __init__(self, platforms: Sequence[str], store: SqlStore) -> None:
        super().__init__()
        self._store, self.registry = store, CollectorRegistry()
        self._states = dict.fromkeys(platforms, "starting")
        ProcessCollector(registry=self.registry)
        self._games, self._backlog, self._connected = (
            Gauge(f"gabfest_{name}", about, ["platform"], registry=self.registry)
            for name, about in (
                ("live_games", "Games being played"),
                ("delivery_backlog", "Posts, edits and DMs waiting to be sent"),
                ("connected", "1 while the platform can be heard"),
            )
        )
        self._moves = Counter(
            "gabfest_moves", "Things that players did", ["platform", "kind"], registry=self.registry
        )
        self._errors = Counter(
            "gabfest_platform_errors", "Calls that failed", ["platform"], registry=self.registry
        )
        self._answers = Histogram(
            "gabfest_answer_seconds",
            "From a move arriving to its answer being ready, with the save",
            ["platform"],
            buckets=_BUCKETS,
            registry=self.registry,
        )
        for platform in platforms:
            for metric in (self._games, self._backlog, self._connected, self._errors):
                metric.labels(platform)  # So that it reads 0 from the start.

    def standing_by(self, platform: str, *, waiting: bool) -> None:
        self._states[platform] = "standing by" if waiting else "starting"

    def serving(self, platform: str, stats: PlatformStats) -> None:
        super().serving(platform, stats)
        self._games.labels(platform).set_function(lambda: stats.live_games)
        self._backlog.labels(platform).set_function(lambda: stats.backlog)
        self._connected.labels(platform).set_function(lambda: stats.is_connected)

    def moved(self, platform: str, kind: str, seconds: float | None = None) -> None:
        self._moves.labels(platform, _KINDS[kind]).inc()
        if seconds is not None:
            self._answers.labels(platform).observe(seconds)

    def platform_error(self, platform: str) -> None:
        self._errors.labels(platform).inc()

    async def health(self, request: web.Request) -> web.Response:
        states = {**self._states, "database": "ok"}
        for platform, stats in self.stats.items():
            states[platform] = "ok" if stats.is_connected else "not connected"
        try:
            await asyncio.wait_for(self._store.claims.check_writing(), _DATABASE_TIMEOUT)
        except (StoreError, TimeoutError):
            states["database"] = "cannot be written"
        well = all(state in _HEALTHY_STATES for state in states.values())
        return web.json_response(states, status=200 if well else 503)


@asynccontextmanager
async def monitoring(settings: Settings, store: SqlStore) -> AsyncIterator[Metrics]:
    """Serve /healthz and /metrics for the length of the block."""
    monitor, app = Monitor(settings.platforms, store), web.Application()
    app.router.add_get("/healthz", monitor.health)
    app.router.add_get("/metrics", make_aiohttp_handler(monitor.registry))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    host, port = settings.monitor.host, settings.monitor.port
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else "there is no such host"
            raise StartupError(
                f"Cannot listen on {host}:{port}: {cause}. Change monitor.port or monitor.host."
            ) from None
        log.info("/healthz and /metrics are at http://%s:%d", host, port)
        yield monitor
    finally:
        await runner.cleanup()

"""Checking Slack's two tokens, connecting, and staying connected."""

import asyncio
import logging
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from typing import Any

import aiohttp
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.socket_mode.aiohttp import SocketModeClient

from adapters.shared.service import (
    ACK_WITHIN,
    WIND_DOWN,
    StartupError,
    first_of,
    keep_trying,
    until_stuck,
    wait_for_claims,
)
from adapters.slack.api import SlackApi
from adapters.slack.inbox import Inbox
from adapters.slack.replies import Ack
from bot.dispatcher import Resources, erase_uninstalled
from bot.faults import log
from bot.ports.chat import ChatError, RefusedError
from bot.ports.store import Claim
from bot.ports.timekeeper import Timekeeper

_ANYTHING = re.compile(".*")
_PING_SECONDS = 5
# Slack's libraries quote whole payloads, players' writing included, even in their warnings.
_QUIET = logging.Logger("slack", logging.CRITICAL)
_WHERE_FROM = {
    "SLACK_BOT_TOKEN": "It starts with xoxb-, and is on your app's OAuth & Permissions page.",
    "SLACK_APP_TOKEN": "It starts with xapp-. Make one under Basic Information, App-Level Tokens, "
    "with the connections:write scope.",
}


_UNINSTALLED = ("account_inactive", "token_revoked")


class UninstalledError(StartupError):
    """Slack refused a token because its app has been removed."""


def check_token_kinds(bot_token: str, app_token: str) -> None:
    if bot_token.startswith("xapp-") and app_token.startswith("xoxb-"):
        raise StartupError("SLACK_BOT_TOKEN and SLACK_APP_TOKEN are swapped. The bot's is xoxb-….")
    for name, token, kind in zip(
        _WHERE_FROM, (bot_token, app_token), ("xoxb-", "xapp-"), strict=True
    ):
        if not token.startswith(kind):
            problem = "is the wrong kind of token" if token else "is not set"
            raise StartupError(f"{name} {problem}. {_WHERE_FROM[name]}")


async def check_tokens(api: SlackApi, app_token: str) -> Mapping[str, Any]:
    """Check both tokens with Slack, and return what `auth.test` says about the bot.

    Bolt would connect with a bad bot token, and retry a bad app token for ever.
    """
    name = "SLACK_BOT_TOKEN"
    try:
        me = await api.call("auth.test")
        name = "SLACK_APP_TOKEN"
        await api.call("apps.connections.open", app_token=app_token)
    except RefusedError as error:
        kind = UninstalledError if error.code in _UNINSTALLED else StartupError
        raise kind(f"Slack refused {name} ({error.code}). {_WHERE_FROM[name]}") from None
    return me


@contextmanager
def _without_slack_variables() -> Iterator[None]:
    """Hide the SLACK_ environment variables during the block.

    Bolt switches to OAuth if it finds a client id and secret in the environment.
    """
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("SLACK_")}
    try:
        yield
    finally:
        os.environ.update(hidden)


class SlackService:
    inbox: Inbox

    def __init__(
        self,
        resources: Resources,
        bot_token: str,
        app_token: str,
        *,
        api_url: str,
        time: Timekeeper | None = None,
        accepted: asyncio.Event | None = None,
    ) -> None:
        """Check the kinds of the tokens and prepare the API client, without connecting yet.

        `accepted` is set once the tokens have worked, and any erasure has been cancelled.
        """
        self._accepted = accepted or asyncio.Event()
        check_token_kinds(bot_token, app_token)
        self._resources, self._app_token = resources, app_token
        self.time = time or Timekeeper()
        self.handling = Timekeeper()
        self._cleanup = AsyncExitStack()
        self._socket: SocketModeClient | None = None
        self._closed = False
        session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=15))
        self._cleanup.push_async_callback(session.close)
        self._api = SlackApi(session, bot_token, api_url, self.time, resources.metrics)

    async def serve(self) -> None:
        me = await self._sign_in()
        resources, workspace = self._resources, Claim("slack", me["team_id"])
        await wait_for_claims(resources.store.claims, [workspace], resources.metrics)
        self.inbox = Inbox(self._api, self._resources, self.time, me["team_id"], me["user_id"])
        dispatcher = self.inbox.dispatcher
        self._cleanup.push_async_callback(self._wind_down)
        dispatcher.went_offline()
        saved = await resources.store.saved_games("slack")
        if any(game.place.community == self.inbox.community for game in saved):
            self._api.assume_the_worst()
        await dispatcher.start()
        await dispatcher.added_to(self.inbox.community)
        self._accepted.set()
        self.time.spawn(self.inbox.welcome_where_new())
        log.info("slack: invite the bot to a channel, then type /gab")
        app, why = self._app(me), "the socket closed, and its address was refused or did not answer"
        while not self._closed:
            # The library reconnects to an address that works only once. A new one asks for another.
            socket = self._socket = AsyncSocketModeHandler(
                app, self._app_token, web_client=self._api.web, ping_interval=_PING_SECONDS
            ).client
            stuck = until_stuck("slack", lambda: dispatcher.offline_since, why)
            await first_of(self._stay_connected(socket), stuck)
            await socket.close()  # type: ignore[no-untyped-call]

    async def _sign_in(self) -> Mapping[str, Any]:
        checking = partial(check_tokens, self._api, self._app_token)
        try:
            return await keep_trying("Slack", checking, lambda error: isinstance(error, ChatError))
        except UninstalledError:
            # The bot cannot start again, so this is its only chance to erase what is due.
            await erase_uninstalled(self._resources.store.communities, "slack", self.time.now())
            raise

    async def _stay_connected(self, socket: SocketModeClient) -> None:
        await socket.connect()  # type: ignore[no-untyped-call]
        dispatcher, session = self.inbox.dispatcher, None
        while True:  # The library does not say when it is down, or has connected again.
            if not await socket.is_connected():
                dispatcher.went_offline()
            elif socket.current_session is not session or dispatcher.offline_since:
                session = socket.current_session
                dispatcher.came_online(missed_events=True)
                self.time.spawn(self.inbox.check_for_reinstall())
            await asyncio.sleep(0.25)

    def _app(self, me: Mapping[str, Any]) -> AsyncApp:
        async def authorize() -> AuthorizeResult:
            return AuthorizeResult(
                enterprise_id=None, team_id=me["team_id"], bot_user_id=me["user_id"]
            )

        async def listener(ack: AsyncAck, body: Mapping[str, Any]) -> None:
            """Start handling a request, and acknowledge it at once unless it submits a modal.

            A modal's acknowledgement waits a moment, so that it can carry the reply.
            """
            answer: Ack = asyncio.get_running_loop().create_future()
            work = self.handling.spawn(self.inbox.receive(body, answer))
            if body.get("type") == "view_submission":
                either: list[asyncio.Future[Any]] = [answer, work]
                await asyncio.wait(either, timeout=ACK_WITHIN, return_when=asyncio.FIRST_COMPLETED)
            await ack(**({} if answer.cancel() else answer.result()))

        with _without_slack_variables():
            app = AsyncApp(
                name="bolt",  # It gives the logger of this name the level of _QUIET.
                logger=_QUIET,
                authorize=authorize,
                process_before_response=True,
                ignoring_self_events_enabled=False,
                request_verification_enabled=False,
            )
        # Bolt never acks what has no listener, and Slack would then send it again.
        for listen in (app.command, app.action, app.view, app.view_closed, app.event, app.shortcut):
            listen(_ANYTHING)(listener)
        return app

    async def _wind_down(self) -> None:
        await self.inbox.dispatcher.stop()
        await asyncio.gather(self.handling.wind_down(WIND_DOWN), self.time.wind_down(WIND_DOWN))

    async def close(self) -> None:
        self._closed = True
        if self._socket:
            await self._socket.close()  # type: ignore[no-untyped-call]
        await self._cleanup.aclose()

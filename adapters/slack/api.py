"""Calling Slack's Web API within its rate limits.

The limits are per workspace, so every game shares them.
"""

from collections.abc import Mapping
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from yarl import URL

from adapters.shared.budget import Budget
from adapters.shared.failures import log_failure
from adapters.slack.errors import cause_in, cause_of, meaning
from bot.ports.chat import BlockedError, ChatError
from bot.ports.metrics import Metrics
from bot.ports.timekeeper import Timekeeper
from bot.recent import Recent

READING_DMS = "reading DMs"
"""The name of the budget for reading DMs, which is a share of Slack's limit on reading history.

The rest of that limit is left for finding a post.
"""
# Calls at once, and then each second. The two together stay under Slack's 50 or 100 a minute. Edits
# have a small burst, so that one table's cannot leave another's panel stale for long.
_BUDGETS = {
    "chat.update": (8, 0.68),
    "chat.delete": (8, 0.68),
    "reactions.add": (19, 0.5),
    "reactions.get": (25, 0.4),
    "conversations.open": (25, 0.4),
    "conversations.info": (25, 0.4),
    "conversations.members": (50, 0.8),
    "users.conversations": (25, 0.4),
    "users.list": (8, 0.18),
    "files.info": (50, 0.8),
    "files.delete": (25, 0.4),
    "conversations.history": (12, 0.6),
    "conversations.replies": (12, 0.6),
    READING_DMS: (8, 0.45),
    "chat.postEphemeral": (20, 1.3),
    "files.getUploadURLExternal": (50, 0.8),
    "users.info": (50, 0.8),
    "views.open": (50, 0.8),
    "views.update": (50, 0.8),
    "views.publish": (50, 0.8),
}
_POSTS_IN_A_CHANNEL = (2, 0.95)
_READING = ("conversations.history", "conversations.replies")
"""Calls that are not made again after a 429, because Slack allows some apps only one a minute."""
_EXPECTED = ("already_reacted", "not_enabled")
"""Error codes that are not logged: a thumb from before a restart, and an app with no Home tab."""
_SIGNING_IN = ("auth.test", "apps.connections.open")
"""Calls whose failure is not logged here, because the caller reports it with its fix."""
_PAGE = 500
_LOOK_BACK_MESSAGES, _LOOK_BACK_SECONDS = 100, 15 * 60


class SlackApi:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        token: str,
        url: str,
        time: Timekeeper,
        metrics: Metrics,
    ) -> None:
        url = f"{url.rstrip('/')}/" if url else AsyncWebClient.BASE_URL
        # The library's own retry could post a message twice, so there is none.
        self.web = AsyncWebClient(token, url, timeout=15, session=session, retry_handlers=[])
        self._session, self._time, self._metrics = session, time, metrics
        self._budgets = {method: Budget(time, *limit) for method, limit in _BUDGETS.items()}
        self._channels: Recent[Budget] = Recent()
        self._drained_at = 0.0

    def _budget(self, method: str, channel: str) -> Budget | None:
        if method != "chat.postMessage":
            return self._budgets.get(method)
        self._channels[channel] = self._channels.get(channel) or Budget(
            self._time, *_POSTS_IN_A_CHANNEL
        )
        self._channels[channel].drain(self._drained_at)
        return self._channels[channel]

    def assume_the_worst(self) -> None:
        """Empty every budget, since the previous process may have used them up as it ended."""
        self._drained_at = self._time.now()
        for budget in self._budgets.values():
            budget.drain(self._drained_at)

    def has_room(self, method: str) -> bool:
        return self._budgets[method].has_left(0)

    def has_plenty(self, method: str) -> bool:
        return self._budgets[method].has_left(0.5)

    async def call(self, method: str, **arguments: Any) -> Mapping[str, Any]:
        answer: Mapping[str, Any] = (await self._response(method, **arguments)).data
        return answer

    async def every(self, method: str, key: str, **arguments: Any) -> list[Any]:
        """Call a method that lists things, and return what all of its pages have under `key`."""
        found: list[Any] = []
        cursor = None
        while cursor != "":
            page = await self.call(method, limit=_PAGE, cursor=cursor, **arguments)
            found += page[key]
            cursor = page.get("response_metadata", {}).get("next_cursor", "")
        return found

    async def wait_for_turn(self, budget: str) -> None:
        await self._budgets[budget].wait()

    async def scopes(self) -> list[str]:
        listed: str = (await self._response("auth.test")).headers.get("x-oauth-scopes", "")
        return listed.replace(",", " ").split()

    async def _response(self, method: str, **arguments: Any) -> Any:
        """Call a Web API method within its budget, and return Slack's whole response.

        A 429 means that nothing was done, so a call that has a budget waits and is made again.
        """
        budget = self._budget(method, arguments.get("channel", ""))
        send = getattr(self.web, method.replace(".", "_"))
        while True:
            if budget:
                await budget.wait()
            try:
                return await send(**arguments)
            except SlackApiError as error:
                failure = self._failed(method, cause_of(error), meaning(error))
                is_too_fast = getattr(error.response, "status_code", None) == 429
                if not (budget and is_too_fast) or method in _READING:
                    raise failure from None
                budget.hold(int(error.response.headers.get("Retry-After", 1)))
                if method == "views.open":  # Its trigger would have expired.
                    raise failure from None
            except (aiohttp.ClientError, OSError) as error:
                raise self._failed(method, type(error).__name__) from None
            finally:
                if budget:
                    budget.note_answered()

    async def recent_messages(self, channel: str, thread: str) -> list[Mapping[str, Any]]:
        where = {"channel": channel, "limit": _LOOK_BACK_MESSAGES}
        if thread:  # A thread is read from its oldest message on.
            since = f"{self._time.now() - _LOOK_BACK_SECONDS:.6f}"  # More decimals find nothing.
            found = await self.call("conversations.replies", **where, ts=thread, oldest=since)
        else:
            found = await self.call("conversations.history", **where)
        return list(found["messages"])

    async def respond(self, url: str, message: Mapping[str, Any], *, replaces: bool) -> None:
        """Answer through a response_url, which costs no budget and works in any channel."""
        body = {**message, "response_type": "ephemeral", "replace_original": replaces}
        await self._post("response_url", url, json=body)

    async def delete_private(self, url: str) -> None:
        await self._post("response_url", url, json={"delete_original": True})

    async def upload(self, name: str, data: bytes, channel: str | None = None) -> str:
        """Upload a file, and return its id.

        With no channel, the file shows only where a block names it.
        """
        slot = await self.call("files.getUploadURLExternal", filename=name, length=len(data))
        await self._post("upload_url", slot["upload_url"], data=data)
        files = [{"id": slot["file_id"], "title": name}]
        await self.call("files.completeUploadExternal", files=files, channel_id=channel)
        return str(slot["file_id"])

    async def download(self, url: str) -> bytes:
        """Download one of Slack's own files with the bot's token, and refuse any other address.

        A shared link to someone's cloud drive is a "file" too, and must not get our token.
        """
        if URL(url).host not in ("files.slack.com", URL(self.web.base_url).host):
            raise BlockedError("not one of Slack's own files")
        token = {"Authorization": f"Bearer {self.web.token}"}
        status, data = await self._fetch("file download", "GET", url, headers=token)
        if status >= 400:
            raise self._failed("file download", cause_in(status, data))
        return data

    async def _post(self, call: str, url: str, **options: Any) -> None:
        if cause := cause_in(*await self._fetch(call, "POST", url, **options)):
            raise self._failed(call, cause)

    async def _fetch(self, call: str, method: str, url: str, **options: Any) -> tuple[int, bytes]:
        try:
            async with self._session.request(
                method, url, proxy=self.web.proxy, **options
            ) as answer:
                return answer.status, await answer.read()
        except (aiohttp.ClientError, OSError) as error:
            raise self._failed(call, type(error).__name__) from None

    def _failed(self, call: str, cause: str, error: ChatError | None = None) -> ChatError:
        """Count and log a failed call, and return the error to raise."""
        error = error or ChatError(cause)
        self._metrics.platform_error("slack")
        if call not in _SIGNING_IN and error.code not in _EXPECTED:
            log_failure("slack", call, cause, error)
        return error

"""What each of Slack's refusals means, for the calls that the bot makes."""

import json
import re
from collections.abc import Mapping
from typing import Any

from slack_sdk.errors import SlackApiError

from adapters.shared.failures import described
from bot.ports.chat import (
    BlockedError,
    ChannelLostError,
    ChatError,
    MalformedError,
    MessageLostError,
    RefusedError,
    UneditableError,
)

INVITE_ME = "I am not in this channel. Type /invite @Gabfest here, then try again."
_NOT_ALLOWED = "An admin has limited who can post here. Ask them to add me, or use another channel."
_NOT_IN_A_THREAD = "I cannot post in this thread. Start the game in the channel itself."
_WORTH_WAITING = 10
_FIELD = re.compile(r"\[json-pointer:([\w/]{1,200})\]")
_CODE = re.compile(r"[a-z_]{1,60}")

_NO_CHANNEL = {
    "not_in_channel": INVITE_ME,
    "channel_not_found": INVITE_ME,
    "is_archived": "This channel is archived. Use another.",
    "restricted_action": _NOT_ALLOWED,
    "posting_to_general_channel_denied": _NOT_ALLOWED,
    "restricted_action_read_only_channel": "This channel is read-only. Use another.",
    "restricted_action_thread_only_channel": "Only replies go here. Mention me in a thread.",
    "restricted_action_thread_locked": "This thread is locked. Use another.",
    "restricted_action_non_threadable_channel": _NOT_IN_A_THREAD,
    "cannot_reply_to_message": _NOT_IN_A_THREAD,
    "ekm_access_denied": "An admin has suspended messages here. Use another channel.",
    "team_access_not_granted": "I am not installed in this channel's workspace. Ask an admin.",
}
_CLASSES: dict[type[ChatError], str] = {
    ChatError: "internal_error fatal_error service_unavailable request_timeout ratelimited "
    "rate_limited team_added_to_org org_login_required message_limit_exceeded update_failed "
    "external_channel_migrating",
    MessageLostError: "message_not_found thread_not_found",
    UneditableError: "cant_update_message cant_delete_message edit_window_closed",
    # A filter; then DMs that are closed, and people who are gone.
    BlockedError: "slack_connect_file_link_sharing_blocked slack_connect_canvas_sharing_blocked "
    "slack_connect_lists_sharing_blocked messages_tab_disabled cannot_dm_bot user_disabled "
    "user_not_found user_not_visible user_not_in_channel",
    MalformedError: "invalid_blocks invalid_blocks_format msg_blocks_too_long msg_too_long no_text "
    "block_mismatch view_too_large",
}
"""The Slack error codes that each class of error stands for, separated by spaces.

Any other code is a plain refusal: a bad token, a missing scope, a spent trigger, and so on.
"""


class RateLimitedError(ChatError):
    """Slack told a call that has no budget to wait for longer than a game can."""


def _body(error: SlackApiError) -> Mapping[str, Any]:
    data = getattr(error.response, "data", None)
    return data if isinstance(data, dict) else {}


def _status(error: SlackApiError) -> int:
    """Return the HTTP status of a failed call.

    If the body could not be read, the response is aiohttp's own, which names its status otherwise.
    """
    return int(getattr(error.response, "status_code", None) or error.response.status)


def cause_of(error: SlackApiError) -> str:
    """Describe a refusal by its status, its code and the fields at fault, but not their text."""
    body = _body(error)
    remarks = body.get("response_metadata", {}).get("messages", ())
    fields = (field for remark in remarks for field in _FIELD.findall(remark))
    needed = f" (it needs {body['needed']})" if "needed" in body else ""
    return described(_status(error), body.get("error", ""), fields) + needed


def cause_in(status: int, body: bytes) -> str:
    """Describe the failure that a response_url or a file's address answered with, or return ""."""
    try:
        answer = json.loads(body)
    except ValueError:
        answer = {"error": body.decode(errors="replace")} if status >= 400 else {}
    code = str(answer.get("error", "")) if isinstance(answer, dict) else ""
    if status < 400 and not code:
        return ""
    return described(status, code if _CODE.fullmatch(code) else "", _FIELD.findall(str(answer)))


def meaning(error: SlackApiError) -> ChatError:
    """Return the bot's own error for a refusal from Slack."""
    code = str(_body(error).get("error", ""))
    if code == "ratelimited" and int(error.response.headers.get("Retry-After", 1)) > _WORTH_WAITING:
        return RateLimitedError(code, code)
    if code in _NO_CHANNEL:
        return ChannelLostError(_NO_CHANNEL[code], code)
    if not code or _status(error) != 200:
        return ChatError(cause_of(error), code)
    kind = next((kind for kind in _CLASSES if code in _CLASSES[kind].split()), RefusedError)
    return kind(code, code)

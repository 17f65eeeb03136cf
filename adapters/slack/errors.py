"""What each of Slack's refusals means, for the calls that the bot makes."""

from slack_sdk.errors import SlackApiError

from bot.ports.chat import (
    BlockedError,
    ChannelLostError,
    ChatError,
    MalformedError,
    MessageLostError,
    RefusedError,
)

INVITE_ME = "I am not in this channel. Type /invite @Gabfest here, then try again."
_NOT_ALLOWED = "An admin has limited who can post here. Ask them to add me, or use another channel."
_NOT_IN_A_THREAD = "I cannot post in this thread. Start the game in the channel itself."
_WORTH_WAITING = 10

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
    MessageLostError: "message_not_found cant_update_message cant_delete_message "
    "edit_window_closed thread_not_found",
    # A filter; then DMs that are closed, and people who are gone.
    BlockedError: "slack_connect_file_link_sharing_blocked slack_connect_canvas_sharing_blocked "
    "slack_connect_lists_sharing_blocked messages_tab_disabled cannot_dm_bot user_disabled "
    "user_not_found user_not_visible user_not_in_channel",
    MalformedError: "invalid_blocks invalid_blocks_format msg_blocks_too_long msg_too_long no_text "
    "block_mismatch view_too_large",
}
"""Any other code is a plain refusal: a bad token, a missing scope, a spent trigger, and so on."""


class RateLimitedError(ChatError):
    """A call that has no budget was told to wait, for longer than a game can."""


def meaning(error: SlackApiError) -> ChatError:
    data = getattr(error.response, "data", None)
    code = str(data.get("error", "")) if isinstance(data, dict) else ""
    if code == "ratelimited" and int(error.response.headers.get("Retry-After", 1)) > _WORTH_WAITING:
        return RateLimitedError(code)
    if code in _NO_CHANNEL:
        return ChannelLostError(_NO_CHANNEL[code])
    if not code or error.response.status_code != 200:
        return ChatError(code or "no answer")
    return next((kind for kind in _CLASSES if code in _CLASSES[kind].split()), RefusedError)(code)

"""The manifest from which Slack creates the app."""

from typing import Any

from bot.dispatcher import LISTED

SCOPES = {
    "commands": "The /gab and /leaderboard commands",
    "chat:write": "Posting and editing a game's messages, and private replies",
    "im:write": "Sending a player their words or cards by DM",
    "im:history": "Reading what is sent to the bot by DM, and no other DM",
    "reactions:read": "Counting a jury's thumbs",
    "reactions:write": "Putting 👍 and 👎 on an entry, so that a vote is one tap",
    "users:read": "Players' names, and who is an admin, a guest or a bot",
    "channels:read": "Asking whether a channel is public, and who is in it. It reads no messages",
    "groups:read": "Asking who is in a private channel that the bot is in. It reads no messages",
    "files:read": "Fetching a pack that is sent to the bot, and seeing when a picture is ready",
    "files:write": "Sending the book, and pictures of a hand and of the final scores",
    "channels:history": "Guesses and @Gabfest commands in public channels that it is invited to",
    "groups:history": "The same, in private channels that it is invited to",
}
"""The OAuth scopes that the bot asks for, and why it needs each."""
_READING = ("channels:history", "groups:history")
_NO_READING = "guesses in chat, @Gabfest commands, and the check for a post that got no answer"
SWITCHED_OFF = {
    "channels:history": f"in public channels, {_NO_READING}",
    "groups:history": f"in private channels, {_NO_READING}",
    "channels:read": "showing a public channel's writing and results in others",
    "groups:read": "showing a private channel's results to its members elsewhere, showing other "
    "channels' writing in it, and sending its reports to organisers who are not in the game",
}
"""What is lost without each scope that the bot can do without."""
EVENTS = (
    "message.im",
    "message.channels",
    "message.groups",
    "reaction_added",
    "reaction_removed",
    "user_change",
    "app_home_opened",
    "member_joined_channel",
    "app_uninstalled",
)


def manifest(*, minimal: bool = False) -> dict[str, Any]:
    """Build the app's manifest.

    A `minimal` app is sent no channel's messages, and cannot fetch any.
    """
    left_out = (*_READING, "message.channels", "message.groups") if minimal else ()
    commands = [("gab", "Party word games", " | ".join(command.name for command in LISTED))]
    commands += [(c.name, c.summary, c.usage.partition(" ")[2]) for c in LISTED if c.stands_alone]
    return {
        "display_information": {
            "name": "Gabfest",
            "description": "Party word games for your team. Type /gab to play.",
            "background_color": "#3b3f8c",
        },
        "features": {
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "bot_user": {"display_name": "Gabfest", "always_online": True},
            "slash_commands": [
                {
                    "command": f"/{name}",
                    "description": about,
                    "usage_hint": hint,
                    "should_escape": True,
                }
                for name, about, hint in commands
            ],
        },
        "oauth_config": {"scopes": {"bot": [one for one in SCOPES if one not in left_out]}},
        "settings": {
            "event_subscriptions": {"bot_events": [one for one in EVENTS if one not in left_out]},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }

"""The manifest from which Slack creates the app."""

from typing import Any

from bot.dispatcher import LISTED

SCOPES = (
    "commands", "chat:write", "im:write", "im:history", "channels:history", "groups:history",
    "reactions:read", "reactions:write", "users:read", "files:read", "files:write",
)  # fmt: skip
EVENTS = (
    "message.im",
    "message.channels",
    "message.groups",
    "reaction_added",
    "reaction_removed",
    "app_uninstalled",
)


def manifest() -> dict[str, Any]:
    commands = [("gab", "Party word games", " | ".join(command.name for command in LISTED))]
    commands += [(c.name, c.summary, c.usage.partition(" ")[2]) for c in LISTED if c.stands_alone]
    return {
        "display_information": {
            "name": "Gabfest",
            "description": "Party word games for your team. Type /gab to play.",
            "background_color": "#3b3f8c",
        },
        "features": {
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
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
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": list(EVENTS)},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }

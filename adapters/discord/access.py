"""The permissions that the bot needs, and the link that grants them."""

import base64
import binascii

import discord

from adapters.shared.service import StartupError

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "add_reactions": "Add Reactions",
    "read_message_history": "Read Message History",
}
PERMISSIONS = discord.Permissions(
    **dict.fromkeys(_NAMES, True), attach_files=True, create_public_threads=True, create_events=True
)

CANNOT_POST = "I cannot post here. Ask a moderator to let me view, send messages and embed links."
NO_THREADS = "I need the Create Public Threads permission, in a text channel."
PRIVATE_THREAD = "I am not in this private thread. Mention me in it, then try again."


def missing_permissions(granted: discord.Permissions, channel: object) -> list[str]:
    unneeded = (
        "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    )
    needed = {flag: name for flag, name in _NAMES.items() if flag != unneeded}
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["connect"] = "Connect"  # Without it, its chat cannot be read.
    return [name for flag, name in needed.items() if not getattr(granted, flag)]


def first_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Choose the channel in which to post a new server's welcome.

    The server's system channel is tried first, then its text channels in order. The first in which
    both everyone and the bot can play is chosen, or else the first that the bot can use.
    """
    channels = (one for one in (guild.system_channel, *guild.text_channels) if one)
    usable = [
        one for one in channels if not missing_permissions(one.permissions_for(guild.me), one)
    ]
    lively = (one for one in usable if one.permissions_for(guild.default_role).send_messages)
    return next(lively, next(iter(usable), None))


def is_moderator(permissions: discord.Permissions) -> bool:
    return permissions.administrator or permissions.manage_guild or permissions.manage_messages


def application_id(token: str) -> int:
    """Read the application's id from a bot token, which starts with that id in base 64."""
    try:
        return int(base64.urlsafe_b64decode(token.partition(".")[0] + "==="))
    except (binascii.Error, ValueError):
        raise StartupError(
            "DISCORD_TOKEN is not a bot token. Copy it from the Developer Portal: Bot, Reset Token."
        ) from None


def invite_url(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)

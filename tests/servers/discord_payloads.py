"""The shapes in which Discord sends things."""

from typing import NamedTuple

BOT = {"id": "99", "username": "gabfest", "discriminator": "0", "avatar": None, "bot": True}
EVERY_PERMISSION = str(2**47 - 1)
MODERATOR = "777"
COMMAND, BUTTON, FORM = 2, 3, 5


class Where(NamedTuple):
    """A DM has no server."""

    guild: str | None
    channel: str


def user(user_id):
    return {"id": user_id, "username": f"Player{user_id}", "discriminator": "0", "avatar": None}


def member(user_id):
    permissions = EVERY_PERMISSION if user_id == MODERATOR else "0"
    return {"user": user(user_id), "roles": [], "flags": 0, "permissions": permissions}


def guild(guild_id):
    return {"id": guild_id, "name": "Club", "unavailable": False, "member_count": 25}


def text_channel(where, **details):
    about = {"id": where.channel, "guild_id": where.guild, "name": f"room{where.channel}"}
    return {**about, "type": 0, "position": 0, "permission_overwrites": [], **details}


def thread(thread_id, parent, archived):
    about = {"id": thread_id, "guild_id": parent.guild, "parent_id": parent.channel, "type": 11}
    state = {"archived": archived, "auto_archive_duration": 4320, "locked": False}
    state["archive_timestamp"] = "2026-01-01T00:00:00+00:00"
    counts = {"message_count": 0, "member_count": 1, "owner_id": BOT["id"]}
    return {**about, **counts, "name": "A game", "thread_metadata": state}


def role(role_id, permissions=0, mentionable=False):
    about = {"id": role_id, "name": f"role{role_id}", "permissions": str(permissions)}
    return {**about, "mentionable": mentionable}


def application(flags, servers):
    about = {"name": "Gabfest", "description": "", "icon": None, "owner": BOT, "verify_key": ""}
    state = {"flags": flags, "approximate_guild_count": servers}
    return {**BOT, **about, **state, "bot_public": True, "bot_require_code_grant": False}


def message(message_id, where, author=BOT, text=""):
    blank = {name: [] for name in ("attachments", "embeds", "mentions", "mention_roles")}
    flags = {"pinned": False, "mention_everyone": False, "tts": False, "edited_timestamp": None}
    found = {"id": message_id, "channel_id": where.channel, "author": author, "content": text}
    in_server = {"guild_id": where.guild, "member": {"roles": [], "flags": 0}}
    return {**found, "type": 0, **blank, **flags, **(in_server if where.guild else {})}


def reaction(message_id, where, user_id, emoji):
    about = {"message_id": message_id, "channel_id": where.channel, "guild_id": where.guild}
    who = {"user_id": user_id, "member": member(user_id)}
    return {**about, **who, "emoji": {"id": None, "name": emoji}, "burst": False, "type": 0}


def interaction(interaction_id, kind, where, user_id, data):
    channel = {"id": where.channel, "type": 0, "name": f"room{where.channel}", "position": 0}
    origin = {"guild_id": where.guild, "channel": channel, "member": member(user_id)}
    if where.guild is None:
        origin = {"channel": {"id": where.channel, "type": 1}, "user": user(user_id)}
    about = {"id": interaction_id, "token": interaction_id, "type": kind, "data": data}
    limits = {"attachment_size_limit": 0, "app_permissions": EVERY_PERMISSION}
    return {**about, **origin, **limits, "application_id": BOT["id"], "version": 1}


def command(name, values):
    options = [{"name": key, "type": 3, "value": value} for key, value in values.items()]
    subcommand = {"name": name, "type": 1, "options": options}
    return {"id": "1", "name": "gab", "type": 1, "options": [subcommand]}


def button(action):
    return {"custom_id": action, "component_type": 2}


def fields(action, **values):
    """A form with several fields. A list is what was picked from a menu."""
    parts = (
        {
            "custom_id": name,
            **({"type": 6, "values": one} if isinstance(one, list) else {"type": 4, "value": one}),
        }
        for name, one in values.items()
    )
    return {"custom_id": action, "components": [{"type": 18, "component": p} for p in parts]}


def form(action, text, choice=""):
    parts = [{"type": 4, "custom_id": "text", "value": text}]
    parts += [{"type": 3, "custom_id": "choice", "values": [choice]}] if choice else []
    return {"custom_id": action, "components": [{"type": 18, "component": p} for p in parts]}


def parts_of(components):
    """Each, with all that is nested in it."""
    for part in components:
        yield part
        inside = (part.get("component"), part.get("accessory"))
        yield from parts_of([*part.get("components", ()), *filter(None, inside)])


def text_in(message):
    return message.get("content") or "\n".join(
        part["content"] for part in parts_of(message["components"]) if "content" in part
    )

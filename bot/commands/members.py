"""Naming a community's members, and looking up their place in its settings and leaderboard."""

import asyncio
from collections.abc import Collection

from bot.commands.scope import Scope
from bot.coordinator.community import CommunitySettings
from bot.messages.text import Mention, mention, tidy_name


async def link_to_member(scope: Scope, who: str) -> Mention:
    """Name a person by their id, or a role by its id after an &, without pinging them."""
    if who.startswith("&"):
        return mention("role", who[1:], "a role")
    return mention("person", who, tidy_name(await scope.context.chat.name_of(who)))


async def not_to_be_ranked(scope: Scope, people: Collection[str]) -> set[str]:
    """Return those of `people` who have left the community, or were taken off its leaderboard."""
    removed = set(people).intersection((await scope.settings()).off_the_board)
    doubtful = sorted(set(people) - removed - {scope.reader and scope.reader.id})
    find, here = scope.context.chat.find_member, scope.place.community
    found = await asyncio.gather(*(find(here, person) for person in doubtful))
    return removed | {person for person, member in zip(doubtful, found, strict=True) if not member}


async def settings_naming(scope: Scope, person: str) -> dict[str, CommunitySettings]:
    """Return the stored settings that hold a person's id, by community, on the whole platform."""
    stored = await scope.store.communities.settings_with(scope.place.platform, f'"{person}"')
    return {name: CommunitySettings.model_validate_json(text) for name, text in stored.items()}

"""A community in memory, and loading it from the store."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal
from weakref import WeakValueDictionary

from pydantic import BaseModel

from bot.coordinator.community_packs import CommunityPacks, PackCache
from bot.coordinator.context import PlatformContext
from bot.engine.game import Game
from bot.games.daily.days import date_of
from bot.language.blocked import BlockedWords
from bot.messages.refusal import Refusal
from bot.ports.communities import Schedule, Setup
from bot.ports.events import Person


class DailyPost(BaseModel):
    """When and where the Daily is posted. A day is given by its Daily's number."""

    channel: str
    time: str
    days: str = "0123456"
    """The days of the week as digits, with Monday as 0."""
    since: int
    """The day on which the post was set up or last resumed."""
    is_paused: bool = False
    exceptions: dict[int, str] = {}
    """The time of the post on each day on which it is moved, or "" if it is skipped."""

    def time_on(self, day: int) -> str:
        """Return the time of a day's post, or "" if that day has none."""
        usual = self.time if str(date_of(day).weekday()) in self.days else ""
        return self.exceptions.get(day, usual)


class CommunitySettings(BaseModel, extra="allow"):
    """A community's stored settings. Each feature's switches are kept beside these fields."""

    defaults: dict[str, str] = {}
    """Default options as typed: "timer" for every game with one, "stories.timer" for one game."""
    blocked: list[str] = []
    blocked_exactly: list[str] = []
    """Those of `blocked` in which a letter such as ñ is not taken for another."""
    organisers: list[str] = []
    """The organisers, as people's ids and as roles' ids after an &."""
    open_channels: list[str] = []
    retention: int | None = None
    """The number of days for which writing is kept, or None to keep it all."""
    zone: str | None = None
    """The community's time zone: the default for schedules, and where weeks and seasons turn."""
    welcomed: list[str] = []
    """The channels that have had the welcome."""
    home: str | None = None
    """The channel that was chosen in the set-up form."""
    weekly: str | None = None
    """The id of the weekly schedule that was made in the set-up form."""
    role: str | None = None
    daily: DailyPost | None = None
    ranked: Literal["all", "scheduled"] = "all"
    """Which games count on the leaderboard."""
    banned: list[str] = []
    """The people who may not play, vote or report."""
    off_the_board: list[str] = []
    game_channels: list[str] = []
    """The channels in which people may open a table. If it is empty, they may in any."""
    champion_role: str | None = None
    roles_given: list[tuple[str, str]] = []
    """Each person to whom the bot has given a champion's role, and that role."""

    def is_a_daily_day(self, day: int) -> bool:
        """Return True if a streak needs this day. A day on which no post is due breaks nothing."""
        return self.daily is None or bool(self.daily.time_on(day))


class Community:
    """Owns a community's settings, its blocked words and its packs."""

    def __init__(self, setup: Setup, packs: CommunityPacks) -> None:
        self.packs, self.dealer = packs, packs.dealer
        self.editing = asyncio.Lock()
        """The lock held while adding to a stored pack or total, so that no change is lost."""
        self.changing = asyncio.Lock()
        """The lock held from reading the settings and schedules until a change is committed."""
        self.load(setup)

    def load(self, setup: Setup) -> None:
        """Replace this community's settings and schedules with those read from the store."""
        self.adopt(CommunitySettings.model_validate_json(setup.settings))
        self.schedules: Mapping[str, Schedule] = {one.id: one for one in setup.schedules}

    def adopt(self, settings: CommunitySettings) -> None:
        self.settings = settings
        self.blocked = self.dealer.blocked = BlockedWords(
            settings.blocked, settings.blocked_exactly
        )
        self.banned = frozenset(settings.banned)

    def require_not_banned(self, person: str) -> None:
        if person in self.banned:
            text = "You are banned from this community's games. An organiser can lift that."
            raise Refusal("banned_here", text, once=True)

    @property
    def named_organisers(self) -> list[str]:
        return [one for one in self.settings.organisers if not one.startswith("&")]

    def recognised(self, person: Person) -> Person:
        """Return the person, marked as an organiser if they are one."""
        named = self.settings.organisers
        if named and (person.id in named or any(f"&{role}" in named for role in person.roles)):
            return replace(person, organiser=True)
        return person

    def defaults_for(self, kind: type[Game]) -> list[dict[str, str]]:
        """Return a game's default options as two layers: those for every game, then its own."""
        known, prefix = kind.options_type().offered(), f"{kind.name}."
        chosen = self.settings.defaults.items()
        general = {key: value for key, value in chosen if key in known}
        own = {key.removeprefix(prefix): value for key, value in chosen if key.startswith(prefix)}
        if "packs" in own and "packs" in general:  # A game's own packs add to every game's.
            own["packs"] = ",".join(dict.fromkeys(f"{general['packs']},{own['packs']}".split(",")))
        for layer in (general, own):
            if "packs" in layer:  # One may have been removed, or be for another game.
                names = layer["packs"].split(",")
                layer["packs"] = ",".join(n for n in names if n in kind.pack_names(self.dealer))
        return [general, own]


class CommunityCache:
    """Loads communities, and keeps each in memory only while a table or a command holds it."""

    def __init__(self, context: PlatformContext) -> None:
        self._context, self._pack_cache = context, PackCache()
        self._loaded: WeakValueDictionary[str, Community] = WeakValueDictionary()
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def of(self, community: str) -> Community:
        if loaded := self._loaded.get(community):
            return loaded
        # One at a time, or a slow read could bring back settings that have since been changed.
        async with self._loading.setdefault(community, asyncio.Lock()):
            if loaded := self._loaded.get(community):
                return loaded
            setups = await self._context.store.communities.setups([community])
            return self.from_setup(community, setups[community])

    async def reload(self, name: str, community: Community) -> None:
        """Read a loaded community's settings and schedules from the store again."""
        community.load((await self._context.store.communities.setups([name]))[name])

    def from_setup(self, community: str, setup: Setup) -> Community:
        if loaded := self._loaded.get(community):
            return loaded
        packs = CommunityPacks(community, setup.packs, self._context, self._pack_cache)
        loaded = self._loaded[community] = Community(setup, packs)
        return loaded

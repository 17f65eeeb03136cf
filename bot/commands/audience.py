"""The one rule for who may see what came from a channel: its writing, plans, names and results.

It may be seen in that channel. Anywhere else, every reader must be a full member of the
community, and the channel must be open to them all. If the platform cannot say, less is shown.
"""

from contextlib import suppress
from dataclasses import replace

from bot.commands.scope import Scope
from bot.language.blocked import BlockedWords
from bot.messages.text import tidy
from bot.ports.chat import ChatError, RefusedError
from bot.ports.events import Place
from bot.ports.history import Record
from bot.ports.store import StoreError


async def parent_of(scope: Scope, channel: str) -> str:
    """Return the channel that a public thread is in. Any other channel is its own parent."""
    communities, place = scope.store.communities, Place(scope.place.community, channel)
    if stored := await communities.parent_of(place):
        return stored
    try:
        parent = await scope.context.chat.parent_of(place)
    except ChatError:
        return channel
    if parent != channel:
        await communities.note_thread(place, parent)
    return parent


async def is_open(scope: Scope, channel: str) -> bool:
    """Return True if every full member can read a channel, or an organiser has marked it open."""
    marked = (await scope.community()).settings.open_channels
    if channel in marked or (parent := await parent_of(scope, channel)) in marked:
        return True
    return await scope.context.chat.is_open(Place(scope.place.community, parent))


async def note_game_opened(scope: Scope, channel: str) -> None:
    """Record whether a game's channel is open, so that its results outlast the channel."""
    place = Place(scope.place.community, channel)
    was_open = await scope.context.chat.is_open(place)
    with suppress(StoreError):  # The platform is then asked each time.
        await scope.store.communities.note_channel(place, was_open=was_open)


def masked(record: Record, blocked: BlockedWords) -> Record:
    """Return an entry with the words masked that have been blocked since it was written."""
    text, name = blocked.masked(tidy(record.text)), blocked.masked_name(record.name)
    return replace(record, text=text, name=name)


class Audience:
    """The readers of one message: either the asker alone, or everyone in the channel."""

    def __init__(self, scope: Scope, *, is_public: bool) -> None:
        self.scope, self._is_public = scope, is_public
        self._are_members: bool | None = None

    @classmethod
    def asker(cls, scope: Scope) -> "Audience":
        return cls(scope, is_public=False)

    @classmethod
    def channel(cls, scope: Scope) -> "Audience":
        return cls(scope, is_public=True)

    async def here(self) -> str:
        """Return the channel that the message is for, or its parent if it is a public thread."""
        return await parent_of(self.scope, self.scope.place.channel)

    async def are_members(self) -> bool:
        """Return True if no reader is a guest or an outsider."""
        if self._are_members is None:
            scope = self.scope
            self._are_members = not (scope.reader and scope.reader.guest) and (
                not self._is_public or await scope.context.chat.has_only_members(scope.place)
            )
        return self._are_members

    async def may_see(self, channel: str) -> bool:
        """Return True if every reader may see what came from a channel."""
        if await parent_of(self.scope, channel) == await self.here():
            return True
        return await self.are_members() and await is_open(self.scope, channel)

    async def result_channels(self) -> set[str]:
        """Return the channels whose results may be shown. "" stands for results with none recorded.

        A leaderboard spans channels, so it also counts those that were open when the game was
        played, and for a private reply those that the asker can read.
        """
        scope = self.scope
        visible = {await self.here(), scope.place.channel}
        played = await scope.store.history.result_channels(scope.place.community)
        for channel, was_open in played.items():
            if channel in visible:
                continue
            is_everyones = (was_open or not channel) and await self.are_members()
            if is_everyones or (channel and await self.may_read(channel)):
                visible.add(channel)
        return visible

    async def may_read(self, channel: str) -> bool:
        """Return True if `may_see` does, or if the only reader is a member who can read it."""
        if await self.may_see(channel):
            return True
        reader = self.scope.reader
        if self._is_public or reader is None or not await self.are_members():
            return False
        place = Place(self.scope.place.community, channel)
        return bool(await self.scope.context.chat.can_read(place, reader.id))

    async def daily_channel(self) -> str | None:
        """Return the one channel whose Daily players may be named, or None if all may be."""
        return None if await self.are_members() else await self.here()

    async def fit_to_show(self, records: list[Record]) -> list[Record]:
        """Keep the entries that may be seen, and mask any word that has been blocked since."""
        blocked = (await self.scope.community()).blocked
        shown = {one for one in {r.channel for r in records} if await self.may_see(one)}
        return [masked(record, blocked) for record in records if record.channel in shown]

    async def best_loved(
        self, most: int, player: str = "", during: tuple[float, float] | None = None
    ) -> list[Record]:
        """Return the entries with the most votes, among those that the readers may see."""
        history, private = self.scope.store.history, set[str]()
        while True:
            found = await history.best_loved(
                self.scope.place.community, most, player, private, during
            )
            shown = await self.fit_to_show(found)
            if len(shown) == len(found):
                return shown
            private |= {record.channel for record in found} - {record.channel for record in shown}


async def latest_here(scope: Scope, most: int, containing: str = "") -> list[Record]:
    """Return this channel's newest entries, with those of its threads, archived or not."""
    history, communities = scope.store.history, scope.store.communities
    for channel in await history.channels_of_unknown_parent(scope.place.community):
        place = Place(scope.place.community, channel)
        try:
            await communities.note_thread(place, await scope.context.chat.parent_of(place))
        except RefusedError:  # It is gone, so asking again would be no use.
            await communities.note_thread(place, channel)
        except ChatError:
            break
    return await history.latest(scope.place, most, containing)

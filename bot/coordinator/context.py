"""What the tables on one platform share."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.messages.panels import Panel
from bot.packs.reader import Pack
from bot.ports.chat import Chat, ChatError, RefusedError, with_channel
from bot.ports.events import Place
from bot.ports.store import Store
from bot.ports.timekeeper import Timekeeper
from bot.ports.voice import Voice
from bot.retry import retry_delay

_TRIES = 5
DM_CONNECTION = 0
"""The connection on which every DM arrives."""


@dataclass(frozen=True, slots=True)
class Partition:
    """The communities on a platform that this process serves."""

    owns: Callable[[str], bool] = lambda community: True
    home: str = ""
    """If DMs must pass between it and other processes: an address that it owns."""
    connection_of: Callable[[str], int] = lambda community: 0
    """Which connection a community is heard on, where there are several."""
    receives_dms: bool = True
    """False where another process has the connection on which DMs arrive."""


@dataclass(slots=True)
class PlatformContext:
    """Owns a platform's chat, store and clock, and knows which of its connections are down."""

    chat: Chat
    store: Store
    time: Timekeeper
    offline_since: dict[int, float] = field(default_factory=dict)
    """By connection. While the bot cannot hear a community, no clock there runs out."""
    out_of_touch_since: dict[str, float] = field(default_factory=dict)
    """By community, for each that is unavailable or that the bot is not in."""
    dms_unheard_elsewhere: bool = False
    """The other process that receives DMs is down, or is still reading them back."""
    closing: bool = False
    packs: Mapping[str, Pack] = field(default_factory=dict)
    """From the packs folder, for every community."""
    partition: Partition = field(default_factory=Partition)
    voice: Voice | None = None
    days_in_copies: int = 0
    """How long erased data can stay in the database's automatic copies."""

    def is_connected_for(self, community: str) -> bool:
        offline = self.offline_since
        return not offline or self.partition.connection_of(community) not in offline

    def hears(self, place: Place) -> bool:
        """Return True if what people do in this place reaches the bot."""
        community = place.community
        return community not in self.out_of_touch_since and self.is_connected_for(community)

    @property
    def hears_dms(self) -> bool:
        return DM_CONNECTION not in self.offline_since and not self.dms_unheard_elsewhere

    def announce(self, place: Place, panel: Panel, nonce: str) -> None:
        async def post() -> None:
            await self.post_notice(place, panel, nonce)

        self.time.spawn(post())

    async def post_notice(self, place: Place, panel: Panel, nonce: str = "") -> str | None:
        """Post something that belongs to no game, at most once. None if it could not be."""
        nonce, began = nonce or secrets.token_hex(8), self.time.now()
        for failures in range(_TRIES):
            try:
                found = await self.chat.find(place, panel, nonce, began) if failures else ()
                return found[0] if found else await self.chat.post(place, panel, nonce)
            except ChatError as error:
                if isinstance(error, RefusedError):
                    break
            await self.time.sleep(retry_delay(failures + 2))
        return None

    def whisper(self, person: str, panel: Panel, about: Place, *, has_been_there: bool) -> None:
        """Send a DM about a channel, once, if the person can read that channel.

        Where the platform cannot say, it goes only to someone who `has_been_there`.
        """

        async def send() -> None:
            can_read = await self.chat.can_read(about, person)
            if has_been_there if can_read is None else can_read:
                await self.chat.try_to_whisper(person, with_channel(panel, about))

        self.time.spawn(send())

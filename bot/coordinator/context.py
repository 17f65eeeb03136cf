"""What the tables on one platform share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.coordinator.agenda import Agenda
from bot.coordinator.idle import IdleCallbacks
from bot.packs.reader import Pack
from bot.ports.chat import Chat
from bot.ports.events import Place
from bot.ports.store import Store
from bot.ports.timekeeper import Timekeeper
from bot.ports.voice import Voice

DM_CONNECTION = 0
"""The connection on which every DM arrives."""


@dataclass(frozen=True, slots=True)
class Partition:
    """The communities on a platform that this process serves."""

    owns: Callable[[str], bool] = lambda community: True
    home: str = ""
    """An address that this process owns, set only if DMs must pass between processes."""
    connection_of: Callable[[str], int] = lambda community: 0
    """The function that gives the connection on which a community is heard, among several."""
    receives_dms: bool = True
    """Whether this process has the connection on which DMs arrive."""


@dataclass(slots=True)
class PlatformContext:
    """Owns a platform's chat, store and clock, and knows which of its connections are down."""

    chat: Chat
    store: Store
    time: Timekeeper
    offline_since: dict[int, float] = field(default_factory=dict)
    """When each connection that is down went down. No clock runs out in its communities."""
    out_of_touch_since: dict[str, float] = field(default_factory=dict)
    """When the bot lost each community that is unavailable or that it is not in."""
    dms_unheard_elsewhere: bool = False
    """Whether another process receives the DMs, and is down or is still reading them back."""
    closing: bool = False
    packs: Mapping[str, Pack] = field(default_factory=dict)
    """The packs from the host's packs folder, which every community can use."""
    partition: Partition = field(default_factory=Partition)
    voice: Voice | None = None
    days_in_copies: int = 0
    """How long erased data can stay in the database's automatic copies."""

    agenda: Agenda = field(init=False)
    when_idle: IdleCallbacks = field(init=False)

    def __post_init__(self) -> None:
        self.agenda, self.when_idle = Agenda(self.time), IdleCallbacks(self.time)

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

"""What the bot needs from a chat platform."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from bot.messages.panels import Panel, Paragraph
from bot.messages.text import Text, mention
from bot.ports.events import DirectMessage, Person, Place


class ChatError(Exception):
    """A call failed in a way that may pass, so it is tried again. The adapter has logged it."""

    def __init__(self, message: str = "", code: object = "") -> None:
        super().__init__(message)
        self.code = str(code)
        """The platform's own name or number for the failure."""


class RefusedError(ChatError):
    """The platform refused a call.

    This class itself is raised when the reason is unknown, or has nothing to do with the channel.
    """


class MalformedError(RefusedError):
    """The platform cannot draw the message as it was made."""


class ChannelLostError(RefusedError):
    """The bot cannot post in a channel. The error's text tells a player how to fix that."""


class ChannelGoneError(ChannelLostError):
    """The channel has been deleted, with all of its messages."""


class MessageLostError(RefusedError):
    """The message was deleted, or can no longer be edited."""


class UneditableError(MessageLostError):
    """The message is still there for people to read, but the bot may not edit it."""


class BlockedError(RefusedError):
    """The platform will never take this message: a filter caught it, or the DMs are closed."""


class NoThreadError(RefusedError):
    """The bot cannot start a thread in a channel. The error's text tells a player why."""


def link_to(place: Place) -> Text:
    return mention("channel", place.channel, place.name or "its channel")


def with_channel(panel: Panel, place: Place) -> Panel:
    """Add a link to the game's channel to a DM's panel, since someone may be in several games."""
    return panel.plus(Paragraph(("Game in ", link_to(place)), "small"))


class Chat(ABC):
    """A platform, as the coordinator sees it."""

    platform: str
    default_preset = "party"
    drops_reactions = False
    """Whether reactions can be lost silently, so that votes must be read back when voting ends."""
    ranks_every_game = False
    resumes_games = True
    """Whether games resume after a restart. If not, a running game is never written to disk."""
    deletes = False
    """Whether the platform supports `delete`. If not, no panel moves and nobody is pinged."""
    reads_chat = True
    """Whether the bot hears all chat. If not, it hears only the messages that mention it."""
    grace = 0.0
    """The seconds that an event may take to arrive, on a platform that timestamps its events."""
    how_to_upload = "puts a file in the packs folder"
    who_moderates = "whoever runs the program"
    gives_roles = False
    """Whether the platform supports `set_role`."""

    @abstractmethod
    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        """Post a panel and return the message's id. Two posts with one nonce should make one."""

    async def find(self, place: Place, panel: Panel, nonce: str, since: float) -> Sequence[str]:
        """Return the messages that an earlier try at a post may have made, oldest first.

        This is for platforms on which `post` cannot detect a repeat by itself.
        """
        return ()

    @abstractmethod
    async def edit(self, place: Place, message: str, panel: Panel) -> None: ...

    async def delete(self, place: Place, message: str) -> None:
        raise RefusedError("messages cannot be deleted here")

    async def open_thread(self, place: Place, card: Panel, nonce: str) -> tuple[Place, str] | None:
        """Post a game's card, start a thread from it, and return the thread and the card's id.

        Return None if `place` is already a thread. A `NoThreadError` leaves no card behind.
        """
        raise NoThreadError("There are no threads here.")

    def table_closed(self, place: Place) -> None:
        """Take note that a place's game is over, and that all of its messages have been sent."""

    def has_edits_to_spare(self) -> bool:
        """Return True if an edit or a deletion would not wait for a limit that all games share."""
        return True

    async def wait_for_a_lull(self, person: str, is_wanted: Callable[[], bool]) -> None:
        """Wait until a courtesy DM to this person would hold up nothing else."""

    @abstractmethod
    async def whisper(self, person: str, panel: Panel, nonce: str = "") -> str:
        """Send a DM and return its id, which is empty if the DM cannot be edited later."""

    async def dm_channel(self, person: str) -> str:
        """Return the channel of a person's DMs with the bot, and open it if it is new."""
        return ""

    async def delete_pictures(self, place: Place, message: str) -> None:
        """Delete any files that a message has shown, if editing the message would leave them."""

    async def why_not_postable(self, place: Place) -> str:
        """Say why the bot cannot post in a channel, and the fix, or "" if it knows no reason."""
        return ""

    async def is_open(self, place: Place) -> bool:
        """Return True if everyone in the community can see a channel, and False if in doubt."""
        return False

    async def parent_of(self, place: Place) -> str:
        """Return the channel whose readers a place shares: a public thread's parent, or itself."""
        return place.channel

    async def has_only_members(self, place: Place) -> bool:
        """Return True if no guest or outsider can read a channel, and False if in doubt."""
        return True

    async def can_read(self, place: Place, person: str) -> bool | None:
        """Return whether a person can read a channel, or None if the platform cannot say."""
        return None

    async def is_shut_out(self, place: Place, person: str) -> bool:
        """Return True if a player can no longer read their game's channel. Keep it cheap."""
        is_open = await self.is_open(self.channel_of(place))
        return not is_open and await self.can_read(place, person) is False

    async def why_not_pingable(self, place: Place, role: str) -> str:
        """Say why a mention of a role would notify nobody, and the fix, or "" if it works."""
        return ""

    async def find_member(self, community: str, person: str) -> Person | None:
        """Look a person up, and return None if they have left or their account is deactivated.

        If the platform cannot say, the person is returned with `is_unknown` set.
        """
        return Person(person)

    async def admins(self, community: str) -> Sequence[str]:
        """Return the ids of the moderators that the platform can list, even inactive ones."""
        return ()

    async def why_not_givable(self, community: str, role: str) -> str:
        """Say why a champion cannot be given a role, and the fix, or return "" if they can."""
        return "There are no roles here."

    async def set_role(self, community: str, person: str, role: str, *, held: bool) -> None:
        """Give someone a role, or take it away. Nothing happens if they or the role have gone."""
        raise RefusedError("there are no roles here")

    async def read_dms(self, person: str, since: float) -> Sequence[DirectMessage]:
        """Fetch the DMs that a person has sent to the bot after `since`, in any order."""
        return ()

    async def confirms_removal(self, community: str) -> bool:
        """Ask whether the bot is still out of a community that removed it.

        Where a removal revokes the bot's token, there is nobody to ask, and the removal stands.
        """
        return True

    async def dm_place(self, person: str) -> Place | None:
        """Return a person's DM with the bot as a place, if DMs here belong to a community."""
        return None

    def is_a_dm(self, place: Place) -> bool:
        return False

    def channel_of(self, place: Place) -> Place:
        """Return the place without its `thread`, which gives the channel that the thread is in."""
        return Place(place.community, place.channel, place.name)

    async def set_event(self, place: Place, start: float, title: str) -> None:
        """Make the community's calendar show this game. An empty title removes the event."""

    async def name_of(self, person: str) -> str:
        """Return a person's name on a platform whose mentions cannot show it, or else ""."""
        return ""

    def message_in(self, link: str, place: Place) -> str | None:
        """Return the id of the message that a link leads to, if it is in this channel."""
        return None

    async def try_to_whisper(self, person: str, panel: Panel) -> None:
        """Send a DM, and ignore any failure."""
        with suppress(ChatError):
            await self.whisper(person, panel)

    @abstractmethod
    async def offer_thumbs(self, place: Place, message: str, thumbs: Sequence[str]) -> None:
        """Put these thumbs, UP or DOWN, on a message, so that a vote is one tap."""

    @abstractmethod
    async def read_thumbs(self, place: Place, message: str) -> Mapping[str, Sequence[str]]:
        """Fetch the thumbs that each person now has on a message, leaving out bots."""

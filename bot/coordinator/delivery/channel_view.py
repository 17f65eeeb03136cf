"""A game as its channel has been shown it."""

from collections.abc import Mapping, Sequence

from bot.coordinator.delivery.courtesy_dms import CourtesyDms
from bot.coordinator.delivery.in_sight import InSight
from bot.coordinator.delivery.outbox import Outbox, OutboxListener
from bot.coordinator.delivery.posts import Post
from bot.coordinator.delivery.vote_sync import VoteSync
from bot.engine.views import CARD
from bot.messages.panels import Panel
from bot.ports.chat import Chat
from bot.ports.events import Place
from bot.ports.store import People
from bot.ports.timekeeper import Timekeeper

PROMPT_TIMEOUT = 60
_RESULT_TIMEOUT = 600


class ChannelView:
    """Shows a game in its channel through an outbox, syncs its votes, and times the delivery."""

    def __init__(
        self,
        game_id: str,
        place: Place,
        posts: dict[str, Post],
        chat: Chat,
        people: People,
        time: Timekeeper,
        listener: OutboxListener,
    ) -> None:
        self.place, self._time = place, time
        self.outbox = Outbox(
            game_id, place, chat, time, listener, posts, CourtesyDms(place, chat, people)
        )
        self._in_sight = InSight(self.outbox, time)
        self.votes = VoteSync(place, chat, time)
        self._step, self._awaited, self._over = 0, 0, False
        self._waiting_since: float | None = None
        self._moved_at = 0.0

    @property
    def deadline(self) -> float | None:
        """The time to stop waiting for the prompt or result, or None if none is awaited."""
        timeout = _RESULT_TIMEOUT if self._over else PROMPT_TIMEOUT
        return None if self._waiting_since is None else self._moved_at + timeout

    @property
    def waited(self) -> float:
        return 0 if self._waiting_since is None else self._time.now() - self._waiting_since

    def expect_prompt(self, step: int) -> None:
        self._waiting_since = self._moved_at = self._time.now()
        self._awaited = step

    def progressed(self) -> None:
        """Restart the delivery timeout, since being slow to post many messages is no outage."""
        self._moved_at = self._time.now()

    def carry_on(self) -> None:
        """Send what had to wait while the community could not be reached."""
        self.progressed()
        self.outbox.start_workers()

    def rolled_back(self) -> None:
        """Stop waiting for a phase that was not saved, and note that votes must be read back.

        That phase will never be shown, and its votes are now only on the platform.
        """
        self.votes.may_have_missed_votes()
        if self._awaited != self._step:
            self._waiting_since = None

    def stop_waiting(self) -> float | None:
        """Stop waiting for the prompt, and return the seconds that it took to deliver.

        Return None if no prompt is awaited, a later one is awaited by now, or the game is over.
        """
        if self._waiting_since is None or self._step != self._awaited or self._over:
            return None
        waited, self._waiting_since = self.waited, None
        return waited

    def show(
        self, panels: Sequence[Panel], whispers: Mapping[str, Panel], step: int, *, over: bool
    ) -> bool:
        """Send a game's panels and DMs. Return True if a phase has begun or the game has ended."""
        new_prompt, self._step, self._over = step != self._step, step, over
        if over:
            self.expect_prompt(step)
        self.outbox.show(panels, step, new_prompt=new_prompt, over=over)
        if new_prompt or over:
            self.outbox.whisper(whispers)
            self._in_sight.new_phase()
        return new_prompt or over

    def saw_chat(self) -> None:
        self.outbox.messages_seen += 1
        self._in_sight.check()

    @property
    def card_place(self) -> Place | None:
        """The channel from which the game's thread was started."""
        card = self.outbox.posts.get(CARD)
        return Place(self.place.community, card.channel) if card else None

    def message_of(self, key: str) -> str | None:
        post = self.outbox.posts.get(key)
        return post.message if post else None

    def key_reacted_to(self, message: str, person: str) -> str | None:
        if key := self.outbox.key_of(message):
            self.votes.heard(key, person)
        elif self.outbox.is_posting:
            # A message can be seen, and voted on, before the call that posted it returns.
            self.votes.may_have_missed_votes()
        return key

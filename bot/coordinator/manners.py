"""What a table remembers of each player's refused moves. None of it is worth a write to disk."""

from collections import deque
from dataclasses import replace

from bot.games.phase import Move
from bot.panels import Form
from bot.refusal import Refusal, Silence

MOST_MOVES = 15
WITHIN_SECONDS = 10


class Manners:
    def __init__(self) -> None:
        self.tried: set[str] = set()
        """Who has made a wrong guess, and so is playing, though the game shows no trace of it."""
        self._recent: dict[str, deque[float]] = {}
        self._told: set[tuple[str, str]] = set()
        self._drafts: dict[str, tuple[str, str]] = {}

    def new_phase(self) -> None:
        self._recent.clear()
        self._told.clear()
        self._drafts.clear()

    def check_pace(self, move: Move, now: float) -> None:
        recent = self._recent.setdefault(move.player, deque(maxlen=MOST_MOVES))
        if len(recent) == MOST_MOVES and now < recent[0] + WITHIN_SECONDS:
            raise Refusal("flood", "That is too many at once. Wait a few seconds.", once=True)
        recent.append(now)

    def refused(self, move: Move, refusal: Refusal, form: str) -> Refusal:
        """Keep the text for the next `form`, and return the refusal as the player is to get it."""
        if refusal.attempt:
            self.tried.add(move.player)
        elif move.text and not isinstance(refusal, Silence):
            self._drafts[move.player] = (form, move.text)
        # A button or form always gets its answer, or it would seem broken.
        if refusal.once and move.step is None and move.text:
            if (move.player, refusal.name) in self._told:
                return Silence()
            self._told.add((move.player, refusal.name))
        return refusal

    def accepted(self, move: Move) -> None:
        if move.text and move.verb != "chat":
            self._drafts.pop(move.player, None)

    def with_draft(self, form: Form, player: str) -> Form:
        action, draft = self._drafts.get(player, ("", ""))
        return replace(form, value=draft) if action == form.action else form

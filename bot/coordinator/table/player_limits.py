"""What a table remembers of each player's refused moves. None of it is worth a write to disk."""

from dataclasses import replace

from bot.engine import engine
from bot.engine.game import Game
from bot.engine.phase import Move, Sieve
from bot.language.blocked import BlockedWords
from bot.messages.panels import Form
from bot.messages.refusal import Refusal, Silence
from bot.messages.text import quoted
from bot.recent import Throttle

MOST_MOVES = 15
WITHIN_SECONDS = 10


class PlayerLimits:
    """Tracks each player's pace, draft and wrong guesses, and the refusals that they have heard."""

    __slots__ = ("_drafts", "_pace", "_told", "sieve", "tried")

    def __init__(self) -> None:
        self.tried: set[str] = set()
        """The players who guessed wrongly, and so are active though the game shows no trace."""
        self.sieve: Sieve | None = None
        """The game's filter for chat messages, cached until the game changes."""
        self._pace = Throttle(MOST_MOVES, WITHIN_SECONDS)
        self._told: set[tuple[str, str]] = set()
        self._drafts: dict[str, tuple[str, str]] = {}

    def game_changed(self) -> None:
        self.sieve = None

    def new_phase(self) -> None:
        self._pace = Throttle(MOST_MOVES, WITHIN_SECONDS)
        self._told.clear()
        self._drafts.clear()

    def check_pace(self, move: Move, now: float) -> None:
        if not self._pace.allows(move.player, now):
            raise Refusal("flood", "That is too many at once. Wait a few seconds.", once=True)

    def filter_chat(self, player: str, text: str, game: Game, now: float) -> bool:
        """Return True if a chat message need not be played as a move, and note any wrong guess."""
        sieve = self.sieve = self.sieve or engine.sieve(game)
        if player not in sieve.players:
            return not sieve.lets_through(player, text)
        # A flood goes on to be refused, as does any other move.
        if missed := bool(sieve.is_miss and sieve.is_miss(text) and self._pace.allows(player, now)):
            self.tried.add(player)
        return missed

    def refused(self, move: Move, refusal: Refusal, form: str) -> Refusal:
        """Keep the text for the next `form`, and return the refusal as the player is to get it."""
        if refusal.attempt:
            self.tried.add(move.player)
        elif move.text and not isinstance(refusal, Silence):
            self._drafts[move.player] = (form, move.text)
        # A button or form always gets its answer, or it would seem broken.
        typed = move.step is None and move.text
        if refusal.once and typed and not self.first_time(move.player, refusal.name):
            return Silence()
        return refusal

    def first_time(self, player: str, told: str) -> bool:
        """Record that a player is told something. Return True the first time in each phase."""
        first = (player, told) not in self._told
        self._told.add((player, told))
        return first

    def accepted(self, move: Move) -> None:
        if move.text and move.verb != "chat":
            self._drafts.pop(move.player, None)

    def with_draft(self, form: Form, player: str) -> Form:
        action, draft = self._drafts.get(player, ("", ""))
        return replace(form, value=draft) if action == form.action else form


def screened(move: Move, blocked: BlockedWords, *, reposted: bool) -> Move:
    """Return the move with a blocked name masked, or refuse it if it reposts blocked words.

    Blocked writing is handed back rather than masked, since its author can mend it.
    """
    if not blocked:
        return move
    if reposted and move.verb != "chat" and (word := blocked.found_in(move.text)):
        fix = " is blocked in this community. Put it another way and send it again."
        raise Refusal("blocked", (quoted(word, 40), fix))
    return replace(move, person=replace(move.person, name=blocked.masked_name(move.person.name)))

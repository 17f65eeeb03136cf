"""Saying no: every refusal has a name, and words that give the cause and the fix."""

from collections.abc import Callable, Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.messages.panels import Block, Button, Panel, Paragraph, Tone
from bot.messages.text import Text, Typed, listed, plain, quoted


class Refusal(Exception):  # noqa: N818 - a ruling, not a fault
    """Raised to turn down a move or a command, with what to tell the person.

    A refusal with `once` is not repeated to someone who keeps typing. One with `attempt` counts as
    a fair try, as a wrong guess does.
    """

    def __init__(
        self, name: str, text: Text, *buttons: Button, once: bool = False, attempt: bool = False
    ) -> None:
        super().__init__(name)
        self.name, self.text, self.buttons = name, text, buttons
        self.once, self.attempt = once, attempt

    def __str__(self) -> str:
        return plain(self.text)

    @property
    def changed_nothing(self) -> bool:
        """True if it was raised before the game changed, so that nothing has to be undone."""
        return self.attempt or isinstance(self, Silence)

    def panel(self, typed: str = "") -> Panel:
        """Draw the refusal as a private reply, handing back whatever the player typed."""
        returned = [Paragraph(("You sent:\n", Typed(typed)))] if typed else []
        blocks: tuple[Block, ...] = (Paragraph(self.text), *returned, *self.buttons)
        # After any other refusal, the form opens again with the text in it.
        gone = bool(typed) and self.name in ("too_late", "game_over")
        return Panel(tone=Tone.WARN, key=self.name, only_copy=gone).plus(*blocks)


class Silence(Refusal):
    """A refusal that the player is not told of."""

    def __init__(self, *, attempt: bool = False) -> None:
        super().__init__("silence", "", attempt=attempt)


def nearest(typed: str, known: Iterable[str], *, least: float = 0.0) -> str | None:
    match = process.extractOne(
        typed[:100],
        list(known),
        scorer=OSA.normalized_similarity,
        processor=str.casefold,
        score_cutoff=least,
    )
    return match[0] if match else None


def unknown(kind: str, typed: str, known: Iterable[str]) -> Refusal:
    """Refuse a mistyped name, and offer the nearest right one."""
    names = list(known)
    guess = nearest(typed, names, least=0.4)
    fix: Text = ("Choose from ", listed(names, most=30, last="or"), ".")
    if guess:
        fix = ("Did you mean ", quoted(guess), "?")
    return Refusal("unknown", (f"There is no {kind} called ", quoted(typed, 40), ". ", fix))


def is_allowed(require: Callable[[], object]) -> bool:
    """Return True if a check, such as `require_seat`, passes without refusing."""
    try:
        require()
    except Refusal:
        return False
    return True

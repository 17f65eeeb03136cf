"""What players have written in a round, for whatever must keep it or take it down."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from bot.messages.panels import Button
from bot.messages.text import Bold, Text, Typed
from bot.ports.history import Record

GONE = "…"
"""What is shown in place of a text that has been taken down or held back."""


@dataclass(slots=True)
class PlayerText:
    """One thing that a player typed, and where the game keeps it.

    A game lists these in `player_texts`. Reporting, hiding, masking and erasing all work from that.
    """

    reference: str
    """The text's permanent id. It starts with the game's id and a dot."""
    author: str
    holder: object
    field: str
    """The attribute of `holder` that contains the text."""
    remove: Callable[[], None]
    """A function that takes the text down.

    It must leave `field` empty or `GONE`, or else make the game stop listing the text.
    """
    _: KW_ONLY
    shown: bool = True
    """False while only its author has seen it. It then cannot be reported or hidden."""
    on_the_table: bool = False
    """True if it is part of something larger that outlasts the round, as a wild in a chain is."""
    is_entry: bool = False
    """True if the text is an entry, which goes in the book. Any other is kept only to be hidden."""
    record: Record | None = None
    """An entry's record, once its round is over."""

    @property
    def text(self) -> str:
        return str(getattr(self.holder, self.field))

    @property
    def is_removed(self) -> bool:
        return self.text in ("", GONE)


@dataclass(frozen=True, slots=True)
class Transcript:
    """What players have written that is in public view, and what of it is to be kept."""

    on_show: Mapping[str, str] = field(default_factory=dict)
    """The texts that others can see, by reference."""
    records: Sequence[Record] = ()
    """The writing to keep, once the round is over."""
    reading_buttons: tuple[Button, ...] = ()
    authors: Mapping[str, str] = field(default_factory=dict)
    """Who wrote each text on show, if it can be reported."""
    on_the_table: tuple[str, ...] = ()
    """References of the texts that are part of something larger, which any panel may show."""

    withdrawn: tuple[str, ...] = ()
    """References of the texts that were taken down or held back, whose records must be deleted."""

    def quoted_in(self, text: Text) -> tuple[str, ...]:
        """Return the references of the texts that `text` quotes, whole or cut short."""
        whole = (ref for ref, entry in self.on_show.items() if _quotes(text, entry))
        return (*whole, *self.on_the_table)


def _quotes(text: Text, entry: str) -> bool:
    if isinstance(text, Typed):
        start, cut, _ = text.text.rpartition("…")
        return text.text == entry or bool(start and cut and entry.startswith(start))
    if isinstance(text, Bold):
        return _quotes(text.text, entry)
    return not isinstance(text, str) and any(_quotes(part, entry) for part in text)

"""What players have written in a round, for whatever must keep it or take it down."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.messages.panels import Button
from bot.messages.text import Bold, Text, Typed
from bot.ports.store import Record


@dataclass(frozen=True, slots=True)
class Transcript:
    on_show: Mapping[str, str] = field(default_factory=dict)
    """The entries that others can see, by reference."""
    records: Sequence[Record] = ()
    """The writing to keep, once the round is over."""
    reading_buttons: tuple[Button, ...] = ()
    authors: Mapping[str, str] = field(default_factory=dict)
    """Who wrote each entry on show, if it can be reported."""
    on_the_table: tuple[str, ...] = ()
    """Those that are part of something larger, which any panel may show."""

    withdrawn: tuple[str, ...] = ()
    """Those that were taken down or held back after the round, and may have been kept already."""

    def quoted_in(self, text: Text) -> tuple[str, ...]:
        """The references of the entries that this quotes, whole or cut short."""
        whole = (ref for ref, entry in self.on_show.items() if _quotes(text, entry))
        return (*whole, *self.on_the_table)


def _quotes(text: Text, entry: str) -> bool:
    if isinstance(text, Typed):
        start, cut, _ = text.text.rpartition("…")
        return text.text == entry or bool(start and cut and entry.startswith(start))
    if isinstance(text, Bold):
        return _quotes(text.text, entry)
    return not isinstance(text, str) and any(_quotes(part, entry) for part in text)

"""Drawing panels in a terminal. Whatever can be pressed gets a number to type."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from rich import panel as rich_panel
from rich.console import Console
from rich.text import Text as RichText

from adapters.terminal.headless import HeadlessChat
from bot.messages.panels import Button, Deadline, Item, Media, Panel, Paragraph, Tone, text_of
from bot.messages.text import Bar, Bold, Span, Text, outside_chat, paragraphs, spans
from bot.ports.events import DOWN, UP, Place

_WIDTH, _BAR = 84, 16


@dataclass(frozen=True, slots=True)
class Thumb:
    message: str
    way: str


def styled(text: Text) -> RichText:
    """Convert text to Rich's form span by span, so that no player's typing is read as markup."""
    return RichText.assemble(*map(_styled_span, spans(text)))


def _styled_span(span: Span) -> tuple[str, str]:
    if isinstance(span.text, Bar):
        return ("█" * round(_BAR * span.text.share)).ljust(_BAR, "·"), "yellow"
    return outside_chat(span.text), "bold" if span.bold else ""


def _body(panel: Panel) -> Text:
    return paragraphs(*map(text_of, panel.each(Paragraph, Item, Media)))


class Screen(HeadlessChat):
    ranks_every_game = True
    resumes_games = False
    deletes = False

    def __init__(self, console: Console, is_current: Callable[[Panel], bool]) -> None:
        super().__init__()
        self.console, self._is_current = console, is_current
        self.keys: dict[int, str | Thumb] = {}
        """What each number stands for: a button's action, or a thumb."""
        self._last_printed = ""
        """The message that was printed last, under which its new lines need no heading."""

    @property
    def live(self) -> Panel | None:
        panels = (message.panel for message in reversed(self.messages.values()))
        return next((panel for panel in panels if panel.deadline or panel.buttons), None)

    @property
    def deadline(self) -> Deadline | None:
        return self.live.deadline if self.live else None

    async def post(self, place: Place, panel: Panel, nonce: str) -> str:
        # Numbers start again after the scores, when nobody is halfway through typing one.
        last = next(reversed(self.messages.values()), None)
        if last and last.panel.tone in (Tone.GOOD, Tone.WIN):
            self.keys.clear()
        message = await super().post(place, panel, nonce)
        self.show(panel, message)
        return message

    async def edit(self, place: Place, message: str, panel: Panel) -> None:
        """Print an edited panel's new lines, or the whole panel if it has new buttons.

        A terminal cannot rewrite what has scrolled by, so it leaves an earlier phase's panels be.
        """
        before = self._find(message).panel
        await super().edit(place, message, panel)
        old = {line.plain for line in styled(_body(before)).split()}
        news = [line for line in styled(_body(panel)).split() if line and line.plain not in old]
        if any(button.action not in self.keys.values() for button in panel.buttons):
            self.show(panel, message)
        elif news and (before != before.closed() or self._is_current(panel)):
            heading = [] if message == self._last_printed else [styled(Bold(panel.title))]
            self.console.print(RichText("\n  ").join([*(heading or [RichText()]), *news]))
            self._last_printed = message

    def show(self, panel: Panel, message: str = "") -> None:
        body = styled(paragraphs(_body(panel), panel.status))
        keys = (
            [self._key(Thumb(message, UP), "👍 yes"), self._key(Thumb(message, DOWN), "👎 no")]
            if panel.thumbs
            else []
        )
        keys += (self._button(one) for one in panel.buttons if outside_chat(one.label))
        if keys:
            body = RichText("\n\n").join([body, RichText("   ").join(keys)])
        frame = rich_panel.Panel(
            body,
            title=RichText(panel.title, "bold") if panel.title else None,
            title_align="left",
            border_style=f"#{panel.tone.value:06x}",
            width=min(_WIDTH, self.console.width),
        )
        self._last_printed = message
        self.console.print(frame if panel.title else body)

    def _button(self, button: Button) -> RichText:
        return self._key(button.action, button.label)

    def _key(self, target: str | Thumb, label: str) -> RichText:
        number = next(n for n in count(1) if self.keys.setdefault(n, target) == target)
        return RichText.assemble((f"[{number}]", "bold cyan"), f"\u00a0{label}")

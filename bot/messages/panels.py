"""What the bot shows, in terms that every platform can draw."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, Self, TypeAlias, TypedDict, TypeVar, Unpack

from bot.messages.actions import CommandAction
from bot.messages.text import Bold, Source, Text, Typed, lines, paragraphs, plain, withheld

MOST_BUTTONS = 25
"""The most buttons that every adapter can draw on a panel."""


class Tone(Enum):
    """A panel's colour. It only ever repeats what the words say."""

    PLAIN = 0x8A94A6
    PLAY = 0x5865F2
    VOTE = 0xE67E22
    GOOD = 0x2ECC71
    WARN = 0xE74C3C
    WIN = 0xF1C40F
    BARE = 0x808080
    """No frame, where a platform can do without: on a phone, that leaves more room."""


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str
    primary: bool = False
    lasting: bool = False
    """Whether the button stays on its message after the game has moved on."""


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    small: bool = False
    """Whether the heading only labels something that matters more, such as a story or a clue."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Text
    size: Literal["small", "normal", "large"] = "normal"


@dataclass(frozen=True, slots=True)
class Item:
    """One of several named things, perhaps with the button that acts on it."""

    name: str
    text: Text
    button: Button | None = None
    small: bool = False
    """Whether the name only labels the text, and so is drawn small."""


@dataclass(frozen=True, slots=True)
class Media:
    """A picture or a sound, by name. An adapter that cannot make it shows `alt`."""

    kind: Literal["picture", "sound"]
    name: str
    alt: Text
    subject: tuple[str, ...] = ()
    """What the picture or sound is made from, such as the cards of a hand."""
    extra: bool = False
    """True if the panel's text says all that it shows, so `alt` need not stand in for it."""


@dataclass(frozen=True, slots=True)
class Choices:
    """Buttons that belong together. Where room is short, those with one label share a menu."""

    label: str
    buttons: tuple[Button, ...]
    summary: Text = ""
    """Text that lists the choices, shown above a menu since the menu hides them."""


@dataclass(frozen=True, slots=True)
class Status:
    """Text that shows only while the panel is live."""

    status: Text
    small: bool = False


@dataclass(frozen=True, slots=True)
class Deadline:
    """A countdown. The reader's own app draws it, so no message has to tick."""

    label: str
    at: float
    distant: bool = False
    """True if it is hours away, so the reader needs the day and time as well."""
    length: int = 0
    """How many seconds there were, for an app that cannot count down."""


@dataclass(frozen=True, slots=True)
class File:
    """A file for someone to keep. Only a private reply can carry one."""

    name: str
    data: bytes

    @property
    def is_sound(self) -> bool:
        return self.name.endswith(".mp3")


Block: TypeAlias = Heading | Paragraph | Item | Media | Choices | Status | Deadline | Button
B = TypeVar("B", bound=Block)
_ORDER = {
    Heading: 0,
    Paragraph: 1,
    Item: 1,
    Media: 1,
    Choices: 1,
    Status: 2,
    Deadline: 3,
    Button: 4,
}


def text_of(block: Block) -> Text:
    """Return a block as running text. A countdown and a button have none."""
    match block:
        case Heading(text) | Paragraph(text) | Status(text) | Media(alt=text, extra=False):
            return text
        case Item(name, text):
            return lines(Bold(name), text)
    return ""


class _Changes(TypedDict, total=False):
    blocks: Sequence[Block]
    thumbs: bool
    tone: Tone
    key: str
    file: File | None
    shows: tuple[str, ...]
    only_copy: bool
    offers_down: bool
    pings: tuple[str, ...]
    fleeting: bool


@dataclass(frozen=True, slots=True, init=False)
class Panel:
    """One message, as blocks: a heading, a body in the order given, the status, the buttons.

    The constructor makes the usual blocks. Add any others with `plus`, and use `changed` where you
    would use `dataclasses.replace`.
    """

    blocks: tuple[Block, ...]
    thumbs: bool
    tone: Tone
    key: str
    """The panel's name among a game's panels."""
    file: File | None
    shows: tuple[str, ...]
    """The references of the players' texts that it quotes, so that one can be taken down later."""
    only_copy: bool
    """True if it hands back writing that is nowhere else, so it must outlast a private reply."""
    offers_down: bool
    """Whether the bot adds a 👎 beside its 👍, on a panel that has `thumbs`."""
    pings: tuple[str, ...]
    """The ids of the people and roles that its mentions notify. A role's id starts with &."""
    fleeting: bool
    """Whether the message is deleted once the game has moved on."""

    def __init__(
        self,
        title: str = "",
        text: Text = "",
        fields: Sequence[Item] = (),
        status: Text = "",
        deadline: Deadline | None = None,
        buttons: Sequence[Button] = (),
        thumbs: bool = False,
        tone: Tone = Tone.PLAIN,
        key: str = "",
        file: File | None = None,
        shows: tuple[str, ...] = (),
        only_copy: bool = False,
        offers_down: bool = True,
        pings: tuple[str, ...] = (),
        fleeting: bool = False,
    ) -> None:
        blocks = (
            Heading(title) if title else None,
            Paragraph(text) if text else None,
            *fields,
            Status(status) if status else None,
            deadline,
            *buttons,
        )
        self._set(
            blocks=tuple(filter(None, blocks)),
            thumbs=thumbs,
            tone=tone,
            key=key,
            file=file,
            shows=shows,
            only_copy=only_copy,
            offers_down=offers_down,
            pings=pings,
            fleeting=fleeting,
        )

    def _set(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def changed(self, **changes: Unpack[_Changes]) -> Self:
        """Return a copy with these attributes changed."""
        if "blocks" in changes:
            changes["blocks"] = tuple(sorted(changes["blocks"], key=lambda one: _ORDER[type(one)]))
        panel = object.__new__(type(self))
        panel._set(**{name: getattr(self, name) for name in self.__dataclass_fields__} | changes)
        return panel

    def each(self, *kinds: type[B]) -> tuple[B, ...]:
        return tuple([block for block in self.blocks if isinstance(block, kinds)])

    def plus(self, *blocks: Block) -> Self:
        """Return a copy with more blocks, each after those already in its part of the panel."""
        return self.changed(blocks=(*self.blocks, *blocks))

    def without(self, *kinds: type[Block]) -> Self:
        """Return a copy with no blocks of these kinds."""
        return self.changed(blocks=[block for block in self.blocks if not isinstance(block, kinds)])

    def with_only(self, is_wanted: Callable[[Button], bool]) -> Self:
        """Return a copy without the buttons that are not wanted, wherever they stand."""

        def kept(block: Block) -> Block | None:
            match block:
                case Button() if not is_wanted(block):
                    return None
                case Item(button=Button() as button) if not is_wanted(button):
                    return replace(block, button=None)
                case Choices():
                    return replace(block, buttons=tuple(filter(is_wanted, block.buttons)))
            return block

        return self.changed(blocks=tuple(filter(None, map(kept, self.blocks))))

    @property
    def title(self) -> str:
        return " ".join(heading.title for heading in self.each(Heading))

    @property
    def text(self) -> Text:
        return paragraphs(*map(text_of, self.each(Paragraph, Media)))

    @property
    def fields(self) -> tuple[Item, ...]:
        return self.each(Item)

    @property
    def status(self) -> Text:
        return lines(*map(text_of, self.each(Status)))

    @property
    def deadline(self) -> Deadline | None:
        return next(iter(self.each(Deadline)), None)

    @property
    def buttons(self) -> tuple[Button, ...]:
        """All the panel's buttons, starting with those of its items."""
        own = (item.button for item in self.fields if item.button)
        chosen = (button for choices in self.each(Choices) for button in choices.buttons)
        return tuple(dict.fromkeys((*own, *chosen, *self.each(Button))))

    def closed(self) -> Self:
        """Return the panel as it stays in the channel once the game has moved on."""
        return self.changed(blocks=tuple(filter(None, map(_closed, self.blocks))), thumbs=False)

    def as_plain_text(self) -> "Panel":
        """Reduce a panel that cannot be drawn to its readable text, its clock and its buttons."""
        readable = []
        for block in self.blocks:
            with suppress(TypeError):
                readable.append(plain(text_of(block)).encode(errors="replace").decode())
        text = Typed("\n".join(filter(None, readable)) or "…")
        buttons = [Button(str(one.label) or "…", one.action) for one in self.buttons]
        return Panel(text=text, deadline=self.deadline, buttons=buttons, thumbs=self.thumbs)

    def withheld(self, up_to: Source) -> Self:
        """Return a copy without some of what people typed, to get past a platform's filter."""
        less = self.changed(blocks=tuple(_withheld(block, up_to) for block in self.blocks))
        why = Paragraph("This community's filter held back part of this message.")
        return self if less == self else less.plus(why)


def _closed(block: Block) -> Block | None:
    match block:
        case Status() | Deadline() | Choices() | Button(lasting=False):
            return None
        case Item(button=Button(lasting=False)):
            return replace(block, button=None)
    return block


def _withheld(block: Block, up_to: Source) -> Block:
    match block:
        case Paragraph(text, size):
            return Paragraph(withheld(text, up_to), size)
        case Status(text):
            return replace(block, status=withheld(text, up_to))
        case Item(text=text):
            return replace(block, text=withheld(text, up_to))
        case Media(alt=text) if withheld(text, up_to) != text:
            return Paragraph(withheld(text, up_to))
    return block


@dataclass(frozen=True, slots=True)
class Choice:
    """A menu in a form. Its options are labels, and also its values unless `values` is given."""

    label: str
    options: tuple[str, ...]
    values: tuple[str, ...] = ()

    def by_value(self) -> dict[str, str]:
        return dict(zip(self.values or self.options, self.options, strict=True))

    def value_for(self, option: str) -> str:
        """Return the value that a form sends when the option with this label is picked."""
        return (self.values or self.options)[self.options.index(option)]


@dataclass(frozen=True, slots=True)
class FormField:
    """One of a form's several questions. It may be left empty."""

    name: str
    label: str
    kind: Literal["text", "channel", "channels", "person", "role"] = "text"
    hint: str = ""
    value: str = ""
    """The text, or the id that is picked. The ids of several channels have spaces between them."""


@dataclass(frozen=True, slots=True)
class Form:
    """A box to type in, perhaps a choice, and something to read. With no label it has no box."""

    title: str
    action: str
    label: str
    limit: int
    text: Text = ""
    value: str = ""
    choice: Choice | None = None
    long: bool = True
    hint: str = ""
    """A line that stays beside the box, when a phone's keyboard covers the text."""
    text_first: bool = False
    """True if the text is short, and must be read before anything can be typed."""
    submit: str = "Send"
    stays_open: bool = False
    """Whether the game's standing form replaces this one once it is sent, where a platform can."""
    fields: tuple[FormField, ...] = ()
    """Up to five questions, in place of the box and the choice."""


Reply: TypeAlias = Panel | Form | None
"""A private answer to whoever acted."""


def command_button(label: str, line: str, *, primary: bool = False) -> Button:
    """Make a button that types /gab and this line."""
    return Button(label, str(CommandAction(line)), primary)


def asking(
    title: str, line: str, *fields: FormField, submit: str = "Save", limit: int = 200
) -> Form:
    """Make a form of fields that types /gab and this line when it is sent."""
    return Form(title, str(CommandAction(line)), "", limit, submit=submit, fields=fields)


def headlined(title: str, lead: Text, *rest: Block) -> tuple[Block, ...]:
    """Make blocks in which the lead, not the title, is the biggest thing."""
    return Heading(title, small=True), Paragraph(lead, "large"), *rest


def note(text: Text, *buttons: Button) -> Panel:
    return Panel(text=text, buttons=buttons, tone=Tone.GOOD)


PICK_A_GAME = command_button("Pick a game", "help games")
FORM_MISSED = Panel(text="The form did not open in time. Press the button again.", tone=Tone.WARN)
"""The reply when a form is late. Platforms allow one only in the first three seconds."""

"""What the bot shows, in terms that every platform can draw."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Self, TypeAlias

from bot.messages.actions import CommandAction
from bot.messages.text import Source, Text, withheld


class Tone(Enum):
    """A panel's colour. It only ever repeats what the words say."""

    PLAIN = 0x8A94A6
    PLAY = 0x5865F2
    VOTE = 0xE67E22
    GOOD = 0x2ECC71
    WARN = 0xE74C3C
    WIN = 0xF1C40F


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str
    primary: bool = False
    lasting: bool = False
    """It stays on the message after the game has moved on."""


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    text: Text


@dataclass(frozen=True, slots=True)
class Deadline:
    """Drawn as a countdown by the reader's own app, so no message has to tick."""

    label: str
    at: float
    distant: bool = False
    """Hours away, so the reader needs the day and time as well."""


@dataclass(frozen=True, slots=True)
class File:
    """Something to keep. Only a private reply can carry one."""

    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Panel:
    """One message. `key` names it among a game's panels; `status` shows only while it is live."""

    title: str = ""
    text: Text = ""
    fields: tuple[Field, ...] = ()
    status: Text = ""
    deadline: Deadline | None = None
    buttons: tuple[Button, ...] = ()
    thumbs: bool = False
    tone: Tone = Tone.PLAIN
    key: str = ""
    file: File | None = None
    shows: tuple[str, ...] = ()
    """References to the entries that it quotes, so that one can be taken down later."""
    only_copy: bool = False
    """It hands back writing that is nowhere else, so it should outlast a private reply."""

    def closed(self) -> Self:
        """The panel as it stays in the channel once the game has moved on."""
        buttons = tuple(button for button in self.buttons if button.lasting)
        return replace(self, status="", deadline=None, buttons=buttons, thumbs=False)

    def withheld(self, up_to: Source) -> Self:
        fields = tuple(Field(field.name, withheld(field.text, up_to)) for field in self.fields)
        text, status = withheld(self.text, up_to), withheld(self.status, up_to)
        if (text, fields, status) == (self.text, self.fields, self.status):
            return self
        why = "\nThis community's filter held back part of this message."
        return replace(self, text=(text, why), fields=fields, status=status)


@dataclass(frozen=True, slots=True)
class Choice:
    """Pick one of up to 25 options. The answer is the option's own text."""

    label: str
    options: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Form:
    """Something to read, perhaps a choice, and one box to type in."""

    title: str
    action: str
    label: str
    limit: int
    text: Text = ""
    value: str = ""
    choice: Choice | None = None
    long: bool = True


Reply: TypeAlias = Panel | Form | None
"""A private answer to whoever acted."""


def command_button(label: str, line: str, *, primary: bool = False) -> Button:
    """A button that types /gab and this line."""
    return Button(label, str(CommandAction(line)), primary)


def note(text: Text, *buttons: Button) -> Panel:
    return Panel(text=text, buttons=buttons, tone=Tone.GOOD)


FORM_MISSED = Panel(text="The form did not open in time. Press the button again.", tone=Tone.WARN)
"""Platforms allow a form only in the first three seconds."""

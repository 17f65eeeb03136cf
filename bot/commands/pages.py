"""The parts from which the pages of the organiser's menu are made."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from bot.commands.declare import ChatCommand, Request
from bot.commands.members import link_to_member
from bot.messages.panels import (
    Block,
    Button,
    Choices,
    Item,
    Panel,
    Paragraph,
    Reply,
    command_button,
)
from bot.messages.refusal import Refusal
from bot.messages.text import Text

PLANS = "schedule"
"""The command that lists the plans, to which their pages go back."""
SETTINGS_MENU = "settings"


def stale() -> Refusal:
    """Return the refusal for a button whose page is out of date."""
    again = command_button("Settings", SETTINGS_MENU)
    return Refusal("stale", "That has changed since you opened it, so I have done nothing.", again)


def page_command(
    name: str, summary: str, run: Callable[[Request], Awaitable[Reply]]
) -> ChatCommand:
    """Declare the command behind a page's buttons, which only organisers may use."""

    async def run_for_an_organiser(request: Request) -> Reply:
        await request.require_organiser()
        return await run(request)

    return ChatCommand(name, summary, run_for_an_organiser, listed=False, reads_its_own=True)


def page(title: str, *blocks: Block | None, said: Text = "", back: str = SETTINGS_MENU) -> Panel:
    """Draw a page. `said` tells what the last tap did, and `back` is the page above this one."""
    done = Paragraph(("✅ ", said)) if said else None
    return Panel(title).plus(*filter(None, (done, *blocks)), command_button("Back", back))


def confirmation(question: Text, label: str, line: str, *, back: str) -> Panel:
    """Draw a yes-or-no question. No comes first, so that a double tap does not confirm."""
    return Panel(
        text=question, buttons=(command_button("No, go back", back), command_button(label, line))
    )


def picker(label: str, line: str, options: Mapping[str, str], chosen: str) -> Choices:
    """Draw a choice among `options`, which maps each value to its label.

    Each button types `line` with its value on the end.
    """
    buttons = tuple(
        command_button(
            f"✓ {name}" if value == chosen else name, line + value, primary=value == chosen
        )
        for value, name in options.items()
    )
    return Choices(f"{label}: {options.get(chosen, chosen)}", buttons)


def number_in(word: str) -> int:
    """Return the number that a button carries, or 0 if it carries none."""
    return int(word) if word.isascii() and word.isdecimal() else 0


def paging(line: str, first: int, size: int, *, has_more: bool) -> list[Button]:
    """Return Previous and More for a list. Each types `line` and the place to start from."""
    previous = [command_button("Previous", f"{line} {max(0, first - size)}")] if first else []
    return [*previous, *([command_button("More", f"{line} {first + size}")] if has_more else [])]


async def people_rows(
    request: Request, people: Sequence[str], first: int, size: int, label: str, line: str
) -> list[Item]:
    """Draw one page of a list of people, numbered, with a button beside each.

    The button's `label` has {} for the row's number. It types `line` and the person's id.
    """
    return [
        Item(
            f"{number}.",
            await link_to_member(request, one),
            command_button(label.format(number), f"{line} {one}"),
            small=True,
        )
        for number, one in enumerate(people[first : first + size], first + 1)
    ]

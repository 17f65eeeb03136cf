"""Asking about a list of cards in chat: what its columns hold, and which language it is in."""

import asyncio
from collections.abc import Sequence

from bot.commands.declare import Request
from bot.language.languages import ENGLISH, NAMES, likeliest
from bot.messages.panels import Form, FormField, Panel, asking, command_button
from bot.messages.text import Text, Typed, lines, listed, paragraphs, printed, shortened
from bot.packs.questions import UnclearError, language_code

_LONGEST_LABEL = 40
_NOTHING_YET = "Nothing is added until you choose."


def question_panel(error: UnclearError, line: str) -> Panel:
    """Show a file's first rows and a question. A button types `line` and its option's number."""
    buttons = [
        command_button(shortened(option.label, _LONGEST_LABEL), f"{line} {number}")
        for number, option in enumerate(error.options)
    ]
    rows = lines("It begins:", *map(Typed, error.first_rows))
    return Panel(error.question, paragraphs(rows, _NOTHING_YET), buttons=buttons)


async def likely_language(words: Sequence[str]) -> str:
    """Return the language other than English that words seem to be in, or "". It takes seconds."""
    return await asyncio.to_thread(likeliest, words)


def which_language(words: Sequence[str], likely: str, line: str, why: Text = "") -> Panel:
    """Ask which language some words are in. A button types `line` and a language's code."""
    buttons = [
        command_button(NAMES[code], f"{line} {code}", primary=code == likely)
        for code in dict.fromkeys(filter(None, (likely, ENGLISH)))
    ]
    some = listed([printed(word) for word in words], most=5)
    return Panel(
        "Which language are these words in?",
        paragraphs(
            some, "I need it to count their other forms, such as plurals.", why or _NOTHING_YET
        ),
        buttons=(*buttons, command_button("Another language", line)),
    )


def language_chosen(request: Request, code: str, line: str) -> str | Form:
    """Return the language that was tapped or typed, or else the form in which to type it."""
    if typed := code or request.values.get("language", "").strip():
        return language_code(typed)
    field = FormField("language", "The language", hint="Such as Polish, Turkish or Japanese")
    return asking("Another language", line, field, submit="Use it", limit=40)

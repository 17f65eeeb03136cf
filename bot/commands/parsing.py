"""Reading a command's words as people type them, in any order."""

import re

from bot.commands.declare import ChatCommand, Parameter
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import quoted, tidy


def unquoted(line: str) -> list[str]:
    """Split a line into words and drop its quotation marks, which people add needlessly."""
    return re.sub('["“”`]', "", tidy(line)).split()


def words_of(line: str) -> list[str]:
    """Split a line into words, closing the spaces that phones put around "=" and after commas."""
    closed_up = re.sub(r" ?= ?", "=", " ".join(unquoted(line)))
    closed_up = re.sub(r"> ?(?:and )?(?=<@)", ">,", closed_up)  # An app puts one after a mention.
    words = re.sub(r", (?![^ ,]*=)", ",", closed_up).split()
    return [word for word in (word.strip(",") for word in words) if word]


def read_values(command: ChatCommand, words: list[str], values: dict[str, str]) -> dict[str, str]:
    """Store each word in `values` under its parameter, and return the game options among them."""
    names = [parameter.name for parameter in command.parameters if parameter.name != "options"]
    takes_options = len(names) < len(command.parameters)
    options: dict[str, str] = {}
    loose: list[str] = []
    for word in words:
        key, equals, value = word.partition("=")
        if not equals and (last := next(reversed(options), "")).lower().endswith("zone"):
            options[last] += f" {word}"  # As in zone=New York.
        elif not equals:
            fits = (
                p.name
                for p in command.parameters
                if _clearly_fits(p, word) and p.name not in values
            )
            if name := next(fits, None):
                values[name] = word
            else:
                loose.append(word)
        elif key.lower() in names:
            values[key.lower()] = value
        elif takes_options:
            options[key] = value
        else:
            raise unknown("option", key, names) if names else _misplaced(command, word)
    if loose:
        _assign_loose_words(command, loose, [name for name in names if name not in values], values)
    for parameter in command.parameters:
        _check(command, parameter, values)
    return options


def _clearly_fits(parameter: Parameter, word: str) -> bool:
    return word.lower() in parameter.choices or (parameter.number and word.isdecimal())


def _assign_loose_words(
    command: ChatCommand, loose: list[str], free: list[str], values: dict[str, str]
) -> None:
    first = command.parameters[0] if command.parameters else None
    if first and first.name in free and _belong_together(first, loose):
        values[first.name] = " ".join(loose)
        return
    if len(loose) > len(free):
        raise _misplaced(command, loose[len(free)])
    values.update(zip(free, loose, strict=False))


def _belong_together(parameter: Parameter, words: list[str]) -> bool:
    """Return True if the words make one value for a parameter.

    "Baffle Gab", "spokes solo" and "stories court" do, but "stories clasic" does not.
    """
    offers, typed = parameter.offers(), [word.lower() for word in words]
    return typed[0] not in offers or typed[-1] in offers or "-".join(typed) in offers


def _misplaced(command: ChatCommand, word: str) -> Refusal:
    return Refusal(
        "bad_command", ("I did not expect ", quoted(word, 40), f". Use: /gab {command.usage}")
    )


def _check(command: ChatCommand, parameter: Parameter, values: dict[str, str]) -> None:
    value = values.get(parameter.name)
    if value is None:
        if parameter.required:
            example = next(iter(parameter.offers()), parameter.name.upper())
            fix = f"Say which {parameter.name}, like this: /gab {command.name} {example}"
            raise Refusal("bad_command", fix)
    elif parameter.choices:
        if value.lower() not in parameter.choices:
            refusal = unknown(parameter.name, value, parameter.choices)
            hint = " Other options are written like timer=90." if command.name == "play" else ""
            raise Refusal(refusal.name, (refusal.text, hint))
        values[parameter.name] = value.lower()

"""Reading what an organiser has typed for a schedule, and asking when it has several meanings."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

from bot.commands.declare import Request
from bot.commands.parsing import words_of
from bot.commands.run import plan_of
from bot.engine.options import PRESETS
from bot.features.settings.typed import load_zone_names
from bot.games.catalogue import GAMES
from bot.messages.panels import Panel, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import shortened
from bot.times.phrase import Phrase, read_phrase
from bot.times.readings import Reading, readings
from bot.times.zones import only_zone

_COMMAND_WORDS = ("play", "night", "icebreaker", *PRESETS)
_LONGEST_LABEL = 70
_LONGEST_NAME = 4
"""The most words that a game's name can have."""


def _game_at(text: str) -> int:
    """Return the length of the game's name, list of games or option that a text starts with."""
    if found := re.match(r"(?i)games? night\b|\S*=\S*", text):
        return found.end()
    ends = [word.end() for word in islice(re.finditer(r"[^\s,]+", text), _LONGEST_NAME)]
    named = (
        end
        for end in ends[::-1]
        if GAMES.is_named(text[:end]) or text[:end].lower() in _COMMAND_WORDS
    )
    end = next(named, 0)
    is_in_a_list = end and text[end:].startswith(",") and GAMES.is_named(_next_word(text[end:]))
    return end + bool(is_in_a_list)


def _next_word(text: str) -> str:
    return "".join(re.findall(r"[^\s,]+", text)[:1])


async def phrase_of(typed: str, *, with_games: bool = False) -> Phrase:
    await load_zone_names()
    text = " ".join(words_of(typed))
    return read_phrase(text, _game_at) if with_games else read_phrase(text)


async def readings_typed(request: Request, usual: Reading) -> list[Reading]:
    """Return the meanings of a form's "when" field. Any part left out is taken from `usual`."""
    phrase = await phrase_of(request.values["when"])
    if not (phrase.pieces or phrase.zone or phrase.start):
        raise Refusal("when", "Give a day, a time or both, such as saturday 7pm.")
    return readings(
        phrase, only_zone(phrase.zone) if phrase.zone else usual.zone, request.now, usual
    )


def what_to_play(phrase: Phrase) -> str:
    """Return the games and options in a phrase, or "" if it names none."""
    words = [re.sub(r"(?i)^games? night$", "night", word) for word in phrase.game]
    games, options = [one for one in words if "=" not in one], [one for one in words if "=" in one]
    if not games and "night" in phrase.said("part"):
        games = ["night"]  # As in "friday night 8pm".
    return " ".join([*games, *options]).replace(", ", ",")


async def checked_line(request: Request, typed: str) -> tuple[str, str]:
    """Return the command line to store for what was typed, and any warning. Refuse a bad one."""
    line = " ".join(words_of(typed))
    line = line if request.services.commands.opens_a_table(line) else f"play {line}"
    plan = await plan_of(request, line)
    fits = "It plays as many rounds as fit, and ends an hour before the next begins."
    warnings = (fits if plan.games[0][1].pace == "day" else "", plan.warning)
    return line, "\n".join(filter(None, warnings))


def which_reading(found: Sequence[Reading], line_for: Callable[[Reading], str]) -> Panel:
    """Ask which of several schedules was meant, with a button for each."""
    buttons = (command_button(_fitted(one.label), line_for(one)) for one in found)
    return Panel("Which do you mean?", "Nothing is saved until you choose.", buttons=tuple(buttons))


def _fitted(label: str) -> str:
    """Shorten a label in its middle, since readings differ at their start or at their end."""
    return label if len(label) <= _LONGEST_LABEL else f"{shortened(label, 35)}{label[-35:]}"

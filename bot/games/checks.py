"""The checks that a game's class must pass before the catalogue lists it."""

import ast
import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent

from bot.engine import engine
from bot.engine.controls import THIS_PHASE
from bot.engine.game import Game
from bot.engine.phase import Phase
from bot.faults import BadGameError
from bot.games.entries.game import EntryGame

_NEEDED = ("name", "title", "pitch", "in_brief", "phases")


def check_game(kind: object) -> type[Game]:
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise BadGameError("It is not a game. Name a subclass of gabfest.kit.Game.")
    needed = (*_NEEDED, "wording") if issubclass(kind, EntryGame) else _NEEDED
    if lacking := [n for n in needed if not hasattr(kind, n)] + sorted(kind.__abstractmethods__):
        raise BadGameError(f"It lacks {', '.join(lacking)}. Add that to the class.")
    if not re.fullmatch(r"[a-z0-9_-]{1,32}", kind.name):
        raise BadGameError(
            "Its name must be up to 32 small letters, digits, hyphens and underscores."
        )
    if isinstance(kind.in_brief, str):
        raise BadGameError("Its in_brief is one string. Make it three.")
    if not all(isinstance(one, Phase) and hasattr(one, "name") for one in kind.phases):
        raise BadGameError("Each of its phases must be an instance of a Phase that has a name.")
    listed = kind.phases
    engine.prepare(kind)
    for phase in (one for one in listed if one not in kind.phases):
        if not any(isinstance(kept, type(phase)) for kept in kind.phases):
            raise BadGameError(f"Two of its phases are called “{phase.name}”. Rename one.")
    for owner in (kind, *map(type, kind.phases)):
        for verb in engine.CONTROLS.keys() | (THIS_PHASE if owner is not kind else set()):
            if hasattr(owner, f"on_{verb}"):
                raise BadGameError(f"Every game has “{verb}”. Rename {owner.__name__}.on_{verb}.")
        for verb in set(_verbs_on_buttons(owner)) - kind.moves:
            fix = f"Add on_{verb}, or mend the verb."
            raise BadGameError(f"{owner.__name__} has a button for “{verb}”, and no move. {fix}")
    return kind


def _verbs_on_buttons(owner: type) -> Iterator[str]:
    """Yield the verbs that a plug-in class passes as string literals to `button` or `action`.

    A verb that is computed cannot be found here. A bad one is caught when its button is pressed.
    """
    for name in dir(owner):
        method = inspect.getattr_static(owner, name)
        if inspect.isfunction(method) and not method.__module__.startswith(("bot.", "pydantic.")):
            with suppress(OSError, SyntaxError):  # It has no source.
                for call in ast.walk(ast.parse(dedent(inspect.getsource(method)))):
                    match call:
                        case ast.Call(ast.Attribute(attr="button"), [_, ast.Constant(str(v)), *_]):
                            yield v
                        case ast.Call(ast.Attribute(attr="action"), [ast.Constant(str(v)), *_]):
                            yield v

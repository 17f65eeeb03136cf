"""`gabfest check`: the referee. One JSON line in, one JSON line out."""

import json
from collections.abc import Iterator
from typing import IO, Any

from pydantic import ValidationError

from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal

_LONGEST_LINE = 100_000


def answers(source: IO[bytes]) -> Iterator[dict[str, Any]]:
    """Yield the referee's answer, or an error, for each line that is not blank."""
    while line := source.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            while line and not line.endswith(b"\n"):
                line = source.readline(_LONGEST_LINE)
            yield {"error": "The line is over 100 kB. Give one case to a line."}
        elif line.strip():
            yield _answer(line)


def _answer(line: bytes) -> dict[str, Any]:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": "The line is not JSON in UTF-8. Give one JSON object to a line."}
    refereed = (name for name, deck in GAMES.decks.items() if deck.case)
    if not isinstance(case, dict) or not isinstance(case.get("game"), str):
        return {"error": f'The line needs a "game": one of {", ".join(refereed)}.'}
    try:
        if kind := GAMES.find(case["game"]).deck.case:
            return kind.model_validate(case).answer()
        return {"error": "That game has no referee."}
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        return {"error": f"{'.'.join(map(str, first['loc']))}: {problem}."}
    except Refusal as refusal:
        return {"error": str(refusal)}

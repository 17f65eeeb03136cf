"""Checking typed options, for one game or for several at once."""

from collections.abc import Collection, Iterable

from bot.commands.declare import Arguments
from bot.engine.clock import Dice
from bot.engine.game import Game
from bot.engine.options import Options
from bot.messages.refusal import unknown
from bot.packs.dealer import Dealer


def typed_options(request: Arguments) -> dict[str, str]:
    """Return the typed options, including the preset and rounds, which have their own boxes."""
    boxes = {key: request.values[key] for key in ("preset", "rounds") if key in request.values}
    return boxes | dict(request.options)


def require_known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(what, name, sorted(known))


def options_of(kinds: Iterable[type[Game]]) -> set[str]:
    return {key for kind in kinds for key in kind.options_type().accepted()}


def packs_of(kinds: Iterable[type[Game]], dealer: Dealer) -> set[str]:
    return {name for kind in kinds for name in kind.pack_names(dealer)}


def require_playable(kind: type[Game], options: Options, dealer: Dealer) -> None:
    kind(id="", options=options, dice=Dice(seed=0)).check(dealer)

"""Importing this lets a game be written with the attributes and hooks of 0.1.0's bases."""

from dataclasses import replace
from typing import Any

from bot.engine.game import Game
from bot.games.catalogue import GAMES
from bot.games.entries.computer import ComputerPlayer
from bot.games.entries.game import EntryGame
from bot.games.entries.wording import Wording

_TERMS = ("noun", "nouns", "objection", "objection_label", "question", "trial_question")
_HOOKS = {"computer_entry": "write", "computer_vote": "vote", "computer_objection": "objection"}


def _upgrade(kind: Any) -> None:
    own = dict(vars(kind))
    if isinstance(own.get("deck"), str):
        kind.deck = GAMES.decks.get(own["deck"], Game.deck)
    if "main_packs" in own:
        kind.deck = replace(kind.deck, main_packs=own["main_packs"])
    if "is_main" in own:
        kind.featured = own["is_main"]
    if "menu" in own:
        kind.menu_buttons = lambda game, p: game.menu(p.id) if game.roster.is_seated(p.id) else []
    if issubclass(kind, EntryGame) and not kind.__module__.startswith("bot."):
        for term in _TERMS:
            setattr(kind, term, own.get(term, getattr(getattr(kind, "wording", None), term, "")))
        if own.keys() & _TERMS:
            kind.wording = Wording(*(getattr(kind, term) for term in _TERMS))
        if own.keys() & _HOOKS:
            kind.computer = _OldComputer()


class _OldComputer(ComputerPlayer):
    def write(self, game: Any, *arguments: Any) -> Any:
        return game.computer_entry(*arguments)

    def vote(self, game: Any, *arguments: Any) -> Any:
        return game.computer_vote(*arguments)

    def objection(self, game: Any, *arguments: Any) -> Any:
        return game.computer_objection(*arguments)


def _hook(method: str) -> Any:
    """Where a game has not replaced a hook, or calls `super`, its base's computer plays."""

    def call(game: Game, *arguments: Any) -> Any:
        computers = (vars(kind).get("computer") for kind in type(game).__mro__)
        computer = next(one for one in computers if one and not isinstance(one, _OldComputer))
        return getattr(computer, method)(game, *arguments)

    return call


for _name, _method in _HOOKS.items():
    setattr(EntryGame, _name, _hook(_method))
for _kind in (_kinds := [Game]):
    # pydantic would take an attribute that it does not know for a field with no type.
    _kind.__class_vars__ |= {*_TERMS, "is_main", "main_packs"}
    _kinds += _kind.__subclasses__()
setattr(Game, "__pydantic_init_subclass__", classmethod(_upgrade))  # noqa: B010

"""A database of live six-player games, each in a Discord server of its own."""

import asyncio
import itertools
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.coordinator.coordinator import Coordinator
from bot.coordinator.house import House
from bot.events import UP, Person, Place
from bot.games import engine
from bot.games.catalogue import GAMES
from bot.games.phase import Moment, Move
from bot.packs.dealer import Dealer
from bot.ports import Chat
from bot.store import Changes, SavedGame
from bot.timekeeper import Timekeeper
from gabfest.database import opened
from tests.servers.discord_payloads import Where

PLAYERS = 6


class Live(NamedTuple):
    where: Where
    players: list[str]
    say: str
    """The id of the form that takes a story or a guess."""
    text: str
    """A story that scores, or the right answer."""
    votes: list[tuple[str, str]]
    """Each juror, and a message that they may vote on."""


class Nowhere(Chat):
    """It takes every message, and keeps none."""

    platform = "discord"
    _ids = itertools.count(2 * 10**17)

    async def post(self, place, panel, nonce):
        return str(next(self._ids))

    async def read_thumbs(self, place, message):
        return {}

    async def _ignore(self, *arguments):
        return None

    edit = whisper = offer_thumbs = _ignore


def _deal(number, name, phase, at):
    people = [Person(str(3 * 10**17 + PLAYERS * number + n), f"Player {n}") for n in range(PLAYERS)]
    kind = GAMES[name]
    options = kind.options_type().build("party", {"timer": "3600", "slow": "10"})
    game = engine.new_game(kind, f"{number:012x}", options, people[0], number, at)

    def play(moves):
        for move in moves:
            engine.apply(game, move, at)
            engine.settle(game, at)

    play([*(Move(person, "join") for person in people), Move(people[0], "start")])
    rng = Random(number)
    if name == "stories":
        play(Move(person, "say", text=game.computer_entry(person.id, rng)) for person in people)
    if phase == "review":
        play(Move(person, "done") for person in people)
    return game


def _votes(game):
    juries = engine.open_juries(game).items()
    return [(player, key) for key, jury in juries for player in jury.jurors(game)]


async def seed(path: Path, count: int, name: str, phase: str, *, voted=False) -> list[Live]:
    """The real coordinator posts each game's panels once, so that a restart has none to send."""
    now, clock = time.time(), Timekeeper()
    async with opened(str(path)) as store:
        saves = []
        for number in range(count):
            dealer, place = Dealer(), Place(f"discord:{10**17 + number}", str(4 * 10**17 + number))
            game = _deal(number, name, phase, Moment(now, dealer))
            assert game.phase_name == phase
            for player, key in _votes(game) if voted else ():
                engine.react(game, key, player, UP, added=True)
            saved = SavedGame(game.id, place, name, game.model_dump_json(), "{}")
            saves.append(store.save(saved, Changes(seen=dealer.take_unsaved())))
        await asyncio.gather(*saves)
        coordinator = Coordinator(House(Nowhere(), store, clock))
        coordinator.went_offline()
        await coordinator.start()
        await clock.quiet(120)
        await coordinator.stop()
        return live_games(coordinator)


def live_games(coordinator):
    return [_described(table) for table in coordinator.seating.by_game.values()]


def _described(table):
    game, players = table.game, table.game.roster.people()
    text = game.puzzle.card.answer if game.name == "race" else game.entries[players[0]].text
    where = Where(table.place.community.removeprefix("discord:"), table.place.channel)
    votes = [(player, table.message_of(key)) for player, key in _votes(game)]
    return Live(where, players, game.action("say"), text, votes)

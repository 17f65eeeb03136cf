"""A database of live six-player games, each in a Discord server of its own."""

import asyncio
import itertools
import time
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.coordinator.context import PlatformContext
from bot.coordinator.coordinator import Coordinator
from bot.engine import engine
from bot.engine.phase import Moment, Move
from bot.games.catalogue import GAMES
from bot.packs.dealer import Dealer
from bot.ports.chat import Chat
from bot.ports.events import UP, Person, Place
from bot.ports.store import Changes, SavedGame
from bot.ports.timekeeper import Timekeeper
from storage.store import opened
from tests.servers.discord import dms_of
from tests.servers.discord_payloads import BOT, Where

PLAYERS = 6
_DEALS = 300
"""Enough to use most of each deck. Further games repeat these, with other players."""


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

    posts = 0

    async def post(self, place, panel, nonce):
        self.posts += 1
        return str(next(self._ids))

    async def read_thumbs(self, place, message):
        return {}

    async def _ignore(self, *arguments):
        return None

    edit = whisper = offer_thumbs = _ignore


def _votes(game):
    juries = engine.open_juries(game).items()
    return [
        (player, key) for key, jury in juries for player in jury.jurors(game.roster, game.round)
    ]


@cache
def _deal(name, stage, seed):
    """A game's state and its dealer's memory, with "#" where a game's own number is to go."""
    people = [Person(f"3#{seat}", f"Player3#{seat}") for seat in range(PLAYERS)]
    kind, at, rng = GAMES[name], Moment(time.time(), Dealer()), Random(seed)
    thumbs = {"flags": "off"} if name == "stories" else {}  # A jury for each story, to vote on.
    options = kind.options_type().build("party", {"timer": "3600", "slow": "10", **thumbs})
    game = engine.new_game(kind, "1#", options, people[0], seed, at)

    def play(moves):
        for move in moves:
            engine.apply(game, move, at)
            engine.settle(game, at)

    play([*(Move(person, "join") for person in people), Move(people[0], "start")])
    if stage != "guessing":
        play(
            Move(person, "say", text=game.computer.write(game, person.id, rng)) for person in people
        )
    if stage in ("reading", "voted"):
        play(Move(person, "done") for person in people)
    for player, key in _votes(game) if stage == "voted" else ():
        engine.react(game, key, player, UP, added=True)
    return game.model_dump_json(), at.dealer.take_unsaved()


async def seed(path: Path, count: int, *kinds: tuple[str, str]) -> list[Live]:
    """Each kind is a game and its stage: guessing, written, reading or voted.

    The real coordinator posts each game's panels once, so that a restart has none to send.
    """
    clock, saves = Timekeeper(), []
    async with opened(str(path)) as store:
        for number, (name, stage) in zip(range(count), itertools.cycle(kinds)):
            state, seen = _deal(name, stage, number % _DEALS)
            digits = f"{number:016}"
            place = Place(f"discord:2{digits}", f"4{digits}")
            saved = SavedGame(f"1{digits}", place, name, state.replace("#", digits), "{}")
            saves.append(store.save(saved, Changes(seen=seen)))
            saves += (  # The first round's prompt has been sent to each player by DM.
                store.people.save_dm_channel("discord", player, BOT["id"], dms_of(player).channel)
                for player in (f"3{digits}{seat}" for seat in range(PLAYERS))
            )
        await asyncio.gather(*saves)
        coordinator = Coordinator(PlatformContext(Nowhere(), store, clock))
        coordinator.went_offline()
        await coordinator.start()
        await clock.quiet(120)
        await coordinator.stop()
        return live_games(coordinator)


def live_games(coordinator):
    return [_described(table) for table in coordinator.index.by_game.values()]


def _described(table):
    game, players = table.game, table.game.roster.people()
    text = game.puzzle.card.answer if game.name == "race" else game.entries[players[0]].text
    where = Where(table.place.community.removeprefix("discord:"), table.place.channel)
    votes = [(player, table.view.message_of(key)) for player, key in _votes(game)]
    return Live(where, players, game.action("say"), text, votes)

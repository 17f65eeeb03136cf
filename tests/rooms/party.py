"""Any game, played by people who borrow the computer players' moves.

A game is rehearsed once, straight on the engine, and kept as it stood in each phase. A test then
has the real coordinator pick up as many copies of those as it has mishaps to try.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from random import Random

from bot.engine import engine
from bot.engine.phase import Moment, Move
from bot.games.catalogue import GAMES
from bot.games.court_deck.chain_game import ChainGame
from bot.games.phases.flags import may_flag
from bot.games.phases.writing import Writing
from bot.messages.actions import GameAction
from bot.messages.refusal import Refusal
from bot.packs.dealer import Dealer
from bot.ports.events import Person, Press
from bot.ports.store import Changes, SavedGame
from tests.rooms.plain import NOON

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
GUESSING = ("whosaid", "smuggle")
SEED = 0
_channels = count()


@dataclass(frozen=True)
class Script:
    game: str
    options: str = ""
    names: tuple[str, ...] = NAMES[:4]
    level: bool = False
    """Everyone does equally badly, to bring on a tie-break."""
    idle: bool = False
    """Only the host does anything."""

    @property
    def kind(self):
        return GAMES[self.game]

    def built(self):
        typed = dict(word.split("=") for word in self.options.split())
        return self.kind.options_type().build("party", typed)


SCRIPTS = (
    Script("stories", "rounds=2", NAMES[:3]),
    Script("stories", "rounds=1 deal=own", NAMES),
    Script("stories", "rounds=2 scoring=cards objections=off", NAMES[:2]),
    Script("stories", "rounds=1 scoring=cards flags=off", NAMES[:3]),
    Script("court", "rounds=2 discard=on", NAMES[:3]),
    Script("court", "rounds=1", NAMES),
    Script("court", "target=5 favourites=off scoring=cards", NAMES[:3], level=True),
    Script("soundalikes", "rounds=1"),
    Script("soundalikes", "rounds=1 coach=human hints=coaching show_guesses=off", level=True),
    Script("soundalikes", "rounds=1", NAMES[:6]),
    Script("race", "rounds=2", NAMES[:3]),
    Script("whosaid", "rounds=2"),
    Script("whosaid", "rounds=1", NAMES),
    Script("smuggle", "rounds=2", NAMES[:3]),
    Script("together", names=NAMES[:1]),
    Script("solitaire", names=NAMES[:1]),
    Script("stud", "rounds=2", NAMES[:3]),
    Script("stud", "rounds=2 fanfare=off", NAMES[:3]),
    Script("draw", "rounds=2", NAMES[:3]),
    Script("draw", "rounds=2 fanfare=off", NAMES[:3]),
    Script("spokes", names=NAMES[:3]),
    Script("spokes-solo", names=NAMES[:1]),
    Script("relay", names=NAMES[:3]),
    Script("show", names=NAMES[:5]),
    Script("show", level=True),
)


def person_at(game, player):
    return Person(player, game.roster.name(player))


def moves_of(game, player, level=False):
    """What this player does now. Whoever can bring a round's first case to trial does so."""
    me, phase = person_at(game, player), game.phase
    if level and phase.against_the_clock:
        return [Move(me, "pass")]
    if level and phase.name == "writing":
        word = next(e.text for card in game.hands[player] for e in card.faces if e.points == 5)
        return [Move(me, "say", text=f"Zzz {word}.")] * (player in list(game.hands)[:2])
    if phase.name == "swapping":
        return [Move(me, "say", text="2")]
    # In Court, a computer leaves the writing to any person on its side.
    borrowed = (
        Writing.computer
        if phase.name == "writing" and game.name not in GUESSING
        else type(phase).computer
    )
    moves = borrowed(phase, game, me, Random(f"{game.step}{player}"))
    moves = [move for move in moves if move.verb not in ("objection", "flag")]
    return moves if level else [*_objection(game, me), *moves]


def _objection(game, me):
    why = "I have my doubts."
    if game.phase_name == "reading":
        return [Move(me, "flag", "1")] if len(game.numbered(1).flags) < 2 else []
    if game.phase_name == "review" and game.takes_flags:
        others = [entry for entry in game.in_order() if entry.side != me.id]
        is_first = may_flag(game, me.id) and not any(entry.flags for entry in game.in_order())
        return [Move(me, "flag", str(others[0].number))] if is_first else []
    if game.phase_name == "review" and not game.trials:
        others = [entry for entry in game.in_order() if entry.side != me.id]
        words = game.grounds(others[0])
        return [
            Move(me, "objection", str(others[0].number), why, words.options[0] if words else "")
        ]
    if isinstance(game, ChainGame) and game.round < 5 and not game.trials:
        for button in game.objectable(me.id)[:1]:
            which = button.action.rpartition("|")[2]
            card = game.spokes[int(which)].cards()[-1] if game.name == "spokes" else ""
            return [Move(me, "object", which), Move(me, "objection", which, why, card)]
    return []


@dataclass
class Scene:
    """A phase as it opened, the moves then made in it, and their private replies."""

    kind: type
    state: str
    phase: str
    moves: list
    replies: list

    @property
    def game(self):
        return self.kind.model_validate_json(self.state)


def opened(script, dealer, seed=SEED):
    host, *guests = (Person(f"id-{name}", name) for name in script.names)
    at = Moment(NOON, dealer)
    game = engine.new_game(script.kind, "0" * 12, script.built(), host, seed, at)
    for guest in guests:
        game.seat(guest, at)
    return game


def rehearse(game, dealer, script=None, dress=lambda game, move: move):
    """Play a game to its end, and return its scenes."""
    scenes, at = [], Moment(game.clock.opened, dealer)
    while not game.ending:
        step = game.step
        scenes.append(scene := Scene(type(game), game.model_dump_json(), game.phase_name, [], []))
        assert len(scenes) < 1000, "It never ends"
        for move in _everyones_moves(game, script or Script(game.name)):
            with suppress(Refusal):
                made = replace(dress(game, move), step=step)
                scene.replies.append(engine.apply(game, made, at))
                scene.moves.append(made)
                engine.settle(game, at)
            if game.step != step or game.ending:
                break
        while game.step == step and not game.ending:
            at = Moment(engine.wakes_at(game), dealer)
            engine.tick(game, at)
            engine.settle(game, at)
    return scenes


def _everyones_moves(game, script):
    if not game.started:
        yield Move(person_at(game, game.roster.host), "start")
    for player in game.phase.awaited(game):
        if player == game.roster.host or not script.idle:
            yield from moves_of(game, player, script.level)


@cache
def rehearsed(script):
    """The scenes, and the finished game."""
    dealer = Dealer()
    game = opened(script, dealer)
    return rehearse(game, dealer, script), game


def scripts_for(name):
    return [script for script in SCRIPTS if script.game == name]


def first_of_each_phase(scenes):
    firsts = {}
    for scene in scenes:
        firsts.setdefault(scene.phase, scene)
    return list(firsts.values())


def every_phase(name):
    return first_of_each_phase(s for script in scripts_for(name) for s in rehearsed(script)[0])


async def pick_up(table, scenes, *, seconds_left=None, down_for=0):
    """A channel for each scene, with the game going on from there."""
    rooms = []
    for game in (scene.game for scene in scenes):
        game.id = f"{next(_channels):012}"
        game.clock.opened = table.now - (game.clock.length - seconds_left if seconds_left else 0)
        rooms.append(table.other_channel(game.id))
        saved = SavedGame(game.id, rooms[-1].place, game.name, game.model_dump_json(), "{}")
        table.time.spawn(table.store.save(saved, Changes(table.now)))
    await table.time.settle()
    await table.restart(down_for)
    assert all(room.game for room in rooms if not room.is_free)
    return rooms


def sends(room, move):
    """A rehearsed move, as the press of a button or the sending of a form."""
    action = GameAction(room.game.id, move.step or room.game.step, move.verb, move.arg)
    return room.send(Press(room.place, move.person, str(action), move.text, move.choice))


def does(room, player, verb):
    return sends(room, Move(person_at(room.game, player), verb))


async def all_send(rooms, moves):
    """Each room has its own list of moves. They go side by side, which shares their saves."""

    async def in_order(room, its_moves):
        for move in its_moves:
            await sends(room, move)

    await asyncio.gather(*map(in_order, rooms, moves))


async def runs_out(room, step):
    if room.game.step == step and not room.game.ending:
        await room.time_passes(room.seconds_left + room.grace)

"""Taking turns in the games that have them."""

from itertools import count

from bot.engine import engine
from bot.engine.phase import Moment, Move
from bot.packs.dealer import Dealer
from bot.ports.events import Person
from tests.rooms.court import hand


def mover(players):
    game = players[0].room.game
    return next(player for player in players if player.id == game.phase.mover(game))


async def all_check(players):
    room = players[0].room
    while room.phase == "betting":
        panel = room.find("to play.")
        await mover(players).presses(next(iter(panel.buttons)), on=panel)


def a_word(player):
    """The first edge in the hand, and the most that it can score."""
    edges = [edge for card in hand(player) for edge in card.faces]
    return edges[0].text, max(edge.points for edge in edges if edge.keys == edges[0].keys)


async def opens_the_form(player):
    return await player.presses("Write", on=await player.presses("Play a card"))


async def plays(player, where=None):
    """Returns what the word scored, before any bonus."""
    form, (word, points) = await opens_the_form(player), a_word(player)
    assert "You played" in await player.fills(
        form, word, (where or form.choices[0]) if form.choices else ""
    )
    return points


async def discards(player):
    choice = await player.presses("Discard")
    await player.presses(next(iter(choice.buttons)), on=choice)


async def objects_to(player, label):
    return await player.presses(label, on=await player.presses("Object"))


async def host_moves_first(room, command, *names):
    """As `Room.start`, with dice that give the host the first seat."""
    host, *guests = players = room.people(*names or ("Ann", "Bob", "Cy"))
    await host.types(f"play {command}")
    for guest in guests:
        await guest.presses("Join")
    for room.game.dice.seed in count():
        trial, at = room.game.model_copy(deep=True), Moment(room.now, Dealer())
        engine.apply(trial, Move(Person(host.id), "start"), at)
        engine.settle(trial, at)
        if trial.queue[0] == host.id:
            break
    await host.presses("Start")
    return players


async def builds_a_sentence(players):
    """A lap in which each adds a card to the first sentence."""
    return [await plays(player) for player in players]

"""Taking turns in the games that have them."""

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


async def plays(player, where=None):
    """Returns what the word scored, before any bonus."""
    form, (word, points) = await player.presses("Play a card"), a_word(player)
    assert "You played" in await player.fills(
        form, word, (where or form.choices[0]) if form.choices else ""
    )
    return points


async def discards(player):
    choice = await player.presses("Discard")
    await player.presses(next(iter(choice.buttons)), on=choice)


async def objects_to(player, label):
    return await player.presses(label, on=await player.presses("Object"))

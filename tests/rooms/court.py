"""Making sentences from whatever cards were dealt."""


def hand(player):
    return player.room.game.hands[player.side]


def _played(player, size):
    return [card for card in hand(player) if card.faces][:size]


def sentence(player, size=5):
    return " ".join(card.faces[0].text for card in _played(player, size)) + "."


def worth(player, size=5):
    """The points on the receipt, which can beat the plain reading when two cards share a word."""
    points = player.room.game.reading(player.side, sentence(player, size)).points
    assert points >= sum(card.faces[0].points for card in _played(player, size))
    return points


def sentence_of(player):
    game = player.room.game
    title = game.label(game.entries[player.side])
    return next(
        m for m in reversed(player.room.messages) if m.text.strip().startswith(f"{title}\n")
    )


def trial_of(player):
    game = player.room.game
    return player.room.find(f"{game.label(game.entries[player.side])} on trial")


async def locks(player, size=5):
    return await player.presses("Lock", on=await player.writes(sentence(player, size)))


async def all_lock(players, size=4):
    """Four cards are too few for the lock bonus."""
    for player in players:
        await locks(player, size)


async def objects(objector, author):
    form = await objector.presses("Object", on=sentence_of(author))
    return await objector.fills(form, "That is nonsense.")

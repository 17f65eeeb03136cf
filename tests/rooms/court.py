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


def number_of(player):
    return player.room.game.entries[player.side].number


def sentence_of(player):
    """The message that shows it, which is usually the ballot."""
    title = player.room.game.label(player.room.game.entries[player.side])
    return next(m for m in reversed(player.room.messages) if f"\n{title}\n" in f"\n{m.text}")


async def picks(voter, author):
    return await voter.presses(f"⭐ Pick {number_of(author)}")


async def taps(player, size=5):
    """Returns the builder, with so many cards in the sentence."""
    builder = await player.presses("Build")
    for place, card in list(enumerate(hand(player)))[:size]:
        assert card.faces
        builder = await player.click(builder, player.room.game.action("add", f"{place}.0"))
    return builder


async def presses_object(objector, author):
    label, shown = f"Object {number_of(author)}", sentence_of(author)
    if label not in shown.buttons:
        shown = await objector.presses("Object", on=shown)
    return await objector.presses(label, on=shown) if label in shown.buttons else shown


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
    form = await presses_object(objector, author)
    return await objector.fills(form, "That is nonsense.")


async def swaps(player, *numbers):
    panel = await player.presses("Swap")
    for number in numbers:
        panel = await player.presses(
            next(b for b in panel.buttons if b.startswith(f"{number}. ")), on=panel
        )
    return await player.presses(next(b for b in panel.buttons if b.startswith("Swap ")), on=panel)

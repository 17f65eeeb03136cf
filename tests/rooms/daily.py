"""Playing the Daily."""

from bot.games.daily.days import number_at, puzzles_of

HOUR, DAY = 3600, 24 * 3600


def todays(room, zone=None):
    return puzzles_of(number_at(room.now, zone))


async def plays_daily(player, marks="uuu", zone=None, panel=None):
    """A letter for each puzzle: unaided, hinted, or x for given up."""
    panel = panel or await player.types("daily")
    for card, mark in zip(todays(player.room, zone), marks, strict=False):
        if mark == "h":
            panel = await player.presses("Hint", on=panel)
        if mark == "x":
            panel = await player.presses("Give up", on=panel)
        else:
            panel = await player.fills(await player.presses("Guess", on=panel), card.answer)
    return panel

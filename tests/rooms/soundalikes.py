"""Guessing whatever puzzle was drawn."""


def answer(room, place=-1):
    return room.game.puzzles[place].card.answer


def clue(room, place=-1):
    return room.game.puzzles[place].card.clue


def nearly(room):
    """Two slips."""
    return f"{answer(room)}qz"


async def guesses(player, text):
    return await player.fills(await player.presses("Guess"), text)


async def solves(player, count=1):
    for _ in range(count):
        await player.dms(answer(player.room))


async def turn_ends(room):
    """Let the rest of this turn, its steal and its reveal go by."""
    while room.phase not in ("reveal", "answer"):
        await room.phase_runs_out()
    await room.phase_runs_out()


async def check_chat_guesses(room):
    ann, bob = await room.start("soundalikes", "Ann", "Bob")
    posted = len(room.messages)
    assert await ann.says("no idea") is None and await bob.says(answer(room)) is None
    assert "So close" in await ann.says(nearly(room))
    assert len(room.messages) == posted and ann.score == bob.score == 0
    await ann.says(f"{answer(room)}!")
    assert ann.score == 1 and "puzzle 2 of 3" in room.last

"""Playing along with whatever a table is doing, as a casual player would."""

from tests.rooms import guessing
from tests.rooms.court import sentence
from tests.rooms.soundalikes import answer
from tests.rooms.stories import tale


async def reads_and_picks(player):
    reading = await player.presses("Read")
    return await player.presses(
        next(b for b in reading.buttons if b.startswith("Pick")), on=reading
    )


async def takes_part(player, keen=True):
    """One move that suits the phase. A keen player does better."""
    room = player.room
    match room.game.name, room.phase:
        case "stories", "writing":
            await player.fills(await player.presses("Write"), tale(player, 5 if keen else 2))
        case "court", "writing":
            await player.fills(await player.presses("Write"), sentence(player, 8 if keen else 2))
        case _, "writing":
            await guessing.answers(player)
        case _, "guessing":
            await guessing.guesses(player, rightly=keen)
        case _, "reading":
            await reads_and_picks(player)
        case _, "final_vote":
            final = room.find("the final")
            await player.presses(next(b for b in final.buttons if b.startswith("Vote")), on=final)
        case _, "heat":
            await player.fills(await player.presses("Guess"), answer(room) if keen else "no idea")

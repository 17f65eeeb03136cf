"""Playing Who Said It and Smuggle as people do."""

from tests.rooms.stories import signature


def line_by(player):
    """A line that suits the game, signed so that it can be found again."""
    game = player.room.game
    word = game.secrets[player.id].word if game.name == "smuggle" else "kettle"
    return f"I had a {word} and a zeppelin, by {signature(player)}."


async def answers(player):
    form = await player.presses("Write")
    return await player.fills(form, line_by(player))


def choices_on(question):
    return [label for label in question.buttons if label not in ("◀ Back", "🚩 Report")]


def right_choice(room, question):
    game = room.game
    entry = next(one for one in game.entries.values() if one.text and one.text in question)
    return game.choice_label(entry, game.questions[entry.number].right)


async def guesses(player, *, rightly=True):
    """Answer every question, and return the questions as they were shown."""
    room, step, shown = player.room, player.room.game.step, []
    reply = await player.presses("Guess")
    while "🚩 Report" in reply.buttons and room.game.step == step:
        shown.append(reply)
        right = right_choice(room, reply)
        label = next(one for one in choices_on(reply) if (one == right) == rightly)
        reply = await player.presses(label, on=reply)
    return shown

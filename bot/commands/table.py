"""Commands that are moves in the channel's game."""

from bot.commands.declare import ChatCommand, Parameter, Request
from bot.engine.phase import Move
from bot.messages.panels import Reply


def _move(verb: str, summary: str, *parameters: Parameter) -> ChatCommand:
    async def run(request: Request) -> Reply:
        value = next(iter(request.values.values()), "")
        table = request.coordinator.table_at(request.place)
        return await table.play(Move(request.asker, verb, choice=value))

    return ChatCommand(verb, summary, run, parameters)


MOVES = (
    _move("join", "Take a seat in this channel's game"),
    _move("start", "Begin the game that is gathering here (host or organiser)"),
    _move("leave", "Leave the game; your score is kept"),
    _move("status", "Show where the game is, just to you"),
    _move("pause", "Stop the clock (host or organiser)"),
    _move("resume", "Start the clock again (host or organiser)"),
    _move("skip", "End this phase now (host or organiser)"),
    _move(
        "extend",
        "Add time to this phase (host or organiser)",
        Parameter("seconds", "How many seconds; 60 if left out", number=True),
    ),
    _move(
        "kick",
        "Remove someone from the game (host or organiser)",
        Parameter("player", "Their name, or an @mention"),
    ),
    _move("stop", "End the game with no winner (host or organiser)"),
)

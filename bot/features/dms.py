"""Turning the courtesy DMs off, and on again."""

from bot.commands.declare import ChatCommand, Feature, Parameter, Request
from bot.messages.panels import Reply, command_button, note

TURN_ON = command_button("Turn DMs on", "dms on")
TURN_OFF = command_button("Turn DMs off", "dms off")


async def _dms(request: Request) -> Reply:
    people, platform, me = request.store.people, request.context.chat.platform, request.asker.id
    if "switch" in request.values:
        await people.set_dms(platform, me, wanted=request.values["switch"] == "on")
    if await people.without_dms(platform, [me]):
        text = "I do not DM you your words or cards: the buttons give the same. I still answer."
        return note(text, TURN_ON)
    return note("I DM you your words or cards as a round begins.", TURN_OFF)


DMS = ChatCommand(
    "dms",
    "Whether you are sent your words and cards by DM",
    _dms,
    (Parameter("switch", "on or off", choices=("on", "off")),),
    listed=False,
    works_anywhere=True,
)
FEATURE = Feature(commands=(DMS,))

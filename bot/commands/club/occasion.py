"""One start of a scheduled game, and what the bot has done about it so far."""

from typing import Literal

from pydantic import BaseModel

from bot.games.catalogue import GAMES
from bot.ports.club import Appointment
from bot.ports.store import Schedule

KIND = "occasion"


class Occasion(BaseModel, defer_build=True):
    start: float = 0
    next: Literal["plan", "invite", "remind"] = "plan"
    invitation: str = ""
    event: str = ""
    """The platform's ids for those two."""
    reminded_up_to: str | None = None
    """The last to be sent a DM, in the order of their ids. None until the reminders begin."""
    unreached: list[str] = []

    @classmethod
    def of(cls, appointment: Appointment) -> "Occasion":
        return cls.model_validate_json(appointment.note)

    def due(self, schedule: Schedule, at: float) -> Appointment:
        return Appointment(schedule.place, KIND, schedule.id, at, self.model_dump_json())


def title_of(schedule: Schedule) -> str:
    first, *rest = schedule.command.lower().split()
    if first != "play":
        return "Game night" if first == "night" else first.title()
    words = [word.removeprefix("game=") for word in rest]
    names = (" ".join(words[at : at + size]) for at in range(len(words)) for size in (3, 2, 1))
    return next((GAMES.find(one).title for one in names if GAMES.is_named(one)), "A game")

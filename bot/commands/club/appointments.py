"""What is done when each kind of appointment comes due."""

from bot.commands.club import invitations, occasion, recap
from bot.commands.daily import post
from bot.commands.declare import CommandContext, Request
from bot.ports.club import Appointment

_KEEPERS = {
    post.KIND: post.post_daily,
    occasion.KIND: invitations.tend,
    recap.KIND: recap.post_recap,
}


async def keep(shared: CommandContext, appointment: Appointment) -> None:
    await _KEEPERS[appointment.kind](Request.unasked(shared, appointment.place), appointment)


async def start(shared: CommandContext) -> None:
    await shared.agenda.start()
    for schedule in list(shared.scheduler.schedules.values()):
        await invitations.adopt_schedule(Request.unasked(shared, schedule.place), schedule)

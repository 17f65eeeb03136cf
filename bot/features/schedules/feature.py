"""The commands, jobs and hooks of scheduled games."""

from bot.commands.declare import Feature
from bot.commands.jobs import Job
from bot.features.schedules import reminders, starts
from bot.features.schedules.buttons import PLAN
from bot.features.schedules.command import SCHEDULE
from bot.features.schedules.invitations import RSVP
from bot.features.schedules.new_plan import NEW_PLAN

FEATURE = Feature(
    commands=(SCHEDULE, PLAN, NEW_PLAN, RSVP, reminders.REMIND),
    jobs={
        "schedules": Job(starts.next_start, starts.open_what_is_due, runs_after_changes=True),
        "open-dms": Job(reminders.next_opening, reminders.open_dms, runs_after_changes=True),
        "reminders": Job(reminders.next_reminding, reminders.remind, runs_after_changes=True),
    },
    on_start=starts.follow_zone_rules,
    on_table_closed=reminders.note_who_came,
)

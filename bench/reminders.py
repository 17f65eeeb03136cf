"""500 reminders for one game, on the loopback Slack at its real limits, in virtual time."""

from bot.ports.club import Reminder
from tests.rooms.slack import slack_room

PEOPLE = 500


async def late_reminders(database):
    """Return how many of the people who asked for a reminder had no DM before the start."""
    async with slack_room(str(database)) as workspace:
        await workspace.person("Mo", moderator=True).types("schedule thursday 1pm UTC stories")
        (schedule,) = await workspace.store.communities.schedules("slack")
        players = workspace.people(*(f"P{number}" for number in range(PEOPLE)))
        asked = [Reminder(workspace.channel, player.id) for player in players]
        await workspace.store.club.save_reminders(workspace.place.community, asked)
        workspace.slack.echoes, workspace.waits_for_budgets = False, False
        await workspace.time_passes(schedule.next_at - workspace.now)
        in_time = {
            call["channel"]
            for _, call, at in workspace.slack.calls
            if "about to start" in str(call) and at < schedule.next_at
        }
        assert not workspace.slack.over_the_limit
    return sum(f"D{player.id}" not in in_time for player in players)

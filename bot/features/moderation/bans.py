"""Banning someone from all of a community's games, votes and reports, and lifting the ban."""

from bot.commands.declare import Request
from bot.messages.refusal import Refusal

MOST_BANNED = 1000


async def ban(request: Request, person: str) -> None:
    """Save a ban, and remove the person from the games that are on and from those to come."""
    community, here, club = await request.community(), request.place.community, request.store.club
    if person == request.asker.id:
        raise Refusal("person", "That is you. Pick someone else.")
    member = await request.context.chat.find_member(here, person)
    if member and member.is_unknown:
        raise Refusal("person", "I could not look that person up just now. Try again in a minute.")
    if member and (member.moderator or community.recognised(member).organiser):
        fix = "That is a moderator or an organiser. They must lose that rank to be banned."
        raise Refusal("person", fix)
    async with request.change() as change:
        if person not in change.settings.banned:
            if len(change.settings.banned) >= MOST_BANNED:
                raise Refusal("person", f"{MOST_BANNED} people are banned. Lift an old ban first.")
            change.settings.banned.append(person)
        change.disown_schedules(person)
        for schedule in change.schedules:
            await club.remove_rsvps(schedule, person)
        for reminder in await club.reminders(here, player=person):
            await club.remove_reminders(request.place.platform, reminder.channel, [person])
    await request.coordinator.saved_games.until_resumed(here)
    for table in request.coordinator.index.of_community(here):
        table.expel(person, by=request.asker)
        await table.flushed()


async def lift_ban(request: Request, person: str) -> None:
    async with request.change() as change:
        change.settings.banned = [one for one in change.settings.banned if one != person]

"""Telling those in charge that suggested cards are waiting, at most once a day."""

from bot.commands.scope import Scope
from bot.coordinator.notices.content import Content
from bot.messages.panels import Panel
from bot.messages.text import counted
from bot.ports.chat import link_to

_DAY = 24 * 3600
_MOST_TOLD = 25
_PREFIX = "suggestions"


class SuggestionsWaiting(Content):
    async def draw(self, scope: Scope) -> Panel | None:
        if not (waiting := await scope.store.communities.suggestions(scope.place.community)):
            return None
        news = f"You have {counted(len(waiting), 'suggested card')} to review."
        where = "any channel" if scope.context.chat.is_a_dm(scope.place) else link_to(scope.place)
        return Panel(text=(news, " Type /gab settings in ", where, ", and press Cards."))


async def those_in_charge(scope: Scope) -> list[str]:
    """Return the organisers, schedules' owners and admins who can be listed and take DMs."""
    community, chat = await scope.community(), scope.context.chat
    owners = (one.owner for one in community.schedules.values() if one.owner)
    admins = await chat.admins(scope.place.community)
    people = list(dict.fromkeys([*community.named_organisers, *owners, *admins]))
    unwilling = await scope.store.people.without_dms(chat.platform, people)
    return [one for one in people if one not in unwilling][:_MOST_TOLD]


async def tell_of_suggestions(scope: Scope, people: list[str]) -> None:
    """Save a DM to each of these people. It waits until a day has passed since their last one."""
    earlier = await scope.store.notices.under(scope.place.community, _PREFIX)
    for person in people:
        last = max((one.due_at for one in earlier if one.person == person), default=0)
        if last <= scope.now:
            due_at = max(scope.now, last + _DAY)
            key = f"{_PREFIX}/{due_at:.0f}/{person}"
            await scope.notices.post(
                scope.place, key, SuggestionsWaiting(), due_at=due_at, person=person
            )

"""The list of a community's plans, with an organiser's buttons for each."""

from bot.commands.audience import Audience
from bot.commands.declare import Request
from bot.commands.pages import PLANS, page, paging
from bot.features.daily import planning as daily
from bot.features.daily.post import described as daily_described
from bot.features.schedules.describing import described, games_skipped, next_game, title_of
from bot.messages.panels import Block, Button, Choices, Item, Panel, Paragraph, command_button
from bot.messages.text import Text, lines
from bot.ports.chat import link_to
from bot.ports.communities import Schedule
from bot.ports.events import Place
from bot.times.recurrence import is_once
from bot.times.zones import spoken_zone

_PAGE_SIZE = 6


async def _may_know_of(request: Request, channel: str) -> bool:
    """Return True if the asker may see a channel's plans.

    An organiser may also see the plans of a private channel that they can read.
    """
    audience = Audience.asker(request)
    return await (audience.may_read if await request.is_organiser() else audience.may_see)(channel)


async def visible_daily(request: Request) -> Text:
    """Say when and where the Daily is posted, or return "" if the asker can see no such post."""
    post = (await request.settings()).daily
    if post and await _may_know_of(request, post.channel):
        where = link_to(Place(request.place.community, post.channel))
        return (await daily_described(request), ", in ", where)
    return ""


async def visible_schedules(request: Request) -> list[Schedule]:
    return [
        one for one in await request.schedules() if await _may_know_of(request, one.place.channel)
    ]


def plan_line(verb: str, schedule: Schedule) -> str:
    """Return a command for one schedule. It carries the next start, so a double tap acts once."""
    return f"plan {verb} {schedule.id} {schedule.next_at:.0f}"


def plan_button(
    label: str, verb: str, schedule: Schedule, value: str = "", *, primary: bool = False
) -> Button:
    return command_button(label, f"{plan_line(verb, schedule)} {value}".strip(), primary=primary)


def has_opened(request: Request, schedule: Schedule) -> str:
    """Return a sentence saying that a scheduled game is open in the channel, or "" if none is."""
    table = request.coordinator.index.by_place.get(schedule.place)
    if not (table and table.game.schedule):
        return ""
    delay = (
        "" if table.game.started else " To start it 15 minutes later, type /gab extend 900 there."
    )
    return f"A scheduled game has opened in that channel already.{delay}"


def _actions(schedule: Schedule) -> Choices:
    verbs = {"Resume": "resume"}
    if not schedule.is_paused:
        verbs = {} if is_once(schedule.days) else {"Skip": "skip"}
        verbs |= {"Move": "move", "Pause": "pause", "Start now": "start"}
        verbs |= {"Back to the usual time": "usual"} if schedule.moved_from else {}
    verbs |= {"Change": "change", "Delete": "delete"}
    buttons = tuple(plan_button(label, verb, schedule) for label, verb in verbs.items())
    return Choices(
        "Resume, change or delete…" if schedule.is_paused else "Skip, move or change…", buttons
    )


async def listing(request: Request, first: int = 0, said: Text = "") -> Panel:
    schedules, is_organiser = await visible_schedules(request), await request.is_organiser()
    blocks: list[Block] = []
    for number, one in enumerate(schedules[first : first + _PAGE_SIZE], first + 1):
        blocks.append(
            Item(
                f"({number}) {title_of(one)}",
                lines(
                    described(one),
                    has_opened(request, one),
                    next_game(one),
                    games_skipped(one, request.now),
                ),
            )
        )
        blocks += [_actions(one)] if is_organiser else []
    settings, the_daily = await request.settings(), await visible_daily(request)
    if not schedules:
        blocks.append(Paragraph("No game is scheduled." if the_daily else "Nothing is scheduled."))
    if the_daily:
        blocks.append(
            Item("The Daily", lines(the_daily, daily.next_post_line(settings, request.now)))
        )
        blocks += [daily.actions(settings, request.now)] if is_organiser else []
    blocks += paging(
        f"{PLANS} list", first, _PAGE_SIZE, has_more=first + _PAGE_SIZE < len(schedules)
    )
    if not is_organiser:
        return Panel("Plans").plus(*blocks)
    return page(
        "Plans",
        *blocks,
        command_button("Add a game night", "new-plan", primary=True),
        None if settings.daily else command_button("Add the Daily", "daily-plan add"),
        command_button(f"Time zone: {spoken_zone(settings.zone or 'none yet')}", "new-plan zone"),
        command_button("Monday's recap", "recap"),
        said=said,
    )

"""One person's overview, which Slack shows as the Home tab."""

from bot.commands.audience import Audience
from bot.commands.declare import ChatCommand, Feature, Request
from bot.features import dms
from bot.features.daily.panels import streak_line
from bot.features.daily.panels import title_of as daily_title
from bot.features.daily.progress import day_to_play, own_streak, result_on
from bot.features.leaderboard.standings import own_standing, wins_in_games
from bot.features.schedules.describing import described
from bot.features.schedules.listing import visible_daily, visible_schedules
from bot.features.schedules.reminders import SET_UP, stop_button
from bot.games.daily.marks import in_words, is_finished, squares
from bot.messages.panels import Item, Panel, Reply, command_button
from bot.messages.text import Bold, bullets, lines, mention
from bot.ports.chat import link_to

_MOST_LISTED = 10


def _waiting(request: Request) -> Item:
    me, rows = request.asker.id, []
    for table in request.coordinator.index.tables_of(me)[:_MOST_LISTED]:
        game = table.game
        link = link_to(table.place)
        waits = not game.ending and game.phase.awaits(game, me)
        doing = "It is waiting for you." if waits else "You have nothing to do just now."
        rows.append((Bold(game.title), " in ", link, f". {doing}"))
    return Item(
        "Waiting for you", lines(*rows) or "Nothing. Type /gab in a channel to start a game."
    )


async def _daily(request: Request) -> Item:
    result = await result_on(request, await day_to_play(request))
    if await request.store.daily.is_spent(request.place.platform, result.player, result.day):
        return Item(daily_title(result.day), "There are three more puzzles tomorrow.")
    done = (
        f"{squares(result)} {in_words(result)}." if result.marks else "Three puzzles, two minutes."
    )
    label = "See them" if is_finished(result) else "Play"
    text = f"{done} {streak_line(await own_streak(request, result.day))}".strip()
    return Item(daily_title(result.day), text, command_button(label, "daily", primary=True))


async def _scheduled(request: Request) -> Item:
    schedules = await visible_schedules(request)
    plans = bullets(*map(described, schedules), await visible_daily(request))
    return Item("Scheduled", plans or "Nothing yet.")


async def _record(request: Request) -> Item:
    channels = await Audience.asker(request).result_channels()
    told = "You have no place on the leaderboard yet."
    if request.asker.id in (await request.settings()).off_the_board:
        told = "An organiser has taken you off the leaderboard."
    elif own := await own_standing(request, channels, request.asker.id):
        told = f"#{own.rank} of all time, with {wins_in_games(own)}."
    return Item("Your record", told, command_button("More", "stats"))


async def _notifications(request: Request) -> list[Item]:
    store, me = request.store, request.asker.id
    off = await store.people.without_dms(request.context.chat.platform, [me])
    switch = dms.TURN_ON if off else dms.TURN_OFF
    said = "I send you no DMs unasked." if off else "I DM you your words, nudges and results."
    asked = await store.club.reminders(request.place.community, player=me)
    reminders = (
        Item(
            "Reminder",
            ("Before scheduled games in ", mention("channel", one.channel, "a channel")),
            stop_button(one.channel, "Stop"),
        )
        for one in asked[:_MOST_LISTED]
    )
    return [Item("Notifications", said, switch), *reminders]


async def _home(request: Request) -> Reply:
    items = [
        _waiting(request),
        await _daily(request),
        await _scheduled(request),
        await _record(request),
    ]
    return Panel(
        "Gabfest",
        fields=(*items, *await _notifications(request)),
        buttons=(
            command_button("Leaderboard", "leaderboard"),
            *(
                [command_button("Settings", "settings"), SET_UP]
                if await request.is_organiser()
                else []
            ),
        ),
        key=HOME.name,
    )


HOME = ChatCommand("home", "What is waiting for you, and your notifications", _home, listed=False)
FEATURE = Feature(commands=(HOME,))

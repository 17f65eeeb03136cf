"""`/gab forget-me`: erasing a person, and taking down what shows their writing or their name."""

from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.members import settings_naming
from bot.commands.scope import Scope
from bot.coordinator.notices.content import FORGOTTEN
from bot.coordinator.remote.tables import AnyTable
from bot.engine.engine import game_over
from bot.engine.phase import Move
from bot.features.leaderboard.seasons import take_roles_back
from bot.features.moderation.take_downs import what_is_still_up
from bot.games.catalogue import GAMES
from bot.games.daily.days import earliest_open_day
from bot.messages.panels import Item, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import bullets, lines
from bot.ports.events import Place


def _in_backups(request: Request) -> str:
    days = request.context.days_in_copies
    return (
        f"My automatic backups hold your data until they expire, within {days} days."
        if days
        else ""
    )


def _confirmation(request: Request) -> Panel:
    goes = bullets(
        "Everything I store about you, in every community where you have played with me.",
        "Every message in which I showed others your writing.",
        "Your name, in every game that is on and every notice, such as an invitation or a share.",
    )
    stays = bullets(
        "Scores and lists of players in finished games stay, unless the same message quotes you.",
        "So do my replies and DMs to you, and any book that someone has saved.",
        "I keep your id, with no name, until the games that you are in have ended, until those "
        "messages are down, and for up to three days if you have begun today's Daily.",
        "If you are banned, or were taken off a leaderboard, that stays, and so does your id.",
        _in_backups(request),
    )
    return Panel(
        "Erase you?",
        "It cannot be undone, and you cannot go back into a game that you are in now.",
        fields=(Item("What goes", goes), Item("What stays", stays)),
        buttons=(command_button("Erase me", "forget-me yes"),),
        tone=Tone.WARN,
    )


async def _leave_every_game(request: Request) -> bool:
    """Take the asker out of every running game. Return False if one could not be reached."""
    coordinator, me, reached_all = request.coordinator, request.asker.id, True
    await coordinator.saved_games.until_resumed()
    remote = await coordinator.remote_tables.remote_tables_of(me)
    tables: list[AnyTable] = [*coordinator.index.by_game.values(), *remote]
    for table in tables:
        if table.game.names_person(me):
            try:
                # The move has no reply, unless another process could not make it.
                reached_all &= await table.play(Move(request.asker, "forget")) is None
            except Refusal as refusal:
                reached_all &= refusal.name == game_over().name
    return reached_all


async def _stop_organising(request: Request) -> None:
    """Remove the asker as an organiser and as a schedule's owner. The schedules go on."""
    me = request.asker.id
    settings = await settings_naming(request, me)
    schedules = await request.store.communities.schedules(request.context.chat.platform)
    communities = {community for community, one in settings.items() if me in one.organisers}
    communities |= {one.place.community for one in schedules if one.owner == me}
    for community in communities:
        async with Scope(request.services, Place(community, "")).change() as change:
            change.settings.organisers = [one for one in change.settings.organisers if one != me]
            change.disown_schedules(me)


async def _forget_me(request: Request) -> Reply:
    if "confirm" not in request.values:
        return _confirmation(request)
    store, notices = request.store, request.notices
    me, platform = request.asker.id, request.context.chat.platform
    # Leaving a game withdraws this round's writing, and may also save some new quotes.
    messages = await store.history.messages_showing(platform, me)
    reached_all = await _leave_every_game(request)
    messages += await store.history.messages_showing(platform, me)
    await _stop_organising(request)
    async with store.transaction():
        keys = await notices.remove_subject(me, FORGOTTEN, requested_by=me)
        for place, message in dict.fromkeys(messages):
            keys.append(await notices.take_down(place, message, FORGOTTEN, requested_by=me))
        for community in await store.club.communities_of_rsvps(platform, me):
            await notices.redraw_live(community)
        await store.daily.mark_spent(platform, me, earliest_open_day(request.now))
        await store.history.forget(platform, me, GAMES)
        await take_roles_back(request, me)
    if not reached_all:
        text = "You are erased from all but a game that I cannot reach just now. Try again shortly."
        raise Refusal("unreached", text)
    still_up = await what_is_still_up(request, keys)
    return note(lines("Your results and your writing are erased.", still_up, _in_backups(request)))


FORGET_ME = ChatCommand(
    "forget-me",
    "Erase your results and your writing",
    _forget_me,
    (Parameter("confirm", "yes, to skip the question", choices=("yes",)),),
)

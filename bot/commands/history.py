"""A player's record, the best-loved entries, and being forgotten."""

from collections import Counter

from bot.commands.audience import Audience
from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.hide import take_down
from bot.commands.leaderboard import last_champion, personal_bests
from bot.commands.sharing import share
from bot.coordinator.remote.tables import AnyTable
from bot.coordinator.table.table import Table
from bot.engine.phase import Move
from bot.games.catalogue import GAMES
from bot.messages.panels import Item, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, Typed, counted, lines, name, paragraphs
from bot.ports.club import DailyRecord
from bot.ports.store import Record, Tally

_FAMOUS = 5
_TAKEN_DOWN = 50
_ERASED = Panel(text="This was taken down when a player asked to be forgotten.")


def credited(record: Record) -> Text:
    votes = f" · {counted(record.votes, 'vote')}" if record.votes else ""
    return lines(Typed(record.text), ("By ", Bold(name(record.name)), votes))


def _tally(tally: Tally) -> Text:
    record = f"{counted(tally.wins, 'win')} in {counted(tally.games, 'game')}"
    return (Bold(GAMES.title(tally.game)), f": {record}, best score {tally.best_score}")


def _daily(record: DailyRecord) -> Text:
    points = f"{counted(record.points, 'point')} in {counted(record.days, 'day')}"
    return (
        (Bold("The Daily"), f": {points}, best streak {record.best_streak}") if record.days else ""
    )


async def _stats(audience: Audience, whose: str = "Your", who: str = "You are") -> Panel:
    request, channels = audience.request, await audience.result_channels()
    history, community, me = request.store.history, request.place.community, request.asker.id
    standing = await history.standings(
        community, game=None, since=0, top=0, asker=me, channels=channels
    )
    rows = map(_tally, await history.tallies(community, me, channels))
    place = "".join(
        f"{who} #{row.rank} of all time, with {counted(row.points, 'point')}." for row in standing
    )
    best = await audience.best_loved(1, me)
    daily = await request.store.daily.record(community, me)
    titles = Counter(
        honour.title for honour in await history.honours(community, player=me, channels=channels)
    )
    won = lines(*(title + f" ×{times}" * (times > 1) for title, times in titles.items()))
    honours = [Item("Titles and awards", won)] if won else []
    return Panel(
        f"{whose} record",
        paragraphs(
            place or "You have not finished a ranked game here yet.",
            lines(*rows),
            await personal_bests(request),
            _daily(daily),
        ),
        fields=(
            *honours,
            *(Item(f"{whose} best-loved entry", credited(record)) for record in best),
        ),
        buttons=(command_button("Show the channel", "share stats"),),
        shows=tuple(record.reference for record in best),
    )


async def _fame(audience: Audience) -> Panel:
    champion = await last_champion(audience.request, await audience.result_channels())
    best = await audience.best_loved(_FAMOUS)
    nothing = "" if best else "Nothing yet. Entries get here by being voted favourite."
    return Panel(
        "⭐ Hall of fame",
        paragraphs(champion, nothing),
        fields=tuple(
            Item(f"#{n} {GAMES.title(r.game)}", credited(r)) for n, r in enumerate(best, 1)
        ),
        buttons=(command_button("Show the channel", "share fame"),) if best else (),
        tone=Tone.WIN,
        shows=tuple(record.reference for record in best),
    )


async def _share(request: Request) -> Reply:
    what, audience = request.values["what"], Audience.channel(request)
    panel = await (_fame(audience) if what == "fame" else _stats(audience, "My", "I am"))
    await share(request, what, panel)
    return None


def _in_copies(request: Request) -> str:
    if not (days := request.context.days_in_copies):
        return ""
    return f" My automatic backups still hold them until they expire, within {days} days."


async def _forget_me(request: Request) -> Reply:
    if "confirm" not in request.values:
        text = (
            "This erases your results and everything you wrote, in every community where you have "
            f"played with me, and takes you out of any game. I take down my last {_TAKEN_DOWN} "
            f"messages in which I quoted you. It cannot be undone.{_in_copies(request)}"
        )
        return Panel(
            text=text, buttons=(command_button("Erase me", "forget-me yes"),), tone=Tone.WARN
        )
    await request.coordinator.saved_games.until_resumed()
    distant = await request.coordinator.remote_tables.remote_tables_of(request.asker.id)
    tables: list[AnyTable] = [*request.coordinator.index.by_game.values(), *distant]
    me, platform, unreached = request.asker.id, request.context.chat.platform, False
    quotes = await request.store.history.quotes_of(platform, me, _TAKEN_DOWN)
    for table in tables:
        if table.game.names_person(me) and not table.game.ending:
            # It has no reply, unless another process could not do it.
            unreached |= await table.play(Move(request.asker, "forget")) is not None
        elif table.game.names_person(me) and isinstance(table, Table):
            request.coordinator.clear(table)  # It is over, and only its last messages are lost.
            await request.store.remove(table.game.id)
    await request.store.history.forget(platform, me, GAMES)
    request.context.time.spawn(take_down(request.coordinator, quotes, _ERASED))
    if unreached:
        text = "You are erased from all but a game that I cannot reach just now. Try again shortly."
        raise Refusal("unreached", text)
    return note(f"Your results and your writing are erased.{_in_copies(request)}")


async def _score(request: Request) -> Reply:
    scores = await request.store.history.scores_in(request.place.community, request.values["id"])
    if (own := scores.get(request.asker.id)) is None:
        raise Refusal("not_found", "I have no score for you in that game.")
    place = 1 + sum(other > own for other in scores.values())
    return note(f"You scored {own}: place {place} of {len(scores)}.")


SCORE = ChatCommand(
    "score",
    "Your score in a game that is over",
    _score,
    (Parameter("id", "The game", required=True),),
    listed=False,
)
SHARE = ChatCommand(
    "share",
    "Post your record, or the hall of fame, in the channel",
    _share,
    (Parameter("what", "stats or fame", required=True, choices=("stats", "fame")),),
    listed=False,
)
STATS = ChatCommand("stats", "Your own record", lambda request: _stats(Audience.asker(request)))
FAME = ChatCommand(
    "fame",
    "The best-loved entries, and last season's champion",
    lambda request: _fame(Audience.asker(request)),
)
FORGET_ME = ChatCommand(
    "forget-me",
    "Erase your results and your writing",
    _forget_me,
    (Parameter("confirm", "yes, to skip the question", choices=("yes",)),),
)

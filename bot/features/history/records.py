"""A player's record, and the best-loved entries."""

from collections import Counter
from typing import NamedTuple

from bot.commands.audience import Audience
from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.pages import number_in, paging
from bot.commands.sharing import NOTHING_TO_SHARE, in_a_channel, share
from bot.features.leaderboard.board import Shown, personal_bests
from bot.features.leaderboard.standings import (
    names_of,
    own_standing,
    past_seasons,
    winners,
    wins_in_games,
)
from bot.games.catalogue import GAMES
from bot.messages.panels import Item, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, Typed, counted, lines, name, paragraphs, plain
from bot.ports.club import DailyRecord
from bot.ports.history import Record, Tally

_ENTRIES_SHOWN, _SEASONS_PER_PAGE = 5, 6


def credited(record: Record) -> Text:
    """Format an entry with its author and its votes."""
    votes = f" · {counted(record.votes, 'vote')}" if record.votes else ""
    return lines(Typed(record.text), ("By ", Bold(name(record.name)), votes))


def _tally(tally: Tally) -> Text:
    record = wins_in_games(tally)
    return (Bold(GAMES.title(tally.game)), f": {record}, best score {tally.best_score}")


def _daily(record: DailyRecord) -> Text:
    points = f"{counted(record.points, 'point')} in {counted(record.days, 'day')}"
    return (
        (Bold("The Daily"), f": {points}, best streak {record.best_streak}") if record.days else ""
    )


async def _stats(request: Request, audience: Audience, *, is_shared: bool = False) -> Panel:
    """Draw the asker's record. One that is shared with the channel is in the first person."""
    whose, who = ("My", "I am") if is_shared else ("Your", "You are")
    channels = await audience.result_channels()
    history, community, me = request.store.history, request.place.community, request.asker.id
    own = await own_standing(request, channels, me)
    rows = map(_tally, await history.tallies(community, me, channels))
    place = f"{who} #{own.rank} of all time, with {counted(own.points, 'point')}." if own else ""
    if me in (await request.settings()).off_the_board:
        place = f"{who} not on the leaderboard."
    best = await audience.best_loved(1, me)
    daily = await request.store.daily.record(community, me)
    titles = Counter(
        honour.title for honour in await history.honours(community, player=me, channels=channels)
    )
    won = lines(*(f"{title} ×{times}" if times > 1 else title for title, times in titles.items()))
    honours = [Item("Titles and awards", won)] if won else []
    return Panel(
        f"{whose} record",
        paragraphs(
            place or ("" if is_shared else "You have not finished a ranked game here yet."),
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


class _Champions(NamedTuple):
    text: Text
    people: list[str]
    has_more: bool


async def _past_champions(request: Request, audience: Audience, first: int = 0) -> _Champions:
    """List the champions of a page of seasons, starting `first` seasons ago."""
    seasons = [one async for one in past_seasons(request)]
    channels = await audience.result_channels()
    rows, people = list[Text](), list[str]()
    for season in seasons[first : first + _SEASONS_PER_PAGE]:
        if best := await winners(request, channels, season.during):
            points = counted(best[0].points, "point")
            rows.append((f"👑 {season.title}: ", await names_of(request, best), f", with {points}"))
            people += [row.player for row in best]
    return _Champions(lines(*rows), people, first + _SEASONS_PER_PAGE < len(seasons))


async def _earlier_champions(request: Request) -> Reply:
    first = number_in(request.values["first"])
    found = await _past_champions(request, Audience.asker(request), first)
    buttons = (
        *paging("champions", first, _SEASONS_PER_PAGE, has_more=found.has_more),
        command_button("Back", "fame"),
    )
    return Panel(
        "Past champions", found.text or "Those seasons had none.", buttons=buttons, tone=Tone.WIN
    )


async def _fame(request: Request, audience: Audience) -> Shown:
    champion, champions, has_more = await _past_champions(request, audience)
    earlier = (
        [command_button("Earlier champions", f"champions {_SEASONS_PER_PAGE}")] if has_more else []
    )
    best = await audience.best_loved(_ENTRIES_SHOWN)
    nothing = "" if best else "Nothing yet. Entries get here by being voted favourite."
    panel = Panel(
        "⭐ Hall of fame",
        paragraphs(champion, nothing),
        fields=tuple(
            Item(f"#{n} {GAMES.title(r.game)}", credited(r)) for n, r in enumerate(best, 1)
        ),
        buttons=[command_button("Show the channel", "share fame"), *earlier]
        if best or champion or earlier
        else (),
        tone=Tone.WIN,
        shows=tuple(record.reference for record in best),
    )

    return Shown(panel, [*champions, *(record.player for record in best)])


async def _show_fame(request: Request) -> Reply:
    return (await _fame(request, Audience.asker(request))).panel


async def _share(pressed: Request) -> Reply:
    request = await in_a_channel(pressed)
    audience = Audience.channel(request)
    if request.values["what"] == "fame":
        if not (fame := await _fame(request, audience)).people:
            raise Refusal("nothing_to_share", NOTHING_TO_SHARE)
        return await share(request, "fame", *fame)
    stats = await _stats(request, audience, is_shared=True)
    if not (plain(stats.text) or stats.fields):
        raise Refusal("nothing_to_share", NOTHING_TO_SHARE)
    return await share(request, f"stats {request.asker.id}", stats)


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
STATS = ChatCommand(
    "stats", "Your own record", lambda request: _stats(request, Audience.asker(request))
)
FAME = ChatCommand(
    "fame",
    "The best-loved entries, and past seasons' champions",
    _show_fame,
)
CHAMPIONS = ChatCommand(
    "champions",
    "The champions of earlier seasons",
    _earlier_champions,
    (Parameter("first", "How many seasons to go back", required=True),),
    listed=False,
)

"""`/leaderboard`: who is winning, and how points are won."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bot.commands.audience import Audience
from bot.commands.declare import ChatCommand, Parameter, Request
from bot.commands.sharing import NOTHING_TO_SHARE, in_a_channel, share
from bot.coordinator.table.weekly_limit import MOST_POINTS_EACH
from bot.engine.game import Game
from bot.features.leaderboard.standings import (
    daily_standings,
    names_of,
    season_before,
    standings,
    winners,
    wins_in_games,
)
from bot.games.catalogue import GAMES
from bot.games.daily.days import number_at
from bot.language.blocked import BlockedWords
from bot.messages.panels import Panel, Reply, Tone, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import (
    Bold,
    Text,
    bullets,
    counted,
    lines,
    listed,
    name,
    paragraphs,
    tidy_name,
    told_apart,
)
from bot.ports.club import DailyStanding
from bot.ports.history import Standing
from bot.times.periods import period_start

PERIODS = {"week": "this week", "season": "this season", "all": "all time"}
_THE_RULE = bullets(
    "You get 1 point for each person you beat in a game, so a winner always gains the most.",
    f"You can get at most {MOST_POINTS_EACH} points from the same person in a week. That is a "
    "whole night's worth, and it stops two accounts from farming points. Weeks start on Monday.",
    "A season is a calendar month. The most points win it, and a tie goes to the most wins.",
    "Games with computer players do not count, and people who have left are not shown.",
)


class Shown(NamedTuple):
    """A panel, and the ids of the people whom it names or quotes."""

    panel: Panel
    people: Collection[str] = ()


def _rows(
    standings: Sequence[Standing | DailyStanding], asker: str, blocked: BlockedWords
) -> Iterator[Text]:
    names: list[str] = []
    for row in standings:
        names.append(told_apart(blocked.masked_name(tidy_name(row.name)), names))
        if isinstance(row, Standing):
            record = f" · {wins_in_games(row)}"
        else:
            record = f" in {counted(row.days, 'day')}"
        you = " (you)" if row.player == asker else ""
        points = counted(row.points, "point")
        yield (f"#{row.rank} ", Bold(name(names[-1])), f"{you}: {points}{record}")


async def _last_champion(
    request: Request, channels: Collection[str], game: str | None
) -> tuple[Text, list[str]]:
    """Return a line that names last season's champions, if there are any, and their ids."""
    season = season_before(request.now, (await request.settings()).zone)
    best = await winners(request, channels, season.during, game=game)
    line = ("👑 Last season's champion: ", await names_of(request, best)) if best else ""
    return line, [row.player for row in best]


async def personal_bests(request: Request) -> Text:
    bests = await request.store.history.bests(request.place.community, request.asker.id)
    rows = (
        (Bold(GAMES.title(game)), f": your best is {best}, unjudged")
        for game, best in bests.items()
        if not (game in GAMES and GAMES[game].keeps_best_runs)
    )
    return lines(*rows, *[await _best_runs(request, kind) for kind in GAMES.values()])


async def _best_runs(request: Request, kind: type[Game]) -> Text:
    if not kind.keeps_best_runs:
        return ""
    history, me = request.store.history, request.asker.id
    runs = await history.best_runs(request.place.community, kind.name, me)
    alone, shared = runs.pop(me, 0), max(runs.values(), default=0)
    bests = [f"{run} {how}" for run, how in ((alone, "alone"), (shared, "with others")) if run]
    return (Bold(kind.title), ": your best run is ", listed(bests)) if bests else ""


async def _daily_board(request: Request, audience: Audience, asker: str, period: str) -> Shown:
    channel = await audience.daily_channel()
    community = await request.community()
    since = period_start(period, request.now, zone := community.settings.zone)
    days = range(number_at(since, zone), number_at(request.now, zone) + 1) if since else None
    found = await daily_standings(request, days, channel, asker=asker)
    text = paragraphs(
        lines(*_rows(found, asker, community.blocked)) or "Nobody has played the Daily yet.",
        "A puzzle gives 2 points unaided, and 1 with a hint.",
    )
    panel = _panel("Daily", "daily", period, text, has_rows=bool(found))
    return Shown(panel, [row.player for row in found])


async def _board(request: Request, audience: Audience, asker: str) -> Shown:
    community = await request.community()
    named, period = request.values.get("game", "all"), request.values.get("period", "season")
    if period == "all" and named.lower() in PERIODS:  # In "all week", the "all" is the game.
        named, period = "all", named.lower()
    if named.lower() == "daily":
        return await _daily_board(request, audience, asker, period)
    game = None if named.lower() == "all" else GAMES.find(named)
    if game and (game.most_players == 1 or game.keeps_best_runs):
        title = "Solo games are" if game.most_players == 1 else f"{game.title} is"
        bests = await personal_bests(request)
        return Shown(Panel(f"{title} not ranked", bests or "You have no best yet."))
    channels = await audience.result_channels()
    since = period_start(period, request.now, community.settings.zone)
    game_name = game.name if game else None
    found = await standings(request, channels, game=game_name, since=since, asker=asker)
    crown, champions = await _last_champion(request, channels, game_name)
    is_off = asker in community.settings.off_the_board
    text = paragraphs(
        lines(*_rows(found, asker, community.blocked))
        or "No ranked games yet. A game counts once two people have played it.",
        crown,
        "An organiser has taken you off this leaderboard." if is_off else "",
    )
    title, which = (game.title, game.name) if game else ("Gabfest", "all")
    panel = _panel(title, which, period, text, has_rows=bool(found))
    explained = panel.plus(command_button("How points work", "points"))
    return Shown(explained, [*champions, *(row.player for row in found)])


async def _explain(request: Request) -> Reply:
    is_limited = (await request.settings()).ranked == "scheduled"
    limit = "In this community, only scheduled games count." if is_limited else ""
    back = command_button("Back", "leaderboard")
    return Panel("How points work", paragraphs(_THE_RULE, limit), buttons=(back,))


def _panel(title: str, game: str, period: str, text: Text, *, has_rows: bool) -> Panel:
    buttons = [
        command_button(label.capitalize(), f"leaderboard game={game} period={other}")
        for other, label in PERIODS.items()
        if other != period
    ]
    if has_rows:
        share = f"share-leaderboard game={game} period={period}"
        buttons.append(command_button("Show the channel", share))
    return Panel(f"🏆 {title} leaderboard, {PERIODS[period]}", text, buttons=buttons, tone=Tone.WIN)


async def _show(request: Request) -> Reply:
    return (await _board(request, Audience.asker(request), request.asker.id)).panel


async def _share(pressed: Request) -> Reply:
    request = await in_a_channel(pressed)
    board = await _board(request, Audience.channel(request), asker="")
    if not board.people:
        raise Refusal("nothing_to_share", NOTHING_TO_SHARE)
    return await share(request, "leaderboard", *board)


_PARAMETERS = (
    Parameter("game", "One game, daily, or all", suggest=lambda typed, _: ["all", "daily", *GAMES]),
    Parameter("period", "week, season (this month) or all", choices=tuple(PERIODS)),
)
LEADERBOARD = ChatCommand(
    "leaderboard", "Who is winning in this community", _show, _PARAMETERS, stands_alone=True
)
SHARE_LEADERBOARD = ChatCommand(
    "share-leaderboard", "Post the leaderboard in the channel", _share, _PARAMETERS, listed=False
)
POINTS = ChatCommand("points", "How leaderboard points are won", _explain, listed=False)

"""The page on which an organiser changes a schedule's games, pace, reminder, time and channel."""

from dataclasses import replace

from bot.commands.declare import Request
from bot.commands.members import link_to_member
from bot.commands.night import fits_a_night
from bot.commands.pages import PLANS, page, picker
from bot.commands.run import plan_of
from bot.features.schedules.describing import next_game, spoken_time, title_of
from bot.features.schedules.listing import plan_button, plan_line
from bot.features.schedules.playlists import with_games, with_pace
from bot.features.schedules.typed import checked_line
from bot.games.catalogue import GAMES
from bot.messages.panels import MOST_BUTTONS, Choices, Item, Panel, Paragraph
from bot.messages.refusal import Refusal
from bot.messages.text import Text, duration, lines, listed, printed
from bot.ports.chat import link_to
from bot.ports.communities import Schedule
from bot.times.recurrence import DAYS, Days

REMINDER_LEADS = (5 * 60, 15 * 60, 30 * 60, 60 * 60)
USUAL_TIMES = tuple(
    f"{hour:02}:{minute:02}"
    for hour in range(9, 23)
    for minute in (0, 30)
    if not minute or 17 <= hour < 22
)
_PLAYLISTS = {"night": "The usual night", "icebreaker": "The icebreaker"}
_MOST_TOGGLES = 12


async def _games_and_pace(request: Request, schedule: Schedule) -> tuple[list[str], str, Text]:
    """Return a schedule's games and their pace, or else why it could not open as it is."""
    try:
        games = (await plan_of(request, schedule.command)).games
    except Refusal as refusal:
        return [], "live", ("⚠️ It cannot open as it is. ", refusal.text)
    return [kind.name for kind, _ in games], games[0][1].pace, ""


async def _pace_item(request: Request, schedule: Schedule, pace: str) -> Item:
    if pace == "live":
        return Item(
            "Pace",
            "Timers move the game on.",
            plan_button("Host it on a call", "pace", schedule, "host"),
        )
    text: Text = "People have hours to write and to vote."
    if pace == "host":
        host = await link_to_member(request, schedule.owner) if schedule.owner else "An organiser"
        text = (host, " presses Next, for a voice call. With no host there, timers run.")
    return Item("Pace", text, plan_button("Use timers", "pace", schedule, "live"))


def _ticked(schedule: Schedule, games: list[str]) -> list[str]:
    """Return the games that can be taken out one by one. An icebreaker has none of those."""
    is_whole = schedule.command.lower().startswith("icebreaker")
    return [] if is_whole else [one for one in games if fits_a_night(GAMES[one])]


async def editor(request: Request, schedule: Schedule, said: Text = "") -> Panel:
    games, pace, problem = await _games_and_pace(request, schedule)
    ticked = _ticked(schedule, games)
    toggles = [
        plan_button(f"✓ {kind.title}", "drop", schedule, name, primary=True)
        if name in ticked
        else plan_button(f"Add {kind.title}", "add", schedule, name)
        for name, kind in GAMES.items()
        if fits_a_night(kind)
    ]
    alone = {
        name: kind.title
        for name, kind in GAMES.items()
        if kind.most_players > 1 and not fits_a_night(kind)
    }
    others = [
        plan_button(label, "only", schedule, name) for name, label in (_PLAYLISTS | alone).items()
    ]
    leads = {str(lead): f"{duration(lead)} before" for lead in REMINDER_LEADS}
    order = ", then ".join(map(GAMES.title, games))
    return page(
        f"Change {title_of(schedule)}",
        Item(
            "When",
            lines(spoken_time(schedule), next_game(schedule)),
            plan_button("Change the time", "when", schedule),
        ),
        Item(
            "Where", link_to(schedule.place), plan_button("Change the channel", "where", schedule)
        ),
        await _pace_item(request, schedule, pace),
        picker("Reminder", f"{plan_line('remind', schedule)} ", leads, str(schedule.remind_before)),
        Choices("Other kinds of game…", tuple(others[:MOST_BUTTONS])),
        Item(
            "Games",
            lines(
                problem or f"{order}.", "Tap a game to add it or take it out. Each tap is saved."
            ),
        ),
        *toggles[:_MOST_TOGGLES],
        said=said,
        back=PLANS,
    )


def when_page(schedule: Schedule) -> Panel:
    weekday = Days.read(schedule.days).only_weekday
    days = {str(number): day.title() for number, day in enumerate(DAYS)}
    return page(
        f"When is {title_of(schedule)}?",
        Paragraph(f"{spoken_time(schedule)}. This changes every game. For one game, use Move."),
        None
        if weekday is None
        else picker("Day", f"{plan_line('day', schedule)} ", days, str(weekday)),
        picker(
            "Time",
            f"{plan_line('time', schedule)} ",
            {one: one for one in USUAL_TIMES},
            schedule.time,
        ),
        plan_button("Type another", "type-when", schedule),
        back=plan_line("change", schedule),
    )


async def with_other_games(
    request: Request, schedule: Schedule, verb: str, name: str
) -> tuple[Schedule, Text]:
    """Return a schedule with a game added, dropped or played alone, and what to say of that."""
    ticked = _ticked(schedule, (await _games_and_pace(request, schedule))[0])
    games, playlist = [name], name if name in _PLAYLISTS else ""
    if playlist:
        games = [kind.name for kind, _ in (await plan_of(request, playlist)).games]
    elif verb == "add":
        games = ticked if name in ticked else [*ticked, name]
    elif verb == "drop" and not (games := [one for one in ticked if one != name]):
        raise Refusal(
            "last_game",
            "That is the only game. Add another first.",
            plan_button("Back", "change", schedule),
        )
    line, dropped = await with_games(request, schedule.command, games, playlist)
    line, _ = await checked_line(request, line)
    left_out = (" These no longer apply, and are left out: ", listed([*map(printed, dropped)]), ".")
    return replace(schedule, command=line), ("Saved.", left_out if dropped else "")


async def with_other_pace(request: Request, schedule: Schedule, pace: str) -> Schedule:
    line, _ = await checked_line(request, with_pace(schedule.command, pace))
    return replace(
        schedule, command=line, owner=request.asker.id if pace == "host" else schedule.owner
    )

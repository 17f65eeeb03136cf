"""The `plan` command, which routes each of an organiser's buttons for one schedule."""

from bot.commands.declare import Request
from bot.commands.pages import PLANS, confirmation, page_command, stale
from bot.features.schedules import coming_games, edits
from bot.features.schedules.command import delete, restore
from bot.features.schedules.describing import spoken_time, title_of
from bot.features.schedules.editor import (
    editor,
    when_page,
)
from bot.features.schedules.listing import (
    plan_line,
    visible_schedules,
)
from bot.messages.panels import Reply
from bot.ports.communities import Schedule
from bot.times.readings import Reading


async def _delete(request: Request, old: Schedule, sure: str) -> Reply:
    if sure:
        return await delete(request, old)
    question = f"Delete {title_of(old)} ({spoken_time(old)})? To miss one game, use Skip."
    return confirmation(question, "Yes, delete it", f"{plan_line('delete', old)} yes", back=PLANS)


async def _act(request: Request, verb: str, schedule: Schedule, value: str) -> Reply:
    """Do what a button's verb asks. `value` is the last word that the button carries, if any."""
    match verb:
        case "skip":
            return await coming_games.ask_which_to_skip(request, schedule)
        case "skip-on" | "bring-back":
            is_skipped = verb == "skip-on"
            return await coming_games.set_skipped(request, schedule, value, is_skipped=is_skipped)
        case "move":
            return await coming_games.ask_when_to_move_to(request, schedule)
        case "move-to":
            return await coming_games.move_to(request, schedule, value)
        case "type-move":
            return await coming_games.move_as_typed(request, schedule)
        case "usual":
            return await coming_games.move_to(request, schedule, f"{schedule.usual_start:.0f}")
        case "pause":
            return await coming_games.pause(request, schedule)
        case "resume":
            return await coming_games.resume(request, schedule)
        case "start":
            return await coming_games.start_now(request, schedule, value)
        case "delete":
            return await _delete(request, schedule, value)
        case "change":
            return await editor(request, schedule)
        case "add" | "drop" | "only":
            return await edits.change_games(request, schedule, verb, value)
        case "games-were":
            return await edits.restore_games(request, schedule, value)
        case "pace":
            return await edits.set_pace(request, schedule, value)
        case "remind":
            return await edits.set_reminder(request, schedule, value)
        case "when":
            return when_page(schedule)
        case "day":
            return await edits.set_weekday(request, schedule, value)
        case "time":
            return await edits.set_time(request, schedule, value)
        case "type-when":
            return await edits.retime_as_typed(request, schedule)
        case "retime":
            return await edits.retime(request, schedule, request.held(value, Reading))
        case "where":
            return await edits.set_channel(request, schedule)
    raise stale()


async def _plan(request: Request) -> Reply:
    verb, which, start, value = [*request.words, "", "", "", ""][:4]
    if verb == "restore":
        return await restore(request, which)
    for schedule in await visible_schedules(request):
        if (schedule.id, f"{schedule.next_at:.0f}") == (which, start):
            return await _act(request, verb, schedule, value)
    raise stale()


PLAN = page_command("plan", "Skip, move, pause, start, change or delete a schedule", _plan)

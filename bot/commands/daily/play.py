"""`/gab daily`, and the buttons of its private replies."""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands.audience import Audience, parent_of
from bot.commands.daily import panels
from bot.commands.daily.post import resume_posts
from bot.commands.declare import ChatCommand, Request
from bot.commands.sharing import share
from bot.coordinator.community import Community
from bot.coordinator.speech import spoken
from bot.games.daily.days import number_at
from bot.games.daily.marks import MARKS, is_finished, marked
from bot.games.daily.streaks import EVERYONE, extended, streak_on
from bot.games.soundalikes.guessing import CLOSE, GUESS_LIMIT, WRONG, sound_of
from bot.games.soundalikes.puzzle import revealed
from bot.language.answers import Accuracy
from bot.language.hints import letter_hints
from bot.messages.panels import Panel, Reply, Tone
from bot.messages.refusal import Refusal
from bot.messages.text import Text, quoted, tidy
from bot.ports.club import DailyResult
from bot.ports.events import Place

_PAST_MIDNIGHT = 15 * 60
"""For so long, the buttons of the day before still work."""


async def todays_result(request: Request) -> DailyResult:
    zone, me = (await request.community()).settings.zone, request.asker
    just_ended = number_at(request.now - _PAST_MIDNIGHT, zone)
    day = just_ended if str(just_ended) in request.words[1:2] else number_at(request.now, zone)
    found = await request.store.daily.result(request.place.community, me.id, day)
    if found:
        return replace(found, name=me.name)
    return DailyResult(me.id, me.name, day, channel=await parent_of(request, request.place.channel))


async def own_streak(request: Request, day: int) -> int:
    record = await request.store.daily.record(request.place.community, request.asker.id)
    return streak_on(record, day, weekdays=(await request.community()).settings.weekdays_only)


async def _shown(
    request: Request, result: DailyResult, said: Text = "", tone: Tone = Tone.PLAY
) -> Panel:
    if is_finished(result):
        return panels.finished_panel(result, await own_streak(request, result.day), said)
    return panels.puzzle_panel(result, said, tone, can_be_heard=bool(request.context.voice))


async def _mark(request: Request, before: DailyResult, *, solved: bool) -> Panel:
    daily, here, result = (
        request.store.daily,
        request.place.community,
        marked(before, solved=solved),
    )
    own = await daily.record(here, result.player)
    points, days = own.points + result.points - before.points, own.days + (not before.marks)
    records = [replace(own, name=result.name, points=points, days=days)]
    if solved:
        weekdays = (await request.community()).settings.weekdays_only
        records.append(await daily.record(here, EVERYONE))
        records = [extended(one, result.day, weekdays=weekdays) for one in records]
    await daily.save(here, result, records)
    await resume_posts(request)
    square, answer = MARKS[result.marks[-1]].square, revealed(panels.card_of(before))
    said = (square, " Yes! " if solved else " ", answer)
    return await _shown(request, result, "" if is_finished(result) else said)


async def _guess(request: Request, result: DailyResult) -> Reply:
    if not (guess := tidy(request.text)):
        return panels.guess_form(result)
    if len(guess) > GUESS_LIMIT:
        raise Refusal("too_long", f"A guess can have {GUESS_LIMIT} characters. Shorten it.")
    if (verdict := panels.card_of(result).judge(guess)) is Accuracy.CORRECT:
        return await _mark(request, result, solved=True)
    said = (quoted(guess, 60), ": ", CLOSE if verdict is Accuracy.CLOSE else WRONG)
    return await _shown(request, result, said, Tone.WARN)


async def _hear(request: Request, community: Community, result: DailyResult) -> Reply:
    """The sound is made first, so that a failure costs nothing, and holds up nobody else."""
    aloud = await spoken(sound_of(panels.card_of(result)), request.context.voice)
    async with community.editing:
        if (now := await todays_result(request)).marks == result.marks:
            await request.store.daily.save(request.place.community, replace(now, heard=True))
    return aloud


async def _share(request: Request, community: Community, result: DailyResult) -> Reply:
    if result.shared or not is_finished(result):
        return await _shown(request, result, "It can be shared once, when you have finished.")
    place, home = request.place, community.settings.home
    if request.context.chat.is_a_dm(place) and home and await Audience.asker(request).may_see(home):
        place = Place(place.community, home)
    panel = panels.shared_panel(result, await own_streak(request, result.day))
    await share(replace(request, place=place), f"daily {result.player}", panel)
    await request.store.daily.save(place.community, result := replace(result, shared=True))
    return await _shown(request, result, "Shared, with no answers.")


def _why_stale(result: DailyResult, verb: str, named: Sequence[str]) -> str:
    """With nothing named, as in the terminal, the move is for the puzzle that they are on."""
    if named and named[0] != str(result.day):
        return "That was an earlier day's. Here is today's."
    is_past = bool(named[1:]) and named[1] != str(len(result.marks))
    return (
        "That puzzle is behind you." if verb != "share" and (is_past or is_finished(result)) else ""
    )


async def _daily(request: Request) -> Reply:
    community = await request.community()
    verb, *named = request.words or [""]
    if verb not in ("", "guess", "hint", "hear", "give-up", "share"):
        raise Refusal("bad_command", "Type just /gab daily, and then use its buttons.")
    async with community.editing:
        result = await todays_result(request)
        if not verb or (stale := _why_stale(result, verb, named)):
            return await _shown(request, result, stale if verb else "")
        if verb == "guess":
            return await _guess(request, result)
        if verb == "give-up":
            return await _mark(request, result, solved=False)
        if verb == "hint":
            if named[2:] in ([], [str(result.hints)]):
                most = len(letter_hints(panels.card_of(result).answer))
                result = replace(result, hints=min(most, result.hints + 1))
                await request.store.daily.save(request.place.community, result)
            return await _shown(request, result)
    return await (_hear if verb == "hear" else _share)(request, community, result)


DAILY = ChatCommand("daily", "Today's three puzzles, just for you", _daily, reads_its_own=True)

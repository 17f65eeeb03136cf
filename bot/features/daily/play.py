"""`/gab daily`, and the buttons of its private replies."""

from collections.abc import Sequence
from dataclasses import replace

from bot.commands.declare import ChatCommand, Request
from bot.commands.opening import require_a_game_channel
from bot.commands.sharing import in_a_channel, share
from bot.coordinator.community import Community
from bot.coordinator.delivery.posts import hash_of
from bot.coordinator.speech import spoken
from bot.features.daily import panels
from bot.features.daily.progress import day_to_play, own_streak, result_on, save
from bot.games.daily.marks import MARKS, is_finished, marked
from bot.games.soundalikes.guessing import CLOSE, GUESS_LIMIT, WRONG, sound_of
from bot.games.soundalikes.puzzle import revealed
from bot.language.answers import Accuracy
from bot.language.hints import letter_hints
from bot.messages.panels import Panel, Reply, Tone
from bot.messages.refusal import Refusal
from bot.messages.text import Text, quoted, tidy
from bot.ports.club import DailyResult

_SPENT = "You began today's puzzles before I erased you, so they are over. There are more tomorrow."


async def _shown(
    request: Request, result: DailyResult, said: Text = "", tone: Tone = Tone.PLAY
) -> Panel:
    if is_finished(result):
        return panels.finished_panel(result, await own_streak(request, result.day), said)
    return panels.puzzle_panel(result, said, tone, can_be_heard=bool(request.context.voice))


async def _mark(request: Request, before: DailyResult, *, solved: bool) -> Panel:
    await save(request, result := marked(before, solved=solved))
    square, answer = MARKS[result.marks[-1]].square, revealed(panels.card_of(before))
    said = (square, " Yes! " if solved else " ", answer)
    return await _shown(request, result, "" if is_finished(result) else said)


async def _guess(request: Request, result: DailyResult) -> Reply:
    if not (guess := tidy(request.text)):
        return panels.guess_form(result)
    if len(guess) > GUESS_LIMIT:
        raise Refusal("too_long", f"A guess can have {GUESS_LIMIT} characters. Shorten it.")
    result = replace(result, guesses=result.guesses + any(map(str.isalnum, guess)))
    if (verdict := panels.card_of(result).judge(guess)) is Accuracy.CORRECT:
        return await _mark(request, result, solved=True)
    await save(request, result)
    said = (quoted(guess, 60), ": ", CLOSE if verdict is Accuracy.CLOSE else WRONG)
    return await _shown(request, result, said, Tone.WARN)


async def _hear(request: Request, community: Community, result: DailyResult) -> Reply:
    """Say the clue aloud, and count that as a hint only once the sound has been made."""
    aloud = await spoken(sound_of(panels.card_of(result)), request.context.voice)
    async with community.editing:
        if (now := await result_on(request, result.day)).marks == result.marks:
            await save(request, replace(now, heard=True))
    return aloud


async def _share(request: Request, community: Community, result: DailyResult) -> Reply:
    if result.shared or not is_finished(result):
        return await _shown(request, result, "It can be shared once, when you have finished.")
    panel = panels.shared_panel(result, await own_streak(request, result.day))
    what = f"daily {result.player}"
    key = hash_of(f"{what} {result.day}")
    post, there = community.settings.daily, await in_a_channel(request)
    await require_a_game_channel(there, *([post.channel] if post else []))
    outcome = await share(there, what, panel, key=key)
    if outcome.tone is not Tone.GOOD:
        return await _shown(request, result, outcome.text)
    async with community.editing:
        if is_finished(result := await result_on(request, result.day)):  # They are not erased.
            await save(request, result := replace(result, shared=True))
    return await _shown(request, result, (outcome.text, " It shows no answers."))


def _why_stale(result: DailyResult, verb: str, named: Sequence[str]) -> str:
    """Say why a button is out of date, given the day and the puzzle that it names, if any."""
    if named and named[0] != str(result.day):
        return "That was an earlier day's. Here is today's."
    is_past = bool(named[1:]) and named[1] != str(len(result.marks))
    return (
        "That puzzle is behind you." if verb != "share" and (is_past or is_finished(result)) else ""
    )


async def _daily(request: Request) -> Reply:
    community = await request.community()
    community.require_not_banned(request.asker.id)
    verb, *named = request.words or [""]
    if verb not in ("", "guess", "hint", "hear", "give-up", "share"):
        raise Refusal("bad_command", "Type just /gab daily, and then use its buttons.")
    async with community.editing:
        day = await day_to_play(request, pressed=next(iter(named), ""))
        if await request.store.daily.is_spent(request.place.platform, request.asker.id, day):
            raise Refusal("spent", _SPENT)
        await save(request, result := await result_on(request, day))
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
                await save(request, result)
            return await _shown(request, result)
    return await (_hear if verb == "hear" else _share)(request, community, result)


DAILY = ChatCommand("daily", "Today's three puzzles, just for you", _daily, reads_its_own=True)

"""What one player of the Daily is shown."""

from dataclasses import replace

from bot.games.daily.days import PUZZLES_A_DAY, puzzles_of
from bot.games.daily.marks import MARKS, in_words, squares
from bot.games.soundalikes.guessing import asking_for_a_guess
from bot.games.soundalikes.puzzle import hint_lines, revealed
from bot.language.hints import letter_hints
from bot.messages.actions import CommandAction
from bot.messages.panels import Button, Form, Heading, Item, Panel, Paragraph, Tone, command_button
from bot.messages.text import Bold, Text, counted, lines, printed
from bot.packs.puzzle_card import PuzzleCard
from bot.ports.club import DailyResult

PLAY = Button("Play", str(CommandAction("daily")), primary=True, lasting=True)
TODAYS_PUZZLES = replace(PLAY, label="Today's Puzzles")


def title_of(day: int) -> str:
    return f"🗓️ Daily #{day}"


def card_of(result: DailyResult) -> PuzzleCard:
    return puzzles_of(result.day)[len(result.marks)]


def _line(verb: str, result: DailyResult) -> str:
    """Return a button's command line.

    The line names its day and puzzle, so that a stale or doubled press changes nothing.
    """
    return f"daily {verb} {result.day} {len(result.marks)}"


def _hints(result: DailyResult) -> Text:
    given = letter_hints(card_of(result).answer)[: result.hints]
    return hint_lines(given)


def puzzle_panel(result: DailyResult, said: Text, tone: Tone, *, can_be_heard: bool) -> Panel:
    card, place = card_of(result), len(result.marks) + 1
    buttons = [command_button("Guess", _line("guess", result), primary=True)]
    if result.hints < len(letter_hints(card.answer)):
        buttons.append(command_button("Hint", f"{_line('hint', result)} {result.hints}"))
    if can_be_heard:
        buttons.append(command_button("🔊 Hear it", _line("hear", result)))
    how = "Say it aloud until it is a phrase. Your guesses are counted; a hint makes it 🟨."
    paragraphs = (
        Paragraph(said),
        Paragraph(printed(card.clue), "large"),
        Paragraph(_hints(result)),
    )
    return Panel(
        status="" if result.marks or said else how,
        buttons=(*buttons, command_button("Give up", _line("give-up", result))),
        tone=tone,
    ).plus(
        Heading(f"{title_of(result.day)}: puzzle {place} of {PUZZLES_A_DAY}", small=True),
        *(one for one in paragraphs if one.text),
    )


def guess_form(result: DailyResult) -> Form:
    action, clue = str(CommandAction(_line("guess", result))), Bold(printed(card_of(result).clue))
    return asking_for_a_guess(action, lines(clue, _hints(result)))


def _marks(result: DailyResult) -> tuple[Paragraph, Paragraph]:
    tries = f" · {counted(result.guesses, 'guess', 'guesses')}" if result.guesses else ""
    return Paragraph(squares(result) + tries, "large"), Paragraph(f"{in_words(result)}.", "small")


def streak_line(streak: int) -> str:
    return f"🔥 A streak of {counted(streak, 'day')}." if streak else ""


def finished_panel(result: DailyResult, streak: int, said: Text) -> Panel:
    answers = (
        (MARKS[mark].square, " ", revealed(card))
        for mark, card in zip(result.marks, puzzles_of(result.day), strict=True)
    )
    share = command_button("Share", f"daily share {result.day}", primary=True)
    return Panel(
        status=lines(streak_line(streak), "There are three more tomorrow."),
        buttons=(
            *([] if result.shared else [share]),
            command_button("Leaderboard", "leaderboard daily"),
        ),
        tone=Tone.WIN,
    ).plus(
        Heading(title_of(result.day), small=True),
        *([Paragraph(said)] if said else []),
        *_marks(result),
        Item("The answers", lines(*answers)),
    )


def shared_panel(result: DailyResult, streak: int) -> Panel:
    streaks = [Paragraph(streak_line(streak))] if streak > 1 else []
    title = Heading(title_of(result.day), small=True)
    return Panel(tone=Tone.GOOD).plus(title, *_marks(result), *streaks, PLAY)

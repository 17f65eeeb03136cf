"""Wrong guesses that are shown anonymously with the answer, under “Also heard as…”.

A guess is shown only if its author asks. Until then it is not saved, so its Show This One button
carries the text.
"""

from collections.abc import Sequence

from bot.engine.game import Game
from bot.engine.phase import Move
from bot.games.soundalikes.puzzle import Mishearing, Puzzle
from bot.language.answers import Accuracy, essence
from bot.language.blocked import BlockedWords
from bot.messages.panels import Button, Panel, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, Typed, joined, quoted, tidy

MOST_SHOWN = 3
LONGEST = 60


def show_button(game: Game, puzzle: Puzzle, player: str, guess: str) -> tuple[Button, ...]:
    text = " ".join(guess.replace("|", " ").split())
    if _has_offered(puzzle, player) or _reason_not_to_show(puzzle, text):
        return ()
    return (game.button("Show This One", "show", f"{puzzle.step}.{text}"),)


def _has_offered(puzzle: Puzzle, player: str) -> bool:
    return any(one.player == player for one in puzzle.mishearings)


def _reason_not_to_show(puzzle: Puzzle, text: str) -> str:
    # Counted in UTF-16, as a button's id is.
    if not text or len(text.encode("utf-16-le")) > 2 * LONGEST:
        return f"Only a guess of up to {LONGEST} characters can be shown."
    if essence(text) == essence(puzzle.card.clue):
        return "That is the clue itself."
    if sum(bool(one.text) for one in puzzle.mishearings) >= MOST_SHOWN:
        return f"This puzzle has its {MOST_SHOWN} already."
    return ""


def offer(puzzles: Sequence[Puzzle], move: Move, blocked: BlockedWords) -> Panel:
    step, _, text = tidy(move.arg).partition(".")
    puzzle = next((one for one in puzzles if str(one.step) == step), None)
    if puzzle is None or puzzle.judge(text) is Accuracy.CORRECT:
        raise Refusal("stale", "That puzzle is over, so the guess cannot be shown.")
    if word := blocked.found_in(text):
        raise Refusal("blocked", (quoted(word, 40), " is blocked in this community."))
    if _has_offered(puzzle, move.player):
        raise Refusal("too_many", "You have offered a guess for this puzzle already.")
    if why := _reason_not_to_show(puzzle, text):
        raise Refusal("not_shown", why)
    puzzle.mishearings.append(Mishearing(player=move.player, text=text))
    return note((quoted(text), " is shown with the answer, without your name."))


def by_reference(game: Game, puzzles: Sequence[Puzzle]) -> dict[str, Mishearing]:
    return {
        f"{game.id}.{game.key(f'step{puzzle.step}')}.guess-{number}": one
        for puzzle in puzzles
        for number, one in enumerate(puzzle.mishearings, 1)
    }


def shown(game: Game, puzzle: Puzzle) -> Text:
    offered = by_reference(game, [puzzle]).items()
    texts = dict.fromkeys(one.text for ref, one in offered if one.text and not game.is_held(ref))
    guesses = joined(" · ", (("“", Typed(text), "”") for text in texts))
    return ("👂 Also heard as… ", guesses) if guesses else ""

"""The base phase that takes guesses from a form, a DM or the chat.

A wrong guess is raised as a refusal, so nothing is saved or posted for it.
"""

from abc import abstractmethod
from collections.abc import Iterator
from random import Random
from typing import TypeVar

from bot.engine.phase import Moment, Move, Phase, Sieve
from bot.games.phases.writing import require_text
from bot.games.soundalikes.mishearings import show_button
from bot.games.soundalikes.puzzle import Puzzle
from bot.games.soundalikes.puzzles import PuzzleGame
from bot.language.answers import Accuracy, rough_test
from bot.messages.panels import Button, Form, Media, Panel, Reply, note
from bot.messages.refusal import Refusal, Silence
from bot.messages.text import Text, in_chat, paragraphs, printed
from bot.packs.puzzle_card import PuzzleCard
from bot.ports.events import Person

P = TypeVar("P", bound=PuzzleGame)

GUESS_LIMIT = 200
_COMPUTER_SKILL = {"easy": 0.65, "hard": 0.45, "": 0.5}
CLOSE = "So close! Check each word, and try again."
WRONG = "Not that. Say the clue aloud, faster."


def sound_of(card: PuzzleCard) -> Panel:
    sound = Media("sound", "clue", "", (card.clue, card.answer), extra=True)
    return Panel(text=("🔊 ", printed(card.clue), ", run together.")).plus(sound)


def asking_for_a_guess(action: str, clues: Text, *, stays_open: bool = False) -> Form:
    asked = "Your guess", action, "What does it sound like?", GUESS_LIMIT
    return Form(*asked, clues, long=False, text_first=True, stays_open=stays_open)


class Guessing(Phase[P]):
    ends = "Time is up"
    against_the_clock = True

    @abstractmethod
    def guessers(self, game: P) -> list[str]:
        """Return the players whose guesses count now."""

    @abstractmethod
    def solve(self, game: P, puzzle: Puzzle, move: Move, at: Moment) -> Reply: ...

    def in_play(self, game: P) -> list[Puzzle]:
        return [game.puzzle]

    def clues(self, game: P) -> Text:
        return paragraphs(*(puzzle.clue() for puzzle in self.in_play(game)))

    def not_now(self, game: P, player: str) -> str:
        return "It is not your turn to guess. Keep it to yourself: you may get to steal it."

    def awaited(self, game: P) -> list[str]:
        return self.guessers(game) if self.in_play(game) else []

    def guess_button(self, game: P, label: str = "Guess") -> Button:
        return game.button(label, "guess", primary=True)

    def _require_guesser(self, game: P, move: Move) -> None:
        if move.player not in self.guessers(game):
            raise Refusal("not_your_turn", self.not_now(game, move.player), once=True)

    def on_guess(self, game: P, move: Move, at: Moment) -> Reply:
        game.seat(move.person, at)
        # A refusal is not raised, which would take back the seat that they have just been given.
        form = self.standing_form(game, move.player)
        return form or Refusal("not_your_turn", self.not_now(game, move.player)).panel()

    def offers(self, game: P, player: str, verb: str) -> bool:
        if verb == "guess" and not game.roster.is_seated(player):
            return game.has_seat_for(player)
        return verb not in ("guess", "give_up") or player in self.guessers(game)

    def standing_form(self, game: P, player: str) -> Form | None:
        if player not in self.guessers(game):
            return None
        return asking_for_a_guess(game.action("say"), self.clues(game), stays_open=True)

    def on_say(self, game: P, move: Move, at: Moment) -> Reply:
        self._require_guesser(game, move)
        guess = require_text(move, "guess", GUESS_LIMIT)
        verdicts = [(puzzle.judge(guess), puzzle) for puzzle in self.in_play(game)]
        for verdict, puzzle in verdicts:
            if verdict is Accuracy.CORRECT:
                return self.solve(game, puzzle, move, at)
        again = self.guess_button(game, "Guess again")
        if any(verdict is Accuracy.CLOSE for verdict, _ in verdicts):
            raise Refusal("close", CLOSE, again, attempt=True)
        if move.verb == "chat":
            raise Silence(attempt=True)
        if any(p.solvers and p.judge(guess) is Accuracy.CORRECT for p in game.puzzles):
            raise Refusal(
                "solved", "That was an earlier puzzle, and it is solved.", again, once=True
            )
        offers = game.options.show_guesses and len(verdicts) == 1
        show = show_button(game, verdicts[0][1], move.player, guess) if offers else ()
        raise Refusal("wrong", WRONG, again, *show, attempt=True)

    def hear_button(self, game: P) -> tuple[Button, ...]:
        return (game.button("🔊 Hear it", "hear"),) if game.puzzle.can_be_heard else ()

    def on_hear(self, game: P, move: Move, at: Moment) -> Reply:
        """Reply with a recording of the clue.

        This move costs no points. The player counts as a listener only once the sound has been
        made, which the separate move "heard" reports.
        """
        if not self.hear_button(game):
            raise Refusal("no_voice", "I cannot say this one. Try it aloud yourself.")
        return sound_of(game.puzzle.card)

    def on_heard(self, game: P, move: Move, at: Moment) -> Reply:
        game.seat(move.person, at)
        if move.player not in game.puzzle.listeners:
            game.puzzle.listeners.append(move.player)
        return None

    def sieve(self, game: P) -> Sieve:
        """Return the filter that picks guesses out of the chat.

        A message from someone who is not a guesser is ignored unless it is the right answer.
        """
        puzzles = self.in_play(game)
        cards = [puzzle.card for puzzle in puzzles]
        is_far_off = rough_test(card.answers for card in cards)

        def is_miss(text: str) -> bool:
            if not 0 < len(text) <= GUESS_LIMIT:
                return False
            if is_far_off(text):
                return True
            found = [card.judge(text) for card in cards]
            if found.count(Accuracy.WRONG) == len(found):
                return True
            for puzzle, accuracy in zip(puzzles, found, strict=True):
                puzzle.judged = text, accuracy
            return False

        def is_right(text: str) -> bool:
            return len(text) <= GUESS_LIMIT and any(
                c.judge(text) is Accuracy.CORRECT for c in cards
            )

        return Sieve(frozenset(self.guessers(game)), is_miss, is_right)

    def on_chat(self, game: P, move: Move, at: Moment) -> Reply:
        if len(move.text) > GUESS_LIMIT or not move.text:
            raise Silence
        if not game.roster.is_seated(move.player):
            self.seat_onlooker(game, move.person, at)
            if move.player not in self.guessers(game):
                return note("That is right, though it is not your turn. You now have a seat.")
        elif move.player not in self.guessers(game):
            raise Silence
        return self.on_say(game, move, at)

    def seat_onlooker(self, game: P, person: Person, at: Moment) -> None:
        """Seat an onlooker who typed the answer. A newcomer joins the team that they helped."""
        newcomer, guessers = person.id not in game.roster.seats, self.guessers(game)
        game.seat(person, at)
        if newcomer and len(game.roster.sides(guessers)) == 1:
            game.roster.seats[person.id].team = game.roster.seats[guessers[0]].team

    def how_to_guess(self, game: P) -> str:
        how = in_chat("Press Guess: I cannot read this channel.", elsewhere="Press Guess.")
        return "" if game.this_phase.reads_chat else how

    def thinking_time(self, game: P, rng: Random) -> float:
        return min(30 * game.options.slow, game.clock.length) * rng.uniform(0.25, 0.95)

    def computer(self, game: P, me: Person, rng: Random) -> Iterator[Move]:
        """Yield a computer player's right answers. It cannot hear, so it solves by chance."""
        for puzzle in self.in_play(game):
            if rng.random() < _COMPUTER_SKILL[puzzle.card.level]:
                yield Move(me, "say", text=puzzle.card.answer)

"""What the team game and the race share: puzzles, drawing them, and awarding one."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.authority import require_host
from bot.engine.game import Game
from bot.engine.options import Options
from bot.engine.paging import page_of
from bot.engine.phase import Moment, Move
from bot.games.phases.scores import Scores
from bot.games.soundalikes.deck import PUZZLES
from bot.language.answers import Accuracy
from bot.messages.panels import Block, Button, Form, Panel, Paragraph, Reply, headlined, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, lines, printed, shortened
from bot.packs.dealer import Dealer
from bot.packs.puzzle_card import PuzzleCard

_TIME_TO_AWARD = 20


class PuzzleOptions(Options):
    level: Literal["mixed", "easy", "hard"] = Field("mixed", description="How hard the puzzles are")


@dataclass(slots=True, kw_only=True)
class Puzzle:
    card: PuzzleCard
    hints: int = 0
    """How many have been given."""
    hinted_at: float = 0
    solved_at: float | None = None
    """When the right guess was sent, in a team's turn."""
    solvers: list[str] = field(default_factory=list)
    """The players who got it, in order."""
    passed: bool = False
    panel: str = ""
    """In the race, the key of the panel that asked it, and is to answer it."""
    judged: Annotated[tuple[str, Accuracy] | None, Field(exclude=True)] = None
    """A guess that got through the chat filter, so that it is not judged again as it is played."""

    def judge(self, guess: str) -> Accuracy:
        return self.judged[1] if self.judged and self.judged[0] == guess else self.card.judge(guess)

    def _hints(self) -> Text:
        return lines(*(("💡 ", printed(hint)) for hint in self.card.coaching[: self.hints]))

    def clue(self) -> Text:
        return lines(Bold(printed(self.card.clue)), self._hints())

    def blocks(self, title: str) -> tuple[Block, ...]:
        hints = [Paragraph(self._hints())] if self.hints else []
        return headlined(title, printed(self.card.clue), *hints)

    def revealed(self) -> Text:
        return (printed(self.card.clue), " = ", Bold(printed(self.card.answer)))


class PuzzleGame(Game):
    deck = PUZZLES
    featured = True

    options: PuzzleOptions
    puzzles: list[Puzzle] = []
    """Those seen since the last reveal. The last is the one in play."""

    @abstractmethod
    def claims(self) -> list[tuple[int, str]]:
        """Each puzzle, by its place, and side that the host could award it to after the reveal."""

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[-1]

    @property
    def deal_size(self) -> int:
        return 3

    def _deck(self, dealer: Dealer) -> list[PuzzleCard]:
        return self.cards_in_play(dealer, PuzzleCard)

    def next_level(self, at: Moment) -> str:
        """In a mixed game, in proportion to what is unseen, so that both run out together."""
        if self.options.level != "mixed":
            return self.options.level
        deck = self._deck(at.dealer)
        return self.dice.throw().choice(at.dealer.unseen(deck) or deck).level

    def draw(self, level: str, at: Moment) -> None:
        """One at a time, so that a puzzle which nobody saw is not used up."""
        deck, held = self._deck(at.dealer), {puzzle.card.key for puzzle in self.puzzles}
        pile = [card for card in deck if card.level in (level, "") and card.key not in held]
        if not pile or (self.options.level == "mixed" and not at.dealer.unseen(pile)):
            pile = deck
        ours = self.own_card(deck if self.options.level == "mixed" else pile, at.dealer)
        drawn = ours or at.dealer.draw(pile, 1, self.dice.throw(), held)
        self.puzzles += [Puzzle(card=card) for card in drawn]

    def standing_form(self, player: str) -> Form | None:
        if self.won or not self.roster.is_seated(player):
            return None
        if guess := self.phase.standing_form(self, player):
            return guess
        text = "When there is a puzzle for you, press Next. You can close this to watch."
        return Form("Your guess", self.action("guess"), "", 0, text, submit="Next", stays_open=True)

    def solved_by(self, puzzle: Puzzle, side: str) -> bool:
        return side in self.roster.sides(puzzle.solvers)


class Reveal(Scores[PuzzleGame]):
    """The answers and the scores. The win is checked after it, so a guess can be awarded."""

    name = "reveal"
    ends = "Next"

    def buttons(self, game: PuzzleGame) -> tuple[Button, ...]:
        return (game.button("Award a guess", "claims"),) if game.claims() else ()

    def on_claims(self, game: PuzzleGame, move: Move, at: Moment) -> Reply:
        require_host(game, move.person)
        game.clock.length += max(0, _TIME_TO_AWARD - game.clock.left(at.now))
        sides, buttons = list(game.scores), []
        for place, side in game.claims():
            label = f"{game.roster.name(side)}: {shortened(game.puzzles[place].card.answer, 30)}"
            buttons.append(game.button(label, "award", f"{place}.{sides.index(side)}"))
        return Panel(
            text="Who had it right? They get 1 point.", buttons=page_of(buttons, game, move)
        )

    def on_award(self, game: PuzzleGame, move: Move, at: Moment) -> Reply:
        require_host(game, move.person)
        sides = list(game.scores)
        for place, side in game.claims():
            if move.arg == f"{place}.{sides.index(side)}":
                game.puzzles[place].solvers.append(game.roster.members(side)[0])
                game.award(side, 1)
                return note(("Awarded to ", game.roster.shown(side), "."))
        raise Refusal("stale", "That one has been awarded already.")


REVEAL = Reveal()

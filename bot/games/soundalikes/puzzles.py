"""What every game of Soundalikes shares: drawing puzzles, and awarding one."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from bot.engine.authority import require_host
from bot.engine.dealing import draw_own_card
from bot.engine.game import Game
from bot.engine.options import Options, presets_with
from bot.engine.paging import page_of
from bot.engine.phase import Moment, Move
from bot.engine.transcript import PlayerText
from bot.games.phases.scores import Scores
from bot.games.soundalikes import mishearings
from bot.games.soundalikes.deck import PUZZLES
from bot.games.soundalikes.puzzle import Puzzle
from bot.language.hints import letter_hints
from bot.language.sounds import can_say
from bot.messages.panels import Button, Form, Heading, Panel, Reply, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, shortened
from bot.packs.dealer import Dealer
from bot.packs.puzzle_card import PuzzleCard

_TIME_TO_AWARD = 20
PUZZLE_CHOICES = ("level", "hints", "show_guesses")
"""The options that every game of puzzles offers."""


class PuzzleOptions(Options):
    presets = presets_with(Options, classic={"hints": "coaching", "show_guesses": False})

    level: Literal["mixed", "easy", "hard"] = Field("mixed", description="How hard the puzzles are")
    hints: Literal["letters", "coaching"] = Field(
        "letters", description="The answer's shape and then a word; or how to say the clue"
    )
    show_guesses: bool = Field(
        True, description="A player can have a wrong guess shown, unnamed, with the answer"
    )


class PuzzleGame(Game):
    deck = PUZZLES
    featured = True

    options: PuzzleOptions
    puzzles: list[Puzzle] = []
    """The puzzles drawn since the last reveal. The last one is in play."""

    @abstractmethod
    def claims(self) -> list[tuple[int, str]]:
        """Return the awards that the host could make after the reveal, as (puzzle index, side)."""

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[-1]

    @property
    def deal_size(self) -> int:
        return 3

    def _deck(self, dealer: Dealer) -> list[PuzzleCard]:
        return self.cards_in_play(dealer, PuzzleCard)

    def next_level(self, at: Moment) -> str:
        """Choose the difficulty of the next puzzle.

        A mixed game picks each level in proportion to its unseen cards, so that the easy and hard
        cards run out together.
        """
        if self.options.level != "mixed":
            return self.options.level
        deck = self._deck(at.dealer)
        return self.dice.throw().choice(at.dealer.unseen(deck) or deck).level

    def draw(self, level: str, at: Moment) -> None:
        """Draw one puzzle, of this level if possible, and put it in play.

        Puzzles are drawn one at a time, so that a puzzle which nobody saw is not used up.
        """
        deck, held = self._deck(at.dealer), {puzzle.card.key for puzzle in self.puzzles}
        pile = [card for card in deck if card.level in (level, "") and card.key not in held]
        if not pile or (self.options.level == "mixed" and not at.dealer.unseen(pile)):
            pile = deck
        ours = draw_own_card(self, deck if self.options.level == "mixed" else pile, at.dealer)
        drawn = ours or at.dealer.draw(pile, 1, self.dice.throw(), held)
        self.puzzles += [self._make_puzzle(card, at) for card in drawn]

    def _make_puzzle(self, card: PuzzleCard, at: Moment) -> Puzzle:
        puzzle = Puzzle(card=card, step=self.step)
        if self.options.hints == "letters":
            # The built-in cards' own hints are their coaching.
            own = card.hints if at.dealer.is_own(card) else ()
            puzzle.letter_hints = (*own, *letter_hints(card.answer))
            puzzle.can_be_heard = at.has_voice and can_say(card.clue) and can_say(card.answer)
        return puzzle

    def standing_form(self, player: str) -> Form | None:
        if self.won or not self.roster.is_seated(player):
            return None
        if guess := self.phase.standing_form(self, player):
            return guess
        text = "When there is a puzzle for you, press Next. You can close this to watch."
        return Form("Your guess", self.action("guess"), "", 0, text, submit="Next", stays_open=True)

    def heading(self, subject: str, emoji: str = "🗣️") -> str:
        """Make a prompt's heading, which names the game for anyone who has just looked in."""
        return f"{emoji} {self.title} · {subject}"

    def solved_by(self, puzzle: Puzzle, side: str) -> bool:
        return side in self.roster.sides(puzzle.solvers)

    # Wrong guesses that are shown with the answers.

    def on_show(self, move: Move, at: Moment) -> Reply:
        if not self.options.show_guesses:
            raise Refusal("stale", "This game shows no wrong guesses.")
        self.require_seat(move.person)
        return mishearings.offer(self.puzzles, move, at.dealer.blocked)

    def remarks_on(self, puzzle: Puzzle) -> Text:
        awarded = ("The host awarded it to ", self.names(puzzle.awarded), ".")
        return lines(mishearings.shown(self, puzzle), awarded if puzzle.awarded else "")

    def player_texts(self) -> Iterator[PlayerText]:
        shown = isinstance(self.phase, Reveal)
        for reference, guess in mishearings.by_reference(self, self.puzzles).items():
            yield PlayerText(reference, guess.player, guess, "text", guess.remove, shown=shown)


class Reveal(Scores[PuzzleGame]):
    """The phase that shows the answers and the scores.

    The game checks for a win only after this phase, so that the host can first award a guess.
    """

    name = "reveal"
    ends = "Next"

    def prompt(self, game: PuzzleGame) -> Panel:
        goal = f" · first to {game.target}" if game.target else ""
        title = game.heading(f"{game.round_title()}: scores{goal}", "📊")
        return super().prompt(game).without(Heading).plus(Heading(title))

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
                game.puzzles[place].awarded.append(side)
                game.award(side, 1)
                return note(("Awarded to ", game.roster.shown(side), "."))
        raise Refusal("stale", "That one has been awarded already.")


REVEAL = Reveal()

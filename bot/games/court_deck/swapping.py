"""The phase in which each side may swap up to three cards before writing."""

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from bot.engine.phase import Moment, Move, Phase
from bot.engine.views import countdown
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.hands import card_line, card_name
from bot.language.words import fold
from bot.messages.panels import Button, Panel, Reply, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, counted, lines, listed, paragraphs, plain, quoted
from bot.packs.court_card import CourtCard
from bot.ports.events import Person

MOST_SWAPS = 3


def cards_named(hand: list[CourtCard], text: str) -> set[int]:
    """Return the indexes of the cards that `text` names, by number or by any word on them."""
    chosen = set()
    for word in re.split(r"[\s,;]+", fold(text).strip(" .")):
        on_card = (
            index
            for index, card in enumerate(hand)
            if word == str(index + 1) or any(word in fold(e.text).split() for e in card.faces)
        )
        if (index := next(on_card, None)) is not None:
            chosen.add(index)
        else:
            raise Refusal(
                "not_held", (quoted(word, 30), " is not one of your cards. Give their numbers.")
            )
    return chosen


class Swapping(Phase[CardGame]):
    name = "swapping"
    seconds = 30
    ends = "Writing begins"
    takes_a_day = True
    ends_its_half = False

    def awaited(self, game: CardGame) -> list[str]:
        sides = {player: game.roster.side_of(player) for player in game.active()}
        return [p for p, side in sides.items() if game.may_write(side) and side not in game.done]

    def prompt(self, game: CardGame) -> Panel:
        return Panel(
            f"🃏 {game.named_round()}: swap cards",
            "Look at your hand. You may swap up to three cards, once.",
            status=("Still choosing: ", game.names(self.awaited(game))),
            buttons=(game.button("My Hand", "hand", primary=True), *self._choices(game)),
            tone=Tone.PLAY,
        )

    def _choices(self, game: CardGame) -> tuple[Button, ...]:
        return game.button("Swap", "swap"), game.button("Keep all", "keep")

    def offers(self, game: CardGame, player: str, verb: str) -> bool:
        side = game.roster.side_of(player)
        return verb not in ("swap", "keep") or (game.may_write(side) and side not in game.done)

    def _numbered(self, game: CardGame, player: str) -> Text:
        hand = game.hands.get(game.roster.side_of(player), [])
        return lines(
            *(
                (f"{number}. ", card_line(card, values=not game.votes_decide))
                for number, card in enumerate(hand, 1)
            )
        )

    def whisper(self, game: CardGame, player: str) -> Panel | None:
        if player not in self.awaited(game):
            return None
        text = paragraphs(
            self._numbered(game, player), "Reply with up to three numbers to swap them."
        )
        return Panel(
            f"🃏 {game.title}: {game.round_title().lower()}",
            text,
            deadline=countdown(game),
            buttons=self._choices(game),
            tone=Tone.PLAY,
        )

    def on_hand(self, game: CardGame, move: Move, at: Moment) -> Reply:
        game.seat(move.person, at)
        if (side := game.roster.side_of(move.player)) not in game.hands:
            return Panel(text="You are not in this hand.")
        return game.hand_panel(side).plus(*self._choices(game))

    def _require_undecided_side(self, game: CardGame, move: Move, at: Moment) -> str:
        game.seat(move.person, at)
        side = game.roster.side_of(move.player)
        if not game.may_write(side):
            raise Refusal("not_writing", "You are not in this hand.")
        if side in game.done:
            raise Refusal("swapped", "Your hand is settled for this round. Writing begins shortly.")
        return side

    def on_keep(self, game: CardGame, move: Move, at: Moment) -> Reply:
        game.mark_done(self._require_undecided_side(game, move, at))
        return note("You keep your hand.")

    def on_swap(self, game: CardGame, move: Move, at: Moment) -> Reply:
        """Show the panel on which a player marks cards to swap.

        Each card's button carries the cards that will be marked once it is pressed.
        """
        hand = game.hands[self._require_undecided_side(game, move, at)]
        marked = set(move.arg.split())
        buttons = []
        for number, card in ((str(n), card) for n, card in enumerate(hand, 1)):
            if card not in game.kept() and (number in marked or len(marked) < MOST_SWAPS):
                tick = "✓ " if number in marked else ""
                label = f"{tick}{number}. {plain(card_name(card))}"
                buttons.append(game.button(label, "swap", " ".join(sorted(marked ^ {number}))))
        swap = [
            game.button(
                f"Swap {counted(len(marked), 'card')}", "swap_these", move.arg, primary=True
            )
        ]
        keep = game.button("Keep all", "keep")
        return Panel(
            "Mark up to three",
            self._numbered(game, move.player),
            status="Nothing is swapped until you press Swap.",
            deadline=countdown(game),
            buttons=(*buttons, *(swap if marked else []), keep),
        )

    def on_swap_these(self, game: CardGame, move: Move, at: Moment) -> Reply:
        return self.on_say(game, replace(move, text=move.arg), at)

    def on_say(self, game: CardGame, move: Move, at: Moment) -> Reply:
        side = self._require_undecided_side(game, move, at)
        hand, again = game.hands[side], game.button("Try again", "swap", primary=True)
        try:
            chosen = cards_named(hand, move.text)
        except Refusal as refusal:
            raise Refusal(refusal.name, refusal.text, again) from None
        if len(chosen) > MOST_SWAPS:
            raise Refusal("too_many", f"That is {len(chosen)} cards. Pick three at most.", again)
        if any(hand[index] in game.kept() for index in chosen):
            raise Refusal("kept_wild", "Your wild stays with you. Pick other cards.", again)
        game.swap(side, chosen, at)
        game.mark_done(side)
        drawn = [Bold(card_name(card)) for card in game.hands[side] if card not in hand]
        return Panel(
            "Your new hand", paragraphs(("You drew ", listed(drawn), "."), game.hand(side))
        )

    def computer(self, game: CardGame, me: Person, rng: Random) -> Iterator[Move]:
        hand = game.hands[game.roster.side_of(me.id)]
        if game.roster.has_a_person(game.roster.side_of(me.id)):
            return
        index = rng.randrange(len(hand))
        swaps = hand[index] not in game.kept() and rng.random() < 0.5
        yield Move(me, "say", text=str(index + 1)) if swaps else Move(me, "keep")


SWAPPING = Swapping()

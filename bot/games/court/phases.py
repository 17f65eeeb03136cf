"""Court's own phases: swapping cards, and writing against the lock."""

import re
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from bot.engine.paging import page_of
from bot.engine.phase import Moment, Move, Phase
from bot.engine.views import countdown
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.grammar import build_sentence
from bot.games.court_deck.hands import card_line, card_name
from bot.games.phases.writing import Writing
from bot.language.words import fold
from bot.messages.panels import Button, Form, Item, Panel, Reply, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, counted, lines, listed, paragraphs, printed, quoted
from bot.packs.court_card import CourtCard
from bot.ports.events import Person

if TYPE_CHECKING:
    from bot.games.court.game import Court

LOCK_BONUS = 10
MOST_SWAPS = 3
_SWAP_SECONDS = 30
_HEAD_START = 120
"""With clock=first-lock, how long the timer waits for a lock before it starts by itself."""
_SECONDS = {"casual": 300, "sudden": 300, "lightning": 90}


def cards_named(hand: list[CourtCard], text: str) -> set[int]:
    """The cards that a player means, by their numbers or by any word on them."""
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
    ends = "Writing begins"
    takes_a_day = True

    def open(self, game: CardGame, at: Moment) -> float:
        return _SWAP_SECONDS

    def awaited(self, game: CardGame) -> list[str]:
        sides = {player: game.roster.side_of(player) for player in game.active()}
        return [p for p, side in sides.items() if game.may_write(side) and side not in game.done]

    def prompt(self, game: CardGame) -> Panel:
        return Panel(
            f"🃏 {game.round_title()}: swap cards",
            "Look at your hand. You may swap up to three cards, once.",
            status=("Still choosing: ", game.names(self.awaited(game))),
            buttons=(game.button("My Hand", "hand", primary=True), *self._choices(game)),
            tone=Tone.PLAY,
        )

    def _choices(self, game: CardGame) -> tuple[Button, ...]:
        return game.button("Swap", "swap"), game.button("Keep all", "keep")

    def _numbered(self, game: CardGame, player: str) -> Text:
        hand = game.hands.get(game.roster.side_of(player), [])
        return lines(*((f"{number}. ", card_line(card)) for number, card in enumerate(hand, 1)))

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
        return Panel(
            "Your hand",
            self._numbered(game, move.player) or "You are not in this hand.",
            buttons=self._choices(game),
        )

    def _undecided(self, game: CardGame, move: Move, at: Moment) -> str:
        game.seat(move.person, at)
        side = game.roster.side_of(move.player)
        if not game.may_write(side):
            raise Refusal("not_writing", "You are not in this hand.")
        if side in game.done:
            raise Refusal("swapped", "Your hand is settled for this round. Writing begins shortly.")
        return side

    def on_keep(self, game: CardGame, move: Move, at: Moment) -> Reply:
        game.mark_done(self._undecided(game, move, at))
        return note("You keep your hand.")

    def on_swap(self, game: CardGame, move: Move, at: Moment) -> Reply:
        self._undecided(game, move, at)
        label, hand = "Up to three numbers, like 2 5 7", self._numbered(game, move.player)
        return Form("Swap cards", game.action("say"), label, limit=100, text=hand, long=False)

    def on_say(self, game: CardGame, move: Move, at: Moment) -> Reply:
        side = self._undecided(game, move, at)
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


class Building(Writing["Court"]):
    lock_label = "Lock"

    def open(self, game: "Court", at: Moment) -> float:
        clock = game.options.clock
        return _SECONDS.get(clock, game.options.timer + _HEAD_START * (clock == "first-lock"))

    def awaited(self, game: "Court") -> list[str]:
        return [p for p in super().awaited(game) if game.roster.side_of(p) not in game.locks]

    def close(self, game: "Court", at: Moment) -> None:
        if game.options.clock != "sudden" or game.finalists or not game.live:
            return
        unlocked = {*game.entries, *game.roster.sides(self.awaited(game))} - set(game.locks)
        if len({*unlocked, *game.locks}) > 1:
            for side in game.entries.keys() & (unlocked or game.locks[-1:]):
                game.entries[side].forfeit = "last to lock"

    def progress(self, game: "Court") -> Text:
        if game.options.authors == "named":
            return super().progress(game)
        return ""  # Who has locked, or even when, would point to the author of the bonus.

    def buttons(self, game: "Court") -> tuple[Button, ...]:
        hands = [game.button("All hands", "hands")] if game.options.authors == "named" else []
        write = game.button("Write", "write", primary=True)
        return (write, game.button("My Hand", "hand"), game.button(self.lock_label, "done"), *hands)

    def receipt_buttons(self, game: "Court") -> tuple[Button, ...]:
        return game.button(self.lock_label, "done", primary=True), game.button("Edit", "write")

    def hand_buttons(self, game: "Court") -> tuple[Button, ...]:
        return (*super().hand_buttons(game), game.button("Advice", "advice"))

    def writer(self, game: "Court", move: Move, at: Moment) -> str:
        side = super().writer(game, move, at)
        if side in game.locks and move.verb != "hand":
            raise Refusal("locked", "Your sentence is locked, so it cannot change.")
        return side

    def on_hands(self, game: "Court", move: Move, at: Moment) -> Reply:
        if game.options.authors == "hidden":
            raise Refusal("secret", "Hands are secret in this game.")
        if move.arg in (numbers := [str(number) for number in range(len(game.hands))]):
            side = list(game.hands)[numbers.index(move.arg)]
            return Panel(text=lines(game.roster.shown(side), game.hand(side)))
        names = map(game.roster.name, game.hands)
        buttons = [game.button(name, "hands", number) for number, name in enumerate(names)]
        return Panel(text="Whose hand?", buttons=page_of(buttons, game, move))

    def on_advice(self, game: "Court", move: Move, at: Moment) -> Reply:
        side = self.writer(game, move, at)
        if side not in game.advised and self.bonus_open(game, at) and move.arg != "yes":
            yes = game.button("Show me", "advice", "yes")
            return Panel(
                text="I can show you a simple sentence. It costs you the lock bonus.",
                buttons=(yes,),
            )
        if side not in game.advised:
            game.advised.append(side)
        sentence = build_sentence(game.hands[side], Random(game.round), simple=True)
        advice = Item("You could start from", printed(sentence))
        return Panel(
            fields=(advice,), buttons=super().hand_buttons(game), text="Here is some advice."
        )

    def bonus_open(self, game: "Court", at: Moment) -> bool:
        options = game.options
        late = (
            options.clock == "first-lock"
            and game.clock.elapsed(at.now) >= _HEAD_START * options.slow
        )
        return game.live and not (late or options.clock == "lightning" or game.finalists)

    def after_a_lock(self, game: "Court", at: Moment) -> None:
        options = game.options
        if options.clock == "first-lock" and options.pace == "live":
            game.clock.cut_to(options.timer * options.slow, at.now)

    def on_done(self, game: "Court", move: Move, at: Moment) -> Reply:
        side, options = game.require_seat(move.person), game.options
        if side not in game.entries:
            return super().on_done(game, move, at)
        if side in game.locks:
            return note("Your sentence is already locked.")
        game.locks.append(side)
        in_time = self.bonus_open(game, at)
        self.after_a_lock(game, at)
        if game.first_lock or side in game.advised or not in_time:
            return note("Locked.")
        if len(game.reading(side, game.entries[side].text).plays) < options.lock_cards:
            return note(f"Locked. The bonus needs {counted(options.lock_cards, 'card')} or more.")
        game.first_lock = side
        return note(f"Locked, and first! That adds {LOCK_BONUS} if your sentence stands.")

    def computer(self, game: "Court", me: Person, rng: Random) -> Iterator[Move]:
        # A computer never locks a person's sentence for them.
        if game.roster.has_a_person(game.roster.side_of(me.id)):
            return iter([Move(me, "pass")])
        return super().computer(game, me, rng)


SWAPPING = Swapping()
BUILDING = Building()

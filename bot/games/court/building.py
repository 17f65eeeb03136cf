"""Court's writing phase, in which sides build sentences and race to lock them."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from bot.engine.paging import page_of
from bot.engine.phase import Moment, Move
from bot.games.court.locks import LOCK_BONUS, Locks
from bot.games.court_deck.builder import Composing
from bot.games.court_deck.grammar import build_sentence
from bot.messages.panels import Button, Item, Panel, Reply
from bot.messages.refusal import Refusal
from bot.messages.text import Text, counted, lines, printed
from bot.ports.events import Person

if TYPE_CHECKING:
    from bot.games.court.game import Court
    from bot.games.show import Show

    CourtOrShow = Court | Show

_HEAD_START = 120
"""The seconds after which the timer starts by itself if nobody locks, with clock=first-lock."""
_SECONDS = {"casual": 300, "sudden": 300, "lightning": 90}


def deal_round(game: "CourtOrShow", at: Moment) -> None:
    game.locks = Locks()
    game.deal_hands(list(filter(game.may_write, game.roster.sides(game.active()))), at)


def deal_to_latecomer(game: "CourtOrShow", player: str, at: Moment) -> None:
    side = game.roster.side_of(player)
    if side not in game.hands and game.may_write(side):
        game.fill(side, game.kept(), game.piles(at))


class Building(Composing["CourtOrShow"]):
    def open(self, game: "CourtOrShow", at: Moment) -> float:
        clock = game.options.clock
        head_start = _HEAD_START if clock == "first-lock" else 0
        return _SECONDS.get(clock, game.options.timer + head_start)

    def awaited(self, game: "CourtOrShow") -> list[str]:
        return [p for p in super().awaited(game) if game.roster.side_of(p) not in game.locks.order]

    def close(self, game: "CourtOrShow", at: Moment) -> None:
        if game.options.clock != "sudden" or game.finalists or not game.live:
            return
        unlocked = {*game.entries, *game.roster.sides(self.awaited(game))} - set(game.locks.order)
        if len({*unlocked, *game.locks.order}) > 1:
            for side in game.entries.keys() & (unlocked or game.locks.order[-1:]):
                game.entries[side].forfeit = "last to lock"

    def progress(self, game: "CourtOrShow") -> Text:
        if game.options.authors == "named" or game.votes_decide:
            return super().progress(game)
        return ""  # Who has locked, or even when, would point to the author of the bonus.

    def buttons(self, game: "CourtOrShow") -> tuple[Button, ...]:
        hands = [game.button("All hands", "hands")] if game.options.authors == "named" else []
        return (*super().buttons(game), *hands)

    def hand_buttons(self, game: "CourtOrShow") -> tuple[Button, ...]:
        return (*super().hand_buttons(game), game.button("Advice", "advice"))

    def is_locked(self, game: "CourtOrShow", side: str) -> bool:
        return side in game.locks.order

    def on_hands(self, game: "CourtOrShow", move: Move, at: Moment) -> Reply:
        if game.options.authors == "hidden":
            raise Refusal("secret", "Hands are secret in this game.")
        if move.arg in (numbers := [str(number) for number in range(len(game.hands))]):
            side = list(game.hands)[numbers.index(move.arg)]
            return Panel(text=lines(game.roster.shown(side), game.hand(side)))
        names = map(game.roster.name, game.hands)
        buttons = [game.button(name, "hands", number) for number, name in enumerate(names)]
        return Panel(text="Whose hand?", buttons=page_of(buttons, game, move))

    def on_advice(self, game: "CourtOrShow", move: Move, at: Moment) -> Reply:
        side = self.writer(game, move, at)
        if side not in game.locks.advised and self.bonus_open(game, at) and move.arg != "yes":
            yes = game.button("Show me", "advice", "yes")
            return Panel(
                text="I can show you a simple sentence. It costs you the lock bonus.",
                buttons=(yes,),
            )
        if side not in game.locks.advised:
            game.locks.advised.append(side)
        sentence = build_sentence(game.hands[side], Random(game.round), simple=True)
        advice = Item("You could start from", printed(sentence))
        return Panel(
            fields=(advice,), buttons=super().hand_buttons(game), text="Here is some advice."
        )

    def bonus_open(self, game: "CourtOrShow", at: Moment) -> bool:
        """Return True if a side that locks now could still earn the lock bonus."""
        options = game.options
        late = (
            options.clock == "first-lock"
            and game.clock.elapsed(at.now) >= _HEAD_START * options.slow
        )
        has_none = options.clock == "lightning" or game.finalists or game.votes_decide
        return game.live and not (late or has_none)

    def after_a_lock(self, game: "CourtOrShow", at: Moment) -> None:
        options = game.options
        if options.clock == "first-lock" and options.pace == "live":
            game.clock.cut_to(options.timer * options.slow, at.now)

    def lock(self, game: "CourtOrShow", move: Move, at: Moment) -> str:
        side, options = game.roster.side_of(move.player), game.options
        game.locks.add(side, at.now)
        beaten = game.locks.first in game.locks.order[: game.locks.order.index(side)]
        in_time = self.bonus_open(game, at)
        self.after_a_lock(game, at)
        if beaten or side in game.locks.advised or not in_time:
            return "Locked."
        if len(game.reading(side, game.entries[side].text).plays) < options.lock_cards:
            return f"Locked. The bonus needs {counted(options.lock_cards, 'card')} or more."
        game.locks.first = side
        return f"Locked, and first! That adds {LOCK_BONUS} if your sentence stands."

    def computer(self, game: "CourtOrShow", me: Person, rng: Random) -> Iterator[Move]:
        # A computer never locks a person's sentence for them.
        if game.roster.has_a_person(game.roster.side_of(me.id)):
            return iter([Move(me, "pass")])
        return super().computer(game, me, rng)


BUILDING = Building()

"""The phase in which one player takes their turn in a betting round."""

from collections.abc import Iterator
from random import Random

from bot.engine.phase import Moment, Move
from bot.games.entries.chips import ChipGame
from bot.games.phases.turns import Turns
from bot.messages.panels import Button, Reply
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, counted, lines, paragraphs
from bot.ports.events import Person

BET, MOST_RAISES = 2, 3


class Betting(Turns[ChipGame]):
    name = "betting"
    usual_seconds = 8

    def mover(self, game: ChipGame) -> str:
        return game.pot.to_act[0]

    def heading(self, game: ChipGame) -> str:
        return f"🪙 {game.round_title()}: betting"

    def table(self, game: ChipGame) -> Text:
        def seat(player: str) -> Text:
            chips = counted(game.scores[player], "chip") if game.scores[player] else "all in"
            if player in game.pot.folded:
                return (game.roster.shown(player), f": folded, {chips}")
            return lines((Bold(game.roster.shown(player)), f": {chips}"), game.face_up(player))

        return paragraphs(
            (Bold(f"Pot: {game.pot.total}"), f" · betting round {game.betting_round}"),
            lines(*map(seat, game.pot.stakes)),
        )

    def buttons(self, game: ChipGame) -> tuple[Button, ...]:
        pot, mover = game.pot, self.mover(game)
        owed = min(pot.owed(mover), game.scores[mover])
        call = game.button(f"Call {owed}" if owed else "Check", "call", primary=True)
        bet = game.button(f"{'Raise' if pot.bets else 'Bet'} {BET}", "bet")
        return (call, *([bet] if pot.bets <= MOST_RAISES else []), game.button("Fold", "fold"))

    def close(self, game: ChipGame, at: Moment) -> None:
        super().close(game, at)
        pot, mover = game.pot, game.pot.to_act.pop(0)
        # After a bet, everyone else has to answer it, starting on the bettor's left.
        seats = list(pot.stakes)
        around = seats[seats.index(mover) + 1 :] + seats[: seats.index(mover)]
        able = game.able_to_bet()
        pot.to_act = [p for p in around if p in able and (p in pot.to_act or pot.owed(p))]

    def time_out(self, game: ChipGame, at: Moment) -> None:
        mover = self.mover(game)
        if game.pot.owed(mover) or not game.roster.is_seated(mover):
            game.pot.folded.append(mover)
        self.end_turn(
            game, "was away, and folded." if mover in game.pot.folded else "was away, and checked."
        )

    def on_call(self, game: ChipGame, move: Move, at: Moment) -> Reply:
        self.require_turn(game, move)
        owed = game.pot.owed(move.player)
        game.stake(move.player, owed)
        return self.end_turn(game, "called." if owed else "checked.")

    def on_bet(self, game: ChipGame, move: Move, at: Moment) -> Reply:
        self.require_turn(game, move)
        cost, chips = game.pot.owed(move.player) + BET, game.scores[move.player]
        if game.pot.bets > MOST_RAISES:
            raise Refusal("capped", "There have been three raises. You can call or fold.")
        if cost > chips:
            raise Refusal(
                "too_few_chips",
                f"That takes {cost} chips, and you have {chips}. It is still your turn.",
            )
        game.stake(move.player, cost)
        game.pot.bets += 1
        return self.end_turn(game, f"{'raised' if game.pot.bets > 1 else 'bet'} {BET}.")

    def on_fold(self, game: ChipGame, move: Move, at: Moment) -> Reply:
        self.require_turn(game, move)
        game.pot.folded.append(move.player)
        return self.end_turn(game, "folded.")

    def computer(self, game: ChipGame, me: Person, rng: Random) -> Iterator[Move]:
        nerve, owed = rng.random(), game.pot.owed(me.id)
        if nerve > 0.8 and game.pot.bets <= MOST_RAISES and game.scores[me.id] >= owed + BET:
            yield Move(me, "bet")
        else:
            yield Move(me, "fold" if nerve < 0.05 * owed else "call")


BETTING = Betting()

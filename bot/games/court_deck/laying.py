"""The phase in which a player takes a turn in Spokes or Relay."""

from abc import abstractmethod
from typing import TypeVar

from bot.engine.phase import Moment, Move
from bot.games.court_deck.chain_game import ChainGame, LaidCard
from bot.games.court_deck.hands import card_name
from bot.games.court_deck.taps import WORD_LIMIT, tapped, wild_buttons, word_choices
from bot.games.phases.turns import Turns
from bot.messages.panels import Block, Button, Choice, Form, Panel, Paragraph, Reply, Tone, note
from bot.messages.refusal import Refusal, is_allowed
from bot.messages.text import Text, paragraphs, plain, quoted

C = TypeVar("C", bound=ChainGame)


class Laying(Turns[C]):
    """The phase for one turn, in which a player either plays a card or discards one."""

    name = "laying"

    @abstractmethod
    def places(self, game: C) -> list[str]:
        """Return the places where the player whose turn it is may put a card."""

    @abstractmethod
    def lay(self, game: C, place: str, word: LaidCard) -> str:
        """Put the card at `place`, and return a description of the move."""

    def mover(self, game: C) -> str:
        return game.queue[0]

    def choice(self, game: C) -> Choice:
        return Choice("Where?", tuple(self.places(game)))

    def heading(self, game: C) -> str:
        return f"🃏 {game.title}: {game.round_title().lower()}"

    def table(self, game: C) -> Text:
        return game.table()

    def prompt(self, game: C) -> Panel:
        return super().prompt(game).changed(shows=game.wilds())

    def buttons(self, game: C) -> tuple[Button, ...]:
        objections = [game.button("Object", "objections")] if game.holds_trials else []
        return (
            game.button("Play a card", "play", primary=True),
            game.button("Discard", "discard"),
            *objections,
        )

    def offers(self, game: C, player: str, verb: str) -> bool:
        if verb == "objections":
            has_one_left = is_allowed(lambda: game.require_objection_left(player))
            return game.roster.is_seated(player) and has_one_left and bool(game.objectable(player))
        return super().offers(game, player, verb)

    def time_out(self, game: C, at: Moment) -> None:
        if game.roster.is_seated(self.mover(game)):
            game.discard(self.mover(game), 0, at)
            self.end_turn(game, "was away, and discarded.")

    def _require_a_place(self, game: C, move: Move) -> list[str]:
        self.require_turn(game, move)
        if places := self.places(game):
            return places
        discard = game.button("Discard", "discard")
        raise Refusal(
            "no_place", "There is nowhere to put a card just now. Discard one instead.", discard
        )

    def on_play(self, game: C, move: Move, at: Moment) -> Reply:
        self._require_a_place(game, move)
        hand = game.hands[move.player]
        words, wilds = word_choices(game, hand, (), "lay"), wild_buttons(game, hand, (), "write")
        blocks: tuple[Block, ...] = (
            Paragraph(game.table()),
            *words,
            *wilds,
            game.button("Write", "write"),
        )
        return Panel("Play a card", tone=Tone.PLAY).plus(*blocks)

    def on_lay(self, game: C, move: Move, at: Moment) -> Reply:
        """Play the tapped word, first asking where it goes if there is more than one place.

        The button's argument names the word and then, once it is chosen, the place.
        """
        places, (word, _, where) = self._require_a_place(game, move), move.arg.partition("/")
        play = tapped(game.hands[move.player], word)
        if len(places) > 1 and where not in map(str, range(len(places))):
            labels = enumerate(self.choice(game).options)
            buttons = tuple(game.button(label, "lay", f"{word}/{n}") for n, label in labels)
            text = paragraphs(game.table(), ("Where does ", quoted(play.words), " go?"))
            return Panel(text=text, buttons=(*buttons, game.button("Back", "play")), tone=Tone.PLAY)
        place = places[int(where) if len(places) > 1 else 0]
        return self._played(game, place, game.take(move.player, play, at))

    def _played(self, game: C, place: str, word: LaidCard) -> Reply:
        self.end_turn(game, self.lay(game, place, word))
        return note(("You played ", quoted(word.text), "."))

    def on_write(self, game: C, move: Move, at: Moment) -> Reply:
        choice = self.choice(game) if len(self._require_a_place(game, move)) > 1 else None
        text = paragraphs(game.table(), game.hand(move.player))
        label = "Which word is your wild?" if move.arg else "The word, from one of your cards"
        return Form(
            "Play a card", game.action("say"), label, WORD_LIMIT, text, choice=choice, long=False
        )

    def on_say(self, game: C, move: Move, at: Moment) -> Reply:
        self.require_turn(game, move)
        places, again = self.places(game), game.button("Play a card", "play", primary=True)
        place = places[0] if len(places) == 1 else move.choice
        if place not in places:
            raise Refusal("which_place", "Press Play a card, and say where it goes.", again)
        try:
            word = game.take_card(move, at)
        except Refusal as refusal:
            raise Refusal(refusal.name, (refusal.text, " It is still your turn."), again) from None
        return self._played(game, place, word)

    def on_discard(self, game: C, move: Move, at: Moment) -> Reply:
        self.require_turn(game, move)
        hand = game.hands[move.player]
        if move.arg not in map(str, range(len(hand))):
            names = (f"{i + 1}. {plain(card_name(card))}" for i, card in enumerate(hand))
            buttons = tuple(game.button(name, "discard", i) for i, name in enumerate(names))
            return Panel("Discard which?", game.hand(move.player), buttons=buttons)
        game.discard(move.player, int(move.arg), at)
        return self.end_turn(game, "discarded.")

"""The phase in which players build a sentence by tapping its words.

Whatever has been built so far is always the entry that is handed in.
"""

import zlib
from collections.abc import Sequence
from typing import TypeVar

from bot.engine.phase import Moment, Move
from bot.engine.views import countdown
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.hands import POINTERS, card_line
from bot.games.court_deck.reader import FREE_WORDS, Play, Reading, read_one_card
from bot.games.court_deck.search import FEWEST_CARDS, FREE
from bot.games.court_deck.taps import WORD_LIMIT, tapped, wild_buttons, wild_of, word_choices
from bot.games.entries.entry import Entry
from bot.games.phases.writing import Writing, require_text
from bot.language.units import POSSESSIVE
from bot.language.words import article_for, fold
from bot.messages.panels import Button, Choices, Form, Panel, Paragraph, Reply, Tone, note
from bot.messages.refusal import Refusal
from bot.messages.text import Text, Typed, counted, lines, paragraphs, printed, quoted

C = TypeVar("C", bound=CardGame)
_MOST_WORDS = 25


def worded(plays: Sequence[Play]) -> str:
    """Join the played words into a sentence, with a capital and the right “a” or “an”."""
    text, words = "", [play.words for play in plays]
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if following and fold(word) in ("a", "an"):
            word = article_for(following)
        text += word if fold(word).rstrip(",;:") == POSSESSIVE else f" {word}"
    text = text.lstrip()
    return text[:1].upper() + text[1:]


def _cards_in(plays: Sequence[Play]) -> int:
    return sum(play.card != FREE for play in plays)


def _checksum(entry: Entry) -> int:
    return zlib.crc32(entry.text.encode())


class Composing(Writing[C]):
    lock_label = "Lock"

    def buttons(self, game: C) -> tuple[Button, ...]:
        return (
            *self._writing_buttons(game),
            game.button("My Hand", "hand"),
            game.button(self.lock_label, "done"),
        )

    def _writing_buttons(self, game: C) -> tuple[Button, ...]:
        return game.button("Build", "build", primary=True), game.button("Write", "write")

    def hand_buttons(self, game: C) -> tuple[Button, ...]:
        return self._writing_buttons(game)

    def is_locked(self, game: C, side: str) -> bool:
        return side in game.done and side in game.entries

    def offers(self, game: C, player: str, verb: str) -> bool:
        changes_the_sentence = verb in ("build", "write", "advice")
        if changes_the_sentence and self.is_locked(game, game.roster.side_of(player)):
            return False
        return super().offers(game, player, verb)

    def writer(self, game: C, move: Move, at: Moment) -> str:
        side = super().writer(game, move, at)
        if self.is_locked(game, side) and move.verb != "hand":
            raise Refusal("locked", "Your sentence is locked, so it cannot change.")
        return side

    def hand_in(self, game: C, entry: Entry) -> None:
        super().hand_in(game, entry)
        game.built.pop(entry.side, None)

    def locked(self, game: C, side: str, news: str) -> Panel:
        """Build the receipt for a locked sentence.

        The receipt replaces the builder panel, so it shows the sentence once more.
        """
        return note(lines(news, quoted(game.entries[side].text)))

    def _lock_button(self, game: C, entry: Entry) -> Button:
        """Build the button that locks this entry.

        It carries a checksum of the sentence, so it never locks one that a teammate put in later.
        """
        return game.button(self.lock_label, "done", _checksum(entry), primary=True)

    def on_say(self, game: C, move: Move, at: Moment) -> Reply:
        receipt = super().on_say(game, move, at)
        assert isinstance(receipt, Panel)
        lock = self._lock_button(game, game.entries[game.roster.side_of(move.player)])
        return receipt.without(Button).plus(lock, game.button("Edit", "write"))

    def on_done(self, game: C, move: Move, at: Moment) -> Reply:
        side = game.require_seat(move.person)
        if (entry := game.entries.get(side)) is None:
            return super().on_done(game, move, at)
        if self.is_locked(game, side):
            return self.locked(game, side, "Your sentence is already locked.")
        if move.arg not in ("", str(_checksum(entry))):
            return self._builder(game, side, "It has changed since you looked. Lock this one?")
        return self.locked(game, side, self.lock(game, move, at))

    def lock(self, game: C, move: Move, at: Moment) -> str:
        """Lock the player's sentence, and return the message to show them."""
        game.mark_done(move.player)
        return "Locked."

    def on_hand(self, game: C, move: Move, at: Moment) -> Reply:
        return game.hand_panel(self.writer(game, move, at)).plus(*self.hand_buttons(game))

    def on_build(self, game: C, move: Move, at: Moment) -> Reply:
        return self._builder(game, self.writer(game, move, at))

    def on_add(self, game: C, move: Move, at: Moment) -> Reply:
        side = self.writer(game, move, at)
        return self._add(game, move, tapped(game.hands[side], move.arg), at)

    def on_free(self, game: C, move: Move, at: Moment) -> Reply:
        """Add a free word. Its button carries the sentence's length, so a double tap adds one."""
        plays = game.so_far(side := self.writer(game, move, at))
        word, _, length = move.arg.partition(".")
        is_fresh = length == str(len(plays)) and len(plays) < _MOST_WORDS
        if not (game.votes_decide and word in FREE_WORDS and is_fresh):
            return self._builder(game, side)
        return self._rebuilt(game, move, [*plays, Play(FREE, word, 0)], at)

    def on_wild(self, game: C, move: Move, at: Moment) -> Reply:
        side = self.writer(game, move, at)
        hand, so_far = game.hands[side], Typed(worded(game.so_far(side)))
        text = paragraphs(
            (so_far, " …") if so_far.text else "",
            card_line(hand[wild_of(hand, move.arg)], values=not game.votes_decide),
        )
        action = game.action("wild_word", move.arg)
        return Form(
            "Your wild", action, "Which word is it?", WORD_LIMIT, text, long=False, text_first=True
        )

    def on_wild_word(self, game: C, move: Move, at: Moment) -> Reply:
        hand = game.hands[self.writer(game, move, at)]
        card = wild_of(hand, move.arg)
        try:
            play = read_one_card([hand[card]], require_text(move, "word", WORD_LIMIT))
        except Refusal:
            again = game.button("Try again", "wild", card, primary=True)
            text = (
                "That does not fit this card. ",
                card_line(hand[card], values=not game.votes_decide),
                ". A name needs its capitals.",
            )
            raise Refusal("not_on_a_card", text, again, game.button("Back", "build")) from None
        return self._add(game, move, play._replace(card=card), at)

    def on_undo(self, game: C, move: Move, at: Moment) -> Reply:
        """Remove the last word from the sentence.

        The button carries the sentence's length, so a double tap removes only one word.
        """
        plays = game.so_far(side := self.writer(game, move, at))
        if move.arg != str(len(plays)):
            return self._builder(game, side)
        return self._rebuilt(game, move, plays[:-1], at)

    def _add(self, game: C, move: Move, play: Play, at: Moment) -> Panel:
        plays = game.so_far(side := game.roster.side_of(move.player))
        if play.card in [one.card for one in plays] or _cards_in(plays) >= game.longest_sentence:
            return self._builder(game, side)  # A double tap, or a teammate got there first.
        if fold(play.words) == POSSESSIVE and (
            not plays or fold(plays[-1].words).endswith(POSSESSIVE)
        ):
            return self._builder(game, side, "That goes after a word.")
        return self._rebuilt(game, move, [*plays, play], at)

    def _rebuilt(self, game: C, move: Move, plays: list[Play], at: Moment) -> Panel:
        side, text = game.roster.side_of(move.player), worded(plays)
        if phrase := at.dealer.blocked.found_in(text):
            return self._builder(game, side, (quoted(phrase, 40), " is blocked in this community."))
        if _cards_in(plays) >= FEWEST_CARDS:
            ended = text if text.endswith((".", "!", "?")) else f"{text}."
            self.hand_in(game, game.read_entry(move.player, ended)[0])
        elif side in game.entries:
            game.withdraw(side)
        game.built[side] = plays
        return self._builder(game, side)

    def _builder(self, game: C, side: str, problem: Text = "") -> Panel:
        plays, entry, hand = game.so_far(side), game.entries.get(side), game.hands[side]
        used = (
            [play.card for play in plays]
            if _cards_in(plays) < game.longest_sentence
            else range(len(hand))
        )
        points = entry.points if entry else Reading(plays, game.votes_decide).points
        most = min(game.longest_sentence, len(hand))
        title = f"{counted(points, 'point')} · {_cards_in(plays)} of {most} cards"
        free = (game.button(word, "free", f"{word}.{len(plays)}") for word in FREE_WORDS)
        free_words = [Choices(POINTERS.menu, tuple(free), "free: " + ", ".join(FREE_WORDS))]
        so_far = Typed(entry.text if entry else worded(plays)) if plays else "Pick your first word."
        buttons = [*wild_buttons(game, hand, used, "wild")]
        buttons += (
            [game.button("Undo", "undo", len(plays))] if plays else [game.button("My Hand", "hand")]
        )
        buttons += [self._lock_button(game, entry)] if entry else []
        # The sentence is under the words, so that it stays in view as their rows drop out.
        return Panel(
            status=problem or ("It counts as it is when time is up." if entry else ""),
            deadline=None if game.clock.paused else countdown(game),
            buttons=buttons,
            tone=Tone.PLAY,
        ).plus(
            *(free_words if game.votes_decide else []),
            *word_choices(game, hand, used, "add", values=not game.votes_decide),
            Paragraph(lines(printed(game.theme) if game.theme else "", title), "small"),
            Paragraph(so_far, "large"),
        )


COMPOSING: Composing[CardGame] = Composing()

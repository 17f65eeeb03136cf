"""Smuggle: hide your secret word in a line, and spot the words that the others have hidden."""

from dataclasses import replace
from itertools import chain, cycle
from random import Random

from bot.engine.dealing import draw_own_card
from bot.engine.phase import Moment
from bot.games.entries.briefs import draw_brief
from bot.games.entries.computer import ComputerPlayer
from bot.games.entries.entry import Entry
from bot.games.entries.options import QuizOptions, lasting
from bot.games.entries.wording import Wording
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.questions import Question
from bot.games.stories.deck import WORDS
from bot.games.stories.spotting import Span, rarest_words, span_of, words_that_can_hide
from bot.language.dictionary import rarity
from bot.language.words import with_article
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, Typed, lines, printed
from bot.packs.brief_card import BRIEFS
from bot.packs.dealer import Dealer
from bot.packs.word_card import WordCard
from bot.ports.history import Record

_POINTS_FOR_EACH_MISS = 10
_FEWEST_WORDS, _DECOYS, _DECOYS_KEPT = 6, 2, 40
_UNCOMMON = 2_000
"""How many of English's commonest words a computer player never suspects."""
_LINES = (
    "It all began with {}, {} and {}.", "I only came in to get {}, {} and {}.",
    "Ask {}, or {}, or even {}.", "First there was {}, then {}, and now {}.",
    "I was told that {} plus {} makes {}.", "You try looking after {}, {} and {}.",
    "I had to pick between {}, {} and {}.", "What I took for {} was {} inside {}.",
)  # fmt: skip


class SmuggleOptions(QuizOptions):
    presets = lasting(3, at_work=2, timer=75)
    offers = QuizOptions.offers


class Smuggler(ComputerPlayer["Smuggle"]):
    def write(self, game: "Smuggle", side: str, rng: Random) -> str:
        secret = game.secrets[side].word
        words = [secret, *rng.sample([one for one in game.decoys if one != secret], _DECOYS)]
        return rng.choice(_LINES).format(*map(with_article, rng.sample(words, len(words))))


class Smuggle(GuessingGame):
    name = "smuggle"
    title = "Smuggle"
    featured = True
    deck = WORDS
    pitch = "Hide your secret word in a line, and spot the words that the others have hidden."
    in_brief = (
        "Hide your secret word in a line of six words or more. Add odd words as decoys.",
        "Spot the word in the others' lines: 10 points for each.",
        "You also get 10 for each reader who does not spot yours.",
    )
    fewest_players = 2
    night_rounds = 2

    wording = Wording("line", "lines", write="🧳 {round}: hide your word")
    computer = Smuggler()
    ask = "Which word was smuggled in?"
    best_title = "The best hidden"

    options: SmuggleOptions
    secrets: dict[str, WordCard] = {}
    decoys: list[str] = []
    """Words from the deck for computer players to hide theirs among."""

    # Dealing.

    @property
    def deal_size(self) -> int:
        return 1 + _DECOYS

    @classmethod
    def pack_names(cls, dealer: Dealer) -> list[str]:
        return list(dict.fromkeys([*super().pack_names(dealer), *dealer.packs(BRIEFS)]))

    def deal(self, at: Moment) -> None:
        self.theme, self.secrets = draw_brief(self, at, ("", "court")), {}
        self._deal_to(self.active(), at)

    def _deal_to(self, players: list[str], at: Moment) -> None:
        """Deal each of these players a word that nobody else has, unless the deck is too small."""
        pile = words_that_can_hide(self.cards_in_play(at.dealer, WordCard), at.dealer)
        rng, ours = self.dice.throw(), draw_own_card(self, pile, at.dealer)
        held = {card.key for card in (*self.secrets.values(), *ours)}
        drawn = ours + at.dealer.draw(pile, len(players) - len(ours), rng, held)
        cards = chain(drawn, cycle(rng.sample(pile, len(pile))))
        self.secrets |= zip(rng.sample(players, len(players)), cards, strict=False)
        self.decoys = [card.word for card in rng.sample(pile, min(len(pile), _DECOYS_KEPT))]

    def deal_in(self, player: str, at: Moment) -> None:
        """Deal to someone who arrives in time to write, or whose word has since been blocked."""
        secret = self.secrets.get(player)
        lacks_one = not secret or (
            at.dealer.blocked.found_in(secret.word) and player not in self.entries
        )
        if lacks_one and self.phase_name == "writing":
            self._deal_to([player], at)

    # Writing.

    def lead(self) -> Text:
        return printed(self.theme)

    def brief(self) -> Text:
        return "Press Write to see your secret word. Hide it in a line, among other odd words."

    def hint(self, side: str) -> str:
        return f"Hide “{self.secrets[side].word}” in six words or more"

    def hand(self, side: str) -> Text:
        if not (card := self.secrets.get(side)):
            return ""
        meaning = (" (", printed(card.meaning), ")") if card.meaning else ""
        how = "Hide it in a line of six words or more, among other odd words."
        return lines(("Your secret word: ", Bold(printed(card.word)), meaning), how)

    def read_entry(self, player: str, text: str) -> tuple[Entry, Text]:
        card = self.secrets[player]
        if (secret := span_of(card, text)) is None:
            word = Bold(printed(card.word))
            raise Refusal("no_secret", ("Your line must have your secret word in it: ", word, "."))
        if len(text.split()) < _FEWEST_WORDS or len(rarest_words(card, text)) < _DECOYS:
            raise Refusal("too_short", "Your line needs six words or more, not all the same.")
        entry = Entry(side=player, author=player, text=text, points=0, highlights=(secret,))
        offered = Bold(Typed(" · ".join(text[start:end] for start, end in self._spans(entry))))
        return entry, lines(entry.shown(), ("Readers will choose from: ", offered))

    # Guessing. A choice is a word's place in the line, so no copy of anyone's text is kept.

    def _spans(self, entry: Entry) -> list[Span]:
        decoys = rarest_words(self.secrets[entry.author], entry.text)[:_DECOYS]
        return sorted([*entry.highlights, *decoys])

    def question_about(self, entry: Entry) -> Question:
        choices = [f"{start}:{end}" for start, end in self._spans(entry)]
        return Question(choices=choices, right="{}:{}".format(*entry.highlights[0]))

    def choice_label(self, entry: Entry, choice: str) -> str:
        return entry.text[slice(*map(int, choice.split(":")))].lower()

    def likely_choices(self, entry: Entry, choices: list[str]) -> list[str]:
        words = {one: self.choice_label(entry, one) for one in choices}
        return [one for one in choices if rarity(words[one]) >= _UNCOMMON] or choices

    def guess_scores(self, reader: str) -> bool:
        """Count only writers' guesses, so that every line has the same number of readers."""
        return reader in self.entries and reader not in self.roster.banned

    # Scoring and the reveal.

    def surprise(self, entry: Entry) -> float:
        """Count the readers who did not spot the word."""
        return len(self.readers_of(entry)) - sum(self.results_for(entry).values())

    def final_points(self, entry: Entry) -> int:
        return _POINTS_FOR_EACH_MISS * int(self.surprise(entry))

    def solution(self, entry: Entry) -> Text:
        missed, readers = int(self.surprise(entry)), len(self.readers_of(entry))
        score = f" · missed by {missed} of {readers}" if readers else ""
        score += f" · +{entry.points}" if entry.points else ""
        return (
            Bold(self.roster.shown(entry.author)),
            " hid ",
            Bold(Typed(self._hidden(entry))),
            score,
        )

    def _hidden(self, entry: Entry) -> str:
        return "".join(entry.text[start:end] for start, end in entry.highlights)

    def standings_note(self) -> Text:
        rule = "10 points for each word that you spotted, and 10 for each reader who missed yours."
        return rule if self.questions else "There were too few lines to guess about."

    def record(self, entry: Entry, votes: int) -> Record:
        hid = f"It hid “{self._hidden(entry)}”"
        made_of = f"{hid}, for {entry.points} points"
        return replace(super().record(entry, votes), set_words=hid, sum=made_of)

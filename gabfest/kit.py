"""All that a game's author needs. docs/adding-a-game.md shows how to use it."""

from bot.engine.dealing import draw_own_card
from bot.engine.game import Game
from bot.engine.intermission import INTERMISSION
from bot.engine.jury import Jury
from bot.engine.lobby import LOBBY
from bot.engine.options import Options, presets_with
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Move, Phase, Sieve
from bot.engine.transcript import PlayerText, Transcript
from bot.games.catalogue import GAMES
from bot.games.court_deck.builder import COMPOSING
from bot.games.court_deck.card_game import CardGame
from bot.games.court_deck.chain_game import Chain, ChainGame
from bot.games.court_deck.laying import Laying
from bot.games.court_deck.options import PLAIN, PlainOptions
from bot.games.entries.briefs import draw_brief
from bot.games.entries.chips import ChipGame
from bot.games.entries.computer import ComputerPlayer, StockLines
from bot.games.entries.entry import Entry, Trial
from bot.games.entries.game import EntryGame
from bot.games.entries.options import (
    NO_TRIALS,
    EntryOptions,
    JudgedOptions,
    QuizOptions,
    VotingOptions,
    lasting,
)
from bot.games.entries.pot import Pot
from bot.games.entries.wording import Wording
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.questions import Question
from bot.games.judged import JUDGED_PHASES, JudgedGame
from bot.games.phases.betting import BETTING
from bot.games.phases.exhibits import entry_panels
from bot.games.phases.review import REVIEW
from bot.games.phases.scores import SCORES
from bot.games.phases.showdown import SHOWDOWN, votes_cast
from bot.games.phases.trial import DEFENCE, DELIBERATION, next_trial_phase, trial_panels
from bot.games.phases.turns import Turns
from bot.games.phases.writing import ANSWERING, WRITING, Writing, require_text
from bot.games.soundalikes.deck import PUZZLES
from bot.games.stories.deck import WORDS
from bot.games.stories.spotting import Span, rarest_words, span_of, words_that_can_hide
from bot.language.dictionary import rarity
from bot.language.words import with_article
from bot.messages.panels import (
    Button,
    Choice,
    Choices,
    Form,
    Heading,
    Item,
    Media,
    Panel,
    Paragraph,
    Reply,
    Tone,
    note,
)
from bot.messages.refusal import Refusal
from bot.messages.text import (
    OR_BY_DM,
    Bold,
    Text,
    Typed,
    counted,
    lines,
    paragraphs,
    printed,
    quoted,
)
from bot.packs.brief_card import BRIEFS
from bot.packs.cards import Card
from bot.packs.dealer import Dealer
from bot.packs.deck import Deck
from bot.packs.word_card import WordCard
from bot.ports.events import Person
from bot.ports.history import Record

__all__ = [
    "ANSWERING", "BETTING", "BRIEFS", "COMPOSING", "DEFENCE", "DELIBERATION", "GAMES",
    "INTERMISSION", "JUDGED_PHASES", "LOBBY", "NO_TRIALS",
    "OR_BY_DM",
    "PLAIN", "PUZZLES", "REVIEW", "SCORES",
    "SHOWDOWN", "WORDS", "WRITING", "Bold", "Button", "Card", "CardGame", "Chain", "ChainGame",
    "ChipGame", "Choice", "Choices", "ComputerPlayer", "Dealer", "Deck", "Ending", "Entry",
    "EntryGame", "EntryOptions", "Form", "Game", "GuessingGame", "Heading", "Item", "JudgedGame",
    "JudgedOptions", "Jury", "Laying", "Media", "Moment", "Move", "Options", "Panel", "Paragraph",
    "Person", "Phase", "PlainOptions", "PlayerText", "Pot", "Question", "QuizOptions", "Record",
    "Refusal", "Reply", "Sieve", "Span", "StockLines", "Text", "Tone", "Transcript", "Trial",
    "Turns", "Typed", "VotingOptions", "WordCard", "Wording", "Writing", "counted", "draw_brief",
    "draw_own_card",
    "entry_panels", "lasting", "lines", "next_trial_phase", "note", "paragraphs", "presets_with",
    "printed", "quoted", "rarest_words", "rarity", "require_text", "span_of", "trial_panels",
    "votes_cast", "with_article", "words_that_can_hide",
]  # fmt: skip

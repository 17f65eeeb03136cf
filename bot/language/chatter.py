"""Recognises small talk: a greeting, or the words around a guess ("oh, is it … lol")."""

import re
from collections.abc import Sequence

from bot.language.dictionary import is_in_use
from bot.language.words import fold, words_in

MOST_WORDS = 7
_BETWEEN_GUESSES = re.compile(r"[,;/|\n]|[?.!]\s+\w|\s[-–—&+]\s|\b(?:or|and)\b", re.IGNORECASE)
_GREETING = re.compile(
    r"(?:hi+|hello+|he+y+|hiya|howdy|yo|good (?:morning|afternoon|evening)|help|menu|gab|rules"
    r"|how (?:do (?:i|we|you)|to) play|how does (?:this|it) work|what (?:is this|do i do)"
    r"|(?:let'?s )?play(?: a game| something)?)"
    r"(?: (?:there|me|please|pls|help|bot|gabfest|this))*"
)
_THANKS = ("thank", "thx", "ty", "cheers", "cool", "great", "done")
_SMALL_TALK = frozenset(
    """
    a an the i im ill id ive me my we you u it its itd is isnt was be been am are that thats this
    there has have had got gotta must might may could would should can cant do does did dont to of
    and or but if so not no nope yes yeah yea yep yup ok okay oh ooh ah aha ha hey hi well wait
    hang hold on um er eh huh hmm duh wow yay oops whoops lol haha omg god gosh damn man mate dude
    bro guys folks all just maybe perhaps surely sure right wrong correct think thinking thought
    guess guessing reckon bet say says saying said mean meant know hear hearing heard sound sounds
    like answer final go going with try how what about something then now again too course easy
    one get see please sorry thanks at last anyone else idea clue kidding joking boom bingo nice
    """.split()
)


def may_be_a_list(guess: str) -> bool:
    """Return True if the text has a comma, an "or" or another sign of several guesses."""
    return bool(_BETWEEN_GUESSES.search(guess))


def is_chatter(words: Sequence[str], guess: str) -> bool:
    """Return True if `words`, which surround the answer in `guess`, are only small talk.

    One meaningful word is allowed, unless the guess may be a list of several.
    """
    meaningful = (w for w in words if w not in _SMALL_TALK and w[-2:] != "ly" and is_in_use(w))
    return len(list(meaningful)) <= (not may_be_a_list(guess))


def is_small_talk(text: str) -> bool:
    """Return True for a short remark such as "ok, thanks!", or for an emoji by itself."""
    words = [word.replace("'", "") for word in words_in(fold(text))]
    return len(words) <= 3 and all(word in _SMALL_TALK or word in _THANKS for word in words)


def is_a_greeting(text: str) -> bool:
    """Return True if the whole text is a greeting or a request for help."""
    return len(text) < 40 and bool(
        _GREETING.fullmatch(" ".join(words_in(fold(text).replace("👋", " hi "))))
    )

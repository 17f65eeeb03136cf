"""A clue as phonemes for the voice: its own sounds, with the rhythm of its answer.

Speed alone does not turn a clue into its answer. Joining its words and moving the stress does.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from bot.language.answers import without_asides
from bot.language.sounds import Sounds, breaks, say
from bot.language.words import fold, words_in

# The voice learned from a British transcription.
_VOWELS = dict(
    pair.split(":")
    for pair in """
    AA:ɑː AE:æ AH:ʌ AO:ɔː AW:aʊ AY:aɪ EH:ɛ ER:ɜː EY:eɪ IH:ɪ IY:iː OW:əʊ OY:ɔɪ UH:ʊ UW:uː
    """.split()
)
_OFTEN_WEAK = ("AH", "ER", "IH", "IY")
_WEAK = {"AH": "ə", "ER": "ə", "IY": "i"}
_CONSONANTS = {"CH": "tʃ", "DH": "ð", "G": "ɡ", "HH": "h", "JH": "dʒ", "NG": "ŋ", "R": "ɹ"} | {
    "SH": "ʃ",
    "TH": "θ",
    "Y": "j",
    "ZH": "ʒ",
}
_VOICELESS = {"B": "P", "D": "T", "G": "K", "V": "F", "Z": "S", "DH": "TH", "JH": "CH"}
_STRESS = "ˈ"
_UNSTRESSED_WORDS = frozenset(
    "a an and are as at but by for from i in is it me my of on or the to was with you your".split()
)


def _stress_in(word: Sounds) -> int | None:
    """Guess the position of a word's stressed vowel, which the dictionary does not mark.

    The guess is the first vowel that is seldom weak, or else the first vowel.
    """
    vowels = [place for place, sound in enumerate(word) if sound in _VOWELS]
    full = (at for at in vowels if word[at] not in _OFTEN_WEAK)
    return next(full, next(iter(vowels), None))


def _stresses(phrase: str, *, every_word: bool) -> Iterator[int]:
    """Yield the position of each stressed vowel among a phrase's sounds."""
    start = 0
    for typed, word in zip(words_in(phrase), say(phrase), strict=True):
        at = _stress_in(word)
        if at is not None and (every_word or fold(typed) not in _UNSTRESSED_WORDS):
            yield start + at
        start += len(word)


def _as_symbols(sounds: Sequence[str], stresses: set[int], gaps: set[int], gap: str) -> str:
    """Write sounds as phonetic symbols, with `gap` before each position in `gaps`."""
    symbols = []
    for place, sound in enumerate(sounds):
        if place in gaps:
            symbols.append(gap)
        if sound not in _VOWELS:
            symbols.append(_CONSONANTS.get(sound, sound.lower()))
        elif place in stresses:
            symbols.append(_STRESS + _VOWELS[sound])
        else:
            symbols.append(_WEAK.get(sound, _VOWELS[sound]))
        if sound == "ER" and place + 1 < len(sounds) and sounds[place + 1] in _VOWELS:
            symbols.append(_CONSONANTS["R"])
    return "".join(symbols) + "."


def _align(meant: Sounds, heard: Sounds) -> dict[int, int]:
    """Map each position in the answer's sounds to the matching position in the clue's."""
    return {
        theirs: ours
        for step in Levenshtein.opcodes(meant, heard)
        for theirs, ours in zip(
            range(step.src_start, step.src_end), range(step.dest_start, step.dest_end), strict=False
        )
    }


def _slurred(heard: Sounds, meant: Sounds) -> Sounds:
    """Drop each h or doubled consonant of the clue that the answer lacks, as quick speech does."""
    needed = set(_align(meant, heard).values())
    plain = [_VOICELESS.get(sound, sound) for sound in heard]
    doubled = {at + on for at, (a, b) in enumerate(pairwise(plain)) if a == b for on in (0, 1)}
    return tuple(
        sound
        for at, sound in enumerate(heard)
        if at in needed or sound in _VOWELS or not (sound == "HH" or at in doubled)
    )


def run_together(clue: str, answer: str) -> str:
    """Return the clue's phonemes, with the stresses and word breaks of its answer."""
    words = say(answer := without_asides(answer))
    heard = _slurred(sum(say(clue), ()), meant := sum(words, ()))
    places = _align(meant, heard)
    stresses = {places[at] for at in _stresses(answer, every_word=False) if at in places}
    # A vowel that loses its stress goes weak, as the answer's is.
    weak = {place: meant[at] for at, place in places.items() if meant[at] in _OFTEN_WEAK}
    sounds = [
        weak.get(at, sound) if sound in _VOWELS and at not in stresses else sound
        for at, sound in enumerate(heard)
    ]
    return _as_symbols(sounds, stresses, {places[at] for at in breaks(words) if at in places}, " ")


def word_by_word(clue: str) -> str:
    """Return the clue's phonemes as separate words, as someone who is stuck would read it.

    `run_together` is measured against this.
    """
    words = say(clue)
    return _as_symbols(sum(words, ()), set(_stresses(clue, every_word=True)), breaks(words), ", ")

"""Ways of typing one thing: "colour" and "color", "St" and "street", "21st" and "twenty first"."""

import re
from itertools import chain, islice, product

from anyascii import anyascii
from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

from bot.language import numbers
from bot.language.words import SPELLED_EMOJI, fold, words_in

Words = tuple[str, ...]

_AMERICAN: dict[str, str] = BRITISH_ENGLISH_SPELLINGS | {
    "doughnut": "donut", "doughnuts": "donuts", "mum": "mom", "mums": "moms", "whisky": "whiskey",
    "okay": "ok", "maths": "math", "chilli": "chili", "barbeque": "barbecue",
}  # fmt: skip
_SHORT_FOR = {
    short: tuple(long.replace("_", " ").split(","))
    for short, long in (row.split(":") for row in """
        st:street,saint ave:avenue rd:road blvd:boulevard ln:lane sq:square mt:mount,mountain
        ft:fort,feet,foot dr:doctor,drive mr:mister mrs:missus prof:professor capt:captain
        sgt:sergeant lt:lieutenant jr:junior sr:senior vs:versus v:versus dept:department
        govt:government intl:international xmas:christmas bday:birthday tv:television bbq:barbecue
        hr:hour hrs:hours min:minute mins:minutes sec:second secs:seconds lb:pound lbs:pounds
        ny:new_york nyc:new_york_city,new_york la:los_angeles usa:united_states uk:united_kingdom
        u:you ur:your,youre r:are y:why c:see b:be n:and w:with 2:to,too 4:for pls:please plz:please
        thx:thanks ppl:people thru:through tho:though nite:night til:until,till till:until
        gonna:going_to wanna:want_to gotta:got_to bc:because cuz:because b4:before gr8:great
        fav:favorite fave:favorite
    """.split())
}  # fmt: skip
_SIGNS = {"&amp;": " and ", "&": " and ", "+": " and ", "%": " percent ", "@": " at "}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
_SAID_ALOUD = {
    "+": ("plus",), "#": ("number", "sharp", "hashtag"), "=": ("equals",), "°": ("degrees",),
    "❤": ("love", "heart"), "♥": ("love", "heart"), "²": ("squared",), "π": ("pi",),
    "×": ("times", "x", "by"), "÷": ("divided by",), "½": ("half", "and a half"),
    "¼": ("and a quarter",), "¾": ("and three quarters",), "/": ("slash",), ".com": ("dot com",),
    "★": ("star",), "&": (), "%": (),
    "@": (), "™": (), "®": (), "©": (),
}  # fmt: skip
_SYMBOL = re.compile("|".join(map(re.escape, _SAID_ALOUD)))
_AS_A_LETTER = re.compile(r"(?<=[A-Za-z])[$!@](?=[A-Za-z])|\$(?=[A-Za-z])|(?<=[A-Za-z])\$")
_LETTERS = {"$": "s", "!": "i", "@": "a"}
_PRICE = re.compile(r"([$£€])(\d[\d,]*(?: (?:thousand|million|billion))?)", re.IGNORECASE)
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_EMOJI = re.compile(SPELLED_EMOJI)
_LATIN = re.compile("[\u00e0-\u024f]")
_ONLY_WORDS = re.compile(r"[A-Za-z ',.!?]*")
_UNPUNCTUATED = bytes.maketrans(b",.!?", b"    ")
_PARTS = re.compile(r"\b(?:b4|gr8)\b|\d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th|s)\b)?|[^\W\d]+")
_READ_SEVERAL_WAYS = frozenset((*_AMERICAN, *_SHORT_FOR, *numbers.ROMAN))
_MOST_READINGS = 32


def plain_letters(folded: str) -> str:
    """Replace Latin letters such as æ and ø with ASCII ones. Other alphabets are kept."""
    return folded if folded.isascii() else _LATIN.sub(lambda found: anyascii(found[0]), folded)


def american(word: str) -> str:
    return _AMERICAN.get(word, word)


def without_symbols(answer: str) -> set[str]:
    """Return the ways to type an answer with no symbol: each is left out, or is said aloud."""
    lettered = _AS_A_LETTER.sub(lambda sign: _LETTERS[sign[0]], answer)
    ways = {answer, lettered}
    for ending in ("", "s"):
        for sign, currency in _CURRENCIES.items():
            if any(price[1] == sign for price in _PRICE.finditer(lettered)):
                ways.add(_PRICE.sub(rf"\2 {currency}{ending}", lettered))
    for symbol in dict.fromkeys(_SYMBOL.findall(answer)):
        words = ("", *_SAID_ALOUD[symbol])
        more = (way.replace(symbol, f" {word} ") for way in sorted(ways) for word in words)
        ways |= set(islice(more, _MOST_READINGS))
    return (ways | {_SYMBOL.sub(" ", answer)}) - {answer}


def _readings_of_word(word: str) -> list[Words]:
    """Return each sequence of words that one typed word may stand for."""
    said = numbers.said(word)
    first = said[0] if said and word not in numbers.ROMAN else "and" if word == "n" else word
    ways = (first, word, american(word), *said, *_SHORT_FOR.get(word, ()))
    return list(dict.fromkeys(tuple(way.split()) for way in ways))


def readings(text: str) -> list[Words]:
    """Return each sequence of words that a text may stand for, the most literal first."""
    text = text.replace("'n'", " n ").replace("’n’", " n ")
    if _ONLY_WORDS.fullmatch(text):  # Most guesses, and five times as quick.
        words = text.encode().translate(_UNPUNCTUATED, b"'").decode().lower().split()
        if _READ_SEVERAL_WAYS.isdisjoint(words):
            return [tuple(words)]
    else:
        spaced = fold(_SIGN.sub(lambda sign: _SIGNS[sign[0]], _EMOJI.sub(" ", text)))
        words = _PARTS.findall(plain_letters(" ".join(words_in(spaced))).replace("'", ""))
    ways = {word: _readings_of_word(word) for word in words}
    mixtures = islice(product(*ways.values()), _MOST_READINGS)
    meanings = (dict(zip(ways, mixture, strict=True)) for mixture in mixtures)
    return [tuple(chain(*map(meant.__getitem__, words))) for meant in meanings]

"""The languages that a pack can be in, and which of them a list of words is likeliest to be."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from bot.language.dictionary import is_word
from bot.language.scripts import tokens_in
from bot.language.words import fold

ENGLISH, OTHER = "en", "other"
_WITH_FORMS = """
    ar:Arabic ast:Asturian bg:Bulgarian ca:Catalan cs:Czech cy:Welsh da:Danish de:German el:Greek
    en:English eo:Esperanto es:Spanish et:Estonian fa:Persian fi:Finnish fr:French ga:Irish
    gd:Gaelic gl:Galician gv:Manx hbs:Serbo-Croatian he:Hebrew hi:Hindi hu:Hungarian hy:Armenian
    id:Indonesian is:Icelandic it:Italian ka:Georgian la:Latin lb:Luxembourgish lt:Lithuanian
    lv:Latvian mk:Macedonian ml:Malayalam ms:Malay nb:Norwegian nl:Dutch nn:Nynorsk pl:Polish
    pt:Portuguese ro:Romanian ru:Russian se:Sami sk:Slovak sl:Slovene sq:Albanian sv:Swedish
    sw:Swahili tl:Tagalog tr:Turkish uk:Ukrainian
"""
_WITHOUT_FORMS = """
    af:Afrikaans bn:Bengali eu:Basque ja:Japanese km:Khmer ko:Korean lo:Lao my:Burmese ta:Tamil
    te:Telugu th:Thai ur:Urdu vi:Vietnamese zh:Chinese
"""
NAMES = dict(one.split(":") for one in (_WITH_FORMS + _WITHOUT_FORMS).split()) | {
    OTHER: "another language"
}
_OTHER_NAMES = """
    deutsch:de espanol:es castellano:es francais:fr italiano:it portugues:pt nederlands:nl polski:pl
    svenska:sv dansk:da norsk:nb no:nb suomi:fi turkce:tr русскии:ru украінська:uk 日本語:ja 中文:zh
    mandarin:zh cantonese:zh farsi:fa filipino:tl slovenian:sl croatian:hbs hr:hbs serbian:hbs
    sr:hbs bosnian:hbs bs:hbs
"""
_CODES = {
    **{fold(typed): code for code, name in NAMES.items() for typed in (code, name)},
    **dict(one.split(":") for one in _OTHER_NAMES.split()),
}
_BY_SCRIPT = {
    "LATIN": "es fr de pt it nl", "CYRILLIC": "ru uk bg", "ARABIC": "ar fa", "GREEK": "el",
    "HEBREW": "he", "DEVANAGARI": "hi", "HIRAGANA": "ja", "KATAKANA": "ja", "CJK": "zh",
    "HANGUL": "ko", "THAI": "th", "ARMENIAN": "hy", "GEORGIAN": "ka", "MALAYALAM": "ml",
    "BENGALI": "bn", "TAMIL": "ta", "TELUGU": "te", "KHMER": "km", "LAO": "lo", "MYANMAR": "my",
}  # fmt: skip
"""The languages that are tried for each script. Trying one takes up to a second."""
_BY_LETTERS = {
    "äö": "de sv fi", "åæø": "sv da nb", "ıİğş": "tr", "łżźąęś": "pl", "čřěůš": "cs sk hbs sl",
    "őű": "hu", "țș": "ro", "ơưạảếệ": "vi",
}  # fmt: skip
"""The languages that are tried instead if the words have one of these letters. Later ones win."""
_SAMPLE = 200


def code_for(typed: str) -> str:
    """Return the code of a language that is given by name or as "pt-BR", or "" if unknown."""
    name = fold(typed.strip())
    return _CODES.get(name) or _CODES.get(name.replace("_", "-").partition("-")[0], "")


def _read_forms(language: str) -> Mapping[str, str]:
    from simplemma.strategies import LOW_MEMORY_DICTIONARY_FACTORY

    if f" {language}:" not in _WITH_FORMS:
        return {}
    # The factory is thrown away, so that it keeps no language that was only tried.
    return type(LOW_MEMORY_DICTIONARY_FACTORY)().get_dictionary(language)


@cache
def forms_in(language: str) -> Mapping[str, str]:
    """Return a mapping from each word of a language to the word that it is a form of.

    It is empty for a language that simplemma lacks. The first call can take two seconds.
    """
    return _read_forms(language)


def _sample_of(phrases: Sequence[str]) -> list[str]:
    spread = phrases[:: 1 + len(phrases) // _SAMPLE]
    return [token[0].lower() for one in spread for token in tokens_in(one) if token[0][0].isalpha()]


def is_mostly_english(phrases: Sequence[str]) -> bool:
    words = [fold(word) for word in _sample_of(phrases)]
    return 2 * sum(is_word(word) or is_word(word.title()) for word in words) >= len(words)


def likeliest(phrases: Sequence[str]) -> str:
    """Return the code of the language other than English that phrases seem to be in, or ""."""
    if is_mostly_english(phrases):
        return ""
    words = _sample_of(phrases)
    scripts = Counter(unicodedata.name(word[0], "?").split()[0] for word in words)
    if scripts["HIRAGANA"] or scripts["KATAKANA"]:
        scripts["HIRAGANA"] += scripts.pop("CJK", 0)
    candidates = _BY_SCRIPT.get(max(scripts, key=scripts.__getitem__, default=""), "").split()
    letters = set("".join(words))
    for telling, languages in _BY_LETTERS.items():
        candidates = languages.split() if letters & set(telling) else candidates
    if len(candidates) < 2:
        return "".join(candidates)

    def known(language: str) -> int:
        forms = _read_forms(language)
        return sum(word in forms or word.title() in forms for word in words)

    counts = {language: known(language) for language in candidates}
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] > len(words) else ""

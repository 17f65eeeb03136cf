"""Recognises a word's forms: "swam" is a form of "swim", but "corner" is not one of "corn"."""

import re
from functools import lru_cache

from bot.language.dictionary import is_word, lemma


def _pairs(table: str) -> frozenset[tuple[str, str]]:
    rows = (row.split(":") for row in table.split())
    return frozenset((word, form) for word, forms in rows for form in forms.split(","))


# The dictionary gives a spelling one parent, so it misses forms that are also words themselves.
_IRREGULAR_FORMS = _pairs("""
    bear:bore,born,borne bend:bent bind:bound bite:bit,bitten break:broke,broken burn:burnt
    choose:chosen cling:clung creep:crept deal:dealt die:dice dive:dove draw:drawn drink:drunk
    drive:drove,driven fall:fell,fallen feed:fed feel:felt find:found forget:forgotten
    freeze:frozen give:given grind:ground grow:grown hang:hung hide:hidden hold:held know:known
    lay:laid lead:led leave:left lend:lent lie:lay,lain light:lit lose:lost mean:meant meet:met
    mistake:mistaken person:people ride:rode,ridden ring:rang,rung rise:rose,risen say:said
    see:saw,seen shake:shook,shaken shoot:shot shrink:shrunk,shrunken sing:sung sink:sunk,sunken
    slay:slew,slain slide:slid smell:smelt speak:spoke,spoken spell:spelt spend:spent spit:spat
    steal:stole,stolen stick:stuck strike:struck,stricken swear:sworn swell:swollen take:taken
    tear:tore,torn think:thought wake:woke wear:worn weave:wove,woven win:won wind:wound
    write:written bad:worse,worst good:better,best far:farther,further,farthest,furthest
    axis:axes basis:bases datum:data medium:media bacterium:bacteria penny:pence ox:oxen
    go:gone true:truly whole:wholly due:duly beauty:beautiful
""")

# Words that the spelling rules would make, but that mean something else.
_FALSE_FRIENDS = _pairs("""
    ear:early hard:hardly bare:barely on:only app:apply imp:imply rep:reply sup:supply comp:comply
    bell:belly bull:bully doll:dolly fill:filly gull:gully bur:burly cur:curly sill:silly
    tall:tally sing:singly pal:pally dill:dilly mull:mully grizzle:grizzly supple:supply
    busy:business wit:witness grate:grateful,gratefully,ungrateful fit:fitful,fitfully
    bash:bashful,bashfully list:listless,listlessly hap:hapless less:unless til:until it:unit
    ion:union,unions canny:uncanny new:news even:evening,evenings her:herring wick:wicked
    see:seed fee:feed wee:weed be:bed she:shed we:wed pud:pudding inn:inning awn:awning
    rug:rugged stock:stockings hi:his ha:has cleave:cleft safe:saves numb:number flip:flipper
    crumb:crumbly fancy:fanciful,fancifully
""")

_VOWEL_THEN_CONSONANT = re.compile(r"(?:^|[^aeiou]|qu)[aeiou][^aeiouwxy]$")
_CLITIC = re.compile(r"(?:'(?:s|d|ll|ve|re)){1,2}$")


def without_clitic(word: str) -> str:
    """Take off 's, 'd, 'll, 've or 're."""
    return _CLITIC.sub("", word) if "'" in word else word


def is_form(form: str, word: str) -> bool:
    """Return True if `form` is a form of `word`. Both must be folded.

    The prefixes re- and de- count only if a card lists them, since "record" is no form of "cord".
    """
    if (word, form) in _FALSE_FRIENDS:
        return False
    if _is_suffixed(form, word):
        return True
    return form.startswith("un") and is_word(form) and _is_suffixed(form[2:], word)


def _is_suffixed(form: str, word: str) -> bool:
    return (word, form) not in _FALSE_FRIENDS and (_is_spelling(form, word) or lemma(form) == word)


@lru_cache(maxsize=4096)  # More than a deck, or many games at once would each cost more.
def possible_spellings(word: str) -> frozenset[str]:
    """Return the forms that the spelling rules allow, without asking the slow dictionary."""
    irregular = (form for root, form in _IRREGULAR_FORMS if root == word)
    regular = (*_inflected(word), *_before_vowel(word, "er"), *_derived(word))
    return frozenset((word, *irregular, *regular))


@lru_cache(maxsize=4096)
def spellings_of(word: str) -> tuple[str, ...]:
    """Return the forms of a word that both the spelling rules and the dictionary allow."""
    return tuple(form for form in possible_spellings(word) if _is_spelling(form, word))


def _is_spelling(form: str, word: str) -> bool:
    if form == word or (word, form) in _IRREGULAR_FORMS:
        return True
    if form not in possible_spellings(word):
        return False
    if not is_word(word):  # The dictionary cannot judge the forms of a made-up word.
        return form in _inflected(word)
    if form in _before_vowel(word, "er"):
        return is_word(form) and any(lemma(most) == word for most in _before_vowel(word, "est"))
    return is_word(form)


def _inflected(word: str) -> set[str]:
    return {*_plurals(word), *_before_vowel(word, "ed"), *_before_vowel(word, "ing")}


def _derived(word: str) -> set[str]:
    soft = word[:-1] + "i" if re.search(r"[^aeiou]y$", word) else word
    derived = {soft + ending for ending in ("ness", "ful", "fully", "fulness", "less", "lessly")}
    derived |= {word + "ness", word + "ly", soft + "ly"}
    if re.search(r"[^aeiou]le$", word):
        derived.add(word[:-1] + "y")
    elif word.endswith("ic"):
        derived.add(word + "ally")
    elif word.endswith("ll"):
        derived.add(word + "y")
    return derived


def _plurals(word: str) -> set[str]:
    if re.search(r"[^aeiou]y$", word):
        return {word[:-1] + "ies"}
    if re.search(r"(?:[sxz]|sh)$", word):
        return {word + "es"}
    if re.search(r"(?:o|ch)$", word):
        return {word + "s", word + "es"}
    return {word + "s", re.sub(r"(?<=[laoir])fe?$", "ves", word)}


def _before_vowel(word: str, ending: str) -> set[str]:
    """Spell a word with an ending that starts with a vowel: hopped, hoped, tried, lying."""
    if ending == "ing" and word.endswith("ie"):
        return {word[:-2] + "ying"}
    if ending == "ing" and word.endswith(("ee", "oe", "ye")):
        return {word + ending}
    if word.endswith("e"):
        return {word[:-1] + ending}
    if ending != "ing" and re.search(r"[^aeiou]y$", word):
        return {word[:-1] + "i" + ending}
    if _VOWEL_THEN_CONSONANT.search(word):
        doubled = word + ("k" if word.endswith("c") else word[-1]) + ending
        one_syllable = len(re.findall(r"[aeiouy]+", word)) == 1
        return {doubled} if one_syllable else {doubled, word + ending}
    return {word + ending}

"""How computer players write: a hero, and one misadventure for each word."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from bot.games.stories.scoring import score_story
from bot.language.dictionary import is_word
from bot.language.languages import ENGLISH
from bot.language.words import fold, with_article, words_in
from bot.packs.word_card import WordCard

_HEROES = (
    "my landlord", "Grandma", "our newest intern", "the mayor", "my dentist", "Uncle Boris",
    "the head of accounts", "a retired magician", "my driving instructor", "the substitute teacher",
    "our wedding planner", "the night watchman", "my life coach", "the king's accountant",
)  # fmt: skip
_OPENINGS = (
    "Last Tuesday,", "Against legal advice,", "Five minutes into the job,", "To impress a date,",
    "According to the police report,", "On live television,", "After nine coffees,",
    "For tax reasons,", "While I was on mute,", "In the middle of my speech,", "To win a bet,",
)  # fmt: skip
ENDINGS = (
    "We do not talk about it.", "The insurance does not cover this.", "Five stars.",
    "And that is why I was late.", "There is now a sign about it.", "It was a team-building day.",
    "The sequel is out in March.", "Everyone got promoted.", "Mother was so proud.",
    "Nobody has seen the cat since.", "It is still the best birthday I ever had.",
    "The committee has been informed.", "We are calling it a pilot scheme.", "No refunds.",
    "The museum has asked for it back.", "It counts as exercise.", "I took the minutes.",
    "The neighbours have moved.", "That was only the rehearsal.", "It won a regional award.",
    "Please stop ringing about it.", "The geese saw everything.", "We go again on Thursday.",
    "It is all in the handbook.", "The fire brigade was very kind.", "I blame the font.",
    "This could have been an email.", "The vicar is still sulking.", "It looked easier online.",
    "We kept the deposit.", "Anyway, how was your weekend?", "The statue is unveiled in June.",
    "Technically, it was a draw.", "My lawyer has stopped laughing.", "It is now a tradition.",
    "The parrot refuses to testify.", "There were biscuits afterwards.", "Ticket closed.",
    "I have been asked to write a memoir.", "The map has been updated.", "Nobody clapped.",
)  # fmt: skip
_VICTIMS = (
    "the office printer",
    "my sandwich",
    "a parked bus",
    "the neighbours",
    "the wedding cake",
)

# {a} is the word with "a" or "an"; {it} is the bare word; {victim} is whatever it is done to.
_MISADVENTURES = {
    "creature": (
        "lost a staring contest to {a}", "hired {a} as a lawyer", "blamed everything on {a}",
        "came to work dressed as {a}", "left the company to {a}", "took dance lessons from {a}",
        "challenged {a} to a duel", "got a bad review from {a}", "lost the election to {a}",
        "sublet the bathtub to {a}", "sent {a} to the meeting instead", "owed money to {a}",
    ),
    "thing": (
        "tried to pay the rent with {a}", "swapped the family car for {a}", "apologised to {a}",
        "wrote a love song about {a}", "claimed {a} on expenses", "brought {a} to the interview",
        "spent our savings on {a}", "named the baby after {a}", "bribed the referee with {a}",
        "mistook {a} for a hat", "tried to return {a} without a receipt", "made soup out of {a}",
        "found {a} in the dishwasher", "thanked {a} in the acceptance speech",
    ),
    "stuff": (
        "ordered nine tons of {it}", "demanded to be paid in {it}", "declared war on {it}",
        "gave a two-hour talk on {it}", "launched a perfume that smells of {it}",
        "gave up {it} for almost an hour", "listed {it} as a special skill",
    ),
    "place": (
        "got banned from {a}", "turned my bedroom into {a}", "held a board meeting in {a}",
        "accidentally bought {a}", "hid from the boss in {a}", "got lost in {a} for a week",
        "gave {a} a one-star review",
    ),
    "verb": (
        "began to {it} during the quiet part", "taught the goldfish to {it}",
        "refused to {it} without a contract", "paid a stranger to {it}",
        "had to {it} in front of the judge", "forgot how to {it}",
        "promised never to {it} at a funeral again", "used the company card to {it}",
    ),
    "action": (
        "tried to {it} {victim}", "threatened to {it} {victim}", "got a licence to {it} {victim}",
        "asked me to {it} {victim}", "stayed up all night to {it} {victim}",
        "formed a committee to {it} {victim}", "took a day off to {it} {victim}",
    ),
    "describer": (
        "called my haircut {it}", "was voted the most {it} person in town",
        "wrote {a} letter to the queen", "made {a} attempt at a cartwheel",
        "served everyone {a} lasagne", "demanded a more {it} chair",
        "described the budget as {it}", "did {a} impression of me",
    ),
    "": (
        "shouted “{it}” at a pigeon", "got a tattoo that says “{it}”",
        "changed every password to “{it}”", "named a boat “{it}”",
    ),
}  # fmt: skip
_MOST_LOOKUPS = 12
"""The most words of a story to look up. The dictionary is slow, and a dozen tell enough."""
_JOINS = {"and", "or", "the", "a", "an"}
_NOUNS = ("creature", "thing", "place")

REASONS = (
    "It means {meaning}, and I do not see that here.",
    "My dictionary says: {meaning}. My dictionary is upset.",
    "Last time I looked, it meant {meaning}.",
)


@lru_cache(maxsize=256)  # Every computer asks it of every story that it reads.
def is_salad(text: str, cards: tuple[WordCard, ...]) -> bool:
    """Return True if a story is only a list of words, a chant or a mashed keyboard.

    Computer players can spot those, though they cannot tell sense from nonsense. They
    read only English.
    """
    if any(card.language != ENGLISH for card in cards):
        return False
    uses, words = score_story(cards, text).uses, [fold(word) for word in words_in(text)]
    others = set(words) - {fold(use.word.text) for use in uses} - _JOINS
    known = sum(map(is_word, sample := sorted(others)[:_MOST_LOOKUPS]))
    too_few = len(others) < max(2, len(uses) // 2 + 1)
    return too_few or 2 * known <= len(sample) or 5 * len(set(words)) < 2 * len(words)


def _unused_line(lines: Sequence[str], told: str, rng: Random) -> str:
    """Pick a line that nobody has used in this round, or any line if all have been used."""
    untold = [line for line in lines if max(re.split(r"{\w+}", line), key=len) not in told]
    return rng.choice(untold or lines)


def write_story(cards: Sequence[WordCard], rng: Random, told: str = "") -> str:
    # Like people, they sometimes forget a word or run out of breath, and so can be beaten.
    cards = rng.sample(cards, len(cards) - (rng.random() < 0.2))
    deeds = _misadventures(cards, told, rng)
    hero, opening = _unused_line(_HEROES, told, rng), _unused_line(_OPENINGS, told, rng)
    if len(deeds) > 2 and rng.random() < 0.4:
        plot = f"{_joined_with_and(deeds[:2])}. Then I {_joined_with_and(deeds[2:])}"
    else:
        plot = _joined_with_and(deeds)
    return f"{opening} {hero} {plot}."


def _misadventures(cards: Sequence[WordCard], told: str, rng: Random) -> list[str]:
    """Turn the cards into a shuffled list of things that the hero did.

    Describers are attached to nouns, and nouns become the objects of actions, so that five words
    make a short tale.
    """
    describers = [card.word for card in cards if card.kind == "describer"]
    nouns = [
        (card.kind, f"{describers.pop()} {card.word}" if describers else card.word)
        for card in cards
        if card.kind in _NOUNS
    ]
    parts: list[tuple[str, str, str]] = [("describer", word, "") for word in describers]
    for card in cards:
        if card.kind not in (*_NOUNS, "describer"):
            suffers = card.kind == "action" and nouns
            victim = with_article(nouns.pop()[1]) if suffers else rng.choice(_VICTIMS)
            parts.append((card.kind, card.word, victim))
    parts += [(kind, phrase, "") for kind, phrase in nouns]
    rng.shuffle(parts)
    deeds: list[str] = []
    for kind, phrase, victim in parts:
        deed = _unused_line(_MISADVENTURES[kind], " ".join([told, *deeds]), rng)
        deeds.append(deed.format(it=phrase, a=with_article(phrase), victim=victim))
    return deeds


def _joined_with_and(deeds: Sequence[str]) -> str:
    return f"{', '.join(deeds[:-1])} and {deeds[-1]}" if len(deeds) > 1 else deeds[0]

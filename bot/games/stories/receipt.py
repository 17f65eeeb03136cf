"""The receipt that shows a story's points, word by word, and what would improve them."""

from collections.abc import Sequence

from bot.games.stories.scoring import Ruling, Score
from bot.games.stories.uses import near_miss
from bot.messages.text import Bold, Text, lines, listed, paragraphs, printed, quoted
from bot.packs.word_card import WordCard

_WHY_NOT = {
    Ruling.IN_A_ROW: " is one of three game words in a row; put another word between them",
    Ruling.REPEATED: " repeats it, and a 1-point word scores only if it is used just once",
    Ruling.NAME: " has a capital that makes it a name; use a small letter",
}


def receipt_by_votes(cards: Sequence[WordCard], score: Score) -> Text:
    """List which words a story has used, where votes decide and each is worth the same."""
    has_all = len(score.uses) == len(cards)
    rest = "You used every word. The rest is up to the room. " if has_all else ""
    rows = (_row(card, score) for card in cards)
    return paragraphs(lines(*rows), f"{rest}You can change it until time is up.")


def receipt(cards: Sequence[WordCard], score: Score, *, handicapped: bool) -> Text:
    rows = [_row(card, score) for card in sorted(cards, key=lambda card: card.points)]
    if score.doubling:
        rows.append(("✓ ", Bold("all in one sentence"), f" +{score.doubling}"))
    tail = "Your last sentence trails off, so it was ignored. End it with a full stop."
    return paragraphs(
        lines(*rows),
        tail if score.unfinished else "",
        "Your handicap is on: no doubling, no second uses." if handicapped else _tip(cards, score),
        "You can change it until time is up.",
    )


def _row(card: WordCard, score: Score) -> Text:
    word = Bold(printed(card.word))
    if scoring := score.scoring(card.word):
        again = f", and again +{card.points}" * (len(scoring) - 1)
        return ("✓ ", word, f" +{scoring[0].points}", again)
    typed = {use.ruling: quoted(use.word.text, 40) for use in score.uses if use.card is card}
    for ruling, why in _WHY_NOT.items():
        if ruling in typed:
            return ("✗ ", word, ": ", typed[ruling], why)
    if miss := near_miss(card, score.other_words):
        return ("✗ ", word, ": ", quoted(miss, 40), " is nearly it; check the spelling")
    return ("✗ ", word, ": not used")


def _tip(cards: Sequence[WordCard], score: Score) -> Text:
    if not score.doubling:
        return f"Tip: get all {len(cards)} words into one sentence and it scores double."
    once = [card for card in cards if card.points == 2 and len(score.scoring(card.word)) == 1]
    if not once:
        return ""
    words = listed([Bold(printed(card.word)) for card in once])
    return ("Tip: a second use of ", words, " scores too, once every word has appeared.")

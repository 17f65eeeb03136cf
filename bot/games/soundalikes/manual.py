"""The rules of Soundalikes and its race, as players are told them in chat."""

_EXAMPLE = "Say the clue aloud until it is a phrase: “Day Cowed That Rash” is “take out the trash”."
_GUESSING = (
    "Guessing",
    "Press Guess or send me a DM, one guess at a time. Wrong guesses cost nothing. Capitals, "
    "punctuation, spaces and one typo make no difference. The host can award a refused guess.",
)
_PUZZLES = (
    "The puzzles",
    "A clue is a string of unrelated words. Said aloud, it sounds like a phrase, a name or a "
    "place: “Day Cowed That Rash” is “take out the trash”.",
)

IN_BRIEF = (
    _EXAMPLE,
    "Sides take turns at three puzzles, against the clock. Speed earns a bonus.",
    "What you miss, the other side can steal.",
)
RULES = (
    _PUZZLES,
    (
        "A turn",
        "Three puzzles in two minutes, 1 point each. I give hints as time passes. The lead "
        "guesser may pass. All three add 3 within 40 seconds, 2 within 80, and otherwise 1.",
    ),
    ("Steals", "The other team can then steal the puzzles that were missed, for 1 point each."),
    _GUESSING,
    (
        "How many play",
        "Four or more make two teams. Three take turns to guess and to steal. Two alternate, "
        "with no hints or steals. For voice chat, add coach=human.",
    ),
)

RACE_IN_BRIEF = (
    _EXAMPLE,
    "Everyone guesses each puzzle privately, as often as they like.",
    "It is worth 2 points before the hint, and 1 after.",
)
RACE_RULES = (
    _PUZZLES,
    ("The race", "You have 40 seconds a puzzle. It is worth 2 until the hint at halfway, then 1."),
    _GUESSING,
)

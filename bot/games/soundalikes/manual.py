"""The rules of Soundalikes and its race, as players are told them in chat."""

_EXAMPLE = "Say the clue aloud until it is a phrase: “Day Cowed That Rash” is “take out the trash”."
_GUESSING = (
    "Guessing",
    "Press Guess, and send one guess at a time. Wrong guesses cost nothing. Capitals, "
    "punctuation, spaces and one typo make no difference. The host can award a refused guess. "
    "Proud of a wrong one? Show This One puts it beside the answer, without your name.",
)
_PUZZLES = (
    "The puzzles",
    "A clue is a string of unrelated words. Said aloud, it sounds like a phrase, a name or a "
    "place: “Day Cowed That Rash” is “take out the trash”.",
)

IN_BRIEF = (
    _EXAMPLE,
    "With six or more, everyone guesses, and the team with the larger share of solvers scores.",
    "With fewer, sides take turns against the clock, and can steal what the other side misses.",
)
RULES = (
    _PUZZLES,
    (
        "Six or more",
        "Everyone guesses every puzzle privately. The team with the larger share of solvers takes "
        "1 point: 2 of 3 beats 2 of 4. Equal shares go to the team that solved first. Only players "
        "who have guessed in the last three puzzles are counted. A tied game goes to the team with "
        "the most first solves.",
    ),
    (
        "Fewer, or classic",
        "A turn is three puzzles in two minutes, 1 point each. The lead guesser may pass. "
        "All three add 3 within 40 seconds, 2 within 80, and otherwise 1. The other side can then "
        "steal those that were missed.",
    ),
    _GUESSING,
    (
        "How many play",
        "Four or more make two teams. Three take turns to guess and to steal. Two alternate, "
        "with no hints or steals. For voice chat, add coach=human.",
    ),
)


def turns_in_brief(*, has_a_coach: bool, steals_from_memory: bool) -> tuple[str, ...]:
    """Return the rules in brief for a game that is played in turns, however many play."""
    turns = "Sides take turns to solve three puzzles against the clock."
    coach = "A coach sees the answers, and presses Correct when they hear one."
    steal = "What you miss, the other side can steal."
    if steals_from_memory:
        steal = "What you miss, one player on the other side can steal from memory."
    return _EXAMPLE, f"{turns} {coach}" if has_a_coach else turns, steal


RACE_IN_BRIEF = (
    _EXAMPLE,
    "Everyone guesses each puzzle privately, as often as they like.",
    "The sooner you solve it the more it is worth. Keep the answer to yourself.",
)
RACE_WITHOUT_SPEED_IN_BRIEF = (
    *RACE_IN_BRIEF[:2],
    "It is worth 2 points before the hint, and 1 after. Keep the answer to yourself.",
)
RACE_BY_DAY_IN_BRIEF = (
    *RACE_IN_BRIEF[:2],
    "Every solve is worth 1 point, however long it takes. Keep the answer to yourself.",
)
RACE_RULES = (
    _PUZZLES,
    (
        "The race",
        "You have 40 seconds a puzzle. It is worth 3 before the first hint, 2 before the second "
        "and 1 after, with 1 more for the first to solve it. A tie goes to the lower total time. "
        "An answer typed in the chat is worth only 1. In classic it is 2 before the hint, then 1.",
    ),
    _GUESSING,
)

TOGETHER_IN_BRIEF = (
    _EXAMPLE,
    "You are all on one side, and any of you can answer. A miss costs one of three lives.",
    "The clock shortens with every puzzle. Beat your best run.",
)
TOGETHER_RULES = (
    _PUZZLES,
    (
        "The run",
        "The first puzzle has 30 seconds, and each has 2 fewer, down to 12. Hints are free. The "
        "run ends with your third miss, and the best run of the same people is kept.",
    ),
    _GUESSING,
)

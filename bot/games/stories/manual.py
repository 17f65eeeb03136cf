"""The rules of Stories, as players are told them in chat."""

IN_BRIEF = (
    "You get a few words. Write a very short story that uses them.",
    "Each word scores, and all of them in one sentence score double.",
    "Then everyone reads the stories and votes.",
)

RULES = (
    (
        "Write",
        "Press Write or send me a DM, with up to 600 characters. I show your points at once, and "
        "you can change your story until time is up. Press Done when you are happy.",
    ),
    (
        "Score",
        "Each word is worth 1 or 2, in any real form: swim, swam, swimming. All the words in one "
        "sentence double that sentence. Once every word has scored, a 2-point word scores one "
        "more time.",
    ),
    (
        "What scores nothing",
        "A 1-point word used twice. Three game words in a row. A word used as a name. A last "
        "sentence that trails off…",
    ),
    (
        "Vote",
        "Thumbs up if it makes sense as a story, thumbs down if not. A rejected story scores 0, "
        "and a tie goes to the author. Pick a favourite too."
        " With three sides or more, points stop at full marks (every word, doubled) and the votes "
        "share 30. With scoring=cards, the favourite wins 10.",
    ),
    (
        "Challenge",
        "Think a word was misused? Challenge it, and say what it means. The author defends and "
        "the jury votes. Win, and you take that word's points. Lose, and it may cost you as many.",
    ),
)

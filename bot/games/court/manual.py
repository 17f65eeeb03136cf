"""The rules of Court, as players are told them in chat."""

IN_BRIEF = (
    "You get ten cards. Make one sentence from them, using one word from each.",
    "More cards and harder words score more, and so does making the room laugh.",
    "Anyone can object to it. Then you defend it, and the jury decides.",
)

RULES = (
    (
        "Write",
        "Press Build and tap your words, or press Write and type, or send me a DM. Use 2 to 10 "
        "cards, and one word or phrase from each, just as printed. "
        "Capitals and punctuation are free; “a” can be “an”.",
    ),
    (
        "Score",
        "A word is worth 5, or 10 or 20 where marked. All ten cards add 10. Being first to lock "
        "adds 10, but a locked sentence cannot change. With three sides or more, "
        "cards stop at 60 and the votes share 100. With scoring=cards, the favourite wins 10.",
    ),
    (
        "Wilds",
        "A wild is worth 0, and stands for any word, a name of up to three capitalised words, "
        "or ’s. A letter wild is worth 5, and stands for a name with that initial.",
    ),
    (
        "Object",
        "A sentence must be grammatical and make sense. If you doubt it, object. The author "
        "defends and the jury votes. A rejected sentence scores 0; a failed objection may cost 5.",
    ),
    ("Stuck?", "Press My Hand, then Advice, for a simple sentence. It costs you the lock bonus."),
)

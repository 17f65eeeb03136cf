"""The rules of Court, as players are told them in chat."""

from bot.games.court.options import CourtOptions

THE_RULE = "2 points a card, up to five, and 10 points a vote."
_BUILD = "You get ten cards. Make one sentence from them, using one word from each."
_OBJECT = "Anyone can object to it. Then you defend it, and the jury decides."
IN_BRIEF = (_BUILD, f"Everyone picks a favourite. You score {THE_RULE}", _OBJECT)
RULES = (
    (
        "Write",
        "Press Build and tap your words, or press Write and type. Use 2 to 10 "
        "cards, and one word or phrase from each, just as printed. A, an, the, and, to and of are "
        "free. A wild stands for any word, a name of up to three capitalised words, or ’s.",
    ),
    (
        "Score",
        "Each card is 2 points, up to five cards. Each vote for your sentence is 10 points. If you "
        "wrote one and do not vote, you lose 10. The last round is worth double.",
    ),
    (
        "Object",
        "A sentence must be grammatical and make sense. The one with the most objections stands "
        "trial: its author defends it, and the jury votes 👍 or 👎. If it is rejected, it loses "
        "its card points and keeps its votes. If it stands, its objectors cannot object again.",
    ),
    ("Stuck?", "Press My Hand, then Advice, for a simple sentence."),
    (
        "In classic, with scoring=cards, or for two sides",
        "Every word needs a card. A word is worth 5, or 10 or 20 where marked, a letter wild 5 and "
        "a wild 0. All ten cards add 10, and so does being first to lock without advice. A "
        "rejected sentence scores 0, and a failed objection may cost 5.",
    ),
)


def in_brief(options: CourtOptions) -> tuple[str, ...]:
    by_cards = "More cards and harder words score more."
    has_trials = options.objections != "off" and options.pace != "day"
    scoring = by_cards if options.scoring == "cards" else IN_BRIEF[1]
    return (_BUILD, scoring, _OBJECT) if has_trials else (_BUILD, scoring)

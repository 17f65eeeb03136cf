"""The rules of Stories, as players are told them in chat."""

from bot.games.entries.options import JudgedOptions

IN_BRIEF = (
    "You get a few words and a brief. Write a very short story that uses the words.",
    "Then everyone reads the stories and picks a favourite.",
    "You score 2 points a word, and 10 points a vote.",
)
_BY_CARDS = (
    "You get a few words. Write a very short story that uses them.",
    "Each word scores, and all of them in one sentence score double.",
    "Then everyone reads the stories and votes.",
)
RULES = (
    (
        "Write",
        "Press Write, and send up to 600 characters. You can change your story until "
        "time is up. Press Done when you are happy.",
    ),
    (
        "Score",
        "Each word that you use is 2 points, once, in any real form: swim, swam, swimming. Each "
        "vote for your story is 10 points. The last round is worth double.",
    ),
    (
        "Vote",
        "Pick your favourite of the other stories. If you wrote one and do not vote, you lose 10. "
        "A team has one vote, and so do the onlookers between them.",
    ),
    (
        "Object",
        "If a story makes no sense, object. The story with the most objections stands trial: its "
        "author defends it, and the jury votes 👍 or 👎. If it is rejected, it loses its word "
        "points and keeps its votes. If it stands, its objectors cannot object again.",
    ),
    (
        "In classic, with scoring=cards, or for two sides",
        "Words are worth 1 or 2, and all of them in one sentence score double. A 2-point word "
        "scores a second time once every word has scored. A 1-point word used twice, three game "
        "words in a row, a word used as a name and a last sentence that trails off score nothing. "
        "You may challenge a misused word. In classic, a story that its jury rejects scores 0.",
    ),
)


def in_brief(options: JudgedOptions) -> tuple[str, ...]:
    if options.scoring == "cards":
        return _BY_CARDS
    no_brief = (_BY_CARDS[0], *IN_BRIEF[1:])
    return no_brief if options.briefs == "off" else IN_BRIEF

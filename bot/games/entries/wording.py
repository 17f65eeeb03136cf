"""The text that the shared phases use to talk about a game's entries."""

from dataclasses import dataclass
from string import Template

from bot.language.words import with_article


@dataclass
class Wording:
    """The labels and whole sentences with which the shared phases describe a game's entries.

    The first two fields are required. They fill in $noun and $nouns in the others.
    """

    noun: str
    nouns: str
    objection: str = "Object"
    """The label of the button that opens a trial."""
    objection_label: str = "What is wrong with it?"
    question: str = "should it count?"
    """The question that a jury is asked about an entry."""
    trial_question: str = "Should it count? 👍 yes, 👎 no."
    cross_question: str = "Is the challenger right about the word? 👍 yes, 👎 no."
    flag_question: str = "$Question 👍 yes, 👎 no."
    label: str = "$Noun {number}"
    write: str = "✍️ {round}: write $a_noun"
    reply_here: str = "Reply here with your $noun."
    yours: str = "Your $noun"
    your_teams: str = "Your team's $noun"
    handed_in: str = "The $noun that is in"
    saved: str = "✅ $Noun saved: {points}"
    answered: str = "✅ Your $noun is in"
    passed: str = (
        "You have no $noun in this round. That is not announced, and you can still take part."
    )
    earlier_stands: str = "Your earlier $noun still stands."
    none_sent: str = "You have not sent $a_noun yet. Write one, or sit this round out."
    done: str = "Done. Your $noun is in."
    none_came: str = "No $nouns came in this round."
    go_and_vote: str = "The $nouns are in. Go to the game's channel to read them and vote."
    object_first: str = "See a mistake? {label} first."
    vote_on_each: str = "{how} on each $noun: $question"
    thumbs_if_in_doubt: str = "In doubt? {how} on $a_noun: $question"
    pick_another: str = "Pick someone else's $noun."
    vote_for_another: str = "Vote for someone else's $noun."
    picked: str = "You picked $noun {number}."
    flagged: str = "You object to $noun {number}."
    voted: str = "You voted for $noun {number}."
    which_is_best: str = "🗳️ Which $noun is best?"
    objecting: str = "{label}: $noun {number}"
    cannot_object: str = "You cannot $objection in this round."
    objected: str = "You can $objection only once a round, and you have."
    objected_to: str = "Someone has objected to that $noun already."
    on_trial: str = "⚖️ Your $noun is on trial"
    crowd_is_in: str = "📖 {round}: {count} $nouns are in"
    your_four: str = "Your four $nouns"
    not_in_final: str = "That $noun is not in the final."
    gone: str = "That $noun is gone. Use the game's newest message."

    def __post_init__(self) -> None:
        terms = {"noun": self.noun, "nouns": self.nouns, "question": self.question}
        terms |= {name.title(): term.capitalize() for name, term in terms.items()}
        terms["a_noun"] = with_article(self.noun)
        terms |= {"Objection": self.objection, "objection": self.objection.lower()}
        for name, sentence in vars(self).items():
            setattr(self, name, Template(sentence).safe_substitute(terms))

import re

import pytest

from bot.games.catalogue import GAMES
from bot.games.stories.scoring import score_story
from bot.language.forms import is_form
from bot.language.words import with_article
from bot.packs.word_card import WordCard


def pairs(table):
    rows = (row.split(":") for row in table.split())
    return [(word, form) for word, forms in rows for form in forms.split(",")]


FORMS = pairs("""
    mouse:mice goose:geese wife:wives leaf:leaves child:children cactus:cacti potato:potatoes
    swim:swam,swum,swimming think:thought leave:left build:built,building go:went,gone
    hop:hopped hope:hoped,hoping,hopeful,hopeless die:dying panic:panicked travel:travelled
    happy:happier,happiest,happily,happiness,unhappy,unhappily gentle:gently good:better
    tie:untie,untied basic:basically beauty:beautiful full:fully zorble:zorbles,zorbled
""")
LOOKALIKES = pairs("""
    corn:corner,acorn,scorn ear:early,earring,earth cord:record cat:category,cater hop:hoped
    star:stared,start,starling car:cared,carpet,cart pan:panic,pane fir:first for:forest
    moth:mother it:unit ion:union new:news bell:belly ham:hammer numb:number light:delight
""")


def found(form, *words):
    uses = score_story([WordCard(word=word) for word in words], form).uses
    return [use.card.word for use in uses]


@pytest.mark.parametrize(("word", "form"), FORMS)
def test_forms(word, form):
    assert is_form(form, word) and found(form, "otter", word) == [word]


@pytest.mark.parametrize(("word", "form"), LOOKALIKES)
def test_lookalikes(word, form):
    assert not is_form(form, word) and found(form, "otter", word) == []


def test_a_form_of_two_words_goes_to_the_first():
    assert found("leaves", "leaf", "leave") == ["leaf"]
    assert found("leaves", "leave", "leaf") == ["leave"]


def test_ordinary_inflections_are_found_without_a_cards_help():
    """The deck's lists were written apart from these rules, so they can measure them."""
    inflections = [
        (card.word, form)
        for card in GAMES["stories"].deck.cards
        for form in card.forms
        if re.fullmatch(f"({card.word}.?|{card.word.removesuffix('e')})(s|ed|ing)", form)
        and not form.endswith(("ers", "ness", "less"))
    ]
    found = sum(is_form(form, word) for word, form in inflections)
    assert len(inflections) > 900 and found / len(inflections) >= 0.9


def test_a_or_an():
    phrases = "an otter,a unicorn,an hour,a ukulele,an uncle,a yak,an X-ray,a UFO,an 11th,a 110"
    for phrase in phrases.split(","):
        assert with_article(phrase.split()[1]) == phrase

"""Each kind of honest typing, with more samples than `cases/typed.jsonl` holds."""

import pytest

from bot.games.catalogue import GAMES
from bot.games.court_deck.deck import CourtCase
from bot.games.stories.deck import StoryCase
from bot.language.answers import judge

WORDS = {"lantern": 1, "gallop": 1, "clumsy": 1, "whisper": 2, "meadow": 2}
ALL_FIVE = "A clumsy pony galloped {} through the meadow while I whispered to my lantern"


def rows(table):
    return [tuple(cell.strip() for cell in row.split("|")) for row in table.strip().splitlines()]


def points(text, words=WORDS):
    return StoryCase(words=words, text=text).answer()["points"]


@pytest.mark.parametrize(
    ("answer", "guess", "verdict"),
    rows("""
    Saint Louis | st. louis | correct
    Doctor Who | Dr Who | correct
    Dr. Seuss | doctor seuss | correct
    Mount Everest | mt everest | correct
    How are you | how r u | correct
    To be or not to be | 2 b or not 2 b | correct
    Cats versus dogs | cats vs. dogs | correct
    Rock and roll | rock+roll | correct
    Rock and roll | rock'n'roll | correct
    Polar bear | POLAR BEARRRR | correct
    Good night | goooood night | correct
    Elevator music (or lift music) | lift music | correct
    Jaws [film] | Jaws! | correct
    Jaws (the movie) | the movie | wrong
    Ride a bike | ride bike | close
    Set the table | set a table | close
    Nineteen eighty four | 1984 | correct
    1984 | nineteen eighty-four | correct
    A thousand miles | 1,000 miles | correct
    One in a million | 1 in 1000000 | correct
    Twenty four seven | 24/7 | correct
    Ten thirty | 10:30 | correct
    Five o'clock shadow | 5:00 shadow | correct
    Friday the thirteenth | friday the 13th | correct
    Henry the Eighth | henry viii | correct
    Henry VIII | henry the 8th | correct
    Henry VIII | henry vii | close
    World War II | world war i | close
    Apollo 13 | apollo 11 | close
    101 Dalmatians | 102 dalmatians | close
    The roaring twenties | the roaring 20s | correct
    One hundred percent | 100% | correct
    Harry Potter | larry potter | close
    Tiny Tim | tiny kim | close
    Out of order | out od order | correct
    Feed the cat | feed th cat | correct
    Straße | strasse | correct
    Łódź by night | lodz by night | correct
    Theatre centre | theater center | correct
    Jam doughnut | jam donut | correct
    Polar bear | omg it's a polar bear hahaha | correct
    Polar bear | gotta be polar bear, obviously | correct
    Polar bear | polar bear or something? | correct
    Polar bear | hmm... polar baer? :-/ | correct
    Polar bear | is it polar pear | close
    Polar bear | polar bear, penguin | wrong
    Polar bear | solar flare polar bear | wrong
    Polar bear | panda/polar bear | wrong
    Polar bear | polar pear? polar bear? | wrong
    Polar bear | bipolar bearings | wrong
    """),
)
def test_guesses(answer, guess, verdict):
    assert judge(guess, "Some Clue", [answer]) == verdict


def test_chatter_around_any_answer_in_the_deck():
    for card in GAMES["race"].deck.cards:
        for said in ("is it {}", "{} lol", "oh, {}", "{}, right?"):
            assert card.judge(said.format(card.answer)) == "correct", (said, card.answer)
        wrong = (f"is it {card.clue}?", f"{card.answer} or solar flare", f"sub{card.answer}ish")
        assert "correct" not in map(card.judge, wrong), card.answer


@pytest.mark.parametrize(
    "aside",
    [
        "with Sam Sr. and co. at 9 P.M. Monday",
        "approx. ten miles",
        "past No. 10",
        "vs. the U.S. Army",
        "with its Ph.D. in hay",
        "to https://ponies.example/a?b=1",
        "to bo@ponies.example",
        "(why? Nobody knows)",
        '"Stop!" I yelled',
        "‘Why?’ said Sam",
        '"Whoa!" Aunt Meg cried',
    ],
)
def test_a_doubtful_stop_ends_nothing(aside):
    assert points(ALL_FIVE.format(aside)) == 14


@pytest.mark.parametrize(
    "smiley",
    [":-|", ";-P", ":'-(", "8-)", "=-O", ":-\\", "-.-", "^-^", "(-:", ":-3", "x-D", "<3", ":,("],
)
def test_a_smiley_is_no_dash(smiley):
    assert points(f"{ALL_FIVE.format('')} {smiley}") == 14


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    rows("""
    whisper | He kept whisperin. | 1
    whisper | The whispers'd've stopped. | 1
    puff | A puffin landed. | 0
    whisper | It was :joy: Whispers all round. | 1
    whisper | It was odd... Whispers all round. | 1
    whisper | My cat Whisper left. | 0
    whisper | It ended. Man Whispers to a Horse. How odd. | 1
    whisper | I like pens, etc. Then I whisper and... | 0
    whisper | I whisper about pens, etc. Then I... | 1
    sandcastle | Two sand castles fell. | 1
    acorn | A corn grew. | 0
    carpet | My car pet ate the carpet. | 1
    yo-yo | Two yoyos. | 1
    ice cream | Two ice-creams melted. | 1
    ice cream | The ice. Cream ran. | 0
    skill issue | Skill issues, all of them. | 1
    circle back | We circled back. | 1
    mother-in-law | Both mothers in law came. | 1
    colour | All the colors. | 1
    travel | We travelled. | 1
    neighbor | The neighbours' dog. | 1
    smørrebrød | I ate smorrebrod. | 1
    bossy | My boss left. | 0
    accordion | The accordionist sold her accordion. | 1
    accordion | The accordionist left. | 1
    accordion | One accordion, two accordions. | 0
    """),
)
def test_uses(word, text, expected):
    assert points(text, {word: 1, "meadow": 2}) == int(expected)


@pytest.mark.parametrize("number", ["3.14", "12:30", "24/7", "£2,500.99", "50%", "1/2"])
def test_a_wild_covers_a_number(number):
    case = CourtCase(hand=[{"otters": 5}, {"juggle": 5}, "wild"], text=f"Otters juggle {number}.")
    assert case.answer()["cards"] == 3


async def test_a_receipt_quotes_what_cost_points_and_a_near_miss(table):
    mo = table.person("Mo", moderator=True)
    await mo.uploads("few.txt", b"flabbergasted\nlantern\nice cream\n")
    ann, *_ = await table.start("stories packs=few builtin=off words=3 computers=1 scoring=cards")
    receipt = await ann.writes("I was flabergasted by my Ice Cream, a lantern and two lanterns.")
    assert "“flabergasted” is nearly it" in receipt and "“lanterns” repeats it" in receipt
    assert "“Ice Cream” has a capital" in receipt


def test_a_stretched_word_is_that_word():
    assert points(ALL_FIVE.format("").replace("clumsy", "clumsyyy").replace("dow", "dowww")) == 14

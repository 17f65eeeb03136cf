"""A file is read exactly, or whoever brought it is asked. It is never misread."""

import json
from pathlib import Path
from random import Random

import pytest

from bot.games.catalogue import GAMES
from bot.packs.importer import import_pack
from bot.packs.questions import Answers, UnclearError
from bot.packs.reader import PackError
from tests.packs import imported

CASES = Path(__file__).parents[2] / "cases/packs"
EXACTLY = [json.loads(line) for line in (CASES / "exactly.jsonl").read_text("utf-8").splitlines()]
ANSWERS = {
    "puzzles-keyed-by-number.json": ["front", "back"],
    "taboo-words-as-keys.json": ["Stories", "keys", "None"],
    "charades-four-columns.csv": ["1: Kettle", "None", "It is a card"],
    "prompts-beside-their-categories.json": ["prompts.prompt"],
}


def cards_of(found):
    return [
        f"{card.clue} = {card.answer}" if card.game == "soundalikes" else card.wording
        for card in found.pack.cards
    ]


def answered(data, name, taps, game=""):
    """Import a file, and answer each question with the option that starts with the next tap."""
    answers = Answers(game)
    for tap in taps:
        with pytest.raises(UnclearError) as asked:
            import_pack(data, name, GAMES.card_types, answers)
        assert asked.value.first_rows
        answers = next(one.answers for one in asked.value.options if one.label.startswith(tap))
    return import_pack(data, name, GAMES.card_types, answers)


@pytest.mark.parametrize("case", EXACTLY, ids=lambda case: case["file"])
def test_each_file_gives_exactly_its_cards(case):
    name, game = case["file"], case["game"] if case.get("game_named") else ""
    assert case["may_ask"] or name not in ANSWERS
    found = answered((CASES / name).read_bytes(), name, ANSWERS.get(name, ()), game)
    assert (found.pack.game, cards_of(found)) == (case["game"], case["cards"])
    assert not (case.get("no_forms") and any(card.forms for card in found.pack.cards))


@pytest.mark.parametrize("name", ["words.txt", "words.csv"])
@pytest.mark.parametrize("seed", range(10))
def test_a_long_list_on_one_line_is_no_header(name, seed):
    words = [card.word for card in Random(seed).sample(GAMES["stories"].deck.cards, 300)]
    words = list(dict.fromkeys([*words, "name", "answer", "clue", "word", "question", "side"]))
    Random(seed).shuffle(words)
    assert cards_of(imported(", ".join(words).encode(), name)) == words


@pytest.mark.parametrize("first", ["name", "answer", "question", "text", "side", "card", "prompt"])
@pytest.mark.parametrize("between", ["\n", ", "])
def test_the_first_word_of_a_list_is_a_card(first, between):
    words = [first, "otter", "kettle", "violin"]
    assert cards_of(imported(between.join(words).encode(), "words.txt")) == words


@pytest.mark.parametrize(
    "brief",
    [
        '"Never again," said who?',
        '"Oops" is my motto',
        "Count to 1,000;then stop",
        "Red,white,and blue",
        'The 6" nail',
        "Finish this: I wish,",
    ],
)
def test_a_line_of_text_is_never_changed(brief):
    text = f"Say sorry to a goose\n{brief}\nResign from your family"
    assert cards_of(imported(text.encode(), "briefs.txt", "briefs"))[1] == brief


def test_only_a_closing_full_stop_is_dropped():
    found = imported(b"Mr. Fox.\nSt. Louis\nU.S.A.\nWait...\n", "words.txt")
    assert cards_of(found) == ["Mr. Fox", "St. Louis", "U.S.A"] and len(found.skipped) == 1


@pytest.mark.parametrize(
    ("text", "name", "taps", "cards"),
    [
        ("Begriff,Thema\nyak,Tiere\nemu,Tiere", "a.csv", ["Stories", "1:", "None", "It names"], 2),
        ("otter,name,kettle\nyak,emu,hen", "a.csv", ["Stories", "Every cell"], 6),
        ("otter,name,kettle\nyak,emu,hen", "a.txt", [], 6),
        ("yak,emu\nhen,ox", "a.txt", [], 4),
        ('{"easy": ["yak", "emu"], "hard": ["hen"]}', "a.json", ["Stories", "Every list"], 3),
        ('{"easy": ["yak", "emu"], "hard": ["hen"]}', "a.json", ["Stories", "easy", "None"], 2),
        (
            '{"a": [{"word": "yak"}], "b": [{"word": "emu"}]}',
            "a.json",
            ["Stories", "word, in every"],
            2,
        ),
        ("hot dog\nice cream, fruit cake\nred wine", "a.txt", ["Yes"], 4),
        ("hot dog\nParis, Texas\nred wine", "a.txt", ["No"], 2),
        ("7,Say sorry\n8,Resign now", "a.csv", ["Briefs", "2:", "It is a card"], 2),
        ("Sold out,x,Soul Doubt", "a.csv", [], 3),
        ("Sold out,1,Soul Doubt\nGo on,2,Go Won", "a.csv", ["Sound", "3:", "1:", "It is"], 2),
    ],
)
def test_a_doubt_is_settled_by_questions(text, name, taps, cards):
    assert len(answered(text.encode(), name, taps).pack.cards) == cards


def test_a_column_that_is_not_there_is_named_with_those_that_are():
    with pytest.raises(PackError, match=r"no column “term”.*1 to 2.*“a”, “b”"):
        imported(b"a,b\nyak,emu", columns={"word": "term"}, has_header=True)


@pytest.mark.parametrize(
    ("text", "name", "game", "cards"),
    [
        ("brief\nlong\nshort", "a.txt", "", ["brief", "long", "short"]),
        ("1984. What went wrong?", "a.txt", "briefs", ["1984. What went wrong?"]),
        (
            "Finish this: I wish\nA - Z of you",
            "a.txt",
            "briefs",
            ["Finish this: I wish", "A - Z of you"],
        ),
        ("猫、犬、鳥", "a.txt", "", ["猫", "犬", "鳥"]),
        ('["yak", 1.50, true]', "a.json", "", ["yak", "1.50", "true"]),
        (
            "Go Won - Go on\nWay Tot - Wait",
            "a.txt",
            "soundalikes",
            ["Go Won = Go on", "Way Tot = Wait"],
        ),
        ("standup: a meeting\nretro: another", "a.txt", "stories", ["standup", "retro"]),
        ('[{"clue": "Go Won", "answer": ["Go on"]}]', "a.json", "", ["Go Won = Go on"]),
    ],
)
def test_what_is_plain_is_read(text, name, game, cards):
    assert cards_of(imported(text.encode(), name, game)) == cards


@pytest.mark.parametrize(
    ("text", "name", "game"),
    [
        ("1,Soul Doubt\n2,Go Won", "a.csv", "soundalikes"),
        ("Cats or dogs?\nWhy?\nTea, coffee, or juice?", "a.txt", ""),
        ('[{"clue": "Go Won", "answer": ["Go on", "Goon"]}]', "a.json", ""),
    ],
)
def test_what_is_not_plain_makes_no_cards(text, name, game):
    with pytest.raises(PackError, match=r"Which|holds a list"):
        imported(text.encode(), name, game)

from hypothesis import given

from adapters.slack.parsing import typed, typed_command
from bot.language.blocked import BlockedWords
from bot.messages.text import MOST_LINES, tidy
from tests.strategies import any_text

BLOCKED = BlockedWords(["otter", "sea lion"])


@given(any_text("otter", "sea lion", "<@U1|", "&lt;", "\n"))
def test_any_text_comes_through_slack_and_the_filter_fit_to_send(text):
    for read in (typed, typed_command):
        clean = tidy(read(text))
        assert b"\0" not in clean.encode() and clean.count("\n") < MOST_LINES
        assert len(BLOCKED.masked(clean)) == len(clean)
        assert (BLOCKED.masked(clean) != clean) == bool(BLOCKED.found_in(clean))


def test_a_pile_of_accents_is_cut_down_and_a_row_of_emoji_is_not():
    assert tidy("👍🏽❤️" * 50) == "👍🏽❤️" * 50
    assert len(tidy("x" + "\u0301\u0316" * 500)) == 5

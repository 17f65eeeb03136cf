from dataclasses import dataclass

from adapters.discord import render as discord
from adapters.slack import render as slack
from bot.coordinator.delivery.posts import POSTS, digest_of
from bot.messages.panels import Button, Deadline, Heading, Item, Media, Panel, Paragraph, Status
from bot.messages.text import Bold, Source, Typed, plain
from tests.rooms.slack import seen
from tests.servers import slack_rules

VOTE, KEEP = Button("Vote", "g|1"), Button("Keep", "c|book", lasting=True)
STORY = Item("Story 1", Typed("An otter."), VOTE)
HAND = Media("picture", "hand", ("Cards: ", Typed("otter")), ("otter:5",))
BLOCKS = (
    Heading("T"),
    Paragraph("First."),
    STORY,
    HAND,
    Status("Hurry."),
    Deadline("Ends", 9),
    KEEP,
)


def test_the_shorthand_makes_blocks_and_reads_them_back():
    panel = Panel("T", "First.", (STORY,), "Hurry.", Deadline("Ends", 9), (KEEP,))
    assert panel.blocks == tuple(block for block in BLOCKS if block is not HAND)
    assert (panel.title, plain(panel.text), plain(panel.status)) == ("T", "First.", "Hurry.")
    assert (panel.fields, panel.deadline.at, panel.buttons) == ((STORY,), 9, (VOTE, KEEP))
    changed = Panel().plus(*BLOCKS).without(Paragraph, Deadline, Button).plus(Paragraph("Second."))
    assert changed.blocks == (Heading("T"), STORY, HAND, Paragraph("Second."), Status("Hurry."))
    assert panel.changed(key="k").key == "k"
    assert panel.changed(key="k").changed(key="") == panel


def test_a_closed_panel_is_saved_and_read_back():
    saved = """{"k": {"closed": {"blocks": [{"title": "T", "small": true}], "thumbs": false,
        "tone": 9082022, "key": "k", "file": null, "shows": ["a.1.1"], "only_copy": false,
        "offers_down": true, "pings": [], "fleeting": false}}}"""
    posts = POSTS.validate_json(saved)
    assert posts["k"].closed == Panel(key="k", shows=("a.1.1",)).plus(Heading("T", small=True))
    assert POSTS.validate_json(POSTS.dump_json(posts)) == posts


def test_a_closed_panel_keeps_its_body_and_its_lasting_buttons():
    closed = (Heading("T"), Paragraph("First."), Item(STORY.name, STORY.text), HAND, KEEP)
    assert Panel().plus(*BLOCKS).closed().blocks == closed


def test_what_a_filter_refuses_is_withheld_from_pictures_too():
    item, picture = Panel().plus(*BLOCKS).withheld(Source.ENTRY).blocks[2:4]
    assert (item, picture) == (Item("Story 1", "[…]", VOTE), Paragraph(("Cards: ", "[…]")))


def test_both_platforms_draw_every_block_in_order():
    panel = Panel().plus(*BLOCKS)
    slack_rules.check_message(sent := slack.message(panel, "1.2"))
    assert seen(sent).text.startswith("T\nFirst.\nStory 1\nAn otter.\nCards: otter\nHurry.")
    rows = [button["block_id"] for button in slack_rules.buttons_in(sent)]
    assert list(seen(sent).buttons) == ["Vote", "Keep"]
    assert [row.partition(slack.IN_THREAD)[2] for row in rows] == ["1.2", "1.2"]
    box, row = discord.message(panel)["view"].to_components()
    first, story, _, last = box["components"]
    assert first["content"] == "### T\nFirst." and story["accessory"]["label"] == "Vote"
    assert story["components"][0]["content"] == "**Story 1**\nAn otter."
    assert last["content"] == "Cards: otter\n\nHurry.\n⏳ **Ends** <t:9:R>"
    assert [button["label"] for button in row["components"]] == ["Keep"]


def test_a_digest_follows_what_is_drawn_and_nothing_else():
    @dataclass(frozen=True)
    class NextYearsButton(Button):
        emoji: str = ""

    assert digest_of(Panel().plus(*BLOCKS)) == "2-3210ca7f9592642770d3"
    later = Item(STORY.name, STORY.text, NextYearsButton("Vote", "g|1"))
    assert digest_of(Panel(fields=(later,), key="k")) == digest_of(Panel(fields=(STORY,)))
    texts = ("x", Bold("x"), Typed("x"), "y")
    panels = [*(Panel(text=text) for text in texts), Panel("x"), Panel(status="x")]
    assert len(set(map(digest_of, panels))) == len(panels)

import io
import threading

import pytest
from PIL import Image

from adapters.pictures import hand as drawing
from bot.games.court_deck.deck import COURT_CARDS
from bot.games.court_deck.hands import hand_picture
from bot.packs.court_card import CourtCard
from tests.rooms.court import hand


def picture_in(reply, room):
    if room.place.platform == "discord":
        pngs = [room.env.backend.cdn.get(one.url) for one in reply.handle.attachments]
    else:
        images = (block for block in reply.handle["blocks"] if block["type"] == "image")
        pngs = [room.slack.files[block["slack_file"]["id"]] for block in images]
    return Image.open(io.BytesIO(pngs[0])) if pngs else None


def lists_every_word(reply, player):
    return all(edge.text in reply for card in hand(player) for edge in card.faces)


async def test_a_hand_is_a_picture_drawn_off_the_loop_with_its_text(room, monkeypatch):
    threads, draw = [], drawing.draw_hand
    monkeypatch.setattr(
        drawing,
        "draw_hand",
        lambda cards: threads.append(threading.current_thread()) or draw(cards),
    )
    ann, *_ = await room.start("court")
    reply = await ann.presses("My Hand")
    assert lists_every_word(reply, ann)
    assert picture_in(ann.private_messages[-1], room).size == (1084, 924)
    assert len(threads) == 1 and threads[0] is not threading.main_thread()
    assert picture_in(await ann.presses("Build", on=reply), room) is None


@pytest.mark.logs_errors
async def test_a_picture_that_fails_leaves_the_text(room, monkeypatch):
    monkeypatch.setattr(drawing, "draw_hand", lambda cards: 1 / 0)
    ann, *_ = await room.start("court")
    reply = await ann.presses("My Hand")
    assert picture_in(reply, room) is None and lists_every_word(reply, ann)


@pytest.mark.parametrize(("call", "faults"), [("files.getUploadURLExternal", 1), ("respond", 2)])
async def test_a_picture_that_slack_refuses_leaves_the_text(workspace, call, faults):
    ann, *_ = await workspace.start("court")
    workspace.slack.faults[call] += ["missing_scope"] * faults
    reply = await ann.presses("My Hand")
    assert picture_in(reply, workspace) is None and lists_every_word(reply, ann)


@pytest.mark.parametrize(
    "word", ["выдра", "獺", "otter🦦", "pneumonoultramicroscopicsilicovolcano"]
)
def test_a_word_that_would_be_boxes_or_too_small_gets_no_picture(word):
    assert drawing.draw_hand(hand_picture([CourtCard(edges=("Zoë's",))]).subject)
    assert drawing.draw_hand(hand_picture([CourtCard(edges=(word,))]).subject) is None


def test_the_widest_built_in_words_can_be_drawn():
    edges = {edge for pack in COURT_CARDS.packs.values() for card in pack for edge in card.faces}
    widest = sorted(
        edges, key=lambda edge: drawing.font(40).getlength(edge.text) + 4 * edge.points**0.8
    )[-10:]
    cards = [CourtCard(edges=(f"{edge.text}:{edge.points}",)) for edge in widest]
    assert drawing.can_draw("".join(edge.text for edge in edges))
    assert drawing.draw_hand(hand_picture(cards).subject)


async def test_a_picture_in_stud_has_only_the_cards_dealt_so_far(table):
    ann, *_ = await table.start("stud")
    assert table.game.hand_panel(ann.id).blocks[1] == hand_picture(hand(ann)[:2])

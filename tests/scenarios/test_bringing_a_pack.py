"""An organiser brings a file, answers what is asked, sees its first cards, and can undo it."""

from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases/packs"
GERMAN = "Hund\nStraße\nBaum\nessen\nmüde\n".encode()
STORY = "Die müden Hunde aßen auf den Straßen unter Bäumen."


async def names_of_packs(mo):
    return (await mo.types("packs")).text


async def test_a_table_with_no_header_is_shown_and_asked_about(room):
    mo = room.person("Mo", moderator=True)
    asked = await mo.uploads("mime.csv", (CASES / "charades-four-columns.csv").read_bytes())
    assert "Kettle | Noun | Pouring | Mime" in asked and "mime" not in await names_of_packs(mo)
    added = await mo.taps_through(
        "Stories", "1: Kettle · Ladder · Violin", "None of them", "It is a card", on=asked
    )
    assert "4 cards" in added and "• Kettle\n• Ladder\n• Violin" in added and "Pillow" not in added
    assert "mime" in await names_of_packs(mo)
    assert "no pack called mime" in await mo.presses("Undo", on=added)
    assert "mime" not in await names_of_packs(mo)


async def test_undo_brings_back_the_pack_that_was_replaced_unless_it_has_changed_since(table):
    mo = table.person("Mo", moderator=True)
    first = await mo.uploads("ours.txt", b"yak\nemu\nhen")
    second = await mo.uploads("ours.txt", b"otter")
    assert "has changed since" in await mo.presses("Undo", on=first)
    assert "with 3 cards" in await mo.presses("Undo", on=second)
    assert "has changed since" in await mo.presses("Undo", on=second)
    assert "ours (3)" in await names_of_packs(mo)


async def test_a_pasted_list_is_shown_and_can_be_undone(table):
    mo = table.person("Mo", moderator=True)
    form = await mo.presses("Suggest a puzzle", on=await mo.types("packs"))
    added = await mo.fills(form, "Soul Doubt = Sold out")
    assert "“Soul Doubt” sounds like “Sold out”" in added
    await mo.presses("Undo", on=added)
    assert "our-puzzles" not in await names_of_packs(mo)


async def receipt_for(room, story, pack="tiere"):
    ann, *_ = await room.start(f"stories packs={pack} builtin=off", "Ann", "Bob", "Cy")
    return await ann.dms(story)


async def test_a_german_pack_is_recognised_and_its_forms_count(room):
    mo = room.person("Mo", moderator=True)
    asked = await mo.uploads("tiere.txt", GERMAN)
    assert list(asked.buttons) == ["German", "English", "Another language"]
    assert "in German" in await mo.presses("German", on=asked)
    await room.restart()
    assert "You used every word" in await receipt_for(room, STORY)


async def test_no_english_advice_is_given_about_another_language(table):
    mo = table.person("Mo", moderator=True)
    await mo.presses("German", on=await mo.uploads("tiere.txt", GERMAN))
    receipt = await receipt_for(table, "Der Hund und der Bauum.", "tiere scoring=cards")
    assert "✓ Hund" in receipt and "spelling" not in receipt and "capital" not in receipt


async def test_a_stored_pack_stays_english_until_it_is_changed(table):
    mo = table.person("Mo", moderator=True)
    await mo.presses("English", on=await mo.uploads("tiere.txt", GERMAN))
    asked = await mo.presses("Language of tiere", on=await mo.types("packs"))
    assert "is in English now" in asked
    form = await mo.presses("Another language", on=asked)
    assert "I know no language" in await mo.submits(form, language="Elvish")
    assert "is in German" in await mo.submits(form, language="deutsch")
    assert "You used every word" in await receipt_for(table, STORY)


async def test_later_suggestions_take_the_language_of_the_earlier_ones(table):
    mo, ann = table.person("Mo", moderator=True), table.person("Ann")
    form = await mo.presses("Suggest a word", on=await mo.types("packs"))
    asked = await mo.fills(form, "perro, luz, rojo, bailar, ventana")
    assert "Added 5 words" in await mo.presses("Spanish", on=asked)
    form = await ann.presses("Suggest a word", on=await ann.types("packs"))
    assert "in Spanish" in await ann.fills(form, "pan")


@pytest.mark.parametrize(
    ("blocked", "caught", "allowed"),
    [
        ("ano", "Un ANO.", "Un año."),
        ("coño", "¡Coño!", "Un cono."),
        ("canción", "Una cancion.", "Un cantante."),
        ("turnip", "これはtürnipです", "これはturnipperです"),
        ("ばか", "あなたはばかです", "はかをはかる"),
        ("ควาย", "แกมันควายจริง", "ความรัก"),
        ("कमल", "यह कमल है", "यह कमाल है"),
        ("바보", "너는 바보야", "바다 보기"),
        ("バカ", "ﾊﾞｶ", "ハカ"),
        ("كلب", "الكَلْب", "قلب"),
        ("arbre", "Sous l'arbre.", "Du marbre."),
    ],
)
async def test_a_blocked_word_is_found_in_any_script_with_its_own_letters(
    table, blocked, caught, allowed
):
    mo = table.person("Mo", moderator=True)
    await mo.types(f"settings block={blocked}")
    ann, *_ = await table.start("stories", "Ann", "Bob", "Cy")
    assert "blocked" in await ann.dms(caught) and "blocked" not in await ann.dms(allowed)
    await mo.types(f"settings unblock={blocked}")
    assert "blocked" not in await ann.dms(caught)

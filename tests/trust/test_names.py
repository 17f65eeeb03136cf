"""Names and writing that are meant to cause trouble, and some that only look as if they are."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace

from adapters.discord.render import markdown
from bot.messages.text import Typed
from tests.rooms.stories import all_write, story_of, tale


def test_no_invite_is_live():
    for link in ("discord.gg/abc", "DISCORD.GG/abc", "https://discord.com/invite/abc"):
        drawn = markdown(Typed(f"come to {link}")).replace("\\", "")
        assert not re.search(r"discord\.(gg|com/invite)/abc", drawn, re.IGNORECASE)


async def test_a_letter_keeps_a_few_marks_at_most(room):
    heap = "z" + "\u0316" * 29
    ann, bob = await room.start("stories", heap, "Bob")
    await ann.hands_in(f"{tale(ann)} {heap * 3} Việt")
    await bob.hands_in(tale(bob))
    assert "Việt" in story_of(ann)
    for message in room.messages:
        marks = "".join("m" if unicodedata.combining(one) else " " for one in message.text)
        assert "m" * 5 not in marks


async def test_players_can_be_told_apart_and_a_new_name_is_used(table):
    ann, sam, twin, blank = players = table.people("Ann", "Sam", "Twin", "Blank")
    twin.person = replace(twin.person, name="Sam")
    blank.person = replace(blank.person, name="\u3164")
    await ann.types("play stories")
    for player in players:
        await player.presses("Join")
    names = list((await ann.types("kick")).buttons)
    assert len(set(names)) == 3 and all(re.search("[A-Za-z]", name) for name in names)
    assert all(name in table.last for name in names)

    await ann.presses(table.game.roster.name(twin.id), on=await ann.types("kick"))
    assert table.game.roster.banned == [twin.id]
    sam.person = replace(sam.person, name="Samira")
    await sam.presses("Join")
    assert "Samira" in (await ann.types("kick")).buttons


async def test_a_name_changed_on_slack_is_used(workspace):
    ann, bob = await workspace.start("stories", "Ann", "Bob")
    workspace.slack.users[bob.id]["profile"]["display_name"] = "Robert"
    await workspace.slack.event({"type": "user_change", "user": workspace.slack.users[bob.id]})
    await workspace.settle()
    await bob.writes(tale(bob))
    assert "Robert" in (await ann.types("kick")).buttons


async def test_only_whole_words_are_masked_in_names(table):
    await table.person("Mo", moderator=True).types("settings block=hell,cock")
    players = await table.start("stories", "Michelle", "Hancock", "Hell Raiser")
    lobby = table.find("who's in")
    assert "Michelle" in lobby and "Hancock" in lobby and "Hell" not in lobby
    await all_write(players)
    assert len(table.game.entries) == 3


async def test_computers_obey_the_blocked_words(table):
    async def words_written(room):
        await room.start("stories computers=6", "Ann")
        await room.phase_runs_out()
        texts = [entry.text.lower() for entry in room.game.entries.values()]
        return Counter(word for text in texts for word in set(re.findall(r"[a-z]+", text)))

    usual = await words_written(table)
    blocked = [word for word, stories in usual.items() if stories == 2][:5]
    await table.person("Mo", moderator=True).types(f"settings block={','.join(blocked)}")
    written = await words_written(table.other_channel("random"))
    assert blocked and written and not written.keys() & blocked

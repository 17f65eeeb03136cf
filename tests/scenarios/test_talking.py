"""Plain words to the bot."""

from tests.rooms.discord import discord_room
from tests.rooms.stories import cards


def bot_mention(room):
    return room.env.bot.user.mention if hasattr(room, "env") else f"<@{room.service.inbox._me}>"


async def test_hi_in_a_dm_gets_a_menu_that_works_there(room):
    ann, *_ = await room.start("stories")
    for player, text in ((room.person("Dee"), "Hi!"), (ann, "How do I play?")):
        menu = await player.dms(text)
        assert "party word games" in menu
    assert "Court" in await ann.presses("Pick a game", on=menu) and not room.game.entries


async def test_a_mention_in_plain_words_gets_the_menu_on_slack(workspace):
    ann, me = workspace.person("Ann"), bot_mention(workspace)
    for text in (f"{me} can we play something?", f"hey {me}, games?", f"{me} help me"):
        assert "party word games" in await ann.says(text, escape=False)
    assert "Did you mean “status”" in await ann.says(f"{me} staus", escape=False)


async def test_on_discord_it_is_posted_and_only_once_a_minute(server):
    ann = server.person("Ann")
    for _ in range(3):
        await ann.says(f"{bot_mention(server)} can we play something?")
    assert server.count("party word games") == 1
    await ann.presses("Icebreaker")
    assert "who's in" in server.last


async def test_a_story_from_an_onlooker_is_offered_a_seat(room):
    ann, *_ = await room.start("stories")
    story, dee = f"I saw {cards(ann)[0].word} today.", room.person("Dee")
    await dee.says("what is this?")
    offer = await dee.dms(story)
    assert story in offer and not room.game.roster.is_seated(dee.id)
    await dee.presses(next(iter(offer.buttons)), on=offer)
    assert room.game.entries[dee.id].text == story


async def test_but_only_where_they_are_known_to_see_the_channel(room):
    await room.start("stories")
    details = {"is_restricted": True} if hasattr(room, "slack") else {}
    handed_back = await room.person("Eve", **details).dms("Once upon a time.")
    assert "Once upon a time." in handed_back and list(handed_back.buttons) == ["Menu"]


async def test_a_full_member_sees_an_open_slack_channel_and_not_a_private_one(workspace):
    await workspace.start("stories")
    assert "Take a seat" in await workspace.person("Dee").dms("Once upon a time.")
    workspace.slack.private_channels.add(workspace.channel)
    await workspace.time_passes(61)
    assert "nowhere to put this" in await workspace.person("Dee").dms("Once upon a time.")


async def test_a_right_answer_in_chat_seats_an_onlooker(workspace):
    await workspace.start("race")
    dee = workspace.person("Dee")
    await dee.says("what a silly game")
    assert not workspace.game.roster.is_seated(dee.id)
    await dee.says(f"is it {workspace.game.puzzle.card.answer}?")
    assert dee.score > 0


async def test_the_puzzle_says_when_chat_cannot_be_read(database):
    for read_chat in (False, True):
        async with discord_room(database, read_chat) as server:
            ann, *_ = await server.start("race")
            assert "say it aloud" in server.last
            assert ("Press Guess: I cannot read this channel" in server.last) != read_chat
            await ann.types("stop")

"""What is Discord's own: permissions, errors, autocomplete, threads and gaps."""

import asyncio

import discord
import pytest

from adapters.discord.access import PERMISSIONS
from adapters.discord.chat import thumb
from adapters.discord.client import GabfestClient
from adapters.discord.render import markdown
from bot.coordinator.delivery import outbox
from bot.dispatcher import Resources
from bot.messages.text import Bold, Typed
from bot.packs.puzzle_card import PuzzleCard
from bot.ports.timekeeper import VirtualTimekeeper
from tests.rooms.discord import discord_room, seen
from tests.rooms.soundalikes import answer, check_chat_guesses
from tests.rooms.stories import all_write, cards, play_round, signature, story_of, tale, value


def sent(server, method, ending=""):
    return [r for r in server.env.http_requests if r.method == method and r.path.endswith(ending)]


async def test_no_privileged_intent_is_asked_for(server):
    intents = server.env.bot.intents
    assert not (intents.message_content or intents.members or intents.presences)
    optional = discord.Permissions(
        attach_files=True, create_public_threads=True, create_events=True
    )
    assert PERMISSIONS.value == 274877992000 | optional.value


async def test_autocomplete_offers_games_options_and_values(server):
    async def offered(option, typed, **filled):
        actor = server.person("Ann").actor
        choices = await actor.autocomplete(server.channel, "gab play", option, typed, **filled)
        return [choice["value"] for choice in choices]

    assert await offered("game", "sto") == ["stories"]
    assert await offered("options", "teams=2 dea", game="stories") == ["teams=2 deal="]
    assert await offered("options", "deal=o", game="stories") == ["deal=own"]


async def test_typed_boxes_and_the_standalone_leaderboard(server):
    ann = server.person("Ann").actor
    await ann.slash(server.channel, "gab play", game="Baffle Gab", preset="classic", rounds=3)
    assert "3 rounds · classic rules" in server.last
    board = await ann.slash(server.channel, "leaderboard", period="week")
    assert "this week" in seen(board.response)


async def test_every_send_and_edit_forbids_mentions_and_nothing_ticks(server):
    players = await server.start("stories scoring=cards flags=off")
    edits = len(sent(server, "PATCH"))
    assert f"<t:{round(server.game.clock.deadline)}:R>" in server.last
    await server.time_passes(100)
    assert len(sent(server, "PATCH")) == edits
    await play_round(server, players)
    posts = sent(server, "POST", f"{server.channel.id}/messages")
    assert all(r.json["allowed_mentions"] == {"parse": []} for r in posts + sent(server, "PATCH"))
    assert len({r.json["nonce"] for r in posts}) == len(posts) >= 7


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("[a](https://b.c)", r"\[a\](https\://b.c)"),
        ("# big\n-# small\n> q\n1. one", "\\# big\n\\-# small\n\\> q\n1\\. one"),
        ("<@1> @everyone ||x|| `y`", r"\<@1> \@everyone \|\|x\|\| \`y\`"),
        ("It cost 2.50 - a well-known fact.", "It cost 2.50 - a well-known fact."),
    ],
)
def test_markup_is_escaped(text, escaped):
    assert markdown(Typed(text)) == escaped
    assert markdown(Bold(Typed("a\\"))) == "**a\\\\**"


def test_tones_and_super_reactions_are_separate_thumbs():
    kinds = {thumb("👍", burst=False), thumb("👍🏽", burst=False), thumb("👍", burst=True)}
    assert len(kinds) == 3 and {kind[0] for kind in kinds} == {"+"}
    assert thumb("🎉", burst=False) is None


async def test_the_bot_offers_thumbs_and_no_bot_counts(server):
    ann, *_ = players = await server.start("stories scoring=cards flags=off")
    await all_write(players)
    assert [str(reaction) for reaction in story_of(ann).handle.reactions] == ["👍", "👎"]
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    await robot.react(story_of(ann).handle, "👎")
    await server.restart()
    await server.phase_runs_out()
    assert "no votes" in story_of(ann)


async def test_votes_cast_while_the_bot_was_down_are_read_back(server):
    ann, bob, cy = players = await server.start("stories scoring=cards flags=off")
    await all_write(players)
    story = story_of(ann)
    await bob.thumbs_up(story)

    async def minds_change():
        await bob.unreacts(story, "👍")
        await bob.reacts(story, "👎🏽")
        await cy.thumbs_down(story)

    await server.restart(down_for=10, meanwhile=minds_change)
    await server.phase_runs_out()
    assert "👍 0 for, 👎 2 against" in story_of(ann) and ann.score == 0


async def test_clearing_all_reactions_clears_the_votes(server):
    ann, bob, cy = players = await server.start("stories scoring=cards flags=off")
    await all_write(players)
    for juror in (bob, cy):
        await juror.thumbs_down(story_of(ann))
    server.env.backend.clear_reactions(server.channel.id, story_of(ann).handle.id)
    await server.phase_runs_out()
    assert "no votes" in story_of(ann)


async def test_someone_who_quits_the_server_keeps_their_name_with_no_look_up(server):
    ann, bob = players = await server.start("stories rounds=1 scoring=cards", "Ann", "Bob")
    await all_write(players)
    server.guild.remove_member(bob.actor)
    await server.phase_runs_out()
    assert "Ann and Bob share the win" in server.last
    assert not [r for r in sent(server, "GET") if bob.id in r.path]
    assert "Bob" not in await ann.types("leaderboard")


async def test_closed_dms_are_tried_once(server):
    bob = server.person("Bob")
    bob.closes_dms()
    players = await server.start("stories", "Ann", "Bob")
    for _ in range(2):
        await play_round(server, players)
        await server.phase_runs_out()
    assert len(sent(server, "POST", f"{bob.actor.user.dm_channel.id}/messages")) == 1


async def test_the_write_button_in_a_dm_works(server):
    ann, _ = await server.start("stories", "Ann", "Bob")
    form = await ann.presses("Write", on=ann.inbox[-1])
    assert f"{2 * value(ann)} points" in await ann.fills(form, tale(ann))


async def test_a_story_that_mentions_the_bot_in_the_channel_is_redirected(server):
    ann, _ = await server.start("stories", "Ann", "Bob")
    reply = await ann.says(f"{server.env.bot.user.mention} {tale(ann)}")
    assert "does not count" in reply and not server.game.entries
    assert (await ann.presses("Write")).value == tale(ann)


async def test_a_game_runs_in_a_thread(server):
    parent = server.env.bot.get_channel(server.channel.id)
    await parent.create_thread(name="games", type=discord.ChannelType.public_thread)
    await server.env.settle()
    server.channel = server.channel.threads[0]
    players = await server.start("stories rounds=1 scoring=cards")
    await play_round(server, players)
    assert "Ann wins" in server.last


async def test_missing_permissions_are_named(server):
    denied = discord.PermissionOverwrite(add_reactions=False, embed_links=False)
    server.channel = server.guild.create_text_channel(
        "strict", overwrites={server.guild.default_role: denied}
    )
    server.env.backend.get_guild(server.guild.id).members[server.env.bot.user.id].role_ids.clear()
    assert "Embed Links, Add Reactions" in await server.person("Ann").types("play stories")
    assert server.is_free


async def test_a_story_that_automod_blocks_does_not_stop_the_round(server):
    ann, bob = await server.start("stories scoring=cards flags=off", "Ann", "Bob")
    await ann.hands_in(tale(ann))
    await bob.writes(tale(bob))
    server.env.inject_error(
        "POST", f"/channels/{server.channel.id}/messages", status=400, code=200000
    )
    await bob.presses("Done")
    assert server.count("filter held back") == 1 and "read and vote" in server.last
    assert server.count(signature(ann)) + server.count(signature(bob)) == 1


async def test_a_503_is_retried_under_the_same_nonce(server):
    ann = server.person("Ann")
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503)
    await ann.types("play stories")
    first, second = sent(server, "POST", f"{server.channel.id}/messages")
    assert first.json["nonce"] == second.json["nonce"] and server.count("who's in") == 1


async def test_a_post_that_arrived_unheard_is_found_after_its_nonce_is_forgotten(
    server, monkeypatch
):
    """simcord remembers no nonce. Round 1 has a "Story 1" too, which must be left alone."""
    players = ann, bob = await server.start("stories scoring=cards flags=off", "Ann", "Bob")
    await all_write(players)
    await server.time_passes(3)
    await server.all_press("Done", players)
    await server.phase_runs_out()
    send, arrived = server.env.bot.http.send_message, []

    async def unanswered(channel, **message):
        if not arrived:
            arrived.append(await send(channel, **message))
        raise ConnectionResetError

    await ann.hands_in("Ann's second.")
    await bob.writes("Bob's second.")
    server.env.bot.http.send_message = unanswered
    # simcord would sit out a retry that is due within a minute.
    monkeypatch.setattr(outbox, "retry_delay", lambda failures: 120)
    await bob.presses("Done")
    assert (server.count("Story 1"), server.count("Story 2")) == (2, 1)
    await server.restart(down_for=600)
    assert (server.count("Story 1"), server.count("Story 2")) == (2, 2)
    assert server.count("'s second.") == 2 and story_of(ann) and story_of(bob)
    await ann.thumbs_up(server.find("Story 1"))
    assert any(entry.jury.thumbs for entry in server.game.entries.values())


async def test_discord_py_keeps_only_the_rate_limits_that_can_still_hold_up_a_call(table):
    clock, now = VirtualTimekeeper(0), asyncio.get_running_loop().time()
    http = GabfestClient(Resources(table.store), clock).http
    buckets = {name: http.get_ratelimit(name) for name in ("spent", "limited", "calling", "fresh")}
    await buckets["calling"].acquire()
    buckets["spent"].expires, buckets["limited"].expires = now - 1, now + 600
    for name in ("spent", "limited", "calling"):
        buckets[name]._last_request = now - 60
    http.get_ratelimit("too soon for a sweep")
    assert "spent" in http._buckets
    await clock.advance(60)
    http.get_ratelimit("another")
    assert buckets.keys() - http._buckets.keys() == {"spent"}


async def test_a_deleted_live_panel_comes_back(server):
    ann, _ = await server.start("stories", "Ann", "Bob")
    receipt = await ann.writes(tale(ann))
    await server.person("Mo", moderator=True).actor.delete(server.last.handle)
    await ann.presses("Done", on=receipt)
    assert "Still writing: Bob" in server.last


async def test_losing_the_channel_frees_the_table(server):
    ann, _ = await server.start("stories", "Ann", "Bob")
    server.env.inject_error(
        "POST", f"/channels/{server.channel.id}/messages", status=403, code=50013
    )
    await server.phase_runs_out()
    assert server.is_free and "not in a game" in await ann.dms("My story.")
    assert "table is open" in await ann.types("play stories")


async def test_a_gap_in_the_gateway_costs_the_players_no_time(server):
    await server.start("stories", "Ann", "Bob")
    await server.time_passes(20)
    for event, then in (("disconnect", 200), ("resumed", 0)):
        with server.env.time_context():
            server.env.bot.dispatch(event)
        await asyncio.sleep(0)
        await server.time_passes(then)
    assert (server.game.round, server.phase, round(server.seconds_left)) == (1, "writing", 100)


async def test_a_slash_command_is_never_left_thinking(server):
    ann = server.person("Ann")
    await ann.types("play stories")
    assert "Done" in await ann.types("start")


async def test_editing_a_dm_replaces_the_story(server):
    ann, _ = await server.start("stories", "Ann", "Bob")
    await ann.actor.user.edit(await ann.actor.send_dm("A typo."), tale(ann))
    assert server.game.entries[ann.id].text == tale(ann)


async def test_a_blocked_name_does_not_blank_the_words(server):
    ann = server.person("Ann")
    await ann.types("play stories")
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=400, code=200000)
    await ann.presses("Start")
    assert "Ann" not in server.last and all(card.word in server.last for card in cards(ann))


async def test_guesses_in_plain_chat_once_the_host_opts_in(tmp_path):
    async with discord_room(tmp_path / "gabfest.db", read_chat=True) as server:
        await check_chat_guesses(server)


async def test_without_the_intent_chat_is_not_read(server):
    ann, _ = await server.start("soundalikes", "Ann", "Bob")
    await ann.says(answer(server))
    assert ann.score == 0


async def test_being_removed_from_a_server_ends_its_games_and_starts_the_countdown(server):
    await server.start("stories")
    with server.env.time_context():
        await server.env.bot.on_guild_remove(server.env.bot.get_guild(server.guild.id))
    departures = await server.store.communities.departures()
    assert server.is_free and departures == {server.place.community: server.now + 30 * 24 * 3600}
    await server.restart()
    assert not await server.store.communities.departures()


async def test_a_guess_in_chat_is_judged_once(database, monkeypatch):
    judged, judge = [], PuzzleCard.judge
    monkeypatch.setattr(PuzzleCard, "judge", lambda *call: judged.append(call[1]) or judge(*call))
    async with discord_room(database, read_chat=True) as room:
        ann, _ = await room.start("race", "Ann", "Bob")
        right = room.game.puzzle.card.answer
        for guess in ("qqq", f"{right}qz", right):  # The first is too far off to need it.
            await ann.says(guess)
        assert judged == [f"{right}qz", right] and ann.score == 1


async def test_a_message_that_0_1_0_posted_as_an_embed_becomes_a_layout(server):
    await (ann := server.person("Ann")).types("play stories")
    old = await server.env.bot.get_channel(server.channel.id).send(embed=discord.Embed(title="Old"))
    (table,) = server.dispatcher.coordinator.index.by_game.values()
    table.view.outbox.posts["step1"].message = str(old.id)
    await ann.presses("Add computers")
    assert server.last.handle.id == old.id and not server.last.handle.embeds
    assert "Beep" in server.last and server.last.handle.flags.components_v2


async def test_dms_that_are_no_longer_wanted_hold_up_none_behind_them(table):
    clock = VirtualTimekeeper(0)
    chat = GabfestClient(Resources(table.store), clock).chat
    for _ in range(100):
        clock.spawn(chat.wait_for_a_lull("1", lambda: False))
    wanted = clock.spawn(chat.wait_for_a_lull("2", lambda: True))
    await clock.settle()
    assert wanted.done()

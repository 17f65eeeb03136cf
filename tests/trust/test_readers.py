"""Writing, names and results reach only those who could see where they came from."""

import discord
import pytest

from bot.ports.events import Place
from bot.ports.history import Placing, Result
from bot.ports.store import Changes, SavedGame
from tests.rooms.daily import plays_daily
from tests.rooms.stories import all_write, favours, reports, signature, tale
from tests.trust.test_privacy import DAY, ann_wins_a_vote, private_channel


def shared_with_a_client(workspace, how):
    """A public channel that has an outsider or a guest in it."""
    room = workspace.other_channel("client")
    if how == "shared":
        workspace.slack.shared_channels.add(room.channel)
        outsider = room.person("Out", team_id="T2")
    else:
        outsider = room.person("Gus", is_restricted=True)
    workspace.slack.members[room.channel].add(outsider.id)
    return room, outsider


either_way = pytest.mark.parametrize("how", ["shared", "guest"])


async def board_room(room):
    """A private channel that Ann, Bob and Cy can read, and nobody else."""
    if room.place.platform == "slack":
        return await private_channel(room, "board")
    hidden, can_view = room.other_channel("board"), discord.PermissionOverwrite(view_channel=True)
    overwrites = dict.fromkeys((one.actor for one in room.people("Ann", "Bob", "Cy")), can_view)
    overwrites[room.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    overwrites[room.guild.me] = can_view
    hidden.channel = room.guild.create_text_channel("board2", overwrites=overwrites)
    return hidden


async def reports_anns_story(hidden):
    *_, cy = players = await hidden.start("stories preset=party", "Bob", "Ann", "Cy")
    await all_write(players)
    await reports(cy, hidden.person("Ann"))
    return hidden.person("Ann")


async def test_a_report_goes_only_to_organisers_who_can_read_the_channel(room):
    hidden, olga = await board_room(room), room.person("Olga")
    cy = room.person("Cy")
    await room.person("Mo", moderator=True).types(
        f"settings organisers={olga.mention},{cy.mention}"
    )
    ann = await reports_anns_story(hidden)
    assert not olga.inbox
    assert signature(ann) in cy.inbox[-1] and signature(ann) in room.person("Bob").inbox[-1]


async def test_without_groups_read_a_report_reaches_only_those_in_the_game(workspace):
    workspace.slack.scopes.remove("groups:read")
    hidden, olga = await board_room(workspace), workspace.person("Olga")
    workspace.slack.members[hidden.channel].add(olga.id)
    await workspace.person("Mo", moderator=True).types(f"settings organisers={olga.mention}")
    ann = await reports_anns_story(hidden)
    assert not olga.inbox and signature(ann) in workspace.person("Bob").inbox[-1]


async def test_hide_in_a_dm_names_no_author_to_someone_who_has_left_the_channel(workspace):
    hidden, olga = await board_room(workspace), workspace.person("Olga")
    workspace.slack.members[hidden.channel].add(olga.id)
    await workspace.person("Mo", moderator=True).types(f"settings organisers={olga.mention}")
    await reports_anns_story(hidden)
    workspace.slack.members[hidden.channel].remove(olga.id)
    await workspace.time_passes(11)
    report = olga.inbox[-1]
    reply = await olga.presses(next(iter(report.buttons)), on=report)
    assert "cannot see" in reply and "Ann" not in reply


@either_way
async def test_the_recap_in_a_clients_channel_holds_only_its_own(workspace, how):
    client, _ = shared_with_a_client(workspace, how)
    await client.person("Mo", moderator=True).types("schedule friday 8pm UTC stories")
    ann = await ann_wins_a_vote(workspace)
    await plays_daily(ann)
    di, ed = players = await client.start("stories scoring=cards preset=party rounds=1", "Di", "Ed")
    await all_write(players)
    await favours(ed, di)
    await workspace.time_passes(4 * DAY)
    recap = client.find("Last week")
    assert signature(di) in recap and signature(ann) not in recap and "Ann" not in recap


@either_way
@pytest.mark.parametrize("line", ["fame", "stats", "leaderboard", "leaderboard daily"])
async def test_show_the_channel_posts_nothing_from_elsewhere(workspace, how, line):
    client, _ = shared_with_a_client(workspace, how)
    await plays_daily(await ann_wins_a_vote(workspace))
    asker = client.person("Ann" if line == "stats" else "Zed")
    private = await asker.types(line)
    assert "Ann" in private
    reply = await asker.presses("Show the channel", on=private)
    if line == "stats":  # Her own Daily is hers to show.
        assert "The Daily: 6 points" in client.last
        assert "1 win" not in client.last
    else:
        assert "nothing that this channel may see" in reply
        assert not client.messages


async def test_a_large_channel_is_checked_for_guests_within_slacks_limits(workspace):
    ann, other = await ann_wins_a_vote(workspace), workspace.other_channel("everyone")
    workspace.slack.members[other.channel] |= {
        workspace.slack.add_user(f"M{n}") for n in range(450)
    }
    zed = other.person("Zed")
    await zed.presses("Show the channel", on=await zed.types("fame"))
    assert signature(ann) in other.last
    workspace.slack.members[other.channel].add(workspace.slack.add_user("Gus", is_restricted=True))
    await workspace.time_passes(61)
    reply = await zed.presses("Show the channel", on=await zed.types("fame"))
    assert "nothing that this channel may see" in reply
    assert other.count("Shared by") == 1
    assert not workspace.slack.over_the_limit


async def test_an_age_restricted_channel_is_private(server):
    adults = server.other_channel("adults")
    server.env.bot.get_channel(adults.channel.id).nsfw = True  # simcord has no such channels.
    ann = await ann_wins_a_vote(adults)
    assert signature(ann) in await ann.types("fame")
    for line in ("fame", "leaderboard"):
        assert "Ann" not in await server.person("Zed").types(line)


@either_way
async def test_guests_and_outsiders_see_only_their_channels_results(workspace, how):
    client, outsider = shared_with_a_client(workspace, how)
    await plays_daily(await ann_wins_a_vote(workspace))
    for line in ("leaderboard", "leaderboard stories period=all", "leaderboard daily", "fame"):
        assert "Ann" not in await outsider.types(line)
        assert "Ann" in await client.person("Zed").types(line)
    await client.person("Di").types("play stories")
    assert "champion" not in client.last
    await client.person("Di").types("stop")
    await all_write(await client.start("stories scoring=cards rounds=1", "Di", "Ed"))
    await workspace.time_passes(300)
    assert "Di" in await outsider.types("leaderboard")


async def test_a_private_channels_results_count_only_for_those_who_can_read_it(room):
    await ann_wins_a_vote(await board_room(room))
    assert "Ann" not in await room.person("Zed").types("leaderboard")
    assert "#1 Ann" in await room.person("Bob").types("leaderboard")
    await room.person("Bob").types("play stories")
    assert "champion" not in room.last


async def test_results_with_no_channel_are_for_members_only(workspace):
    won = Result("old", "stories", "{}", workspace.now, (Placing("U0", "Ann", 2, True, 9),))
    nowhere = Place(workspace.place.community, "")
    await workspace.store.save(SavedGame("old", nowhere, "stories", "", "{}"), Changes(result=won))
    assert "Ann" in await workspace.person("Zed").types("leaderboard")
    assert "Ann" not in await workspace.person("Gus", is_restricted=True).types("leaderboard")


async def test_an_open_channels_results_outlast_the_channel(workspace):
    await ann_wins_a_vote(old := workspace.other_channel("old"))
    del workspace.slack.channels[old.channel]
    await workspace.restart()
    assert "#1 Ann" in await workspace.person("Zed").types("leaderboard")


async def test_a_player_who_is_removed_from_a_private_channel_hears_no_more_of_it(workspace):
    hidden = await board_room(workspace)
    ann, bob, _ = await hidden.start("stories preset=party")
    for player in (ann, bob):  # Only those who write by DM get the next prompt by DM.
        await player.dms(tale(player, 1))
    workspace.slack.members[hidden.channel].discard(bob.id)
    await workspace.time_passes(11)
    assert "a channel that you cannot see" in await bob.dms(tale(bob))
    assert hidden.game.entries[bob.id].text == tale(bob, 1)
    before = len(ann.inbox), len(bob.inbox)
    while hidden.game.round == 1:
        await hidden.phase_runs_out()
    assert len(ann.inbox) > before[0]
    assert len(bob.inbox) == before[1]

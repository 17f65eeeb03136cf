"""Moderators, then organisers, then the host."""

from tests.rooms.discord import seen
from tests.rooms.stories import play_round


async def scheduled_lobby(room, owner):
    await owner.types("schedule daily 13:00 UTC stories rounds=1")
    (schedule,) = await room.store.communities.schedules(room.place.platform)
    await room.time_passes(schedule.next_at - room.now + 1)


async def test_the_first_to_join_a_scheduled_game_is_not_in_charge_and_it_runs_by_itself(room):
    await scheduled_lobby(room, room.person("Mo", moderator=True))
    troll, ann = room.people("Troll", "Ann")
    for player in (troll, ann):
        await player.presses("Join")
    assert "Stop the game" not in (await troll.presses("Menu")).buttons
    for line in ("stop", "start", "kick Ann", "extend"):
        assert "Only whoever scheduled it" in await troll.types(line)
    await room.phase_runs_out()
    await play_round(room, [ann, troll])
    await room.phase_runs_out()
    assert "Ann wins" in room.last


async def test_a_moderator_cannot_be_kicked_and_can_take_over(room):
    room.person("Mo", moderator=True)
    troll, _, ann = await room.start("stories", "Troll", "Mo", "Ann")
    mo = room.person("Mo", moderator=True)
    await mo.presses("Menu")
    assert "cannot remove" in await troll.types("kick Mo")
    assert list((await troll.types("kick")).buttons) == ["Ann"]
    await mo.presses("Take over as host", on=await mo.presses("Menu"))
    assert "Mo has taken over" in room.last and "Only the host" in await troll.types("stop")
    await mo.types("kick Troll")
    assert "Mo removed Troll" in room.last and room.game.roster.is_seated(ann.id)


async def test_a_moderator_whom_the_game_had_not_seen_cannot_be_kept_out(table):
    troll, _ = await table.start("stories", "Troll", "Ann")
    await troll.types("kick <@id-Mo>")
    assert "You're in" in await table.person("Mo", moderator=True).types("join")


async def test_the_stop_button_asks_first_and_the_channel_is_told_who(room):
    ann, *_ = await room.start("stories")
    question = await ann.presses("Stop the game", on=await ann.presses("Menu"))
    assert room.phase == "writing"
    await ann.presses("Yes, stop it", on=question)
    assert "stopped by Ann" in room.last


async def test_an_organiser_sets_up_and_runs_games_but_names_no_others(room):
    mo, olu = room.person("Mo", moderator=True), room.person("Olu")
    assert "organisers" in await olu.types("settings preset=classic")
    await mo.types(f"settings organisers={olu.mention}")
    await room.restart()
    assert "Settings saved" in await olu.types("settings preset=classic")
    assert "Scheduled" in await olu.types("schedule daily 13:00 UTC court")
    for line in ("settings organisers=none", "settings retention=1"):
        assert "moderator" in await olu.types(line)
    ann, _ = await room.start("stories", "Ann", "Bob")
    await olu.types("join")
    assert "cannot remove" in await ann.types("kick Olu")
    assert "Paused" in await olu.types("pause")
    await mo.types("settings organisers=none")
    assert "Only the host" in await olu.types("resume")


async def test_a_discord_role_can_be_the_organisers(server):
    role = server.guild.create_role("Games")
    olu = server.guild.add_member(server.env.create_user("olu"), roles=[role])
    await server.person("Mo", moderator=True).types(f"settings organisers=<@&{role.id}>")
    reply = await olu.slash(server.channel, "gab settings", options="preset=classic")
    assert "Settings saved" in seen(reply.response or reply.followups[-1])
    assert "Settings saved" not in await server.person("Ann").types("settings preset=party")

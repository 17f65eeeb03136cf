"""Settings, blocked words, packs, memory and being forgotten."""

import re

import pytest

from bot.games.catalogue import GAMES
from storage.schema import metadata
from tests.gabfest.program import ROOT
from tests.rooms.court import hand
from tests.rooms.stories import all_write, cards, challenge, favours, play_round, signature, tale

DAY = 24 * 3600


async def dump(table):
    return str([await table.store.runner.read(t.select()) for t in metadata.sorted_tables])


@pytest.fixture
def mo(table):
    return table.person("Mo", moderator=True)


@pytest.mark.both_databases
async def test_the_command_beats_the_settings_which_beat_the_preset(table, mo):
    assert "moderators" in await table.person("Ann").types("settings timer=30")
    await mo.types("settings preset=classic timer=45 seats=5 stories.timer=75 words=4")
    await table.restart()
    await mo.types("play stories words=6")
    options = table.game.options
    assert (options.authors, options.timer, options.seats, options.words) == ("named", 75, 5, 6)
    await mo.types("stop")
    await mo.types("settings timer=default")
    await mo.types("play court")
    assert table.game.options.timer == 90
    other = table.other_channel("general", "terminal:elsewhere")
    await other.person("Zed").types("play stories")
    assert other.game.options.preset == "party"


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("timr=5", "“timer”"),
        ("words=9", "from 3 to 7"),
        ("cort.wild=on", "“court”"),
        ("packs=sprt", "“sport”"),
    ],
)
async def test_one_bad_setting_changes_none(table, mo, line, fix):
    assert fix in await mo.types(f"settings seats=3 {line}")
    assert "seats=3" not in await mo.types("settings")


@pytest.mark.parametrize("command", ["play court", "night court", "settings"])
async def test_an_option_is_spelled_the_same_ways_everywhere(table, mo, command):
    await mo.types(f"{command} Favorites=off lock-cards=3")
    if table.is_free:
        await mo.types("play court")
    assert (table.game.options.favourites, table.game.options.lock_cards) == (False, 3)


async def test_blocked_words_are_never_reposted(table, mo):
    await mo.types("settings block=turnip, bad-apple")
    ann, bob = players = await table.start(
        "stories rounds=1 scoring=cards flags=off", "xXturnipXx", "Bob"
    )
    refusal = await ann.dms("I like TURNIPS a lot.")
    assert "“TURNIPS” is blocked" in refusal and "I like TURNIPS a lot." in refusal
    assert "“bad apple” is blocked" in await ann.dms("One bad apple.")
    await ann.hands_in(f"So {cards(ann)[0].word}. A bad pear, and a rutabaga.")
    await bob.hands_in(tale(bob))
    form = await bob.presses("Challenge", on=table.find("rutabaga"))
    assert "blocked" in await bob.fills(form, "You turnip!", form.choices[0])
    await bob.presses("⭐ Favourite", on=table.find("rutabaga"))
    await table.all_press("Done", players)
    assert not table.count("turnip") and "x•••" in table.last
    await mo.types("settings block=rutabaga")
    assert "a ••••••••." in await bob.types("fame")


async def test_a_flood_of_commands_or_lobbies_is_slowed(table):
    troll = table.person("Troll")
    for _ in range(10):
        await troll.types("play stories")
        await troll.types("stop")
    assert table.count("who's in") == 8
    assert "too many" in [await troll.types("help") for _ in range(11)][-1]
    assert "Gabfest" in await table.person("Ann").types("help")


async def test_a_tiny_pack_serves_a_full_table_with_no_card_doubled(table, mo):
    await mo.uploads(
        "few.csv",
        (
            "word,points,language\n"
            + "".join(f"zorb{c},{1 + n % 2},en\n" for n, c in enumerate("abcdef"))
        ).encode(),
    )
    await mo.uploads(
        "bits.csv", ("edges\n" + "".join(f"bit{c}|bit{c}s:10\n" for c in "abcdefghij")).encode()
    )
    names = [f"P{number}" for number in range(8)]
    players = await table.start("stories packs=few builtin=off deal=own computers=2", *names)
    assert all(len({card.word for card in cards(player)}) == 5 for player in players)
    await mo.types("stop")
    players = await table.start("court packs=bits builtin=off wild=off computers=2", *names)
    assert all(len({card.key for card in hand(player)}) == 10 for player in players)
    await table.phase_runs_out()
    assert len(table.game.entries) == 2


@pytest.mark.both_databases
async def test_packs_mix_in_stay_in_their_community_and_have_a_size_limit(table, mo):
    assert "over 2 MB" in await mo.uploads("big.csv", b"", size=3_000_000)
    added = await mo.uploads("core.csv", b"clue,answer\nJip Bit,Ship it\n")
    await mo.presses("Mix it into every game", on=added)
    await mo.types("play race")
    dealer = table.dispatcher.coordinator.table_at(table.place).community.dealer
    deck = table.game.cards_in_play(dealer, None)
    assert len(deck) > 600 and "Ship it" in {card.answer for card in deck}
    stranger = table.other_channel("general", "terminal:elsewhere").person("Zed")
    assert "our-core" in await mo.types("packs") and "our-core" not in await stranger.types("packs")


@pytest.mark.parametrize("verb", ["use", "remove"])
async def test_a_pack_must_be_named(mo, verb):
    assert "Say which pack" in await mo.types(f"packs {verb}")


async def test_hiding_an_entry_on_trial_drops_the_case(table, mo):
    ann, bob, _ = players = await table.start("stories scoring=cards flags=off")
    await all_write(players)
    await challenge(bob, ann, cards(ann)[0].word)
    await table.all_press("Done", players)
    await ann.dms("Something rude.")
    menu = await mo.types("hide")
    await mo.presses(
        next(
            b
            for b, action in menu.buttons.items()
            if action.endswith(f".{table.game.entries[ann.id].number}")
        ),
        on=menu,
    )
    assert (table.phase, ann.score) == ("scores", 0) and table.find("case was dropped")
    assert not table.count("Something rude.") and not table.count(signature(ann))
    assert signature(ann) not in await dump(table)


@pytest.mark.both_databases
async def test_stats_fame_and_being_forgotten(table):
    ann, bob = players = await table.start("stories rounds=1 scoring=cards", "Annabel", "Bob")
    await all_write(players)
    await favours(bob, ann)
    await table.all_press("Done", players)
    stats = await ann.types("stats")
    assert "#1 of all time" in stats and "1 win in 1 game" in stats and signature(ann) in stats
    assert "By Annabel · 1 vote" in await bob.types("fame")

    await table.start("stories rounds=1 scoring=cards", "Annabel", "Bob")
    await ann.writes(tale(ann))
    warning = await ann.types("forget-me")
    assert "Annabel" in await dump(table)
    await ann.presses("Erase me", on=warning)
    held = await dump(table)
    assert "Annabel" not in held.replace(ann.id, "") and signature(ann) not in held
    await play_round(table, [bob])
    assert ann.id not in await dump(table) and "Bob" in await bob.types("leaderboard")


@pytest.mark.both_databases
async def test_a_community_that_removes_the_bot_is_erased_after_thirty_days(table, mo):
    rooms = {
        name: table.other_channel("general", f"terminal:{name}")
        for name in ("gone", "back", "unseen", "kept")
    }
    for room in rooms.values():
        await room.person("Mo", moderator=True).types("settings timer=60")
        await play_round(room, await room.start("stories rounds=1", "Ann", "Bob"))
    for name in ("gone", "back"):
        await table.dispatcher.removed_from(f"terminal:{name}")
    await table.dispatcher.sync_communities({"terminal:back", "terminal:kept"})
    await table.restart(down_for=28 * DAY)
    await table.time_passes(DAY)
    held = await dump(table)
    assert all(f"terminal:{name}" in held for name in rooms)
    await table.time_passes(DAY)
    held = await dump(table)
    assert [name for name in rooms if f"terminal:{name}" in held] == ["back", "kept"]


@pytest.mark.parametrize("game", GAMES)
async def test_a_screen_reader_gets_words_long_timers_and_no_ticking(table, game):
    await table.start(f"{game} slow=10 computers={min(3, GAMES[game].most_players - 1)}", "Ann")
    assert table.seconds_left >= 150
    edits = table.chat.edits
    await table.time_passes(40)
    assert table.chat.edits == edits
    await table.time_passes(10 * 3600)
    for message in table.messages:
        for line in (*filter(str.strip, message.text.splitlines()), *message.buttons):
            assert any(map(str.isalnum, line)), line


async def test_a_word_blocked_in_mid_game_is_masked_at_once(table, mo):
    ann, _ = await table.start("stories", "Ann", "Quokka")
    await ann.writes("A quokka did it.")
    await mo.types("settings block=quokka")
    await table.phase_runs_out()
    assert table.find("A •••••• did it.") and "Quokka" not in table.last


@pytest.mark.both_databases
async def test_a_number_given_to_hide_is_never_a_search(table, mo):
    ann, bob = players = await table.start("stories classic", "Ann", "Bob")
    await ann.hands_in("It was 1122.")
    await bob.hands_in("Nothing happened.")
    number = table.game.entries[bob.id].number
    await table.all_press("Done", players)
    await table.phase_runs_out()
    await mo.types(f"hide {number}")
    assert table.count("It was 1122.") and not table.count("Nothing happened.")


async def test_hide_finds_words_with_a_comma_between_them(table, mo):
    ann, bob = await table.start("stories", "Ann", "Bob")
    await ann.hands_in("Well, well, what a smell.")
    await bob.hands_in("Nothing happened.")
    assert "Taken down" in await mo.types("hide “well, what a”")
    assert not table.count("what a smell")


async def test_someone_kicked_after_leaving_or_forgotten_cannot_win(table):
    ann, bob, cy = players = await table.start("stories rounds=2")
    await all_write(players)
    for voter, author in ((ann, cy), (bob, cy), (cy, bob)):
        await favours(voter, author)
    assert cy.score > bob.score > ann.score > 0
    await bob.types("leave")
    assert "out of this game" in await ann.types("kick Bob")
    await cy.types("forget-me yes")
    await table.time_passes(200)
    assert "Ann wins" in table.last


async def test_the_changelogs_settings_give_the_old_game(table):
    mo, page = table.person("Mo", moderator=True), (ROOT / "CHANGELOG.md").read_text("utf-8")
    for line in re.findall("^/gab (settings .*)", page, re.MULTILINE):
        assert "Settings saved" in await mo.types(line)
    await table.start("soundalikes", *"ABCDEF")
    assert (table.phase, table.game.target, table.game.options.hints) == ("solving", 30, "coaching")

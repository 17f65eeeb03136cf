"""Each game played through its main screens. `snap` photographs what one player sees."""

import sys
from functools import partial
from random import Random

from tests.rooms import court, guessing, soundalikes, turns
from tests.rooms.club import a_weekly_game, to_next_month
from tests.rooms.crowd import reads_and_picks
from tests.rooms.daily import DAY, HOUR, plays_daily
from tests.rooms.stories import reports
from tests.scenarios.test_club import a_game

FOUR = ("Ann", "Bob", "Cy", "Di")

WORDS = {"bedazzle", "demolish", "greasy", "squirt", "stowaway"}

STORIES = (
    "Still no sign of the stowaway, but I can confirm that I have demolished a greasy pie and"
    " squirted sauce on a bedazzled constable.",
    "They have yet to demolish the greasy spoon. I have bedazzled my microphone.",
    "“Any comment?” The greasy stowaway squirts me again. Back to the studio.",
)


def require_the_words(room):
    if (dealt := {card.word for card in room.game.words}) != WORDS:
        sys.exit(f"The deal is now {sorted(dealt)}. Change SEED, or write new STORIES.")


async def stories_phases(room, snap):
    ann, bob, cy = players = room.people("Ann", "Bob", "Cy")
    await ann.types("play stories preset=party rounds=2")
    await cy.presses("Join")
    await bob.presses("Join")
    await snap("lobby", bob)
    await ann.presses("Start")
    require_the_words(room)
    await snap("form", bob, await bob.presses("Write"))
    await bob.writes(STORIES[1])
    await snap("writing", bob)
    await cy.dms(STORIES[2])
    await snap("dm", cy, dm=True)
    await ann.writes(STORIES[0])
    await room.all_press("Done", players)
    await snap("review", cy)
    await snap("objecting", cy, panel := await cy.presses("Object"))
    await cy.presses(f"Object {court.number_of(bob)}", on=panel)
    for voter, author in ((ann, bob), (cy, bob), (bob, ann)):
        await court.picks(voter, author)
    await snap("defence", cy)
    await bob.dms("It is a very nice microphone.")
    await snap("deliberation", ann)
    await ann.thumbs_up(room.find("nice microphone"))
    await snap("reveal", ann)
    await room.time_passes(9)
    await snap("drum-roll", ann)
    await room.time_passes(4)
    await snap("standings", ann)
    await room.phase_runs_out()
    await snap("brief", ann)
    await ann.presses("Pause", on=await ann.presses("Menu"))
    await snap("menu-and-pause", ann)
    await ann.presses("Resume")
    while room.phase != "over":
        await room.phase_runs_out()
    await snap("final", bob)


async def court_phases(room, snap):
    ann, bob, cy = players = await room.start("court preset=party discard=on")
    await ann.presses("My Hand")
    await snap("swapping", ann)
    await ann.presses("Swap")
    await snap("marking", ann)
    await court.swaps(ann, 1, 2)
    await room.all_press("Keep all", (bob, cy))
    await snap("form", ann, await ann.presses("Write"))
    await cy.dms("Colourless green ideas sleep furiously.")
    await snap("dm", cy, dm=True)
    await ann.presses("Build")
    await snap("builder", ann)
    builder = await court.taps(ann, 4)
    await snap("built", ann)
    await snap("wild", ann, await ann.presses("Wild", on=builder))
    for player, size in zip(players, (5, 6, 4), strict=True):
        await court.locks(player, size)
    await snap("review", bob)
    await court.presses_object(bob, cy)
    await snap("objecting", bob)
    for voter, author in ((ann, bob), (cy, bob), (bob, ann)):
        await court.picks(voter, author)
    await snap("defence-form", cy, form := await cy.presses("Defend"))
    await cy.fills(form, "It is poetry.")
    await snap("deliberation", ann)
    await ann.thumbs_down(court.trial_of(cy))
    await snap("scores", ann)


async def hung_jury_phases(room, snap):
    ann, bob, cy = players = await room.start("court preset=party target=5 scoring=cards")
    for player in (ann, bob):
        five = next(e.text for card in court.hand(player) for e in card.faces if e.points == 5)
        await player.hands_in(f"{five} xylophones", "Lock")
    await cy.presses("Sit out", on=await cy.presses("Lock"))
    await room.all_press("Done", players)
    await room.phase_runs_out()
    await snap("writing", cy)
    await court.all_lock([ann, bob], size=6)
    await snap("showdown", cy)
    await cy.presses("Vote 1")
    await snap("final", cy)


async def turns_phases(room, snap):
    ann, bob, cy, di = await room.start("soundalikes preset=party rounds=1", *FOUR)
    await room.time_passes(25)
    await snap("solving", cy)
    await snap("form", ann, await ann.presses("Guess"))
    await soundalikes.guesses(ann, "feed the cat")
    await soundalikes.guesses(ann, soundalikes.answer(room))
    await ann.presses("Pass")
    await snap("guesses", ann)
    await room.phase_runs_out()
    await snap("steal", bob)
    await soundalikes.solves(di)
    await room.phase_runs_out()
    await ann.presses("Award a guess")
    await snap("reveal", ann)
    await room.phase_runs_out()
    while room.phase != "tie_break":
        await room.phase_runs_out()
    await room.phase_runs_out()
    await snap("tie-break", cy)
    await soundalikes.solves(bob)
    await snap("final", cy)


async def race_phases(room, snap):
    ann, bob, cy = await room.start("race preset=party rounds=2")
    await soundalikes.guesses(ann, soundalikes.answer(room))
    await room.time_passes(21)
    await snap("heat", ann)
    await soundalikes.solves(bob)
    await cy.presses("I give up")
    await snap("reveal", cy)
    await room.phase_runs_out()
    await soundalikes.turn_ends(room)
    await snap("final", cy)


async def team_phases(room, snap):
    ann, bob, cy, *_ = await room.start("soundalikes preset=party", *FOUR, "Ed", "Flo")
    await snap("teams", ann)
    await room.time_passes(27)
    wrong = await soundalikes.guesses(bob, "a goat in a cardigan")
    await snap("heat", bob)
    await bob.presses("Show This One", on=wrong)
    for player in (ann, cy):
        await soundalikes.solves(player)
    await room.phase_runs_out()
    await snap("answer", ann)


async def together_phases(room, snap):
    ann, _ = await room.start("together", "Ann", "Bob")
    await soundalikes.solves(ann)
    await room.time_passes(60)
    await snap("heat", ann)
    await room.time_passes(90)
    await snap("final", ann)


ORGANISERS_TAPS = (
    (),
    ("Plans",),
    ("Plans", "Move"),
    ("Plans", "Move", "30 minutes later"),
    ("Plans", "Change"),
    ("Plans", "Change the Daily"),
    ("Games",),
    ("Cards",),
    ("Cards", "Open 1"),
    ("People",),
    ("Leaderboard",),
    ("Leaderboard", "Void a game"),
    ("Privacy",),
)


async def club_phases(room, snap):
    ann, mo = room.person("Ann"), room.person("Mo", moderator=True)
    with room.env.time_context():
        await room.dispatcher.welcome(room.place)
    await room.time_passes(1)
    await snap("welcome", ann)
    await snap("set-up", mo, await mo.presses("Set Up"))
    await mo.sets_up(zone="UTC", weekly="daily 23:30 night", daily="9am")
    await ann.presses("Hint", on=await ann.types("daily"))
    await snap("daily", ann)
    done = await plays_daily(ann, "uux")
    await snap("daily-done", ann)
    await ann.presses("Share", on=done)
    for _ in range(int(2 * DAY - 2 * HOUR - room.now % DAY) // HOUR):
        await room.time_passes(HOUR)
    await ann.presses("I'm In")
    await snap("post-and-invitation", ann)


async def report_phases(room, snap):
    ann, bob, cy, _ = players = await room.start("stories preset=party", *FOUR)
    for player, story in zip(players, (*STORIES, "Something rude about a stowaway."), strict=True):
        await player.hands_in(story)
    for reporter in (bob, cy):
        await reports(reporter, players[-1])
    await snap("held", bob)
    await snap("dm", ann, dm=True)
    case = await ann.presses("🚩 Reports (1)")
    hidden = await ann.presses(next(iter(case.buttons)), on=case)
    await ann.presses("Remove Di", on=hidden)
    await snap("hidden", ann)


async def organiser_phases(room, snap):
    mo, _ = await a_weekly_game(room)
    ann, bob = room.people("Ann", "Bob")
    await mo.taps_through("Plans", "Add the Daily")
    await a_game(room, [ann, bob, room.person("Cy")])
    await ann.presses("I'm In")
    await mo.fills(await mo.presses("Suggest a word", on=await mo.types("packs")), "standup, retro")
    for taps in ORGANISERS_TAPS:
        await room.time_passes(10)
        await mo.taps_through(*taps)
        await snap("-".join(taps).lower().replace(" ", "-") or "menu", mo)
    await to_next_month(room)
    await snap("season", ann, room.find("season is over"))


GUESSING_LINES = {
    "whosaid": (
        "Knitting. I made one slipper and retired.",
        "A very long walk, with sandwiches.",
        "Maps. I have forty, and I still get lost.",
        "Anything with too much garlic in it.",
    ),
    "smuggle": (
        "I pack for a {}, a coronation and a monsoon.",
        "The plumber left a {} in my marmalade.",
        "No {} can outrun an accordion in a hurricane.",
        "I traded my trombone and my sandals for a {}.",
    ),
}


async def lobby_phases(room, snap):
    ann = room.person("Ann")
    menu = await ann.types("help")
    await snap("menu", ann)
    games = await ann.presses("Pick a game", on=menu)
    await snap("games", ann)
    await ann.presses("Play Court", on=games)
    await snap("alone", ann)
    await ann.presses("Add computers")
    await snap("set-up", ann)
    await ann.types("stop")
    await ann.types("icebreaker thread=on")
    await snap("thread", ann)


def night_phases(command):
    async def phases(room, snap):
        await (ann := room.person("Ann")).types(f"{command} computers=4")
        await snap("lobby", ann)
        await ann.presses("Start")
        seen = set()
        while room.phase != "over":
            game, phase = room.game.name, room.phase
            if phase == "heat":
                await soundalikes.solves(ann)
            elif phase == "writing":
                await ann.dms(room.game.computer.write(room.game, ann.side, Random(room.game.step)))
            elif phase == "results":
                await room.time_passes(room.seconds_left - 4)
            if (
                phase in ("writing", "review", "results", "intermission")
                and (game, phase) not in seen
            ):
                seen.add((game, phase))
                await snap(f"{game}-{phase}", ann)
            if room.phase == phase:
                await room.phase_runs_out()
        await snap("recap", ann)

    return phases


async def crowd_phases(room, snap):
    players = await room.start("court", *(f"Player {number}" for number in range(12)))
    await court.all_lock(players)
    await players[0].presses("Read")
    await snap("reading", players[0])
    for player in players:
        await reads_and_picks(player)
    await snap("final", players[0])
    await room.phase_runs_out()
    await room.time_passes(room.seconds_left - 4)
    await players[0].presses("My round")
    await snap("scores", players[0])


async def guessing_phases(game, room, snap):
    ann, *others = await room.start(f"{game} rounds=1", *FOUR)
    await snap("prompt", ann)
    for player, line in zip((ann, *others), GUESSING_LINES[game], strict=True):
        secret = room.game.secrets[player.id].word if game == "smuggle" else ""
        await player.writes(line.format(secret))
        if player is ann:
            await snap("receipt", ann)
    await ann.presses("Guess")
    await snap("question", ann)
    for player in (ann, *others):
        await guessing.guesses(player, rightly=player is not ann)
    await room.time_passes(room.seconds_left - 4)
    await snap("reveal", ann)
    await room.phase_runs_out()
    await snap("end", ann)


def turn_phases(command, *names):
    async def phases(room, snap):
        players = await room.start(command, *names)
        if room.phase == "laying":
            for _ in range(4):
                await turns.plays(turns.mover(players))
        await snap("turn", player := turns.mover(players))
        await player.presses("Play a card" if room.phase == "laying" else "My Hand")
        await snap("cards", player)

    return phases


async def sentence_phases(command, room, snap):
    ann, *_ = await room.start(command, *FOUR[: 1 if command == "solitaire" else 4])
    await snap("prompt", ann)
    await court.taps(ann, 3)
    await snap("builder", ann)


GAMES = {
    "lobby": lobby_phases,
    "icebreaker": night_phases("icebreaker"),
    "night": night_phases("night"),
    "crowd": crowd_phases,
    **{name: partial(guessing_phases, name) for name in GUESSING_LINES},
    "solitaire": partial(sentence_phases, "solitaire"),
    "show": partial(sentence_phases, "show"),
    **{name: turn_phases(name) for name in ("stud", "draw", "spokes", "relay")},
    "spokes-solo": turn_phases("spokes-solo", "Ann"),
    "stories": stories_phases,
    "court": court_phases,
    "hung-jury": hung_jury_phases,
    "soundalikes": turns_phases,
    "race": race_phases,
    "teams": team_phases,
    "together": together_phases,
    "club": club_phases,
    "organiser": organiser_phases,
    "report": report_phases,
}

"""All that every game shows, at its biggest and most hostile, as each platform would draw it."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

from adapters.discord import forms as discord_forms
from adapters.discord import render as discord
from adapters.shared.limits import size
from adapters.slack import forms
from adapters.slack import render as slack
from bot.engine import engine, views
from bot.engine.phase import Moment, Move
from bot.games.catalogue import GAMES
from bot.games.phases.review import REASON_LIMIT
from bot.games.phases.trial import DEFENCE_LIMIT
from bot.messages.actions import GameAction, read_action
from bot.messages.panels import Choices, Form, Heading, Item, text_of
from bot.messages.refusal import Refusal
from bot.messages.text import NAME_LIMIT, plain, spans
from bot.packs.dealer import Dealer
from tests.rooms.party import (
    SCRIPTS,
    every_phase,
    first_of_each_phase,
    opened,
    person_at,
    rehearse,
    rehearsed,
    scripts_for,
)
from tests.rooms.plain import seen
from tests.servers import slack_rules
from tests.servers.discord_payloads import parts_of, text_in

TRAP = "`@everyone<!channel>[a](b)"
ALEF = "\u05d0"
# The buttons that show something, and do not move the game on.
LOOKS = {
    *("write", "hand", "hands", "cards", "advice", "swap", "read", "object", "objections"),
    *("defend", "guess", "coach", "claims", "play", "discard", "menu", "status", "kick"),
    *("build", "wild", "doubts", "set_up", "my_score", "report_entry"),
}


def looks(game, player):
    """What this player can bring up, from the buttons in the channel."""
    found, tried = [], set()
    buttons = [button for panel in views.panels(game) for button in panel.buttons]
    for button in buttons:
        action = read_action(button.action)
        if not isinstance(action, GameAction) or action.verb not in LOOKS - tried:
            continue
        move = Move(person_at(game, player), action.verb, action.arg)
        with suppress(Refusal):
            found.append(reply := engine.apply(game, move, Moment(game.clock.opened, Dealer())))
            tried.add(action.verb)
            buttons += getattr(reply, "buttons", ())
    return found


def at_its_longest(game, move):
    if move.verb == "objection":
        return replace(move, text=TRAP.ljust(REASON_LIMIT, "*"))
    if move.verb == "say" and game.phase_name.endswith("defence"):
        return replace(move, text=TRAP.ljust(DEFENCE_LIMIT, "*"))
    if move.verb == "say" and game.phase_name == "writing":
        # Only a story may hold words that are on no card.
        text = f"{move.text[:400]} {TRAP if game.name == 'stories' else '`<!>[]()'}"
        return replace(move, text=text.ljust(game.entry_limit, "!"))
    return move


@cache
def everything_shown(name):
    """At a full table, and at the biggest whose entries all go in the channel."""
    shown, usual, most = [], scripts_for(name)[0], GAMES[name].most_players
    options = usual.options.replace("rounds=2", "rounds=1")
    named = f"{options} authors=named" if name in ("stories", "court") else options
    for seats, typed in {min(8, most): options, most: named}.items():
        names = (f"{seat:02}{TRAP}{ALEF}".ljust(NAME_LIMIT, "😀") for seat in range(seats))
        dealer = Dealer()
        game = opened(replace(usual, options=typed, names=tuple(names)), dealer)
        scenes = rehearse(game, dealer, dress=at_its_longest)
        assert game.won
        shown += views.panels(game)
        for scene in _ends(scenes):
            then = scene.game
            shown += [*views.panels(then), *list(views.whispers(then).values())[:2]]
            shown += scene.replies[:4]
            for player in {then.roster.host, *then.phase.awaited(then)[:1]}:
                shown += looks(then, player)
    return [one for one in dict.fromkeys(shown) if one]


def _ends(scenes):
    """The first and the last of each phase: a table fills up as the game goes on."""
    both = [*first_of_each_phase(scenes), *first_of_each_phase(reversed(scenes))]
    return {scene.state: scene for scene in both}.values()


def parts(shown):
    if isinstance(shown, Form):
        return [shown.text]
    return [
        block.text if isinstance(block, Item) else text_of(block)
        for block in shown.blocks
        if not isinstance(block, Heading)
    ]


def on_discord(shown):
    """Its text, once it is seen to be within Discord's limits."""
    if isinstance(shown, Form):
        modal = discord_forms.modal(shown).to_dict()
        assert len(modal["components"]) <= 5 and len(modal["custom_id"]) <= 100
        assert not shown.choice or len(shown.choice.options) <= 25
        return text_in(modal)
    shown = shown.changed(pings=())  # These players have no ids of Discord's kind.
    sent = {"components": discord.message(shown)["view"].to_components()}
    everything = list(parts_of(sent["components"]))
    assert len(everything) <= 40 and size(text_in(sent).replace("\n", "")) <= 4000
    pressed = [(p["label"], p["custom_id"]) for p in everything if "label" in p]
    pressed += [(o["label"], o["value"]) for p in everything for o in p.get("options", ())]
    assert sorted(action for _, action in pressed) == sorted(b.action for b in shown.buttons)
    assert all(size(label) <= 80 and len(action) <= 100 for label, action in pressed)
    return re.sub("(?m)^(-#|###?) ", "", text_in(sent))


def on_slack(shown):
    if isinstance(shown, Form):
        slack_rules.check_view(sent := forms.modal(shown, forms.Origin("", "C1", "")))
    else:
        slack_rules.check_message(sent := slack.message(shown))
    called = getattr(shown, "pings", ())
    assert bool(slack_rules.pings(sent)) == bool(called)
    return list(slack_rules.text_objects(sent["blocks"]))


def test_a_full_table_fits_discord_whole_and_shows_as_typed(name):
    for shown in everything_shown(name):
        text = on_discord(shown)
        assert not [part for part in map(discord.markdown, parts(shown)) if part not in text]
        text = "" if getattr(shown, "pings", ()) else text  # It is only an id, and our own words.
        assert not re.search(r"(?<!\\)(`|@everyone|<!|\[a)", text), text


def test_a_full_table_fits_slack_whole_and_shows_as_typed(name):
    for shown in everything_shown(name):
        objects = on_slack(shown)
        assert not any("`" in one["text"] for one in objects if one["type"] == "mrkdwn")
        text = "\n".join(one["text"] for one in objects)
        typed = (span.text for part in parts(shown) for span in spans(part) if span.typed)
        assert all(one.strip() in text for one in typed), text


def test_each_right_to_left_name_is_fenced_off_from_what_is_beside_it(name):
    text = "\n".join(plain(part) for shown in everything_shown(name) for part in parts(shown))
    fenced = re.findall(f"\u2068\\d\\d{re.escape(TRAP)}{ALEF}😀*\u2069", text)
    assert len(fenced) == text.count(ALEF) > 0


def test_no_meaning_rests_on_emoji_or_colour_alone(name):
    for shown in everything_shown(name):
        labels = [re.sub(r"\W", "", button.label) for button in getattr(shown, "buttons", ())]
        # Two cards can have the same word.
        assert all(labels) and (len(set(labels)) == len(labels) or shown.each(Choices)), labels
        rows = seen(shown).text.split("\n")
        assert any(rows) and all(re.search(r"\w", row) for row in rows if row), rows


def test_every_timer_can_be_ten_times_as_long(name):
    for script in scripts_for(name):
        slow = replace(script, options=f"{script.options} slow=10")
        usual, longer = (first_of_each_phase(rehearsed(one)[0]) for one in (script, slow))
        assert [10 * s.game.clock.length for s in usual] == [s.game.clock.length for s in longer]


def test_whatever_a_dm_gives_or_takes_a_button_does_too(name):
    scenes = [s for script in scripts_for(name) for s in first_of_each_phase(rehearsed(script)[0])]
    for scene in scenes:
        game = scene.game
        for player, dm in list(views.whispers(game).items())[:3]:
            text = "\n".join(seen(one).text for one in (*views.panels(game), *looks(game, player)))
            assert all(span.text in text for span in spans(dm.text) if span.typed)
    for scene in every_phase(name):
        game = scene.game
        for player in game.phase.awaited(game)[:1] if hasattr(game.phase, "on_say") else ():
            found = looks(game, player)
            ways = [one.action for one in found if isinstance(one, Form)]
            ways += [button.action for one in found for button in getattr(one, "buttons", ())]
            move = {"swapping": ["swap", 1], "guessing": ["ask"]}.get(scene.phase, ["say"])
            assert game.action(*move) in ways


@pytest.mark.parametrize(
    ("game", "phase", "label"),
    [("court authors=named", "writing", "All hands"), ("race", "reveal", "Award a guess")],
)
async def test_a_list_of_players_too_long_for_one_message_has_pages(table, game, phase, label):
    names = [f"P{number}" for number in range(26)]
    host, *_ = await table.start(game, *names)
    if table.phase != phase:
        await host.types("skip")
    first = await host.presses(label)
    second = await host.presses("More", on=first)
    offered = [label.partition(":")[0] for label in (*first.buttons, *second.buttons)]
    assert offered == [*names[:24], "More", *names[24:]]
    assert "P25" in await host.presses(list(second.buttons)[-1], on=second)


@pytest.mark.parametrize("script", SCRIPTS, ids=str)
def test_a_message_that_quotes_an_entry_says_so_and_can_be_taken_down(script):
    scenes, finished = rehearsed(script)
    for game in (*(scene.game for scene in scenes), finished):
        kept = {ref: text for ref, text in game.transcript().on_show.items() if ".wild." not in ref}
        for panel in views.panels(game):
            quoted = {text for text in kept.values() if text[:100] in seen(panel).text}
            assert quoted <= {kept.get(one) for one in panel.shows}, panel.title

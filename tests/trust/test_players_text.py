"""Whatever a player types can be reported, hidden, masked and erased, in every game."""

from dataclasses import dataclass, replace

import pytest

from bot.engine import views
from bot.engine.phase import Move
from bot.games.catalogue import GAMES
from bot.packs.court_card import CourtCard
from bot.ports.chat import ChatError
from gabfest import kit
from tests.rooms.plain import seen
from tests.rooms.stories import all_write, favours, signature, story_of
from tests.rooms.turns import host_moves_first, objects_to, plays
from tests.trust.test_reports import button

chain_games = pytest.mark.parametrize("game", ["spokes", "relay"])
remarks = pytest.mark.parametrize(
    ("label", "text", "author"),
    [("Objection 1", "Rudereason", "Bob"), ("Defence 1", "Rudedefence", "Ann")],
)


async def plays_a_wild(player):
    player.room.game.hands[player.id][0] = CourtCard(edges=("wild",), kind="wild")
    form = await player.presses("Wild", on=await player.presses("Play a card"))
    assert "You played" in await player.fills(form, "rudeword", next(iter(form.choices), ""))


async def on_trial(table, game):
    """Ann has played a wild, Bob has objected to her sentence, and the jury is out."""
    ann, bob, cy = players = await host_moves_first(table, game)
    await plays_a_wild(ann)
    if game == "relay":  # There, only a second objection goes to a jury.
        await objects_to(bob, "Sentence 1")
        for player in (bob, cy):
            await plays(player, "Start a new sentence")
        await plays(ann, "Add to 1")
    form = await objects_to(bob, "Sentence 1" if game == "relay" else "Ann")
    await bob.fills(form, "Rudereason.", next(iter(form.choices), ""))
    await table.phase_runs_out()
    await ann.dms("Rudedefence.")
    assert table.phase == "deliberation"
    return players


async def reports(player, start):
    which = await player.presses("Report an entry", on=await player.presses("Menu"))
    await player.presses(button(which, start), on=which)


async def forgets(player):
    question = await player.types("forget-me")
    await player.presses("Erase me", on=question)


def assert_nowhere(text, game):
    assert text not in game.model_dump_json()
    assert not [panel.title for panel in views.panels(game) if text in seen(panel).text]


@chain_games
@remarks
async def test_a_remark_in_a_chain_game_is_reported_and_hidden(table, game, label, text, author):
    await on_trial(table, game)
    mod = table.person("Mo", moderator=True)
    assert table.count(text) == 1
    for reporter in table.people("Di", "Ed"):
        await reporter.types("join")
        await reports(reporter, label)
    assert not table.count(text)
    case = await mod.presses("🚩 Reports (1)")
    assert text in case
    assert f"by {author}" in await mod.presses(button(case, "Hide"), on=case)
    assert_nowhere(text, table.game)


@chain_games
@remarks
async def test_a_remark_is_hidden_after_the_game_and_its_author_is_known(
    table, game, label, text, author
):
    ann, *_ = await on_trial(table, game)
    await ann.types("stop")
    assert table.is_free
    assert table.count(text) == 1
    assert f"by {author}" in await table.person("Mo", moderator=True).types(f"hide {text}")
    assert not table.count(text)


@chain_games
@pytest.mark.parametrize("word", ["Rudereason", "Rudedefence", "rudeword"])
async def test_a_word_that_is_blocked_later_is_masked(table, game, word):
    await on_trial(table, game)
    assert word in table.game.model_dump_json()
    await table.person("Mo", moderator=True).types(f"settings block={word}")
    assert_nowhere(word, table.game)


@chain_games
async def test_a_reported_wild_stays_out_of_view_from_lap_to_lap_until_it_may_stay(table, game):
    ann, *_ = await host_moves_first(table, game)
    await plays_a_wild(ann)
    for reporter in table.people("Di", "Ed"):
        await reporter.types("join")
        await reports(reporter, "Wild")
    while table.game.round == 1:
        await table.phase_runs_out()
    assert not table.count("rudeword")
    mod = table.person("Mo", moderator=True)
    case = await mod.presses("🚩 Reports (1)")
    await mod.presses(button(case, "Let"), on=case)
    assert table.count("rudeword") == 1


@chain_games
async def test_a_wild_that_a_jury_threw_out_can_still_be_hidden_from_its_trial(table, game):
    *_, cy = await on_trial(table, game)
    await cy.reacts(table.find("Rudereason"), "👎")
    assert table.phase == "ruling"
    assert "rudeword" in table.find("Sustained")
    await table.person("Mo", moderator=True).types("hide rudeword")
    assert not table.count("rudeword")


async def test_a_champion_with_no_seat_is_forgotten_from_the_lobby(table):
    ann, *others = players = await table.start("stories rounds=1", "Zelda", "Bob", "Cy")
    await all_write(players)
    for player in others:
        await favours(player, ann)
    while table.phase != "over":
        await table.phase_runs_out()
    await table.person("Di").types("play stories")
    assert "Zelda" in table.last
    assert table.game.names_person(ann.id)
    await forgets(ann)
    assert "Zelda" not in table.last
    assert_nowhere("Zelda", table.game)
    assert not table.game.names_person(ann.id)


async def test_a_moderator_with_no_seat_is_forgotten_from_what_they_did(table):
    await table.start("stories")
    mod = table.person("Zelda", moderator=True)
    await mod.types("kick Cy")
    await mod.types("pause")
    assert table.count("Zelda") == 2
    await forgets(mod)
    assert not table.count("Zelda")
    assert '"Zelda"' not in table.game.model_dump_json()  # In this room, her id has her name in it.


@pytest.mark.parametrize("verb", ["hide", "forget"])
async def test_a_game_that_is_over_but_still_posting_lets_writing_be_removed(table, verb):
    ann, bob, _ = players = await table.start("stories rounds=1")
    await all_write(players)
    assert story_of(bob)
    table.chat.fault = ChatError("down")
    await ann.types("stop")
    still_posting = table.dispatcher.coordinator.index.by_game[table.game.id]
    reference = table.game.reference(table.game.entries[bob.id])
    mover = ann if verb == "hide" else bob
    table.time.spawn(still_posting.play(Move(mover.person, verb, choice=reference)))
    await table.time.settle()
    table.chat.fault = None
    await table.time_passes(60)
    assert not table.count(signature(bob))
    assert "Rematch" in table.last.buttons


async def test_a_winner_is_forgotten_from_a_nights_scores_and_highlights(table):
    zelda, *others = players = table.people("Zelda", "Bob", "Cy")
    zelda.person = replace(zelda.person, name="Queenie")  # Her id must not contain her name.
    await zelda.types("night stories,race rounds=1")
    for player in others:
        await player.presses("Join")
    await zelda.presses("Start")
    await all_write(players)
    for player in others:
        await favours(player, zelda)
    while table.game.name == "stories":
        await table.phase_runs_out()
    assert table.game.highlights.lines[0].author == zelda.id
    await forgets(zelda)
    assert_nowhere("Queenie", table.game)
    assert_nowhere(signature(zelda), table.game)


@dataclass(slots=True, kw_only=True)
class Toast:
    author: str
    text: str

    def remove(self):
        self.text = ""


class Toasting(kit.Phase):
    name = "toasting"
    runs_its_length = True

    def prompt(self, game):
        text = kit.lines(*(kit.Typed(toast.text) for toast in game.toasts))
        return kit.Panel("Toasts", text, shows=game.transcript().quoted_in(text))

    def on_say(self, game, move, at):
        game.toasts.append(Toast(author=move.player, text=move.text))

    def awaited(self, game):
        return game.active()


class Toasts(kit.Game):
    name, title, pitch = "toasts", "Toasts", "Raise a glass."
    in_brief = ("Raise", "a", "glass.")
    phases = (Toasting(),)

    toasts: list[Toast] = []

    def after(self, phase, at):
        self.begin_round()
        return self.phases[-1]


class ListedToasts(Toasts):
    def player_texts(self):
        for number, toast in enumerate(self.toasts, 1):
            reference = f"{self.id}.{self.key(str(self.round))}.toast-{number}"
            yield kit.PlayerText(reference, toast.author, toast, "text", toast.remove)


class TranscribedToasts(Toasts):
    def transcript(self):
        records = [
            kit.Record(f"{self.id}.1.{n}", self.name, "Toasts", "", t.author, "Bob", t.text, 0, 0)
            for n, t in enumerate(self.toasts, 1)
        ]
        return kit.Transcript({one.reference: one.text for one in records}, records)


@pytest.mark.parametrize("line", ["hide rudetoast", "kick Bob", "settings block=rudetoast"])
async def test_a_plug_in_that_lists_its_texts_can_be_moderated(table, monkeypatch, line):
    monkeypatch.setitem(GAMES, "toasts", ListedToasts)
    _, bob, _ = await table.start("toasts")
    await bob.dms("A rudetoast.")
    assert table.count("rudetoast") == 1
    await table.person("Mo", moderator=True).types(line)
    assert not table.count("rudetoast")


async def test_a_plug_in_that_makes_its_own_transcript_is_kept_and_hidden(table, monkeypatch):
    monkeypatch.setitem(GAMES, "toasts", TranscribedToasts)
    ann, bob, _ = await table.start("toasts")
    await bob.dms("A rudetoast.")
    await ann.types("stop")
    assert table.count("rudetoast") == 1
    assert "by Bob" in await table.person("Mo", moderator=True).types("hide rudetoast")
    assert not table.count("rudetoast")

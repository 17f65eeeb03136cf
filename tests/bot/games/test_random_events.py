"""Random events, from anyone in any phase, thrown at every game in the catalogue."""

import os
from random import Random

import pytest

from bot.engine import engine, views
from bot.engine.controls import THIS_PHASE
from bot.engine.options import PRESETS
from bot.engine.phase import Moment, Move
from bot.engine.scoreboard import placings
from bot.games.catalogue import GAMES
from bot.messages.actions import GameAction, read_action
from bot.messages.panels import Form
from bot.messages.refusal import Refusal
from bot.packs.dealer import Dealer
from bot.ports.events import Person
from tests.bot.games.invariants import check_invariants

PEOPLE = [Person(f"p{n}", f"Name {n}", moderator=n == 5) for n in range(7)]
JUNK = ["", "0", "1", "2", "-1", "99", "on", "²", "x" * 700, "Dr. ...", "'s", "😀 \u05d0", "a b c"]
RARE = {"stop": 0.02, "leave": 0.3, "pause": 0.3, "skip": 0.5, "kick": 0.3, "forget": 0.3}
STEPS = 250


def random_options(kind, rng):
    model = kind.options_type()
    typed = {key: rng.choice(model.choices(key)) for key in model.offered() if model.choices(key)}
    typed = {key: value for key, value in typed.items() if rng.random() < 0.3}
    typed |= rng.choice([{}, {"rounds": "3"}, {"minutes": "5"}, {"target": "30"}])
    typed |= rng.choice(
        [{}, {}, {"teams": "2"}, {"computers": "2"}, {"seats": "4"}, {"computers": "9"}]
    )
    try:
        options = model.build(rng.choice(PRESETS), typed)
        engine.new_game(kind, "", options, PEOPLE[0], 0, Moment(0, Dealer()))
        return options
    except Refusal:
        return random_options(kind, rng)


class Twins:
    """Two copies of a game. One is saved and reloaded after every event; both must agree."""

    def __init__(self, kind, rng):
        self.rng, self.now = rng, 1000.0
        self.dealers = [Dealer(), Dealer()]
        options, seed = random_options(kind, rng), rng.getrandbits(32)
        self.games = [
            engine.new_game(
                kind, "0123456789ab", options, PEOPLE[0], seed, Moment(self.now, dealer)
            )
            for dealer in self.dealers
        ]
        self.private, self.old = [], []

    @property
    def game(self):
        return self.games[0]

    def happen(self, event):
        replies = [self._apply(index, event) for index in (0, 1)]
        saved = self.games[1].model_dump_json()
        self.games[1] = type(self.game).model_validate_json(saved)
        assert self.game.model_dump_json() == saved and replies[0] == replies[1]
        panels = views.panels(self.game)
        assert panels == views.panels(self.games[1])
        assert len({panel.key for panel in panels}) == len(panels)
        assert all(len(button.action) <= 100 for panel in panels for button in panel.buttons)
        assert self.game.ending or engine.wakes_at(self.game) is not None
        check_invariants(self.game, [*panels], views.whispers(self.game))
        return replies[0]

    def _apply(self, index, event):
        game, at = self.games[index], Moment(self.now, self.dealers[index])
        before = game.model_dump_json()
        try:
            reply = event(game, at)
        except Refusal as refusal:
            assert not refusal.changed_nothing or game.model_dump_json() == before
            self.games[index] = type(game).model_validate_json(before)
            return refusal.panel()
        engine.settle(game, at)
        return reply

    def move(self, move):
        reply = self.happen(lambda game, at: engine.apply(game, move, at))
        if isinstance(reply, Form):
            choices = reply.choice.options if reply.choice else ("",)
            self.private.append((move.person, reply.action, self.rng.choice(choices)))
        elif reply:
            self.private += [(move.person, button.action, "") for button in reply.buttons]

    def react(self, key, person, thumb, added):
        """The table takes the engine's word that a thumb needs no redrawing."""

        def outward():
            game = self.game
            return views.panels(game), game.phase.awaited(game), repr(game.roster)

        before = outward()
        effect = self.happen(
            lambda game, at: engine.react(game, key, person.id, thumb, added=added)
        )
        assert effect is engine.Effect.MORE or outward() == before

    def chat(self, person):
        """The table takes the sieve's word that a message needs nothing more."""
        answers = [puzzle.card.answer for puzzle in getattr(self.game, "puzzles", ())]
        text = self.rng.choice([*JUNK, *answers, *(f"{answer}es" for answer in answers)])
        sieve = engine.sieve(self.game)
        dropped = person.id not in sieve.players or (sieve.is_miss and sieve.is_miss(text))
        move = Move(person, "chat", text=text)
        reply = self.happen(lambda game, at: engine.apply(game, move, at))
        assert not dropped or reply.key == "silence"

    def wait(self, seconds):
        self.now = min(self.now + seconds, max(self.now, engine.wakes_at(self.game)))
        self.happen(engine.tick)

    def press(self, person, action, choice=""):
        action = read_action(action)
        if isinstance(action, GameAction) and self.rng.random() < RARE.get(action.verb, 1):
            text = self.rng.choice([*JUNK, "Because I say so."])
            self.move(Move(person, action.verb, action.arg, text, choice, action.step))

    def plays_properly(self, person):
        """Borrow a computer player's moves, so that games get past their first phase."""
        if person.id in self.game.phase.awaited(self.game):
            spare = self.game.model_copy(deep=True)
            for move in list(spare.phase.computer(spare, person, self.rng)):
                self.move(move)

    def something_happens(self):
        rng, game = self.rng, self.game
        person, roll = rng.choice(PEOPLE), rng.random()
        public = [button.action for panel in views.panels(game) for button in panel.buttons]
        self.old += public[-2:]
        if roll < 0.25:
            self.press(person, rng.choice(public))
        elif roll < 0.4 and self.private:
            self.press(*rng.choice(self.private[-4:]))
        elif roll < 0.42:
            self.chat(person)
        elif roll < 0.45:
            self.press(person, rng.choice(self.old))
        elif roll < 0.7:
            self.plays_properly(person)
        elif roll < 0.8 and (juries := list(engine.open_juries(game))):
            key, thumb, added = (
                rng.choice(juries),
                rng.choice(["+", "-", "-🏽"]),
                rng.random() < 0.8,
            )
            self.react(key, person, thumb, added)
        elif roll < 0.92:
            methods = (name for phase in (*game.phases, type(game)) for name in dir(phase))
            verbs = [
                *engine.CONTROLS,
                *THIS_PHASE,
                *(name[3:] for name in methods if name.startswith("on_")),
            ]
            if rng.random() < RARE.get(verb := rng.choice(verbs), 1):
                self.move(Move(person, verb, *rng.choices(JUNK, k=3)))
        elif roll < 0.925 and (shown := list(game.transcript().on_show)):
            self.move(Move(PEOPLE[5], "hide", choice=rng.choice(shown)))
        elif roll < 0.935:
            self.now += rng.choice([10, 36000])
            self.happen(engine.recover)
        else:
            self.wait(rng.choice([1, 20, 200]) if game.started else 1)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_it_never_raises_always_ends_and_survives_reloading(kind, seed):
    twins = Twins(kind, Random(f"{kind.name}{seed}"))
    for person in PEOPLE[1 : twins.rng.randint(1, 5)]:
        twins.move(Move(person, "join"))
    for _ in range(STEPS):
        if not twins.game.ending:
            twins.something_happens()
    for _ in range(400):
        if not twins.game.ending:
            twins.wait(100_000)
    assert twins.game.ending
    ranked = placings(twins.game, every_game_counts=True)
    assert all(a.points > b.points for a in ranked if a.won for b in ranked if not b.won)

"""A few people who play one game to its end, and try again whenever they get no answer.

They choose their moves as computer players would, from the saved game. They make them through the
platform, as people do.
"""

import asyncio
import json
import re
import time
from contextlib import suppress
from dataclasses import replace
from random import Random

from bot.engine import engine
from bot.engine.phase import Move
from bot.games.catalogue import GAMES
from bot.messages.actions import GameAction
from bot.ports.events import Person
from tests.chaos.evidence import Dm, Evidence, Records, Reply, Thumb
from tests.chaos.promises import is_an_answer, mark_of
from tests.servers.loopback import until

_PATIENCE = 6
_PROMPT_TIMEOUT, _RESULT_TIMEOUT = 60, 600
"""How long the bot allows itself to deliver each."""
_BREATHERS = ("scores", "reveal", "results", "ruling", "intermission")


class Party:
    def __init__(self, channel, plan, seed, bot, history):
        self.channel, self._plan, self._seed = channel, plan, seed
        self._bot, self._history = bot, history
        self._people = [channel.newcomer() for _ in range(plan.players)]
        self._replies, self._thumbs = [], {}
        self._have_written, self._last_heard = set(), {}
        self._dms = {}
        """For each sender of a DM: whether the bot was down, and how many DMs they had had."""
        self._hidden, self._is_voided = "", False
        self._looked_at = 0
        """The number of the save from which this phase's moves are chosen."""

    def evidence(self, records):
        channel, saves = self.channel, self._history.of(self.channel.id)
        dms = [
            Dm(player, was_down, channel.dms_to(player)[before:])
            for player, (was_down, before) in self._dms.items()
        ]
        told = (self._replies, list(self._thumbs.values()), dms, channel.posts, channel.on_show)
        kept = records[saves[-1].state["id"]] if saves else Records()
        moderated = self._hidden, self._is_voided
        return Evidence(
            channel.platform, channel.id, *told, saves, kept, self._bot.starts, *moderated
        )

    @property
    def _saved(self):
        return self._history.latest(self.channel.id)

    def overdue(self, since):
        """Seconds past the game's own deadline, or past the bot's last start if that is later."""
        if not (saved := self._saved):
            return time.time() - since - _PROMPT_TIMEOUT
        clock = saved.state["clock"]
        if saved.state["ending"]:
            return time.time() - max(since, saved.at) - _RESULT_TIMEOUT
        return (
            time.time() - max(since, saved.at, clock["opened"] + clock["length"]) - _PROMPT_TIMEOUT
        )

    async def _waited_for(self, condition, seconds=_PATIENCE):
        with suppress(TimeoutError):
            return await until(condition, seconds, every=0.02)

    async def play(self):
        host = self._people[0]
        while not self._saved:
            opening = (host, self._plan.command, self._plan.values)
            await self._attempt(Move(Person(host), "open"), self.channel.command, *opening)
        while not (saved := self._saved).state["ending"]:
            self._looked_at = saved.number
            game = GAMES[saved.game].model_validate_json(json.dumps(saved.state))
            await self._waited_for(lambda g=game: self.channel.shows(f"|{g.step}|menu"), 2)
            await self._play_phase(game, saved.state)
            await self._waited_for(lambda step=game.step: not self._is_at(step), 1)
        await self._waited_for(lambda: self.channel.shows("c|leaderboard"), 3600)
        if self._plan.afterwards == "hide":
            await self._hide(saved.state)
        elif self._plan.afterwards == "void":
            await self._void(saved.state)

    async def _hide(self, state):
        """Hide the entry that won, which the channel quotes more than once."""
        best = max(state["entries"].values(), key=lambda entry: entry["points"])
        reference = f"{state['id']}.1.{best['number']}"
        gone = f"SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM entries WHERE reference = '{reference}')"
        await self._moderate(f"c|hide {reference}", "out of the records", gone)
        self._hidden = mark_of(best["author"])

    async def _void(self, state):
        voided = f"SELECT 1 FROM voided_placings WHERE result = '{state['id']}'"
        await self._moderate(f"c|board void {state['id']} 0", "is void", voided)
        self._is_voided = True

    async def _moderate(self, action, receipt, is_done):
        """Press a moderator's button until there is a receipt, or the query shows its effect."""
        me = self.channel.moderator()
        self._last_heard[me] = ""
        while not (receipt in self._last_heard[me] or self._history.rows(is_done)):
            await self._attempt(Move(Person(me), "moderate"), self.channel.press, me, action)
            await asyncio.sleep(0.5)

    def _is_at(self, step):
        return self._saved.state["step"] == step and not self._saved.state["ending"]

    async def _play_phase(self, game, state):
        host = Person(game.roster.host)
        if game.clock.paused:
            await self._make(Move(host, "resume"), state)
        elif not game.started:
            guests = (Move(Person(guest), "join") for guest in self._people[1:])
            await asyncio.gather(*(self._make(move, state) for move in guests))
            await self._make(Move(host, "start"), state)
        elif awaited := game.phase.awaited(game):
            await asyncio.gather(*(self._take_turn(game, state, player) for player in awaited))
            if self._is_at(game.step) and game.phase.against_the_clock:
                await self._make(Move(host, "skip"), state)
        elif game.phase_name == "results" and Random(f"{self._seed}/{game.step}").random() < 0.5:
            await self._waited_for(lambda: not self._is_at(game.step))  # They watch the reveal.
            await self._make(Move(host, "skip"), state)
        elif game.phase_name in _BREATHERS or not game.phase.finished(game):
            await self._make(Move(host, "skip"), state)

    async def _take_turn(self, game, state, player):
        rng = Random(f"{self._seed}/{game.step}/{player}")
        if (
            "built" in state
            and (game.name, game.phase_name) == ("court", "writing")
            and rng.random() < 0.5
        ):
            await self._build(state, player)
            return
        # Their own team is people, whom a computer would defer to.
        spare = game.model_copy(deep=True)
        for seat in spare.roster.seats.values():
            seat.computer = True
        for move in list(spare.phase.computer(spare, Person(player), rng)):
            if move.arg in engine.open_juries(game):
                await self._react(move, game.step)
            else:
                if move.text and self._plan.afterwards == "hide" and game.phase_name == "writing":
                    move = replace(move, text=f"{mark_of(player)} {move.text}")
                await self._make(move, state, by_dm=not move.choice and rng.random() < 0.4)

    async def _build(self, state, player):
        """They look at the picture of their hand, and then tap three words and Lock."""
        for verb in ("hand", "build"):
            await self._make(Move(Person(player), verb), state)
        for verb in ("add", "add", "add", "done"):
            if found := re.search(
                rf'"g\|\w+\|\d+\|{verb}\|([^"]*)"', self._last_heard.get(player, "")
            ):
                await self._make(Move(Person(player), verb, found[1]), state)

    async def _react(self, move, step):
        """People do not wait for the bot to be there before they react."""
        message = await self._waited_for(lambda: self._saved.posts.get(move.arg, {}).get("message"))
        if message and self._is_at(step) and (move.player, move.arg) not in self._thumbs:
            await self.channel.react(move.player, message, move.verb == "up")
            self._thumbs[move.player, move.arg] = Thumb(move.player, move.arg, step, time.time())

    async def _make(self, move, state, by_dm=False):
        action = str(GameAction(state["id"], state["step"], move.verb, move.arg))
        channel, player = self.channel, move.player
        how = (channel.press, player, action)
        if move.text:
            how = (channel.submit, player, action, move.text, move.choice)
            # A DM does not say what it answers, so only a player's first writing goes that way.
            channel.stop_reading_dms(player)
            is_first = move.verb == "say" and player not in self._have_written
            self._have_written.add(player)
            if by_dm and is_first and await self._is_taken_by_dm(move, state["step"]):
                return
        while self._is_at(state["step"]) and not await self._attempt(move, *how):
            pass

    def _listener(self, move, heard):
        """Make the function that records each reply to a move, with the last save before it."""
        asked = (move.player, move.verb, move.arg, move.text, self._looked_at, time.time())

        def hear(words):
            heard.append(words)
            self._last_heard[move.player] = words
            committed = self._history.count(self.channel.id, exactly=True)
            self._replies.append(Reply(*asked, words, committed))

        return hear

    async def _is_taken_by_dm(self, move, step):
        """Send a DM, once, and half of the time while the bot is down. Then wait for its answer."""
        channel, player, heard = self.channel, move.player, []
        if Random(f"{self._seed}/{player}").random() < 0.5:
            await self._waited_for(lambda: not channel.is_heard, 2)
        if self._bot.is_an_old_release or not self._is_at(step):
            return False
        self._dms[player] = (not channel.is_heard, len(channel.dms_to(player)))
        await channel.dm(self._listener(move, heard), player, move.text)
        await self._waited_for(lambda: any(map(is_an_answer, heard)) or not self._is_at(step), 60)
        return any(map(is_an_answer, heard))

    async def _attempt(self, move, send, *arguments):
        """Make a move, and return whether it was dealt with, one way or the other."""
        await self._waited_for(lambda: self.channel.is_heard and self._bot.is_alive, 3600)
        life, saves, heard = self._bot.kills, self._history.count(self.channel.id), []
        hear = self._listener(move, heard)

        def settled():
            # Many buttons get no reply: the channel shows what they did.
            moved = not move.text and self._history.count(self.channel.id) > saves
            return heard or moved or self._bot.kills != life

        await send(hear, *arguments)
        # A second try at opening could outlast the game, and open another.
        await self._waited_for(settled, _PROMPT_TIMEOUT if move.verb == "open" else _PATIENCE)
        if self._bot.kills == life:
            await self._waited_for(lambda: heard, 0.3)
        if move.verb == "join":
            return move.player in self._saved.state["roster"]["seats"]
        if heard:
            return not any("could not save" in one or "too many at once" in one for one in heard)
        return not move.text and self._bot.kills == life and bool(settled())

"""People who play a game at a human pace, and note how long each answer takes."""

import asyncio
import json
import re
import time
from random import Random

from bench.felt.platforms import PATIENCE
from bot.ports.events import Person
from tests.servers.loopback import until

_WORDS_BUILT = 6


class Party:
    def __init__(self, platform, size, command, seed):
        self._platform, self._command, self._rng = platform, command, Random(seed)
        self.place, self._people = platform.channel(), [platform.newcomer() for _ in range(size)]
        self.waits, self.failed_forms, self.rounds = [], 0, 0
        self.opened = []
        """Each phase's name, and when it began."""

    async def _pause(self, shortest, longest):
        await asyncio.sleep(self._rng.uniform(shortest, longest))

    async def _timed(self, asking):
        began, reply = time.time(), await asking
        self.waits.append(time.time() - began if reply else PATIENCE)
        return reply

    async def play(self):
        (host, *guests), (name, values) = self._people, self._command
        await self._platform.command(host, self.place, name, **values)
        self._table = self._platform.dispatcher.coordinator.table_at(self.place)

        async def joins(guest):
            await self._pause(2, 60)
            await self._timed(self._press(guest, "join"))

        await asyncio.gather(*map(joins, guests))
        async with asyncio.TaskGroup() as everyone:
            everyone.create_task(self._press(host, "start"))
            while not self._table.game.ending:
                game, step = self._table.game, self._table.game.step
                self.opened.append((game.phase_name, game.this_phase.began_at))
                self.rounds += game.phase_name in ("writing", "heat")
                for player in game.phase.awaited(game):
                    everyone.create_task(self._take_turn(player, game.phase_name, step))
                await until(lambda step=step: not self._is_at(step), 3600, every=0.1)

    def _is_at(self, step):
        return self._table.game.step == step and not self._table.game.ending

    def _press(self, player, verb, arg=""):
        return self._platform.press(player, self.place, self._table.game.action(verb, arg))

    async def _take_turn(self, player, phase, step):
        await until(lambda: not (self._is_at(step) and self._table.view.waited), 3600, every=0.5)
        await self._pause(3, 15)
        if not self._is_at(step):
            return
        if phase == "heat":
            await self._guess(player, step)
        elif phase == "writing":
            await (self._build if self._table.game.name == "court" else self._write)(player, step)
        else:
            await self._vote(player, phase, step)

    async def _fill(self, player, verb, text, seconds, step, form=None):
        if not (form and self._platform.is_a_form(form)):
            form = await self._timed(self._press(player, verb))
        if not (form and self._platform.is_a_form(form)):
            self.failed_forms += self._is_at(step) and self._table.game.clock.left(time.time()) > 0
            return None
        await self._pause(*seconds)
        return await self._timed(self._platform.submit(player, self.place, form, text))

    async def _guess(self, player, step):
        puzzle, reply, is_right = self._table.game.puzzle, None, False
        while self._is_at(step) and not is_right:
            is_right = self._rng.random() < 0.35
            text = puzzle.card.answer if is_right else "no idea"
            reply = await self._fill(player, "guess", text, (3, 6), step, reply)
            await self._pause(2, 6)

    async def _write(self, player, step):
        story = self._table.game.computer.write(self._table.game, player, self._rng)
        await self._fill(player, "write", story, (25, 65), step)
        await self._pause(2, 5)
        if self._is_at(step):
            await self._timed(self._press(player, "done"))

    async def _build(self, player, step):
        builder = await self._timed(self._press(player, "build"))
        for verb in ("add",) * _WORDS_BUILT + ("done",):
            await self._pause(1, 5)
            found = re.search(rf'"(g\|\w+\|\d+\|{verb}\|[^"]*)"', json.dumps(builder))
            if found and self._is_at(step):
                tap = self._platform.press(player, self.place, json.loads(found[0]), builder)
                builder = await self._timed(tap)

    async def _vote(self, player, phase, step):
        if phase == "reading":
            await self._timed(self._press(player, "read"))
        await self._pause(5, 20)
        if not self._is_at(step):
            return
        game = self._table.game.model_copy(deep=True)
        for move in list(game.phase.computer(game, Person(player), self._rng)):
            if move.verb in ("favourite", "pick", "final") and self._is_at(step):
                await self._timed(self._press(player, move.verb, move.arg))

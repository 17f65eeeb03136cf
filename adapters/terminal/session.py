"""A game at one keyboard: what is typed becomes the same events that a chat would send."""

import re
import secrets
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rich.console import Console

from adapters.terminal.keyboard import Keyboard, Pipe
from adapters.terminal.screen import Screen, Thumb, styled
from bot.dispatcher import Dispatcher, Partition, Resources
from bot.messages.panels import Form, Panel, Paragraph, Reply, Tone
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import Bold, lines, plain
from bot.ports.events import Command, DirectMessage, Event, Person, Place, Press, Reaction
from bot.ports.timekeeper import Timekeeper

COMMUNITY = "terminal:local"
_QUIT = ("/quit", "/exit")


def _with_file_saved(panel: Panel) -> Panel:
    if panel.file is None:
        return panel
    try:
        Path(panel.file.name).write_bytes(panel.file.data)
    except OSError as error:
        return Panel(panel.title, f"I could not save {panel.file.name} here: {error.strerror}.")
    return panel.plus(Paragraph(f"Saved as {panel.file.name}."))


class Session:
    def __init__(self, resources: Resources, names: Sequence[str]) -> None:
        self._screen = Screen(Console(highlight=False), self._is_current)
        self._time = Timekeeper()
        self._dispatcher = Dispatcher(
            self._screen, resources, self._time, Partition(COMMUNITY.__eq__)
        )
        # A thread of its own, so that two terminals can share one database.
        self._place = Place(COMMUNITY, "keyboard", thread=secrets.token_hex(6))
        self._people = [Person(name.casefold(), name, moderator=True) for name in names]
        self._turn = 0
        self._words_go_to = ""
        """The command that receives plain typing when there is no table to take it."""
        self._input = Keyboard(self._toolbar, self._pass_keyboard) if sys.stdin.isatty() else Pipe()

    @property
    def _person(self) -> Person:
        return self._people[self._turn]

    def _is_current(self, panel: Panel) -> bool:
        stage = self._dispatcher.stage_at(self._place)
        return stage is None or stage.shows(panel.key)

    async def play(self, command: str) -> None:
        """Open a table with a /gab command, start it, and take input until there is no more."""
        await self._dispatcher.start(resume=False)
        try:
            await self._begin(command)
            await self._take_input()
        finally:
            await self._dispatcher.handle(Command(self._place, self._person, "stop"))
            await self._time.wind_down(2)

    async def play_the_daily(self) -> None:
        self._words_go_to = "daily guess"
        how = "Type a guess, or the number of a [button]. /quit leaves, and keeps your place."
        self._screen.console.print(styled(how))
        await self._send(Command(self._place, self._person, "daily"))
        await self._take_input()

    async def _take_input(self) -> None:
        with self._input.sharing_the_screen(), suppress(EOFError):
            while (line := await self._read()) not in _QUIT:
                await self._typed(line)

    async def _begin(self, command: str) -> None:
        with self._screen.console.capture():  # The lobby fills before anyone could read it.
            opened = await self._dispatcher.handle(Command(self._place, self._person, command))
            if isinstance(opened, Panel) and opened.tone is Tone.WARN:
                raise Refusal(opened.key, opened.text)
            for person in self._people[1:]:
                await self._dispatcher.handle(Command(self._place, person, "join"))
            await self._time.quiet()
        self._screen.keys.clear()
        first = self._screen.live
        in_the_lobby = not self._dispatcher.coordinator.table_at(self._place).game.started
        if first and in_the_lobby:
            self._screen.show(first.closed())
        elif isinstance(opened, Panel):
            self._screen.show(opened)
        swap = "Tab, or @name, passes the keyboard. " if len(self._people) > 1 else ""
        how = lines(
            (Bold("Just type, and press Enter."), " To press a [button], type its number."),
            f"{swap}/help GAME has the rules, and /options GAME the options.",
            "/pause stops the clock, and /quit leaves.",
        )
        self._screen.console.print(styled(how))
        if in_the_lobby:
            await self._send(Command(self._place, self._person, "start"), only_refusals=True)
        elif first:
            self._screen.show(first)

    async def _read(self, prompt: str = "", default: str = "") -> str:
        await self._time.quiet()
        return await self._input.read(lambda: prompt or f"{self._person.name}> ", default)

    def _pass_keyboard(self) -> None:
        self._turn = (self._turn + 1) % len(self._people)

    def _toolbar(self) -> str:
        live, deadline = self._screen.live, self._screen.deadline
        parts = [plain(live.status)] if live and live.status else []
        if deadline:
            parts.insert(
                0, f"{deadline.label} in {max(0, round(deadline.at - self._time.now()))} s"
            )
        return " · ".join(parts) or "/quit leaves"

    async def _typed(self, line: str) -> None:
        words = line.replace(",", " ").split()
        if line.startswith("/"):
            command = re.sub(r"^/(gab\b)?", "", line)
            await self._send(Command(self._place, self._person, command))
        elif line.startswith("@") and len(self._people) > 1:
            self._hand_to(line[1:].strip())
        elif words and all(word.isdecimal() and len(word) < 6 for word in words):
            # Looked up first: a press may end the phase, and give its numbers to the next.
            for number, key in [(word, self._screen.keys.get(int(word))) for word in words]:
                await self._press(number, key)
        elif line and self._words_go_to:
            await self._send(Command(self._place, self._person, self._words_go_to, text=line))
        elif line:
            await self._send(DirectMessage(self._person, line))

    def _hand_to(self, name: str) -> None:
        ids = [person.id for person in self._people]
        if name.casefold() in ids:
            self._turn = ids.index(name.casefold())
        else:
            self._screen.show(unknown("player", name, (p.name for p in self._people)).panel())

    async def _press(self, number: str, key: str | Thumb | None) -> None:
        if key is None:
            self._screen.console.print(
                f"Nothing is numbered {number}. Type a number shown in brackets."
            )
        elif isinstance(key, Thumb):
            await self._vote(key)
        else:
            await self._send(Press(self._place, self._person, key))

    async def _vote(self, thumb: Thumb) -> None:
        """Cast the current player's vote, in place of any that they cast before.

        A terminal has no reaction that they could see and take off.
        """
        message, voter = self._screen.messages[thumb.message], self._person.id
        if not message.panel.thumbs:
            self._screen.console.print("That vote has closed.")
            return
        changes = [(way, False) for way in message.thumbs.get(voter, ())] + [(thumb.way, True)]
        message.thumbs[voter] = [thumb.way]
        for way, added in changes:
            await self._send(Reaction(self._place, message.id, voter, way, added))

    async def _send(self, event: Event, *, only_refusals: bool = False) -> None:
        reply: Reply = await self._dispatcher.handle(event)
        if isinstance(reply, Form):
            await self._fill_in(reply)
        elif reply and (reply.tone is Tone.WARN or not only_refusals):
            self._screen.show(_with_file_saved(reply))

    async def _fill_in(self, form: Form) -> None:
        self._screen.show(Panel(form.title, form.text, tone=Tone.PLAY))
        choice = ""
        while form.choice and choice not in form.choice.options:
            options = {str(number): one for number, one in enumerate(form.choice.options, 1)}
            menu = "  ".join(f"[{number}] {one}" for number, one in options.items())
            if not (typed := await self._read(f"{form.choice.label}  {menu} ")):
                return
            choice = options.get(typed, typed)
        if form.choice:
            choice = form.choice.value_for(choice)
        text = await self._read(f"{form.label}: ", form.value)
        if text in _QUIT:
            raise EOFError
        if text.startswith("/"):
            await self._typed(text)
        elif text:
            await self._send(Press(self._place, self._person, form.action, text, choice))

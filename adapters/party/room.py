"""The room: it turns what people do on their pages into events, and keeps each page up to date."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from adapters.party.chat import PLACE, PartyChat
from adapters.party.drawing import Json, drawn_form, drawn_panel
from adapters.party.keys import Keys
from adapters.party.pages import Message, Page
from bot.dispatcher import (
    Dispatcher,
    Resources,
    Stage,
    command_line,
    is_about_a_game,
    menu,
    opens_a_solo_game,
    opens_a_table,
)
from bot.faults import log_fault
from bot.messages.panels import Form, Panel, Reply, Tone, note
from bot.messages.text import NO_NAME, name, tidy_name, told_apart
from bot.ports.events import DOWN, UP, Command, Person, Press, Reaction
from bot.ports.timekeeper import Timekeeper

SCREEN = Person("screen", "Host", moderator=True)
MOST_PLAYERS = 100
_REDRAW_AFTER = 0.03
"""The seconds for which changes are gathered, so that a burst of moves costs one redraw."""
_NOBODY_HERE = Panel(
    text="Nobody has joined yet. Let phones join, or press Play alone.", tone=Tone.WARN
)
_REMOVED = "The host has removed you from the room."
_DAILY_IS_PRIVATE = note("Each of you can play today's puzzles on your own phone.")
_OTHERS_CHOOSE = Panel(text="The host picks the next game, and you will be seated at it.")


def _without_openers(panel: Panel) -> Panel:
    return panel.with_only(
        lambda button: not opens_a_table(command_line(Press(PLACE, SCREEN, button.action)) or "")
    )


class Room:
    def __init__(
        self, resources: Resources, keys: Keys, save_keys: Callable[[], None], time: Timekeeper
    ) -> None:
        self.keys, self.save_keys, self._time = keys, save_keys, time
        self.pages: list[Page] = []
        self.invitation: Json = {}
        """How to join, for the big screen."""
        self._chat = PartyChat(self.changed, self._alert, self._thumbs_on)
        self.dispatcher = Dispatcher(self._chat, resources, time)
        self._is_due = False

    async def start(self) -> bool:
        """Start the bot, and return True if it has resumed a game."""
        await self.dispatcher.start()
        await self.dispatcher.coordinator.saved_games.until_resumed(PLACE.community)
        self.changed()
        return self._stage() is not None

    # What people do.

    async def receive(self, page: Page, message: Message) -> None:
        page.notice = ""
        if message.do == "join" and not page.is_screen:
            await self._join(page, message)
        elif message.do == "close":
            page.reply = None
        elif message.do == "lock" and page.is_screen:
            self.keys.is_locked = message.choice == "on"
            self.save_keys()
        elif message.do == "remove" and page.is_screen:
            await self._remove(message.action)
        elif message.do == "readmit" and page.is_screen:
            if self.keys.removed.pop(message.action, None):
                self.keys.admit(message.action)
                self.save_keys()
        elif not page.was_shown(message.action):
            page.notice = "That button has gone. Use one of those that you can see now."
        elif message.do == "vote":
            self._vote(page, message.action, UP if message.choice == "up" else DOWN)
        elif message.do in ("press", "submit"):
            await self._press(page, message)
        self.changed()

    async def _join(self, page: Page, message: Message) -> None:
        """Let someone in under a name, and seat them if they are new and a game is open."""
        player, typed = page.person.id, tidy_name(message.text)
        is_new = player not in self.keys.admitted
        if player in self.keys.removed:
            page.notice = _REMOVED
        elif typed == NO_NAME:
            page.notice = "Type a name, so that the others know who you are."
        elif is_new and self.keys.is_locked and not page.person.moderator:
            page.notice = "The host has locked the room. Ask them to unlock it."
        elif player not in (here := self._players()) and len(here) >= MOST_PLAYERS:
            page.notice = f"The room is full. It holds {MOST_PLAYERS} people."
        else:
            taken = [one.name for one in here.values() if one.id != player]
            taken += [] if page.person.moderator else [SCREEN.name, "the host"]
            page.person, page.has_joined = replace(page.person, name=told_apart(typed, taken)), True
            if is_new:
                self.keys.admit(player)
                self.save_keys()
            if message.choice == "alone" and page.person.moderator and not self._stage():
                await self._play_alone(page)
            elif is_new and self._stage():
                await self.dispatcher.handle(Command(PLACE, page.person, "join"))

    async def _remove(self, player: str) -> None:
        """Remove someone from the room and its game, and lock the room so they cannot rejoin."""
        if not (person := self._players().get(player)):
            return
        self.keys.admitted = [one for one in self.keys.admitted if one != player]
        self.keys.removed[player], self.keys.is_locked = person.name, True
        self.save_keys()
        for page in (one for one in self.pages if one.person.id == player and not one.is_screen):
            page.has_joined, page.reply, page.notice = False, None, _REMOVED
            page.actions = set()
        if (stage := self._stage()) and (action := stage.action_to_remove(player)):
            await self.dispatcher.handle(Press(PLACE, SCREEN, action))

    async def _play_alone(self, page: Page) -> None:
        for line in ("play stories computers=3", "start"):
            await self.dispatcher.handle(Command(PLACE, page.person, line))

    def _vote(self, page: Page, key: str, way: str) -> None:
        """Cast a player's vote, in place of any that they cast before."""
        for thumb in (UP, DOWN):
            self.dispatcher.react(Reaction(PLACE, key, page.person.id, thumb, added=thumb == way))

    async def _press(self, page: Page, message: Message) -> None:
        press = Press(PLACE, page.person, message.action)
        if message.do == "submit":
            press = replace(press, text=message.text, choice=message.choice, values=message.values)
        if page.is_screen and command_line(press) == "daily":
            page.answer(_DAILY_IS_PRIVATE, None)
            return
        before = self._step()
        if opens_a_table(command_line(press) or "") and not before:
            reply = await self._open_a_table(page, press)
        else:
            reply = await self.dispatcher.handle(press)
        is_a_refusal = isinstance(reply, Panel) and reply.tone is Tone.WARN
        is_a_receipt = isinstance(reply, Panel) and reply.tone is Tone.GOOD and not reply.buttons
        if page.is_screen and is_a_receipt and is_about_a_game(press):
            reply = None  # The screen itself shows what happened.
        # A refusal may hand writing back, so it stays even if the game has just moved on.
        step = self._step() if is_a_refusal or not before else before
        page.answer(reply, step if is_about_a_game(press) else None)

    async def _open_a_table(self, page: Page, press: Press) -> Reply:
        """Open a game and seat everyone. The big screen opens one for the first of `_players`."""
        players = self._players()
        if page.is_screen and len(players) > 1 and opens_a_solo_game(command_line(press) or ""):
            first = name(next(iter(players.values())).name)
            text = ("That game is for one player. ", first, " can open it on their phone.")
            return Panel(text=text, tone=Tone.WARN)
        if not (opener := next(iter(players.values()), None) if page.is_screen else page.person):
            return _NOBODY_HERE
        reply = await self.dispatcher.handle(replace(press, person=opener))
        if not self._step():
            return reply
        for one in self.pages:
            one.reply = None
        for person in players.values():
            await self.dispatcher.handle(Command(PLACE, person, "join"))
        return None

    def _alert(self, person: str, panel: Panel) -> None:
        for page in self.pages:
            if page.person.id == person and not (page.is_screen or isinstance(page.reply, Form)):
                page.answer(panel, None)
        self.changed()

    # What the pages show.

    def _stage(self) -> Stage | None:
        return self.dispatcher.stage_at(PLACE)

    def _step(self) -> str | None:
        return stage.step if (stage := self._stage()) else None

    def _thumbs_on(self, key: str) -> Mapping[str, Sequence[str]]:
        return stage.thumbs_on(key) if (stage := self._stage()) else {}

    def _players(self) -> dict[str, Person]:
        """Return who is in the room: the host first, and then the rest in the order they came."""
        order = {player: place for place, player in enumerate(self.keys.admitted)}
        here = (page.person for page in self.pages if page.has_joined)
        return {
            one.id: one
            for one in sorted(here, key=lambda one: (not one.moderator, order.get(one.id, 0)))
        }

    def changed(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._time.call_at(self._time.now() + _REDRAW_AFTER, self._redraw)

    def _redraw(self) -> None:
        self._is_due = False
        try:
            stage, leader = self._stage(), next(iter(self._players()), "")
            for page in self.pages:
                self._draw(page, stage, leader)
        except Exception as error:
            log_fault("drawing the room's pages", error)

    def _draw(self, page: Page, stage: Stage | None, leader: str) -> None:
        """Show a page its view. Among the guests, only the `leader` may open a game."""
        view: Json = {"notice": page.notice}
        if not (page.is_screen or page.has_joined):
            page.show(view | {"needs_a_name": True}, set())
            return
        scene = stage and stage.scene_for(page.person, plays=not page.is_screen)
        step = stage.step if stage else None
        if page.reply_step not in (None, step):
            page.reply = None
        panels = scene.panels if scene else self._between_games()
        votes, reply = scene.votes if scene else {}, page.reply
        if not (page.is_screen or page.person.moderator or page.person.id == leader):
            panels = [*map(_without_openers, panels), *([] if scene else [_OTHERS_CHOOSE])]
            reply = _without_openers(reply) if isinstance(reply, Panel) else reply
        actions = {*votes, *(button.action for panel in panels for button in panel.buttons)}
        view |= {"panels": [*map(drawn_panel, panels)], "votes": votes, "replies": page.replies}
        view |= {"is_host": page.person.moderator, "name": page.person.name, "step": step}
        if isinstance(reply, Form):
            view["form"] = drawn_form(reply)
            actions.add(reply.action)
        elif reply:
            reply = (
                stage.reply_for(page.person, reply, plays=not page.is_screen) if stage else reply
            )
            view["reply"] = drawn_panel(reply)
            actions |= {button.action for button in reply.buttons}
        if page.is_screen:
            names = [{"id": one.id, "name": one.name} for one in self._players().values()]
            view["room"] = self.invitation | {"players": names, "is_locked": self.keys.is_locked}
            view["room"]["removed"] = dict(self.keys.removed)
        page.show(view, actions)

    def _between_games(self) -> list[Panel]:
        if self._chat.latest is None:
            return [menu()]
        others = [one for one in menu().buttons if one not in self._chat.latest.buttons]
        return [self._chat.latest, Panel(buttons=others)]

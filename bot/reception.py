"""The one door through which every event comes in, and every private reply goes out."""

from dataclasses import replace

from bot.actions import CommandAction, GameAction, PickAction, read_action
from bot.commands.run import run_command
from bot.coordinator.coordinator import Coordinator
from bot.coordinator.direct import DirectMessages
from bot.coordinator.house import House
from bot.events import ChatMessage, Command, DirectMessage, Event, Person, Press, Reaction
from bot.faults import log, log_fault
from bot.games import engine
from bot.games.phase import Move
from bot.panels import Reply, note
from bot.ports import Chat, Store, StoreError
from bot.refusal import Refusal, Silence
from bot.text import tidy, tidy_name
from bot.timekeeper import Timekeeper

LONGEST_MESSAGE = 4000
"""More than any entry may hold. What lies beyond it is not read."""


class Reception:
    def __init__(self, chat: Chat, store: Store, time: Timekeeper) -> None:
        self.coordinator = Coordinator(House(chat, store, time))
        self._direct = DirectMessages(self.coordinator.seating)

    async def handle(self, event: Event) -> Reply:
        """Never raises. A refusal hands back what the player typed."""
        text = ""
        try:
            if isinstance(event, Reaction):
                return await self._react(event)
            person = replace(event.person, name=tidy_name(event.person.name))
            if isinstance(event, Command):
                reply = await run_command(self.coordinator, replace(event, person=person))
                return reply or note("Done.")
            text = tidy(event.text[:LONGEST_MESSAGE])
            if isinstance(event, DirectMessage):
                return await self._direct.deliver(person, text)
            if isinstance(event, ChatMessage):
                return await self._overhear(event, person, text)
            action = read_action(event.action)
            if isinstance(action, PickAction):
                text = self._direct.held(person, action)
                return await self._direct.pick(person, action)
            return await self._press(event, action, person, text)
        except Silence:
            return None
        except Refusal as refusal:
            return refusal.panel(text)
        except StoreError as error:
            log.error("The database failed: %s", error)
            return Refusal("no_database", "I cannot reach my records. Try again shortly.").panel(
                text
            )
        except Exception as error:
            log_fault("handling an event", error)
            return Refusal("fault", "Something went wrong on my side. Please try again.").panel(
                text
            )

    async def _react(self, reaction: Reaction) -> Reply:
        for table in self.coordinator.seating.in_channel(reaction.place):
            await table.react(reaction)
        return None

    async def _overhear(self, message: ChatMessage, person: Person, text: str) -> Reply:
        if not self.coordinator.hears_chat(message.place):
            return None
        return await self.coordinator.table_at(message.place).play(Move(person, "chat", text=text))

    async def _press(
        self, press: Press, action: GameAction | CommandAction | None, person: Person, text: str
    ) -> Reply:
        if isinstance(action, CommandAction):
            if press.place is None:
                raise Refusal(
                    "wrong_place", "That works in a channel, not in a DM. Try /gab there."
                )
            return await run_command(self.coordinator, Command(press.place, person, action.line))
        if action is None:
            raise Refusal("stale", "That button no longer works. Use the game's newest message.")
        table = self.coordinator.seating.by_game.get(action.game)
        if table is None or (press.place and press.place.community != table.place.community):
            raise engine.game_over()
        return await table.play(
            Move(person, action.verb, action.arg, text, press.choice, action.step)
        )

"""The one door through which every event comes in, and every private reply goes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from time import perf_counter

from bot.actions import CommandAction, GameAction, PickAction, read_action
from bot.commands.declare import Desk
from bot.commands.run import run_command, run_schedule
from bot.coordinator.coordinator import Coordinator
from bot.coordinator.departures import erase_daily, note_departure, take_attendance
from bot.coordinator.direct import DirectMessages
from bot.coordinator.house import House, Share
from bot.coordinator.scheduler import Scheduler
from bot.events import ChatMessage, Command, DirectMessage, Event, Person, Place, Press, Reaction
from bot.faults import log, log_fault
from bot.games import engine
from bot.games.phase import Move
from bot.meter import Meter
from bot.packs.reader import Pack
from bot.panels import Reply, note
from bot.ports import Chat
from bot.refusal import Refusal, Silence
from bot.store import Store, StoreError
from bot.text import tidy, tidy_name
from bot.timekeeper import Timekeeper

LONGEST_MESSAGE = 4000
"""More than any entry may hold. What lies beyond it is not read."""
_NO_DATABASE = Refusal("no_database", "I cannot reach my records. Try again shortly.")
_FAULT = Refusal("fault", "Something went wrong on my side. Please try again.")


@dataclass(frozen=True, slots=True)
class Premises:
    """What the program provides for every platform. An adapter only passes it on."""

    store: Store
    packs: Mapping[str, Pack] = field(default_factory=dict)
    meter: Meter = field(default_factory=Meter)


class Reception:
    def __init__(
        self, chat: Chat, premises: Premises, time: Timekeeper, share: Share | None = None
    ) -> None:
        self._house = House(
            chat, premises.store, time, packs=premises.packs, share=share or Share()
        )
        self._meter = premises.meter
        self.coordinator = Coordinator(self._house)
        self._scheduler = Scheduler(
            self._house, lambda schedule: run_schedule(self._desk, schedule)
        )
        self._desk: Desk = Desk(self.coordinator, self._scheduler)
        self._direct = DirectMessages(self.coordinator.post_office)

    async def start(self) -> None:
        """Resume this platform's games and schedules."""
        self._meter.serving(self._house.chat.platform, self.coordinator)
        await self.coordinator.start()
        await self._scheduler.start()
        erase_daily(self._house.store.communities, self._house.time)

    async def take_attendance(self, present: set[str]) -> None:
        """Say which communities have the bot. The rest are erased in due course."""
        await take_attendance(self._house, present)

    async def added_to(self, community: str) -> None:
        await self._house.store.communities.set_departure(community, None)

    async def removed_from(self, community: str) -> None:
        for table in list(self.coordinator.seating.by_game.values()):
            if table.place.community == community:
                self.coordinator.clear(table)
        for schedule in self._scheduler.of(community):
            await self._scheduler.cancel(schedule.id)
        await note_departure(self._house.store.communities, community, self._house.time.now())

    def shrugs_off(self, place: Place, person: str, text: str) -> bool:
        """Whether a chat message is dealt with already. Ask first: nearly all of them are."""
        table = self.coordinator.seating.by_place.get(place)
        return table is None or table.shrugs_off(person, tidy(text[:LONGEST_MESSAGE]))

    def react(self, reaction: Reaction) -> None:
        for table in self.coordinator.seating.in_channel(reaction.place):
            table.react(reaction)
            self._meter.moved(self._house.chat.platform, "Reaction")

    async def handle(self, event: Event) -> Reply:
        """A refusal or a fault comes back as a reply, with what the player typed."""
        if isinstance(event, Reaction):
            self.react(event)
            return None
        began = perf_counter()
        reply = await self._answer(event)
        self._meter.moved(self._house.chat.platform, type(event).__name__, perf_counter() - began)
        return reply

    async def _answer(self, event: Command | Press | DirectMessage | ChatMessage) -> Reply:
        text = ""
        try:
            person = replace(event.person, name=tidy_name(event.person.name))
            if isinstance(event, Command):
                reply = await run_command(self._desk, replace(event, person=person))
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
            return _NO_DATABASE.panel(text)
        except Exception as error:
            log_fault("handling an event", error)
            return _FAULT.panel(text)

    async def _overhear(self, message: ChatMessage, person: Person, text: str) -> Reply:
        if self.shrugs_off(message.place, person.id, text):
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
            return await run_command(self._desk, Command(press.place, person, action.line))
        if action is None:
            raise Refusal("stale", "That button no longer works. Use the game's newest message.")
        table = await self.coordinator.post_office.table(action.game)
        if table is None or (press.place and press.place.community != table.place.community):
            raise engine.game_over()
        return await table.play(
            Move(person, action.verb, action.arg, text, press.choice, action.step)
        )

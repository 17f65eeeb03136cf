"""The bot's interface for platform adapters. An adapter may call only what is exported here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter

from bot.commands.declare import ChatCommand, Parameter, Suggester
from bot.commands.menu import MENU, menu
from bot.commands.play import opens_a_solo_game
from bot.commands.run import run_command
from bot.commands.scope import Scope
from bot.commands.table import MOVES
from bot.coordinator.context import Partition, PlatformContext
from bot.coordinator.coordinator import Coordinator
from bot.coordinator.direct_messages import DirectMessages, play_by_dm, require_reader
from bot.coordinator.dm_heartbeat import DmHeartbeat
from bot.coordinator.missed_dms import MissedDms
from bot.coordinator.platform_clock import PlatformClock
from bot.coordinator.presence import Presence, erase_uninstalled
from bot.coordinator.speech import spoken
from bot.coordinator.stage import Stage
from bot.coordinator.table.table import Table
from bot.engine import engine
from bot.engine.phase import Move
from bot.faults import log, log_fault
from bot.features.catalogue import COMMANDS
from bot.language.chatter import is_a_greeting
from bot.messages.actions import CommandAction, GameAction, PickAction, read_action
from bot.messages.panels import Form, Reply, note
from bot.messages.refusal import Refusal, Silence
from bot.messages.text import tidy, tidy_name
from bot.packs.reader import Pack
from bot.ports.chat import Chat
from bot.ports.events import (
    ChatMessage,
    Command,
    DirectMessage,
    Event,
    Person,
    Place,
    Press,
    Reaction,
)
from bot.ports.metrics import Metrics
from bot.ports.store import Store, StoreError
from bot.ports.timekeeper import Timekeeper
from bot.ports.voice import Voice

__all__ = [
    "LISTED", "MENU", "ChatCommand", "Dispatcher", "Parameter", "Partition", "Resources",
    "Stage", "Suggester", "command_line", "erase_uninstalled", "is_about_a_game",
    "looks_like_a_command", "menu", "opens_a_solo_game", "opens_a_table",
]  # fmt: skip

LISTED = COMMANDS.listed
opens_a_table, looks_like_a_command = COMMANDS.opens_a_table, COMMANDS.looks_like_a_command
LONGEST_MESSAGE = 4000
"""How many characters of a message are read. This is more than any entry may hold."""
_NO_DATABASE = Refusal("no_database", "I cannot reach my records. Try again shortly.")
_FAULT = Refusal("fault", "Something went wrong on my side. Please try again.")


@dataclass(frozen=True, slots=True)
class Resources:
    """The services and data that all platforms share. An adapter only passes them on."""

    store: Store
    packs: Mapping[str, Pack] = field(default_factory=dict)
    metrics: Metrics = field(default_factory=Metrics)
    voice: Voice | None = None
    days_in_copies: int = 0
    """How many days erased data can stay in the database's automatic backups."""


def command_line(event: Event) -> str | None:
    """Return the text typed after /gab, or the command that a button runs, or else None."""
    if isinstance(event, Press) and isinstance(action := read_action(event.action), CommandAction):
        return action.line
    return event.line if isinstance(event, Command) else None


def is_about_a_game(event: Event) -> bool:
    """Return True if the event is a move, or a command that opens or plays a game.

    The reply to such an event makes the player's previous reply out of date. A request for a
    leaderboard or the rules does not.
    """
    line = command_line(event)
    return line is None or opens_a_table(line) or COMMANDS.named_by(line) in MOVES


class Dispatcher:
    """Routes one platform's events to commands and tables, and returns each private reply."""

    def __init__(
        self, chat: Chat, resources: Resources, time: Timekeeper, partition: Partition | None = None
    ) -> None:
        self._context = PlatformContext(
            chat,
            resources.store,
            time,
            packs=resources.packs,
            partition=partition or Partition(),
            voice=resources.voice,
            days_in_copies=resources.days_in_copies,
        )
        self._metrics = resources.metrics
        self.coordinator = Coordinator(self._context)
        self.agenda = self._context.agenda
        self._services = COMMANDS.services_for(self.coordinator)
        self.coordinator.on_closed = self._table_closed
        self._missed_dms = MissedDms(self.coordinator, self.answer_dm)
        self.coordinator.on_missed_dms = self._missed_dms.read_back
        self._presence = Presence(self.coordinator)
        self._clock = PlatformClock()
        self._direct = DirectMessages(self.coordinator, menu())

    async def start(self, *, resume: bool = True) -> None:
        """Load the decks, and resume this platform's games and schedules."""
        self._metrics.serving(self._context.chat.platform, self.coordinator)
        await self._presence.start()
        await self.coordinator.start(resume=resume)
        if resume:
            await self._services.jobs.start(self._services)
            for feature in COMMANDS.features:
                await feature.on_start(self._services)
            self._presence.erase_every_day()
            DmHeartbeat(self.coordinator, self._missed_dms.is_caught_up).start()

    async def stop(self) -> None:
        await self.coordinator.stop()

    def _table_closed(self, table: Table) -> None:
        scope, players = Scope(self._services, table.place), list(table.game.roster.seats)

        async def tell_features(community: object) -> None:
            """Run every feature's `on_table_closed` hook.

            The `community` argument keeps the community in memory, so that no hook has to load it.
            """
            for feature in COMMANDS.features:
                await feature.on_table_closed(scope, players)

        self._direct.table_closed(table)
        self._context.chat.table_closed(table.place)
        self._context.time.spawn(tell_features(table.community))

    async def welcome(self, place: Place) -> None:
        """Report that the bot has been added to a channel. Reporting it again does nothing."""
        for feature in COMMANDS.features:
            await feature.on_invited(Scope(self._services, place))

    async def welcome_where_new(self, channels: Sequence[Place]) -> None:
        """Report the channels of one community that the bot is already in when it starts."""
        for feature in COMMANDS.features if channels else ():
            await feature.on_found_in(Scope(self._services, channels[0]), channels)

    def went_offline(self, connection: int = 0) -> None:
        self.coordinator.went_offline(connection)

    def came_online(self, connection: int = 0, *, missed_events: bool) -> None:
        self.coordinator.came_online(connection, missed_events=missed_events)

    def channel_deleted(self, place: Place) -> None:
        self.coordinator.channel_deleted(place)

    def reactions_cleared(self, place: Place, message: str) -> None:
        self.coordinator.reactions_cleared(place, message)

    @property
    def offline_since(self) -> Mapping[int, float]:
        """The time at which each connection that is now down went offline."""
        return self._context.offline_since

    def table_place(self, thread: Place, *, under_our_message: bool) -> Place:
        """Return the place whose game a message in this thread is for: the thread or its channel.

        A reply to a game's message is for that game, unless the thread has a game of its own.
        """
        tables, channel = self.coordinator.index.by_place, replace(thread, thread="")
        if thread in tables or channel not in tables:
            return thread
        ours = under_our_message or tables[channel].view.outbox.key_of(thread.thread)
        return channel if ours else thread

    def stage_at(self, place: Place) -> Stage | None:
        """Return what a place's game shows in its current phase, or None if it has no game."""
        table = self.coordinator.index.by_place.get(place)
        return Stage(table.game) if table and not table.game.ending else None

    def has_a_table_in(self, channel: Place) -> bool:
        return bool(self.coordinator.index.in_channel(channel))

    async def sync_communities(self, present: set[str]) -> set[str]:
        """Report which communities have the bot, and return those that it has never seen before."""
        return await self._presence.catch_up(present)

    async def added_to(self, community: str) -> None:
        await self._presence.added_to(community)

    async def removed_from(self, community: str) -> None:
        await self._presence.removed_from(community)

    def became_unavailable(self, community: str) -> None:
        """Report an outage of one community, which pauses the clocks of its games."""
        log.warning("%s is unavailable; its game clocks wait", community)
        self.coordinator.lost_touch_with(community)

    async def became_available(self, community: str) -> None:
        if community in self._context.out_of_touch_since:
            log.info("%s is available", community)
            await self._presence.added_to(community)

    def saw_chat(self, place: Place, person: str = "") -> None:
        """Report that someone other than the bot has posted, whether or not the bot can read it."""
        if table := self.coordinator.index.by_place.get(place):
            table.view.saw_chat()
            self._note_onlooker(table, person)

    def _note_onlooker(self, table: Table, person: str) -> None:
        if not table.is_seated(person):  # A player's DM finds their game by their seat.
            self._direct.last_seen_at[person] = table.game.id

    def standing_form(self, press: Press) -> Form | None:
        """Return what a form that stays open should show after it is submitted, or None."""
        action = read_action(press.action)
        table = (
            self.coordinator.index.by_game.get(action.game)
            if isinstance(action, GameAction)
            else None
        )
        return (
            table.game.standing_form(press.person.id) if table and not table.game.ending else None
        )

    def filter_chat(self, place: Place, person: str, text: str) -> bool:
        """Return True if a chat message needs no further handling.

        Call this before `handle`, because nearly all chat stops here.
        """
        table = self.coordinator.index.by_place.get(place)
        if table is None:
            return place.community not in self.coordinator.saved_games.waiting
        return table.filter_chat(person, tidy(text[:LONGEST_MESSAGE]))

    def filter_new_chat(self, channel: str, person: str, text: str) -> bool | None:
        """Do `saw_chat` and `filter_chat` in one call, where a channel's id identifies the table.

        Return the result of the filter, or None if the channel has no table.
        """
        for table in self.coordinator.index.by_channel.get(channel, ()):
            table.view.saw_chat()
            self._note_onlooker(table, person)
            return table.filter_chat(person, tidy(text[:LONGEST_MESSAGE]))
        return None

    def react(self, reaction: Reaction) -> None:
        for table in self.coordinator.index.in_channel(reaction.place):
            table.react(reaction)
            if not table.place.thread:
                self._note_onlooker(table, reaction.person)
            self._metrics.moved(self._context.chat.platform, "Reaction")

    async def handle(self, event: Event) -> Reply:
        """Handle an event, and return the private reply to it, if any.

        A refusal or an error is returned as a reply too, along with what the player typed.
        """
        if isinstance(event, Reaction):
            self.react(event)
            return None
        began = perf_counter()
        reply = await self._answer(event)
        self._metrics.moved(
            self._context.chat.platform, type(event).__name__, perf_counter() - began
        )
        return reply

    async def answer_dm(self, dm: DirectMessage) -> None:
        """Handle a DM that the platform has given an id, and send the reply by DM."""
        await self._direct.answer(dm, self.handle)

    async def _answer(self, event: Command | Press | DirectMessage | ChatMessage) -> Reply:
        text = ""
        try:
            place = None if isinstance(event, DirectMessage) else event.place
            await self.coordinator.saved_games.until_resumed(place.community if place else None)
            in_dm = place is None
            person = replace(event.person, name=tidy_name(event.person.name), in_dm=in_dm)
            if isinstance(event, Press):
                self._clock.saw_press(event.sent_at, self._context.time.now())
            sent_at = self._clock.local(event.sent_at)
            if isinstance(event, Command):
                command = replace(event, person=person, sent_at=sent_at)
                return await run_command(self._services, command) or note("Done.")
            text = tidy(event.text[:LONGEST_MESSAGE])
            move = Move(person, "say", text=text, sent_at=sent_at)
            if isinstance(event, DirectMessage):
                first_sent_at = self._clock.local(event.first_sent_at)
                return await self._direct.receive(
                    replace(move, first_sent_at=first_sent_at, dm=event.id)
                )
            if isinstance(event, ChatMessage):
                return await self._chat(event, replace(move, verb="chat"))
            action = read_action(event.action)
            if isinstance(action, PickAction):
                text = self._direct.held(person, action)
                return await self._direct.pick(person, action)
            return await self._press(event, action, move)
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

    async def _chat(self, event: ChatMessage, move: Move) -> Reply:
        """Play a chat message as a move. A mention of the bot that is not a move gets the menu."""
        table = self.coordinator.index.by_place.get(event.place)
        if table and engine.sieve(table.game).lets_through(move.player, move.text):
            try:
                return await table.play(move)
            except Silence as silence:
                if silence.attempt and not is_a_greeting(move.text):
                    raise
        return menu() if event.mentions_bot else None

    async def _place_for(self, line: str, person: Person) -> Place | None:
        """Find the channel or the community that a button in a DM is about."""
        chat, command = self._context.chat, COMMANDS.named_by(line)
        if command and command.find_place:
            place = await command.find_place(self._services, line.partition(" ")[2])
            await require_reader(chat, place, person)
            return place
        nowhere = Place(f"{chat.platform}:", "") if command and command.works_anywhere else None
        return await chat.dm_place(person.id) or nowhere

    async def _press(
        self, press: Press, action: GameAction | CommandAction | None, said: Move
    ) -> Reply:
        if isinstance(action, CommandAction):
            place = press.place or await self._place_for(action.line, said.person)
            if place is None:
                text = "That works in the game's channel, not in a DM. Try /gab there."
                raise Refusal("wrong_place", text)
            typed = press.text[:LONGEST_MESSAGE]  # Tidying would run the lines of a list together.
            command = Command(
                place, said.person, action.line, press.values, text=typed, choice=press.choice
            )
            return await run_command(self._services, command)
        if action is None:
            raise Refusal("stale", "That button no longer works. Use the game's newest message.")
        if action.game in self.coordinator.left_alone:
            text = "That game is saved, but it is not installed now, or has lost its channel."
            raise Refusal("left_alone", (text, " Tell whoever hosts me."))
        table = await self.coordinator.remote_tables.table(action.game)
        if table is None or (press.place and press.place.community != table.place.community):
            raise engine.game_over()
        if press.place:
            self._direct.last_seen_at[said.player] = action.game
        elif not table.game.roster.is_seated(said.player):
            await require_reader(self._context.chat, table.place, said.person)
        verb, arg, step = action.verb, action.arg, action.step
        move = Move(said.person, verb, arg, said.text, press.choice, step, said.sent_at)
        chat = self._context.chat
        reply = await (table.play(move) if press.place else play_by_dm(chat, table, move))
        if aloud := await spoken(reply, self._context.voice):
            await table.play(replace(move, verb="heard"))
        return aloud or reply

"""The Discord client, which turns what Discord sends into the bot's events."""

import asyncio
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import discord

from adapters.discord import access, forms, render
from adapters.discord.buckets import sweep_spent_buckets
from adapters.discord.chat import DiscordChat, thumb
from adapters.discord.dms import direct_message, without_emoji_ids
from adapters.discord.errors import cause_of, chat_errors
from adapters.discord.members import person_of
from adapters.discord.ownership import claim_database, community_of
from adapters.discord.replies import UNSENT
from adapters.discord.slash import command_tree
from adapters.pictures.draw import Picture
from adapters.shared.service import ACK_WITHIN, until_stuck
from bot.dispatcher import (
    MENU,
    Dispatcher,
    Partition,
    Resources,
    command_line,
    is_about_a_game,
    opens_a_table,
)
from bot.faults import log, log_fault
from bot.messages.panels import Panel, Reply
from bot.messages.refusal import Refusal
from bot.messages.text import counted
from bot.ports.chat import ChatError, with_channel
from bot.ports.events import (
    ChatMessage,
    Command,
    Person,
    Place,
    Press,
    Reaction,
    Upload,
)
from bot.ports.timekeeper import Timekeeper
from bot.recent import Repeats, Throttle
from bot.retry import retry_delay

_SYNC_WITHIN = 10
NOT_RESUMED = "the gateway, or the address that it gave for resuming, did not answer"


@lru_cache(maxsize=8192)
def _place(guild: int | None, channel: int | None) -> Place:
    return Place(community_of(guild), str(channel))


class GabfestClient(discord.Client):
    connections: Sequence[int] = (0,)
    """The ids of the shards that this client connects."""

    def __init__(
        self,
        resources: Resources,
        time: Timekeeper | None = None,
        *,
        read_chat: bool = False,
        partition: Partition | None = None,
        take_over: str = "",
        **options: Any,
    ) -> None:
        intents = discord.Intents(
            guilds=True, guild_reactions=True, messages=True, message_content=read_chat
        )
        super().__init__(
            intents=intents,
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            **options,
        )
        self.time = time or Timekeeper(lambda: discord.utils.utcnow().timestamp())
        self._communities, self._take_over = resources.store.communities, take_over
        sweep_spent_buckets(self.http, self.time)
        self.chat = DiscordChat(self, resources, self.time)
        self.dispatcher = Dispatcher(self.chat, resources, self.time, partition)
        self.tree = command_tree(self, self._on_command)
        self._repeats, self._menus = Repeats(), Throttle(1, 60)

    # The connection.

    async def setup_hook(self) -> None:
        await claim_database(self, self._communities, self._take_over)
        if 0 in self.connections:  # One process is enough.
            await self._sync_commands()
        for line in self.connections:
            self.dispatcher.went_offline(line)
        await self.dispatcher.start()

    async def _sync_commands(self, failures: int = 0) -> None:
        """Register the slash commands with Discord, and schedule a retry if that fails.

        The commands from the last start go on working, so a failure stops nothing.
        """
        try:
            async with asyncio.timeout(_SYNC_WITHIN):
                await self.tree.sync()
        except (*UNSENT, discord.app_commands.AppCommandError) as error:
            wait = retry_delay(failures + 6, longest=3600)
            cause = cause_of(error)
            log.warning(
                "discord: the commands were not synced (%s). Retrying in %.0f s.", cause, wait
            )
            again = partial(self._sync_commands, failures + 1)
            self.dispatcher.agenda.at("sync commands", self.time.now() + wait, again)

    async def watch(self) -> None:
        """Return once the connection has been down so long that it should be made afresh.

        Left alone, discord.py would retry one address for ever.
        """
        await until_stuck("discord", lambda: self.dispatcher.offline_since, NOT_RESUMED)

    async def on_connect(self) -> None:
        """Tell the dispatcher that a new session has begun, so events may have been missed.

        Discord replays missed events only when a session is resumed.
        """
        self.dispatcher.came_online(missed_events=True)

    async def on_ready(self) -> None:
        log.info("discord: ready in %s", counted(len(self.guilds), "server"))
        self.time.wait_for_this_task()
        new = await self.dispatcher.sync_communities({community_of(one.id) for one in self.guilds})
        for guild in [one for one in self.guilds if one.unavailable]:
            await self.on_guild_unavailable(guild)
        for guild in [one for one in self.guilds if community_of(one.id) in new]:
            await self._welcome(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.dispatcher.added_to(community_of(guild.id))
        await self._welcome(guild)

    async def _welcome(self, guild: discord.Guild) -> None:
        if channel := access.first_channel(guild):
            await self.dispatcher.welcome(_place(guild.id, channel.id))

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.dispatcher.became_unavailable(community_of(guild.id))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.dispatcher.became_available(community_of(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.dispatcher.removed_from(community_of(guild.id))

    async def on_resumed(self) -> None:
        self.dispatcher.came_online(missed_events=False)

    async def on_disconnect(self) -> None:
        self.dispatcher.went_offline()

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_fault(f"handling {event_method}", error)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.dispatcher.channel_deleted(_place(channel.guild.id, channel.id))

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        self.dispatcher.channel_deleted(_place(thread.guild_id, thread.thread_id))

    # Commands, buttons and forms.

    async def _on_command(
        self,
        interaction: discord.Interaction,
        name: str,
        values: Mapping[str, str],
        upload: Upload | None,
    ) -> None:
        place, person = self._origin(interaction)
        if place:
            await self._answer(interaction, Command(place, person, name, values, upload))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        if action := data.get("custom_id"):
            action = data["values"][0] if action.startswith(render.MENU) else action
            typed = dict(forms.inputs(data.get("components", [])))
            text, choice = typed.pop(forms.TEXT_INPUT, ""), typed.pop(forms.CHOICE_INPUT, "")
            sent_at = interaction.created_at.timestamp()
            await self._answer(
                interaction, Press(*self._origin(interaction), action, text, choice, sent_at, typed)
            )

    def _origin(self, interaction: discord.Interaction) -> tuple[Place | None, Person]:
        person = person_of(interaction.user, interaction.permissions)
        if interaction.guild_id is None:
            return None, person
        community = community_of(interaction.guild_id)
        name = getattr(interaction.channel, "name", "")
        return Place(community, str(interaction.channel_id), name and f"#{name}"), person

    async def _answer(self, interaction: discord.Interaction, event: Command | Press) -> None:
        if self._repeats.is_repeat(interaction.id):
            return
        self.time.wait_for_this_task()
        work = asyncio.ensure_future(self._reply_to(interaction, event))
        await asyncio.wait([work], timeout=ACK_WITHIN)
        if not work.done():
            with suppress(ChatError), chat_errors("defer reply"):
                await interaction.response.defer(ephemeral=True)
        reply, picture = await work
        sent = await self.chat.replies.send(
            interaction, reply, picture, about_a_game=is_about_a_game(event)
        )
        if isinstance(reply, Panel) and (reply.only_copy or not sent):
            reply = with_channel(reply, event.place) if event.place else reply
            await self.chat.try_to_whisper(event.person.id, reply)

    async def _reply_to(
        self, interaction: discord.Interaction, event: Command | Press
    ) -> tuple[Reply, Picture | None]:
        line = command_line(event)
        if line and opens_a_table(line) and (refusal := _no_permission(interaction)):
            return refusal.panel(), None
        reply = await self.dispatcher.handle(event)
        if not isinstance(reply, Panel):
            return reply, None
        kind = getattr(interaction.channel, "type", None)
        if reply.key == "no_access" and kind is discord.ChannelType.private_thread:
            reply = Refusal("no_access", access.PRIVATE_THREAD).panel()
        return reply, await self.chat.pictures.of(reply)

    # Messages and reactions.

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Handle reactions and most chat at once, and pass every other event to discord.py.

        Handling them is less work than the task that discord.py would start for each.
        """
        try:
            if event in ("raw_reaction_add", "raw_reaction_remove"):
                self._react(args[0])
            elif event != "message" or not self._filter_new_chat(args[0]):
                super().dispatch(event, *args, **kwargs)
        except Exception as error:
            log_fault(f"handling {event}", error)

    def _filter_new_chat(self, message: discord.Message) -> bool:
        """Note a new message, and return True if it needs no more handling.

        Even a message that the bot cannot read is noted, because it pushes a panel up the channel.
        """
        text, author = message.content, message.author
        if text and "<" not in text and not author.bot:  # As nearly all are.
            done = self.dispatcher.filter_new_chat(str(message.channel.id), str(author.id), text)
            if done is not None:
                return done
        elif message.guild and author != self.user:
            self.dispatcher.saw_chat(_place(message.guild.id, message.channel.id), str(author.id))
        return self._filter_chat(message)

    def _filter_chat(self, message: discord.Message) -> bool:
        if message.guild is None or self._mentions_me(message):
            return False
        place, author = _place(message.guild.id, message.channel.id), str(message.author.id)
        return not message.content or self.dispatcher.filter_chat(
            place, author, self._text(message)
        )

    def _mentions_me(self, message: discord.Message) -> bool:
        """Return True if the message's own text mentions the bot.

        A reply to the bot pings it too, but asks it nothing, so that does not count.
        """
        text = message.content
        return "<" in text and self.user is not None and self.user.mention in text

    def _text(self, message: discord.Message) -> str:
        if "<" not in (text := message.content):
            return text
        return without_emoji_ids(text.replace(self.user.mention, "") if self.user else text)

    async def on_message(self, message: discord.Message) -> None:
        if (author := message.author).bot or message.is_system():
            return
        if self._repeats.is_repeat((message.id, message.edited_at)):
            return
        self.time.wait_for_this_task()
        if message.guild is None:
            await self.dispatcher.answer_dm(direct_message(message))
            return
        place = _place(message.guild.id, message.channel.id)
        person, text = Person(str(author.id), author.display_name), self._text(message)
        sent_at = (message.edited_at or message.created_at).timestamp()
        event = ChatMessage(place, person, text, sent_at, self._mentions_me(message))
        if isinstance(reply := await self.dispatcher.handle(event), Panel):
            await self._answer_chat(message, place, reply)

    async def _answer_chat(self, message: discord.Message, place: Place, reply: Panel) -> None:
        """Send the reply to a message by DM, or post it in the channel if it is the menu.

        A DM is the only private way to answer a message, but the menu could start no game there.
        """
        if reply.key != MENU:
            await self.chat.try_to_whisper(str(message.author.id), with_channel(reply, place))
        elif self._menus.allows(place, self.time.now()):
            with suppress(ChatError):
                await self.chat.post(place, reply, str(message.id))

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        """Handle an edited message as a new one, since people mend a story or guess by editing."""
        if edit.message.edited_at and not self._filter_chat(edit.message):
            await self.on_message(edit.message)

    def _react(self, reaction: discord.RawReactionActionEvent) -> None:
        name = thumb(reaction.emoji, burst=reaction.burst)
        if name and not (reaction.member and reaction.member.bot):
            place = _place(reaction.guild_id, reaction.channel_id)
            added = reaction.event_type == "REACTION_ADD"
            self.dispatcher.react(
                Reaction(place, str(reaction.message_id), str(reaction.user_id), name, added)
            )

    async def on_raw_reaction_clear(
        self, cleared: discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent
    ) -> None:
        place = _place(cleared.guild_id, cleared.channel_id)
        self.dispatcher.reactions_cleared(place, str(cleared.message_id))

    on_raw_reaction_clear_emoji = on_raw_reaction_clear


def _no_permission(interaction: discord.Interaction) -> Refusal | None:
    missing = access.missing_permissions(interaction.app_permissions, interaction.channel)
    if interaction.guild_id is None or not missing:
        return None
    needs = ", ".join(missing)
    return Refusal("no_access", f"I cannot run a game here. Ask a moderator to give me: {needs}.")

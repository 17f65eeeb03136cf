"""The baseline: a discord.py bot whose handlers do nothing but answer."""

import os

import discord
import yarl
from discord.gateway import DiscordWebSocket

discord.http.Route.BASE = os.environ["GABFEST_DISCORD__API_URL"]
DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["GABFEST_DISCORD__GATEWAY_URL"])


class Bare(discord.Client):
    async def on_interaction(self, interaction):
        await interaction.response.send_message("Saved.", ephemeral=True)

    async def on_raw_reaction_add(self, reaction):
        """A reaction needs no answer."""


intents = discord.Intents(guilds=True, guild_reactions=True, messages=True)
Bare(intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"], log_handler=None)

"""Discord's slash commands, built from the bot's declarations."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord
from discord import app_commands

from adapters.discord.errors import chat_errors
from bot.dispatcher import LISTED, ChatCommand, Parameter, Suggester
from bot.ports.events import Upload

Run = Callable[[discord.Interaction, str, Mapping[str, str], Upload | None], Awaitable[None]]

_IN_SERVERS = app_commands.AppCommandContext(guild=True)
_TO_SERVERS = app_commands.AppInstallationType(guild=True, user=False)
"""Limits the commands to apps that are installed in a server.

An app that is added to a person's account cannot post in their channels.
"""
_MOST_SUGGESTIONS = 25


def command_tree(client: discord.Client, run: Run) -> app_commands.CommandTree[Any]:
    tree = app_commands.CommandTree(
        client, allowed_contexts=_IN_SERVERS, allowed_installs=_TO_SERVERS
    )
    group = app_commands.Group(name="gab", description="Party word games")
    for command in LISTED:
        group.add_command(_slash(command, run))
        if command.stands_alone:
            tree.add_command(_slash(command, run))
    tree.add_command(group)
    return tree


def _slash(command: ChatCommand, run: Run) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **given: object) -> None:
        values = {name: str(value) for name, value in given.items() if isinstance(value, str | int)}
        files = (value for value in given.values() if isinstance(value, discord.Attachment))
        await run(interaction, command.name, values, next(map(_upload, files), None))

    # discord.py reads a command's options from its callback's signature.
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    signature = inspect.Signature([first, *map(_option, command.parameters)])
    callback.__signature__ = signature  # type: ignore[attr-defined]
    app_commands.describe(**{p.name: p.summary for p in command.parameters})(callback)
    choices = {p.name: _choices(p.choices) for p in command.parameters if p.choices}
    app_commands.choices(**choices)(callback)
    slash: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=command.name, description=command.summary, callback=callback
    )
    for parameter in command.parameters:
        if parameter.suggest:
            slash.autocomplete(parameter.name)(_autocomplete(parameter.suggest))
    return slash


def _upload(attachment: discord.Attachment) -> Upload:
    async def read() -> bytes:
        with chat_errors("download attachment"):
            return await attachment.read()

    return Upload(attachment.filename, attachment.size, read)


def _option(parameter: Parameter) -> inspect.Parameter:
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=discord.Attachment if parameter.file else int if parameter.number else str,
        default=inspect.Parameter.empty if parameter.required else None,
    )


def _choices(names: tuple[str, ...] | list[str]) -> list[app_commands.Choice[str]]:
    usable = [name for name in names if 0 < len(name) <= 100]
    return [app_commands.Choice(name=name, value=name) for name in usable[:_MOST_SUGGESTIONS]]


def _autocomplete(suggest: Suggester) -> Any:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        values = {name: str(value) for name, value in interaction.namespace}
        return _choices(suggest(typed, values))

    return complete

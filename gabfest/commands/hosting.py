"""The commands for whoever hosts the bot."""

import asyncio
import json
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from adapters.shared.program import GABFEST
from adapters.shared.service import Finding
from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import counted
from bot.ports.history import Standing
from gabfest.commands.shared import Config, Json, print_json, settings_of


def run(
    context: typer.Context,
    take_over: Annotated[
        str,
        typer.Option(metavar="ID", help="Hand the database to the Discord application of this id."),
    ] = "",
    config: Config = None,
) -> None:
    """Serve every platform that has tokens."""
    from gabfest.serve import serve

    settings = settings_of(context, config)
    if not settings.platforms:
        from gabfest.first_run import is_wanted, set_up

        if is_wanted():
            set_up(settings)
            settings = settings_of(context, config)
    asyncio.run(serve(settings, take_over))


def setup(context: typer.Context, config: Config = None) -> None:
    """Walk through making a Discord or Slack app. It checks the tokens, and saves them in .env."""
    from gabfest.first_run import set_up

    set_up(settings_of(context, config))
    print(f"Start the bot with: {GABFEST} run")


def doctor(context: typer.Context, config: Config = None) -> None:
    """Say what needs mending. It checks settings, database, packs, tokens, intents and scopes."""
    from gabfest.doctor import examine

    faults = []

    def report(topic: str, finding: Finding) -> None:
        print(f"{finding.verdict:<5}{topic:<9} {finding.text}", flush=True)
        if finding.verdict == "FIX":
            faults.append(finding)

    asyncio.run(examine(lambda: settings_of(context, config), report))
    if faults:
        sys.exit(f"{counted(len(faults), 'thing')} to fix.")


def backup(
    context: typer.Context,
    file: Path,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    config: Config = None,
) -> None:
    """Copy the database to a file. It is safe while games run."""
    from gabfest.backups import back_up

    asyncio.run(back_up(settings_of(context, config), file, overwrite=overwrite))


def restore(context: typer.Context, file: Path, config: Config = None) -> None:
    """Fill a new database from a backup. This also moves a SQLite file into PostgreSQL."""
    from gabfest.backups import restore

    asyncio.run(restore(settings_of(context, config), file))


def leaderboard(
    context: typer.Context,
    game: Annotated[str | None, typer.Option(help="Only this game.")] = None,
    period: Annotated[str, typer.Option(help="week, season or all.")] = "all",
    as_json: Json = False,
    config: Config = None,
) -> None:
    """Print every community's leaderboard."""
    from bot.coordinator.community import CommunitySettings
    from bot.features.leaderboard.board import PERIODS
    from bot.times.periods import period_start
    from gabfest.database import backend_of, database
    from storage.database import stored_revision

    if period not in PERIODS:
        raise unknown("period", period, PERIODS)
    name, now = game and GAMES.find(game).name, time.time()

    async def boards() -> dict[str, list[Standing]]:
        settings = settings_of(context, config)
        if not await stored_revision(backend := backend_of(settings)):
            print(f"There is no database at {backend.name}.", file=sys.stderr)
            return {}
        async with database(settings) as store:
            found = {}
            for community in await store.history.ranked_communities():
                setup = (await store.communities.setups([community]))[community]
                chosen = CommunitySettings.model_validate_json(setup.settings)
                found[community] = await store.history.standings(
                    community,
                    game=name,
                    since=period_start(period, now, chosen.zone),
                    top=sys.maxsize,
                    without=chosen.off_the_board,
                )
            return found

    found = {community: rows for community, rows in asyncio.run(boards()).items() if rows}
    if not (found or as_json):
        print(f"No ranked games yet. Try one with: {GABFEST} play")
    for community, rows in found.items():
        if not as_json:
            print(community)
        for row in rows:
            if as_json:
                print_json({"community": community, **asdict(row)})
            else:
                record = f"{counted(row.wins, 'win')} in {counted(row.games, 'game')}"
                print(f"{row.rank:>4}. {row.name}: {counted(row.points, 'point')}, {record}")


def invite(context: typer.Context, config: Config = None) -> None:
    """Print the link that adds the bot to a Discord server."""
    from adapters.discord.access import application_id, invite_url

    token = settings_of(context, config).discord.token.get_secret_value()
    if not token:
        raise Refusal(
            "no_token", "The link is made from your bot's token. Set DISCORD_TOKEN first."
        )
    print(invite_url(application_id(token)))


def slack_manifest(
    minimal: Annotated[bool, typer.Option("--minimal", help="Read no channel's messages.")] = False,
) -> None:
    """Print the manifest from which Slack creates the app."""
    from adapters.slack.manifest import manifest

    print(json.dumps(manifest(minimal=minimal), indent=2))

"""The command line. Each command imports what it needs, so that the small ones start quickly."""

import asyncio
import getpass
import json
import os
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from adapters.shared.service import StartupError
from bot.games.catalogue import find_game
from bot.refusal import Refusal, unknown
from bot.store import Standing, StoreError
from bot.text import counted, tidy_name
from gabfest.settings import Settings, load_settings

app = typer.Typer(
    help="Party word games for Discord, Slack and the terminal.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
packs = typer.Typer(help="Work with packs of cards.", rich_markup_mode=None)
app.add_typer(packs, name="packs")

_TABLE_SIZE = 4

Config = Annotated[Path | None, typer.Option(help="A settings file, in place of config.toml.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object to a line.")]
Preset = Annotated[str, typer.Option(help="classic, party or work.")]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A game option. Repeat for more."),
]


@app.callback(invoke_without_command=True)
def _root(context: typer.Context, config: Config = None) -> None:
    context.obj = config
    if context.invoked_subcommand is None:
        print(context.get_help())


def _settings(context: typer.Context, config: Path | None) -> Settings:
    return load_settings(config or context.obj)


def _print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value), flush=True)


def _options(sets: list[str] | None) -> dict[str, str]:
    for pair in sets or ():
        if "=" not in pair:
            raise Refusal(
                "bad_option", f"--set takes KEY=VALUE, as in --set rounds=3, not “{pair}”."
            )
    return dict(pair.split("=", 1) for pair in sets or ())


@app.command()
def run(context: typer.Context, config: Config = None) -> None:
    """Serve every platform that has tokens."""
    from gabfest.serve import serve

    asyncio.run(serve(_settings(context, config)))


@app.command()
def play(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help="A game, or night, or icebreaker.")] = "stories",
    name: Annotated[
        list[str] | None, typer.Option(help="Someone at the keyboard. Repeat for more.")
    ] = None,
    computers: Annotated[
        int | None, typer.Option(help="Computer players. If left out, enough to make four.")
    ] = None,
    preset: Annotated[str | None, typer.Option(help="classic, party or work.")] = None,
    sets: Sets = None,
    config: Config = None,
) -> None:
    """Play in this terminal, with computer players in the other seats."""
    from adapters.terminal.session import Session
    from bot.reception import Premises
    from gabfest.database import database
    from gabfest.packs import folder_packs

    settings = _settings(context, config)
    packs = folder_packs(settings)
    opening = game if game in ("night", "icebreaker") else f"play {find_game(game).name}"
    names = list({one.casefold(): one for one in map(tidy_name, name or [_login_name()])}.values())
    size = min(_TABLE_SIZE, find_game(game).most_players) if opening != game else _TABLE_SIZE
    others = max(0, size - len(names)) if computers is None else computers
    # People who share a keyboard take turns at it, so each timer is that many times as long.
    options = {"preset": preset, "computers": others, "slow": min(10, len(names)), **_options(sets)}
    command = " ".join(
        [opening, *(f"{key}={value}" for key, value in options.items() if value is not None)]
    )

    async def session() -> None:
        async with database(settings) as store:
            await Session(Premises(store, packs), names).play(command)

    asyncio.run(session())


def _login_name() -> str:
    try:
        name = getpass.getuser()
    except (KeyError, OSError):
        name = "root"
    return "Player" if name == "root" else name.title()


@app.command()
def simulate(
    game: str,
    players: Annotated[int | None, typer.Option(min=1, max=100, help="Four if left out.")] = None,
    games: Annotated[int, typer.Option(min=1, max=100_000)] = 1,
    seed: int = 1,
    preset: Preset = "party",
    sets: Sets = None,
    as_json: Json = False,
) -> None:
    """Have computer players play whole games, in virtual time and a throw-away database."""
    from gabfest import simulate as simulation

    kind = find_game(game)
    typed = {
        "preset": preset,
        **_options(sets),
        "computers": str(players or min(_TABLE_SIZE, kind.most_players)),
    }
    options = kind.options_type().build("party", typed)

    async def report() -> None:
        async for result in simulation.simulate(kind, options, games, seed):
            if as_json:
                _print_json(result)
            else:
                scores = ", ".join(f"{side} {score}" for side, score in result["scores"].items())
                winners = " and ".join(result["winners"]) or "Nobody"
                print(f"{winners} won after {counted(result['rounds'], 'round')}: {scores}")

    asyncio.run(report())


@app.command()
def check() -> None:
    """Referee JSON lines from standard input, with the code that the games use."""
    from gabfest.check import answers

    failed = False
    for answer in answers(sys.stdin.buffer):
        _print_json(answer)
        failed |= "error" in answer
    raise typer.Exit(int(failed))


@packs.command()
def export(game: str, as_json: Json = False) -> None:
    """Print a game's built-in cards: as a CSV pack, or as JSON."""
    from bot.packs.builtin import builtin_cards
    from bot.packs.writer import pack_csv

    cards = builtin_cards(find_game(game).deck)
    if as_json:
        for card in cards:
            _print_json(card.export())
    else:
        print(pack_csv(cards), end="")


@packs.command("check")
def check_pack(file: Path, as_json: Json = False) -> None:
    """Read a pack, and print its cards or each of its faults."""
    from bot.packs.reader import read_pack_file
    from bot.packs.writer import pack_csv

    pack = read_pack_file(file)
    if as_json:
        for card in pack.cards:
            _print_json(card.export())
    else:
        print(pack_csv(pack.cards), end="")
        print(
            f"{counted(len(pack.cards), 'card')} for {pack.game}, and no faults.", file=sys.stderr
        )


@packs.command()
def suggest(
    phrase: list[str],
    count: Annotated[int, typer.Option(min=1, max=200)] = 15,
    as_json: Json = False,
) -> None:
    """Find Soundalikes clues for a phrase."""
    from bot.language import suggest as generator
    from bot.language.sounds import likeness

    answer = " ".join(phrase)
    clues = generator.suggest(answer, count)
    if not clues:
        raise Refusal("no_clue", "No common words sound like that. Try a longer phrase.")
    for clue in clues:
        distance, moved = likeness(clue, answer)
        if as_json:
            _print_json({"clue": clue, "answer": answer, "distance": distance, "moved": moved})
        else:
            print(clue)


@app.command()
def leaderboard(
    context: typer.Context,
    game: Annotated[str | None, typer.Option(help="Only this game.")] = None,
    period: Annotated[str, typer.Option(help="week, season or all.")] = "all",
    as_json: Json = False,
    config: Config = None,
) -> None:
    """Print every community's leaderboard."""
    from bot.commands.leaderboard import PERIODS, period_start
    from gabfest.database import database

    if period not in PERIODS:
        raise unknown("period", period, PERIODS)
    name, since = game and find_game(game).name, period_start(period, time.time())

    async def boards() -> dict[str, list[Standing]]:
        async with database(_settings(context, config)) as store:
            return {
                community: await store.memory.standings(
                    community, game=name, since=since, top=sys.maxsize
                )
                for community in await store.memory.ranked_communities()
            }

    found = {community: rows for community, rows in asyncio.run(boards()).items() if rows}
    if not (found or as_json):
        print("No ranked games yet. Try one with: gabfest play")
    for community, rows in found.items():
        if not as_json:
            print(community)
        for row in rows:
            if as_json:
                _print_json({"community": community, **asdict(row)})
            else:
                record = f"{counted(row.wins, 'win')} in {counted(row.games, 'game')}"
                print(f"{row.rank:>4}. {row.name}: {counted(row.points, 'point')}, {record}")


@app.command()
def invite(context: typer.Context, config: Config = None) -> None:
    """Print the link that adds the bot to a Discord server."""
    from adapters.discord.access import application_id, invite_url

    token = _settings(context, config).discord.token.get_secret_value()
    if not token:
        raise Refusal(
            "no_token", "The link is made from your bot's token. Set DISCORD_TOKEN first."
        )
    print(invite_url(application_id(token)))


@app.command()
def slack_manifest() -> None:
    """Print the manifest from which Slack creates the app."""
    from adapters.slack.manifest import manifest

    print(json.dumps(manifest(), indent=2))


def main() -> None:
    """A user's mistake gets one line and a non-zero status, never a traceback."""
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        sys.exit(app(prog_name="gabfest", standalone_mode=False))
    except (Refusal, StoreError, StartupError) as error:
        sys.exit(str(error))
    except typer.TyperException as error:
        print(error.format_message().rstrip("."), "(see gabfest --help)", file=sys.stderr)
        sys.exit(2)
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

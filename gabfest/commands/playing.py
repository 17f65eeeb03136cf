"""The commands that play, simulate and referee games."""

import asyncio
import getpass
import sys
import time
from collections.abc import Mapping
from contextlib import aclosing
from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from bot import faults
from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal
from bot.messages.text import counted, tidy_name
from gabfest.commands.shared import Config, Json, print_json, settings_of

_TABLE_SIZE = 4
_NIGHTS = ("night", "icebreaker")

Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A game option. Repeat for more."),
]


def _parse_options(sets: list[str] | None) -> dict[str, str]:
    for pair in sets or ():
        if "=" not in pair:
            raise Refusal(
                "bad_option", f"--set takes KEY=VALUE, as in --set rounds=3, not “{pair}”."
            )
    return dict(pair.split("=", 1) for pair in sets or ())


def play(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help="A game, night, icebreaker or daily.")] = "stories",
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
    """Play in this terminal. Computer players take the other seats."""
    from adapters.terminal.session import Session
    from bot.dispatcher import Resources
    from gabfest.database import database, days_in_copies
    from gabfest.housekeeping import expire_copies
    from gabfest.packs import folder_packs

    faults.quotes_messages = True
    settings = settings_of(context, config)
    packs = folder_packs(settings)
    names = list({one.casefold(): one for one in map(tidy_name, name or [_login_name()])}.values())
    if is_daily := game.lower() == "daily":
        if sets or preset or computers:
            raise Refusal("bad_option", "The Daily has no options. Leave them out.")
        command = ""
    else:
        command = _opening_command(
            game, len(names), computers, {"preset": preset, **_parse_options(sets)}
        )

    async def session() -> None:
        async with database(settings) as store:
            await expire_copies(store, time.time())
            keyboard = Session(Resources(store, packs, days_in_copies=days_in_copies(store)), names)
            await (keyboard.play_the_daily() if is_daily else keyboard.play(command))

    asyncio.run(session())


def party(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8787,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    url: Annotated[str, typer.Option(help="The address of a tunnel or proxy to this room.")] = "",
    browser: Annotated[bool, typer.Option(help="Open the big screen in a browser.")] = True,
    config: Config = None,
) -> None:
    """Open a room in the browser, with a big screen and a page for each phone."""
    from gabfest.party import host_a_party, public_address

    settings, address = settings_of(context, config), public_address(url)
    asyncio.run(host_a_party(settings, port, address, lan=lan, opens_a_browser=browser))


def _opening_command(
    game: str, people: int, computers: int | None, typed: Mapping[str, object]
) -> str:
    """Return the chat command that opens this game or night in the terminal."""
    opening = game if game in _NIGHTS else f"play {GAMES.find(game).name}"
    size = min(_TABLE_SIZE, GAMES.find(game).most_players) if opening != game else _TABLE_SIZE
    if opening != game and GAMES.find(game).keeps_best_runs:
        size = 1  # A run with computers is not kept.
    others = max(0, size - people) if computers is None else computers
    # People who share a keyboard take turns at it, so each timer is that many times as long.
    options = {"computers": others, "slow": min(10, people), **typed}
    words = (f"{key}={value}" for key, value in options.items() if value is not None)
    return " ".join([opening, *words])


def daily(
    date: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="The first day. Today, in UTC, if left out."),
    ] = None,
    days: Annotated[int, typer.Option(min=1, max=3660)] = 1,
    as_json: Json = False,
) -> None:
    """Print the Daily's puzzles, with their answers."""
    from bot.games.daily.days import date_of, number_of, puzzles_of

    if not 2000 <= (start := date or datetime.now(UTC)).year <= 2999:
        raise Refusal("bad_option", "--date must be in a year from 2000 to 2999.")
    first = number_of(start.date())
    for number in range(first, first + days):
        puzzles = [{"clue": card.clue, "answer": card.answer} for card in puzzles_of(number)]
        if as_json:
            print_json({"date": date_of(number).isoformat(), "number": number, "puzzles": puzzles})
        else:
            rows = (f"  {one['clue']} = {one['answer']}" for one in puzzles)
            print(f"Daily #{number}, {date_of(number)}", *rows, sep="\n")


def _login_name() -> str:
    try:
        name = getpass.getuser()
    except (KeyError, OSError):
        name = "root"
    return "Player" if name == "root" else name.title()


def simulate(
    game: Annotated[str, typer.Argument(help="A game, or night, or icebreaker.")],
    players: Annotated[int | None, typer.Option(min=1, max=100, help="Four if left out.")] = None,
    games: Annotated[int, typer.Option(min=1, max=100_000)] = 1,
    seed: int = 1,
    preset: Annotated[str | None, typer.Option(help="classic, party or work.")] = None,
    sets: Sets = None,
    as_json: Json = False,
    transcript: Annotated[
        bool, typer.Option("--transcript", help="Print each post and each edit.")
    ] = False,
) -> None:
    """Have computers play whole games. It uses virtual time and a throw-away database."""
    from bot.commands.opening import Plan
    from gabfest.simulate import simulate_plan

    faults.quotes_messages = True
    kind = None if game.lower() in _NIGHTS else GAMES.find(game)
    seats = players or min(_TABLE_SIZE, kind.most_players if kind else _TABLE_SIZE)
    typed = (
        ({"preset": preset} if preset else {}) | _parse_options(sets) | {"computers": str(seats)}
    )
    line = " ".join([game.lower(), *map("=".join, typed.items())])
    wanted = Plan([(kind, kind.options_type().build("party", typed))]) if kind else line

    async def report() -> None:
        # Printing from inside the game would make a closed pipe look like a failed post.
        shown: list[str] = []
        results = simulate_plan(wanted, games, seed, shown.append if transcript else None)
        async with aclosing(results):
            async for result in results:
                while shown:
                    print(shown.pop(0))
                (print_json if as_json else _print_result)(result)

    asyncio.run(report())


def _print_result(result: Mapping[str, Any]) -> None:
    scores = ", ".join(f"{side} {score}" for side, score in result["scores"].items())
    winners = " and ".join(result["winners"]) or "Nobody"
    print(f"{winners} won after {counted(result['rounds'], 'round')}: {scores}")


def check() -> None:
    """Referee JSON lines from standard input. It uses the games' own code."""
    from gabfest.check import answers

    failed = False
    for answer in answers(sys.stdin.buffer):
        print_json(answer)
        failed |= "error" in answer
    raise typer.Exit(int(failed))

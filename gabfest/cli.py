"""The command line."""

import errno
import os
import sys
from typing import Annotated

import typer

from adapters.shared.program import GABFEST
from adapters.shared.service import StartupError
from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal
from bot.ports.store import StoreError
from gabfest import __version__
from gabfest.commands import hosting, packs, playing
from gabfest.commands.shared import Config
from gabfest.zone_data import use_newest_zone_data

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

app = typer.Typer(
    help="Party word games for Discord, Slack, the browser and the terminal.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_packs = typer.Typer(help="Work with packs of cards.", rich_markup_mode=None)
app.add_typer(_packs, name="packs")
for _command in (
    *(playing.party, playing.play, playing.simulate, playing.check, playing.daily),
    *(hosting.setup, hosting.run, hosting.doctor, hosting.backup, hosting.restore),
    *(hosting.leaderboard, hosting.invite, hosting.slack_manifest),
):
    app.command()(_command)
for _pack_command in (packs.check, packs.export, packs.suggest, packs.say):
    _packs.command()(_pack_command)


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    config: Config = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        print(f"gabfest {__version__}")
        raise typer.Exit
    context.obj = config
    use_newest_zone_data()
    GAMES.load_plug_ins()
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    """Run the command line. A user's mistake gets one line and a non-zero status."""
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        try:
            sys.exit(app(prog_name="gabfest", standalone_mode=False))
        finally:
            sys.stdout.flush()  # If the reader has gone, this is where it shows.
    except (Refusal, StoreError, StartupError) as error:
        sys.exit(str(error))
    except typer.TyperException as error:
        print(error.format_message().rstrip("."), f"(see {GABFEST} --help)", file=sys.stderr)
        sys.exit(2)
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(130)
    except BrokenPipeError:
        _discard_output()
    except OSError as error:
        if error.filename or error.errno not in _WRITE_ERRORS:
            raise
        _discard_output()
        sys.exit(f"Cannot write the output: {error.strerror}. Send it somewhere else.")


def _discard_output() -> None:
    """Point standard output at nothing, so that Python's own last flush cannot fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

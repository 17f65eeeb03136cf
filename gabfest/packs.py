"""The packs that whoever hosts the bot has put in a folder."""

import shlex
from pathlib import Path

from adapters.shared.program import GABFEST
from bot.faults import log
from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal
from bot.packs.importer import import_file
from bot.packs.questions import Answers, UnclearError
from bot.packs.reader import Pack, PackError, pack_name
from bot.packs.sheets import SUFFIXES
from gabfest.settings import PackSettings, Settings

_CSV = (".csv", ".tsv")


def folder_packs(settings: Settings) -> dict[str, Pack]:
    """Read every pack in the host's packs folder, by name."""
    folder = Path(settings.packs.folder).expanduser()
    if not folder.is_dir():
        if settings.packs == PackSettings():
            return {}
        raise Refusal(
            "bad_config", f"There is no folder {folder}. Make it, or change packs.folder."
        )
    packs = {}
    # A CSV file comes last, so that it wins over the workbook that it was saved from.
    for path in sorted(folder.iterdir(), key=lambda path: (path.suffix.lower() in _CSV, path)):
        # A spreadsheet that has a file open leaves a hidden one beside it.
        if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~")):
            try:
                packs[pack_name(path.name, GAMES.pack_names)] = _read(path)
            except PackError as error:
                text = f"{path}: {error.faults[0]} For more, run: {_check_command(path)}"
                if path.suffix.lower() in _CSV and not isinstance(error, UnclearError):
                    raise Refusal("bad_pack", text) from None
                log.warning("A file is passed over. %s", text)  # It may be no pack at all.
    return packs


def _check_command(path: Path) -> str:
    return f"{GABFEST} packs check {shlex.quote(str(path))}"


def _read(path: Path) -> Pack:
    """Read a file. Nobody can be asked about it here, so a doubt gets its usual answer."""
    try:
        found = import_file(path, GAMES.card_types, Answers())
    except UnclearError as error:
        if error.usual is None:
            raise
        found = import_file(path, GAMES.card_types, error.usual)
        first = ", ".join(card.as_played for card in found.pack.cards[:3])
        how = f"To settle it, run: {_check_command(path)}"
        log.warning("%s can be read in several ways. I took its cards as: %s. %s", path, first, how)
    if found.words_of_unknown_language:
        how = f"To give it a language, run: {_check_command(path)}"
        log.warning("%s is played as English, but most of its words are not. %s", path, how)
    for line in found.skipped:
        log.warning("%s: a row is skipped. %s", path, line)
    return found.pack

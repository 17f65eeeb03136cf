"""The packs that whoever hosts the bot has put in a folder."""

from pathlib import Path

from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal
from bot.packs.reader import Pack, PackError, pack_name, read_pack_file
from gabfest.settings import PackSettings, Settings


def folder_packs(settings: Settings) -> dict[str, Pack]:
    folder = Path(settings.packs.folder).expanduser()
    if not folder.is_dir():
        if settings.packs == PackSettings():
            return {}
        raise Refusal(
            "bad_config", f"There is no folder {folder}. Make it, or change packs.folder."
        )
    packs = {}
    for path in sorted(folder.iterdir()):
        # A spreadsheet that has a file open leaves a hidden one beside it.
        if path.suffix.lower() in (".csv", ".tsv") and not path.name.startswith((".", "~")):
            try:
                packs[pack_name(path.name, GAMES.pack_names)] = read_pack_file(
                    path, GAMES.card_types
                )
            except PackError as error:
                fix = "For every fault, run: gabfest packs check"
                raise Refusal("bad_pack", f"{path}: {error.faults[0]} {fix} {path}") from None
    return packs

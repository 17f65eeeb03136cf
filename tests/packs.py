from bot.games.catalogue import GAMES
from bot.packs.importer import import_pack


def imported(data, name="pack.csv", game=""):
    return import_pack(data, name, GAMES.card_types, game)


def read_file(data):
    """A pack, from the bytes of its file."""
    return imported(data).pack

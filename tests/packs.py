from bot.games.catalogue import GAMES
from bot.packs.importer import import_pack
from bot.packs.questions import Answers


def imported(data, name="pack.csv", game="", **answers):
    return import_pack(data, name, GAMES.card_types, Answers(game, **answers))


def read_file(data):
    """A pack, from the bytes of its file."""
    return imported(data).pack

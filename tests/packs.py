from bot.games.catalogue import GAMES
from bot.packs.reader import pack_text, read_pack


def read_file(data):
    """A pack, from the bytes of its file."""
    return read_pack(pack_text(data), GAMES.card_types)

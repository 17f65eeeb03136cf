"""Saving a community's packs, and mixing one into its games."""

from collections.abc import Sequence

from bot.commands.declare import Request
from bot.features.settings.typed import set_default
from bot.games.catalogue import GAMES
from bot.messages.refusal import Refusal
from bot.messages.text import Text, Typed, lines
from bot.packs.reader import Pack

MOST_PACKS = 20
MOST_REMARKS = 8


def remarks(said: Sequence[str]) -> Text:
    """Format the importer's first few remarks as typed text, since they quote the file."""
    more = len(said) - MOST_REMARKS
    return lines(*map(Typed, said[:MOST_REMARKS]), f"And {more:,} more." if more > 0 else "")


async def save_pack(request: Request, name: str, pack: Pack, text: str) -> bool:
    """Store a pack, and return True if it replaced one of the same name."""
    packs = (await request.community()).packs
    replaces = name in packs.stored
    if not replaces and len(packs.stored) >= MOST_PACKS:
        raise Refusal("too_many", f"There are {MOST_PACKS} packs already. Remove one first.")
    await packs.save(name, pack, text)
    return replaces


async def mix_in(request: Request, name: str) -> None:
    """Add a pack to those that every game in this community uses."""
    community = await request.community()
    existing = {*community.dealer.own_packs, *GAMES.pack_names}
    async with request.change() as change:
        in_use = change.settings.defaults.get("packs", "").split(",")
        packs = dict.fromkeys([*(one for one in in_use if one in existing), name])
        set_default(community, change.settings, "packs", ",".join(packs))

"""Every game, by name."""

from collections.abc import Mapping

from bot.engine.game import Game
from bot.games.court.game import Court
from bot.games.draw import Draw
from bot.games.relay import Relay
from bot.games.show import Show
from bot.games.solitaire import Solitaire
from bot.games.soundalikes.game import Soundalikes
from bot.games.soundalikes.race import Race
from bot.games.spokes import Spokes, SpokesSolo
from bot.games.stories.game import Stories
from bot.games.stud import Stud
from bot.messages.refusal import unknown

GAMES: Mapping[str, type[Game]] = {
    game.name: game
    for game in (
        Stories,
        Court,
        Soundalikes,
        Race,
        Solitaire,
        Stud,
        Draw,
        Spokes,
        SpokesSolo,
        Relay,
        Show,
    )
}


def _squashed(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


_BY_ANY_NAME = {
    _squashed(name): game for game in GAMES.values() for name in (game.name, *game.aliases)
}


def find_game(name: str) -> type[Game]:
    if game := _BY_ANY_NAME.get(_squashed(name)):
        return game
    raise unknown("game", name, GAMES)

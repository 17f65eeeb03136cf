"""A channel's game as a stage: what is on it now, for a platform that shows nothing older."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from bot.engine import engine
from bot.engine.game import Game
from bot.engine.scene import Scene, current_panels, for_person, scene_for
from bot.messages.panels import Panel
from bot.ports.events import Person


class Stage:
    """One moment of a running game. Its panels are drawn once, however many people look."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.step = f"{game.id}.{game.step}"
        """Names the phase. A private reply from an earlier one is out of date."""

    @cached_property
    def _panels(self) -> list[Panel]:
        return current_panels(self._game)

    def shows(self, key: str) -> bool:
        return any(panel.key == key for panel in self._panels)

    def scene_for(self, person: Person, *, plays: bool) -> Scene:
        return scene_for(self._game, self._panels, person, plays=plays)

    def reply_for(self, person: Person, reply: Panel, *, plays: bool) -> Panel:
        return for_person(self._game, person, reply, plays=plays)

    def action_to_remove(self, player: str) -> str:
        """Return the action that removes a player from the game, or "" if they have no seat."""
        seats = list(self._game.roster.seats)
        return self._game.action("kick", seats.index(player)) if player in seats else ""

    def thumbs_on(self, key: str) -> Mapping[str, Sequence[str]]:
        jury = engine.open_juries(self._game).get(key)
        return dict(jury.thumbs) if jury else {}

"""Gathers all that belongs with one version of a game, and writes it in one transaction."""

from dataclasses import replace

from bot.coordinator.courier import Courier
from bot.coordinator.house import House
from bot.coordinator.posts import POSTS
from bot.coordinator.version import News, Version
from bot.events import Place
from bot.games.game import Game
from bot.packs.dealer import Dealer
from bot.store import Changes, SavedGame, StoreError


class Scribe:
    __slots__ = ("_courier", "_dealer", "_house", "_place", "_players", "letters", "overtaken")

    def __init__(self, house: House, place: Place, dealer: Dealer, courier: Courier) -> None:
        self._house, self._place, self._dealer, self._courier = house, place, dealer, courier
        self._players: tuple[str, ...] = ()
        self.letters: list[str] = []
        """Those whose moves are yet to be saved."""
        self.overtaken: list[News] = []
        """From phases that ended before they were saved. Their writing and result must be."""

    def start_afresh(self) -> None:
        self.letters.clear()
        self.overtaken.clear()

    async def write(self, game: Game, version: Version) -> None:
        house, courier = self._house, self._courier
        # Only other processes need to be told who is here.
        players = tuple(game.roster.seats) if house.share.home else ()
        changes = Changes(
            house.time.now(),
            self._dealer.take_unsaved(),
            sightings=list(courier.sightings),
            letters=list(self.letters),
            players=players if players != self._players else (),
        )
        unsaved, self.overtaken = self.overtaken, []
        if version.news:
            courier.plan(version.news.panels, version.step)
            unsaved.append(version.news)
        for news in unsaved:
            records = (*changes.records, *news.records)
            changes = replace(changes, result=news.result or changes.result, records=records)
        posts = POSTS.dump_json(courier.posts).decode()
        saved = SavedGame(game.id, self._place, game.name, version.state, posts)
        try:
            await house.store.save(saved, changes)
        except StoreError:
            self._dealer.not_saved(changes.seen)
            raise
        self._players = players
        del self.letters[: len(changes.letters)]
        del courier.sightings[: len(changes.sightings)]

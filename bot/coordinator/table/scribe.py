"""Gathers all that belongs with one version of a game, and writes it in one transaction."""

from dataclasses import replace

from bot.coordinator.context import PlatformContext
from bot.coordinator.delivery.outbox import Outbox
from bot.coordinator.delivery.posts import POSTS
from bot.coordinator.table.version import News, Version
from bot.engine.game import Game
from bot.packs.dealer import Dealer
from bot.ports.events import Place
from bot.ports.store import Changes, SavedGame, StoreError


class Scribe:
    __slots__ = ("_context", "_dealer", "_outbox", "_place", "_players", "letters", "overtaken")

    def __init__(
        self, context: PlatformContext, place: Place, dealer: Dealer, outbox: Outbox
    ) -> None:
        self._context, self._place, self._dealer, self._outbox = context, place, dealer, outbox
        self._players: tuple[str, ...] = ()
        self.letters: list[str] = []
        """Those whose moves are yet to be saved."""
        self.overtaken: list[News] = []
        """From phases that ended before they were saved. Their writing and result must be."""

    def start_afresh(self) -> None:
        self.letters.clear()
        self.overtaken.clear()

    async def write(self, game: Game, version: Version) -> None:
        context, outbox = self._context, self._outbox
        # Only other processes need to be told who is here.
        players = tuple(game.roster.seats) if context.partition.home else ()
        changes = Changes(
            context.time.now(),
            self._dealer.take_unsaved(),
            quotes=list(outbox.quotes),
            letters=list(self.letters),
            players=players if players != self._players else (),
        )
        unsaved, self.overtaken = self.overtaken, []
        if version.news:
            outbox.plan(version.news.panels, version.step)
            unsaved.append(version.news)
        for news in unsaved:
            records = (*changes.records, *news.records)
            changes = replace(changes, result=news.result or changes.result, records=records)
        posts = POSTS.dump_json(outbox.posts).decode()
        saved = SavedGame(game.id, self._place, game.name, version.state, posts)
        try:
            await context.store.save(saved, changes)
        except StoreError:
            self._dealer.not_saved(changes.seen)
            raise
        self._players = players
        del self.letters[: len(changes.letters)]
        del outbox.quotes[: len(changes.quotes)]

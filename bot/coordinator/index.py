"""Finding a table by its channel, its game or one of its players, each in one look-up."""

from collections.abc import Sequence
from typing import TypeVar

from bot.coordinator.table.table import Table
from bot.ports.events import Place

K = TypeVar("K")


class TableIndex:
    """Owns the look-ups from a game, a place and a player to their tables."""

    def __init__(self) -> None:
        self.by_game: dict[str, Table] = {}
        self.by_place: dict[Place, Table] = {}
        self.by_channel: dict[str, list[Table]] = {}
        """The tables in each channel and its threads, by the channel's id."""
        self._by_community: dict[str, list[Table]] = {}
        self._by_card: dict[Place, list[Table]] = {}
        self._by_player: dict[str, list[Table]] = {}
        self._players: dict[str, Sequence[str]] = {}

    def add(self, table: Table) -> None:
        self.by_game[table.game.id] = table
        if not table.finished:
            self.by_place[table.place] = table
            self.by_channel.setdefault(table.place.channel, []).append(table)
            self._by_community.setdefault(table.place.community, []).append(table)
            if card := table.view.card_place:
                self._by_card.setdefault(card, []).append(table)
            self.update(table)

    def update(self, table: Table) -> None:
        """Index a table's current players, or free its channel and players if it has finished.

        A finished table stays in `by_game`, since it may still be posting.
        """
        if table.finished:
            self._vacate(table)
        else:
            self._seat(table, table.game.roster.people())

    def remove(self, table: Table) -> None:
        self._vacate(table)
        self.by_game.pop(table.game.id, None)

    def in_channel(self, place: Place) -> list[Table]:
        """Return the tables in a channel and its threads, since a reaction names no thread."""
        tables = self.by_channel.get(place.channel, ())
        return [table for table in tables if table.place.community == place.community]

    def started_from(self, place: Place) -> list[Table]:
        """Return the tables of the thread games whose cards were posted in this place."""
        return list(self._by_card.get(place, ()))

    def of_community(self, community: str) -> list[Table]:
        return list(self._by_community.get(community, ()))

    def tables_of(self, player: str) -> list[Table]:
        return list(self._by_player.get(player, ()))

    def _vacate(self, table: Table) -> None:
        self._seat(table, ())
        if self.by_place.get(table.place) is table:
            del self.by_place[table.place]
            _take_out(self.by_channel, table.place.channel, table)
            _take_out(self._by_community, table.place.community, table)
            if card := table.view.card_place:
                _take_out(self._by_card, card, table)

    def _seat(self, table: Table, players: Sequence[str]) -> None:
        before = self._players.pop(table.game.id, ())
        if players:
            self._players[table.game.id] = players
        for player in set(players) - set(before):
            self._by_player.setdefault(player, []).append(table)
        for player in set(before) - set(players):
            _take_out(self._by_player, player, table)


def _take_out(index: dict[K, list[Table]], key: K, table: Table) -> None:
    index[key].remove(table)
    if not index[key]:
        del index[key]

"""Voiding a game and taking a player off the leaderboard. Each is announced, and can be undone."""

import secrets

from bot.commands.audience import Audience
from bot.commands.declare import Request
from bot.commands.members import link_to_member
from bot.commands.pages import stale
from bot.commands.scope import Scope
from bot.coordinator.notices.content import Content
from bot.features.leaderboard import seasons
from bot.games.catalogue import GAMES
from bot.messages.panels import Panel
from bot.messages.refusal import Refusal
from bot.messages.text import moment
from bot.ports.board import RankedGame
from bot.ports.events import Place

MOST_REMOVED = 1000


class GameVoided(Content):
    by: str
    title: str
    finished_at: float
    is_void: bool

    @property
    def subjects(self) -> set[str]:
        return {self.by}

    async def draw(self, scope: Scope) -> Panel:
        when = moment(self.finished_at, (await scope.settings()).zone)
        did, so = ("voided", "are off") if self.is_void else ("restored", "are back on")
        game = (f" {did} the game of {self.title} that ended on ", when)
        return Panel(
            text=(await link_to_member(scope, self.by), game, f". Its points {so} the leaderboard.")
        )


class PlayerRemoved(Content):
    by: str
    player: str
    is_off: bool

    @property
    def subjects(self) -> set[str]:
        return {self.by, self.player}

    async def draw(self, scope: Scope) -> Panel:
        did, where = (" took ", " off") if self.is_off else (" put ", " back on")
        by, player = await link_to_member(scope, self.by), await link_to_member(scope, self.player)
        return Panel(text=(by, did, player, f"{where} the leaderboard."))


async def _announce(request: Request, channel: str, news: Content) -> None:
    """Tell a channel of a correction, and check who should now hold the champion's role.

    If no channel is given, the current one is told. From a DM, the channel that was set up is
    told, or else the busiest.
    """
    here = request.place.community
    if not (channel or request.context.chat.is_a_dm(request.place)):
        channel = request.place.channel
    channel = channel or (await request.settings()).home or ""
    if not channel:
        channel = next(iter(await request.store.board.channels_played_in(here, 0, request.now)), "")
    if channel:
        await request.notices.post(Place(here, channel), f"correction/{secrets.token_hex(8)}", news)
    await request.services.jobs.run_soon(request, seasons.JOB)


async def set_void(request: Request, result: str, *, is_void: bool) -> RankedGame:
    """Void a game, or restore it. Doing either twice changes nothing, and tells nobody again."""
    board, here = request.store.board, request.place.community
    channels = await Audience.asker(request).result_channels()
    async with (await request.community()).editing, request.store.transaction():
        game = await board.game(here, result)
        if game is None or game.channel not in channels:
            raise stale()
        if game.is_void != is_void:
            await (board.void if is_void else board.restore)(here, result)
            news = GameVoided(
                by=request.asker.id,
                title=GAMES.title(game.game),
                finished_at=game.finished_at,
                is_void=is_void,
            )
            await _announce(request, game.channel, news)
    return game


async def set_off_the_board(request: Request, player: str, *, is_off: bool) -> None:
    async with request.change() as change:
        removed = change.settings.off_the_board
        if (player in removed) == is_off:
            return
        if not is_off:
            removed.remove(player)
        elif len(removed) < MOST_REMOVED:
            removed.append(player)
        else:
            raise Refusal(
                "person", f"{MOST_REMOVED} people are off the leaderboard. Put one back first."
            )
        await _announce(
            request, "", PlayerRemoved(by=request.asker.id, player=player, is_off=is_off)
        )

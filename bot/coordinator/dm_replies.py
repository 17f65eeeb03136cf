"""Making sure that a DM is answered, even if a call fails or the bot is killed."""

import secrets

from bot.coordinator.context import PlatformContext
from bot.coordinator.notices.content import AboutAChannel
from bot.engine.game import Game
from bot.messages.panels import Panel, note
from bot.ports.chat import ChatError, RefusedError
from bot.ports.events import Place
from bot.ports.notices import Notice, dm_receipt_key
from bot.retry import retry_delay

_TRIES = 7
_STANDS_IN_AFTER, _STANDS_IN_FOR = 15, 3600


def spare_receipt(game: Game, place: Place, player: str, dm: str, now: float) -> Notice:
    """Make the notice that answers a DM if the bot is killed between its save and its reply.

    It is saved along with the move, and deleted once the real reply has been sent.
    """
    text = "I got your message and played it, but I had to restart before I could answer."
    content = AboutAChannel(panel=note(text, game.button("Where are we?", "status")))
    key, due_at = dm_receipt_key(player, dm), now + _STANDS_IN_AFTER
    return content.as_notice(place, key, due_at, now + _STANDS_IN_FOR, person=player)


async def send_reply(context: PlatformContext, person: str, reply: Panel) -> None:
    """Send the reply to a DM, and try again for about a minute if the platform fails."""
    chat, nonce, since = context.chat, secrets.token_hex(8), context.time.now()
    for failures in range(_TRIES):
        try:
            if failures:  # A try that seemed to fail may have arrived.
                await context.time.sleep(retry_delay(failures))
                if await chat.find(Place("", await chat.dm_channel(person)), reply, nonce, since):
                    return
            await chat.whisper(person, reply, nonce)
        except RefusedError:
            return
        except ChatError:
            continue
        return

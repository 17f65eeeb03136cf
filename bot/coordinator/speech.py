"""Making the sound that a private reply names."""

from bot.faults import log
from bot.language.speech import run_together
from bot.messages.panels import File, Media, Panel, Reply
from bot.messages.refusal import Refusal
from bot.ports.voice import Voice, VoiceError


async def spoken(reply: Reply, voice: Voice | None) -> Panel | None:
    """Return the reply with its sound attached as a file, or None if it names no sound."""
    if not isinstance(reply, Panel):
        return None
    for sound in (one for one in reply.each(Media) if (one.kind, one.name) == ("sound", "clue")):
        try:
            if voice:
                clip = await voice.say(run_together(*sound.subject))
                return reply.changed(file=File("clue.mp3", clip))
        except VoiceError as error:
            log.error("The voice failed: %s", error)
        raise Refusal("no_voice", "I could not say it just now. That has cost you nothing.")
    return None

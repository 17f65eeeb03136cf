"""What the bot needs in order to speak."""

from typing import Protocol


class VoiceError(Exception):
    """The voice failed to make a sound. The error's text is for the host's log."""


class Voice(Protocol):
    async def say(self, phonemes: str) -> bytes:
        """Speak the phonemes, and return the sound as an MP3."""

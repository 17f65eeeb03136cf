"""What the bot needs in order to speak."""

from typing import Protocol


class VoiceError(Exception):
    """No sound was made. The message is for the host's log."""


class Voice(Protocol):
    async def say(self, phonemes: str) -> bytes:
        """An MP3."""

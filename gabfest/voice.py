"""Opens the voice that the settings name, and writes a spoken hint with it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from adapters.voice.speaker import Speaker, is_installed
from bot.language.speech import run_together
from bot.language.words import words_in
from bot.messages.refusal import Refusal
from bot.ports.voice import VoiceError
from gabfest.settings import Settings

MOST_WORDS = 50


@asynccontextmanager
async def voice_of(settings: Settings) -> AsyncIterator[Speaker | None]:
    """Open the voice for the length of the block, or yield None without the `voice` extra."""
    speaker = Speaker(Path(settings.voice.cache), settings.voice.folder)
    async with aclosing(speaker):
        yield speaker if is_installed() else None


async def write_hint(settings: Settings, clue: str, answer: str, file: Path) -> None:
    if not all(0 < len(words_in(one)) <= MOST_WORDS for one in (clue, answer)):
        fix = f"Give a clue and an answer of 1 to {MOST_WORDS} words each, in quotation marks."
        raise Refusal("bad_phrase", fix)
    async with voice_of(settings) as voice:
        if voice is None:
            fix = 'That needs the voice. In your clone, run: pip install -e ".[voice]"'
            raise Refusal("no_voice", fix)
        try:
            await asyncio.to_thread(file.write_bytes, await voice.say(run_together(clue, answer)))
        except VoiceError as error:
            raise Refusal("no_voice", f"The voice failed. {error}") from None
        except OSError as error:
            fix = "Name a file in a folder that you can write to."
            raise Refusal("bad_file", f"Cannot write {file}: {error.strerror}. {fix}") from None

"""The bot's `Voice`: a cache on disk, and a worker process that ends when it is idle."""

import asyncio
import hashlib
import json
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from bot.ports.voice import VoiceError

_NEEDS = ("huggingface_hub", "onnxruntime", "pocketsphinx", "soundfile")
_WORKER = Path(__file__).with_name("worker.py")
_GIVE_UP_AFTER = 300
"""Seconds to wait for a sound. It is long because the first sound waits for a download."""


def is_installed() -> bool:
    return all(map(find_spec, _NEEDS))


class Speaker:
    """Makes sounds in a worker process, which holds the voice in memory only while it is in use."""

    def __init__(self, cache: Path, folder: str = "", idle_seconds: float = 120) -> None:
        self._cache, self._folder, self._idle_seconds = cache.expanduser(), folder, idle_seconds
        self.worker: Process | None = None
        self._lock = asyncio.Lock()
        self._ending: asyncio.Task[None] | None = None

    async def say(self, phonemes: str) -> bytes:
        file = self._cache / f"{hashlib.sha256(phonemes.encode()).hexdigest()}.mp3"
        try:
            if not file.exists():
                async with self._lock:
                    if not file.exists():  # A whole table may have asked at once.
                        await self._make(file, phonemes)
            return await asyncio.to_thread(file.read_bytes)
        except OSError as error:
            raise VoiceError(f"{type(error).__name__}: {error}") from None

    async def _make(self, file: Path, phonemes: str) -> None:
        self._cache.mkdir(parents=True, exist_ok=True)
        if self._ending:
            self._ending.cancel()
        if self.worker is None or self.worker.returncode is not None:
            self.worker = await asyncio.create_subprocess_exec(
                sys.executable, "-P", _WORKER, self._folder, stdin=PIPE, stdout=PIPE, stderr=PIPE
            )
        worker = self.worker
        assert worker.stdin and worker.stdout and worker.stderr
        try:
            async with asyncio.timeout(_GIVE_UP_AFTER):
                worker.stdin.write(json.dumps([str(file), phonemes]).encode() + b"\n")
                if not await worker.stdout.readline():
                    said = (await worker.stderr.read()).decode(errors="replace").strip()
                    raise VoiceError(said.rpartition("\n")[2] or "Its process was killed.")
        except BaseException:
            await self._end()
            raise
        self._ending = asyncio.create_task(self._end_when_idle())

    async def _end_when_idle(self) -> None:
        await asyncio.sleep(self._idle_seconds)
        await self._end()

    async def _end(self) -> None:
        worker, self.worker = self.worker, None
        if worker:
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.communicate()

    async def aclose(self) -> None:
        if self._ending:
            self._ending.cancel()
        await self._end()

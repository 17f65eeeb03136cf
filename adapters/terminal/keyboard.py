"""Reading lines, from a person at a keyboard or from a pipe."""

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.patch_stdout import patch_stdout


class Pipe:
    """Reads lines from standard input, and raises EOFError when the input ends."""

    def sharing_the_screen(self) -> AbstractContextManager[None]:
        return nullcontext()

    async def read(self, prompt: Callable[[], str], default: str = "") -> str:
        loop = asyncio.get_running_loop()
        lines: asyncio.Queue[bytes] = asyncio.Queue()

        def wait() -> None:
            line = sys.stdin.buffer.raw.readline()  # type: ignore[union-attr]
            with suppress(RuntimeError):  # The program may have ended first.
                loop.call_soon_threadsafe(lines.put_nowait, line)

        # A daemon, so that a silent pipe cannot keep the program from exiting.
        threading.Thread(target=wait, daemon=True).start()
        if not (line := await lines.get()):
            raise EOFError
        return line.decode(errors="replace").strip() or default


class Keyboard(Pipe):
    def __init__(self, toolbar: Callable[[], str], on_tab: Callable[[], None]) -> None:
        keys = KeyBindings()

        @keys.add("tab")
        def _(event: KeyPressEvent) -> None:
            on_tab()

        self._session: PromptSession[str] = PromptSession(
            bottom_toolbar=toolbar, refresh_interval=0.5, key_bindings=keys
        )

    def sharing_the_screen(self) -> AbstractContextManager[None]:
        return patch_stdout(raw=True)

    async def read(self, prompt: Callable[[], str], default: str = "") -> str:
        try:
            return (await self._session.prompt_async(prompt, default=default)).strip()
        except KeyboardInterrupt:
            raise EOFError from None

"""Running the real program, as a process of its own."""

import asyncio
import os
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "gabfest"]


def environment(**extra):
    # Without cached bytecode, each of these processes would compile the whole program again.
    python = {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}
    return {**os.environ, **python, **extra}


def gabfest(folder, *args, stdin="", **env):
    return subprocess.run(
        [*COMMAND, *args],
        cwd=folder,
        env=environment(**env),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )


@asynccontextmanager
async def running(folder, command=(*COMMAND, "run"), **env):
    """`gabfest run`, killed on the way out if the test has not ended it."""
    process = await asyncio.create_subprocess_exec(
        *command, cwd=folder, env=environment(**env), stderr=subprocess.PIPE
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def last_words(process):
    async with asyncio.timeout(30):
        return (await process.communicate())[1].decode()


async def logs(process, words):
    """Wait for a line of the log."""
    async with asyncio.timeout(30):
        while words not in (line := (await process.stderr.readline()).decode()):
            assert line, f"The process ended without saying “{words}”"
    return line


async def finishes(folder, *args, **env):
    """As `gabfest`, but the loopback servers go on answering meanwhile."""
    return await asyncio.to_thread(gabfest, folder, *args, **env)


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
        return response.status, await response.text()

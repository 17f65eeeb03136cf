"""The real program serving a room, with headless Chromium as its big screen and its phones."""

import asyncio
import os
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager

from tests.gabfest.program import COMMAND, environment, free_port

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
SKIPPED = "The browser tests were skipped. Install Chromium, or set CHROMIUM to its path."
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Party:
    def __init__(self, folder, browser):
        self.folder, self.browser, self.port = folder, browser, free_port()
        self.errors = []

    async def start(self):
        self.process = await asyncio.create_subprocess_exec(
            *(*COMMAND, "party", "--no-browser", "--port", str(self.port)),
            cwd=self.folder,
            env=environment(),
            stdout=subprocess.PIPE,
        )
        self.host_address = (await self.process.stdout.readline()).decode().strip()

    async def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert await self.process.wait() == 0

    async def _page(self, address, width, height):
        context = await self.browser.new_context(viewport={"width": width, "height": height})
        context.set_default_timeout(30_000)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        await page.goto(address)
        return page

    async def open_screen(self):
        self.screen = await self._page(self.host_address, 1280, 720)
        link = self.screen.get_by_role("link", name="Play too")
        self.room_address = f"http://127.0.0.1:{self.port}{await link.get_attribute('href')}"

    async def phone(self, name):
        page = await self._page(self.room_address, 390, 800)
        await page.get_by_label("Your name").fill(name)
        await tap(page, "Join")
        return page

    async def phones(self, *names):
        pages = [await self.phone(name) for name in names]
        await sees(self.screen, f"{len(names)} here")
        return pages


@asynccontextmanager
async def a_party(folder):
    from playwright.async_api import async_playwright  # Only these tests need it.

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        party = Party(folder, browser)
        await party.start()
        try:
            await party.open_screen()
            yield party
            assert not party.errors
        finally:
            if party.process.returncode is None:
                party.process.kill()
            await party.process.wait()
            await browser.close()


def buttons(page, label):
    return page.get_by_role("button", name=label, exact=True)


async def tap(page, *labels):
    for label in labels:
        await buttons(page, label).first.click()


async def sees(page, text):
    await (
        page.locator("main, aside, #notice")
        .get_by_text(text)
        .locator("visible=true")
        .first.wait_for()
    )


async def writes(page, text, button="Write"):
    await tap(page, button)
    await page.get_by_role("textbox").fill(text)
    await page.locator("form button").click()


async def fits(screen):
    """Return True if nothing on the big screen is cut off or needs scrolling."""
    return await screen.evaluate(
        """() => [document.documentElement, ...document.querySelectorAll('#public, #room')].every(
            (box) => box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth)"""
    )

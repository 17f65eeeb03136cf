"""The room in virtual time, with its pages as plain data, and guests who press what they see."""

from contextlib import asynccontextmanager

from adapters.party.keys import Keys
from adapters.party.pages import Message, Page
from adapters.party.room import SCREEN, Room
from bot.dispatcher import Resources
from bot.ports.events import Person
from bot.ports.timekeeper import VirtualTimekeeper
from storage.store import opened
from tests.rooms.plain import NOON


def buttons_in(*panels):
    """Return the label and the action of each button on these drawn panels."""
    blocks = [block for panel in panels if panel for block in panel["blocks"]]
    found = [*blocks, *(block.get("button") for block in blocks)]
    found += [button for block in blocks for button in block.get("buttons", ())]
    return [(one["label"], one["action"]) for one in found if one and one["kind"] == "button"]


class Guest:
    def __init__(self, party, page):
        self.party, self.page = party, page

    @property
    def view(self):
        return self.page.view

    @property
    def buttons(self):
        return buttons_in(self.view.get("reply"), *self.view["panels"])

    async def does(self, do, **details):
        await self.party.room.receive(self.page, Message(do=do, **details))
        await self.party.time.advance(0.05)

    async def taps(self, *labels):
        for label in labels:
            actions = [action for shown, action in self.buttons if shown.startswith(label)]
            assert actions, f"{label} is not among {[shown for shown, _ in self.buttons]}"
            await self.does("press", action=actions[0])

    async def sends(self, text, choice=""):
        await self.does("submit", action=self.view["form"]["action"], text=text, choice=choice)

    def has(self, label):
        return any(shown.startswith(label) for shown, _ in self.buttons)


class VirtualParty:
    def __init__(self, store):
        self.time = VirtualTimekeeper(NOON)
        self.room = Room(Resources(store), Keys(), lambda: None, self.time)
        self.screen = self._open(Page(SCREEN, is_screen=True))

    def _open(self, page):
        self.room.pages.append(page)
        return Guest(self, page)

    async def guest(self, name, is_host=False):
        guest = self._open(Page(Person(f"id-{name}", moderator=is_host), is_screen=False))
        await guest.does("join", text=name)
        return guest

    async def guests(self, *names):
        return [await self.guest(name) for name in names]


@asynccontextmanager
async def a_virtual_party(database):
    async with opened(database) as store:
        party = VirtualParty(store)
        await party.room.start()
        await party.time.advance(1)
        yield party
        await party.time.wind_down(0)

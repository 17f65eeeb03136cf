"""One open page: whose it is, what it has been shown, and the messages that it may send."""

import asyncio
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from adapters.party.drawing import Json
from bot.messages.panels import Reply
from bot.ports.events import Person


class Message(BaseModel):
    """Something that a person did on a page."""

    do: Literal["join", "press", "submit", "vote", "close", "lock", "remove", "readmit", "network"]
    action: str = ""
    """A button's or a form's action, the key of a panel to vote on, or a player's id."""
    text: str = ""
    """What was typed: a name, or the words in a form."""
    choice: str = ""
    values: Annotated[dict[str, str], Field(max_length=5)] = {}


@dataclass(eq=False)
class Page:
    person: Person
    is_screen: bool
    has_joined: bool = False
    notice: str = ""
    """Why the person could not join, or why what they did was ignored."""
    reply: Reply = None
    reply_step: str | None = None
    """The phase that the reply is about, or None if it does not go out of date."""
    replies: int = 0
    """How many replies there have been, so that the page can tell a new one from the same again."""
    view: Json = field(default_factory=dict)
    actions: set[str] = field(default_factory=set)
    earlier_actions: set[str] = field(default_factory=set)
    """The actions of the view before, since a tap may cross with a redraw."""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def answer(self, reply: Reply, step: str | None) -> None:
        self.reply, self.reply_step, self.replies = reply, step, self.replies + 1

    def show(self, view: Json, actions: set[str]) -> None:
        if actions != self.actions:
            self.earlier_actions, self.actions = self.actions, actions
        if view != self.view:
            self.view = view
            self.has_news.set()

    def was_shown(self, action: str) -> bool:
        return action in self.actions or action in self.earlier_actions

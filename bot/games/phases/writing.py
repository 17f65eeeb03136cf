"""The phase that collects one entry from each side, by form or DM."""

import re
from collections.abc import Iterator
from random import Random
from typing import TypeVar

from bot.engine.phase import Moment, Move, Phase
from bot.engine.views import countdown
from bot.games.entries.entry import Entry
from bot.games.entries.game import EntryGame
from bot.language.chatter import is_small_talk
from bot.messages.panels import (
    Block,
    Button,
    Form,
    Heading,
    Item,
    Panel,
    Paragraph,
    Reply,
    Status,
    Tone,
    headlined,
    note,
)
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, Text, Typed, counted, lines, paragraphs, plain, printed
from bot.ports.events import Person

E = TypeVar("E", bound=EntryGame)
_PASSING = re.compile(r"(?i)(?:i(?:['’]?ll| will)? )?(?:pass|skip)(?:,? (?:please|thanks))?[.!]*")


def require_text(move: Move, what: str, limit: int, *buttons: Button) -> str:
    if not move.text:
        raise Refusal(
            "empty", f"Your {what} was empty. Type some words and send it again.", *buttons
        )
    if (over := len(move.text) - limit) > 0:
        cut = f"Cut {counted(over, 'character')} and send it again."
        raise Refusal("too_long", f"Your {what} is over the limit of {limit}. {cut}", *buttons)
    return move.text


def _theme(game: EntryGame) -> tuple[Paragraph, ...]:
    return (Paragraph(("The brief: ", Bold(printed(game.theme)))),) if game.theme else ()


class Writing(Phase[E]):
    name = "writing"
    ends = "Time is up"
    takes_a_day = True

    def open(self, game: E, at: Moment) -> float:
        return game.options.timer

    def awaited(self, game: E) -> list[str]:
        writers = (p for p in game.active() if game.may_write(game.roster.side_of(p)))
        return [player for player in writers if player not in game.done]

    def has_handed_in(self, game: E, player: str) -> bool:
        return game.roster.side_of(player) in game.entries

    def finished(self, game: E) -> bool:
        return not (game.still_filling or self.awaited(game))

    def prompt(self, game: E) -> Panel:
        title, lead, progress = game.writing_title(), game.lead(), self.progress(game)
        blocks: tuple[Block, ...] = (Heading(title), *_theme(game), Paragraph(game.brief()))
        if lead:
            theme = () if plain(lead) == game.theme else _theme(game)
            blocks = headlined(title, lead, *theme, Status(game.brief(), small=True))
        return Panel(buttons=self.buttons(game), tone=Tone.PLAY).plus(
            *blocks, *([Status(progress)] if progress else [])
        )

    def progress(self, game: E) -> Text:
        awaited = self.awaited(game)
        return ("Still writing: ", game.names(awaited)) if awaited else "Anyone can still join in."

    def buttons(self, game: E) -> tuple[Button, ...]:
        return game.button("Write", "write", primary=True), game.button("Done", "done")

    def offers(self, game: E, player: str, verb: str) -> bool:
        side = game.roster.side_of(player)
        if verb == "done":
            return side in game.entries and player not in game.done
        return not hasattr(self, f"on_{verb}") or (
            game.has_seat_for(player) and game.may_write(side)
        )

    def private(self, game: E, player: str) -> list[Item]:
        entry, before = game.entries.get(game.roster.side_of(player)), game.replaced.get(player)
        fields = [Item(game.wording.handed_in, Typed(entry.text))] if entry else []
        if before:
            fields.append(Item("Yours, before a teammate replaced it", Typed(before)))
        return fields

    def whisper(self, game: E, player: str) -> Panel | None:
        uses_dms = game.round == 1 or player in game.dm_writers
        if game.votes_decide and game.live and not uses_dms:
            return None
        if not game.may_write(game.roster.side_of(player)):
            return None
        return Panel(
            f"✍️ {game.title}, round {game.round}",
            paragraphs(
                *(one.text for one in _theme(game)),
                game.hand(game.roster.side_of(player)),
                game.wording.reply_here,
            ),
            deadline=countdown(game),
            buttons=self.hand_buttons(game),
            tone=Tone.PLAY,
        )

    def writer(self, game: E, move: Move, at: Moment) -> str:
        """Seat the player if need be, and return the side that they write for.

        Refuse if that side may not write in this round.
        """
        game.seat(move.person, at)
        if game.may_write(side := game.roster.side_of(move.player)):
            return side
        raise Refusal("not_writing", "This one is not yours to write. You can still vote.")

    def hand_buttons(self, game: E) -> tuple[Button, ...]:
        return (game.button("Write", "write", primary=True),)

    def on_hand(self, game: E, move: Move, at: Moment) -> Reply:
        hand = game.hand(self.writer(game, move, at))
        return Panel("Your cards", hand, buttons=self.hand_buttons(game))

    def on_write(self, game: E, move: Move, at: Moment) -> Reply:
        side = self.writer(game, move, at)
        entry = game.entries.get(side)
        return Form(
            game.wording.yours,
            game.action("say"),
            label=game.wording.yours if side == move.player else game.wording.your_teams,
            limit=game.entry_limit,
            text=game.form_text(side),
            long=game.has_long_entries,
            value=entry.text if entry else "",
            hint=game.hint(side),
        )

    def on_say(self, game: E, move: Move, at: Moment) -> Reply:
        side = self.writer(game, move, at)
        earlier = game.entries.get(side)
        try:
            text = require_text(move, game.wording.noun, game.entry_limit)
            entry, receipt = game.read_entry(move.player, text)
            if earlier and earlier.points and not entry.points and move.step is None:
                # Most likely it is "thanks!", and not meant to replace anything.
                raise Refusal(
                    "stray", "That scores nothing. If you mean it, press Edit and send it."
                )
        except Refusal as refusal:
            stands = f" {game.wording.earlier_stands}" if earlier else ""
            edit = game.button("Edit", "write", primary=True)
            raise Refusal(refusal.name, (refusal.text, stands), edit) from None
        self.hand_in(game, entry)
        if move.person.in_dm and move.player not in game.dm_writers:
            game.dm_writers.append(move.player)
        if earlier and (earlier.author != move.player or earlier.points > entry.points):
            lost = f"It replaces this one, worth {earlier.points}:"
            receipt = paragraphs(receipt, lines(lost, Typed(earlier.text)))
        return Panel(
            game.wording.saved.format(points=counted(entry.points, "point")),
            receipt,
            buttons=(game.button("Done", "done", primary=True), game.button("Edit", "write")),
            tone=Tone.GOOD,
        )

    def hand_in(self, game: E, entry: Entry) -> None:
        earlier, game.entries[entry.side] = game.entries.get(entry.side), entry
        if earlier and earlier.author != entry.author:
            game.replaced[earlier.author] = earlier.text
            if earlier.author in game.done and not game.roster.seats[earlier.author].computer:
                game.done.remove(earlier.author)

    def on_done(self, game: E, move: Move, at: Moment) -> Reply:
        side = game.require_seat(move.person)
        if side not in game.entries:
            raise Refusal(
                "no_entry",
                game.wording.none_sent,
                *self.hand_buttons(game),
                game.button("Sit out", "pass"),
            )
        game.mark_done(move.player)
        return note(game.wording.done)

    def on_pass(self, game: E, move: Move, at: Moment) -> Reply:
        game.require_seat(move.person)
        game.mark_done(move.player)
        return note("Nobody will wait for you this round. You can still vote.")

    def computer(self, game: E, me: Person, rng: Random) -> Iterator[Move]:
        side = game.roster.side_of(me.id)
        # A computer never writes over a teammate.
        if side not in game.entries:
            yield Move(me, "say", text=game.computer.write(game, side, rng))
        yield Move(me, "done")


WRITING: Writing[EntryGame] = Writing()


class Answering(Writing[EntryGame]):
    """Writing for one-line entries that score nothing yet. Whoever sends one has finished."""

    def buttons(self, game: EntryGame) -> tuple[Button, ...]:
        return game.button("Write", "write", primary=True), game.button("Pass", "pass")

    def hand_buttons(self, game: EntryGame) -> tuple[Button, ...]:
        return self.buttons(game)

    def private(self, game: EntryGame, player: str) -> list[Item]:
        hand = game.hand(game.roster.side_of(player))
        return [*([Item("For you alone", hand)] if hand else []), *super().private(game, player)]

    def whisper(self, game: EntryGame, player: str) -> Panel | None:
        uses_dms = game.round == 1 or player in game.dm_writers or not game.live
        return super().whisper(game, player) if uses_dms else None

    def on_say(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        if _PASSING.fullmatch(move.text):
            return self.on_pass(game, move, at)
        earlier = game.entries.get(game.roster.side_of(move.player))
        if earlier and move.step is None and is_small_talk(move.text):
            text = f"{game.wording.earlier_stands} To replace it with that, press Edit."
            raise Refusal("stray", text, game.button("Edit", "write"))
        saved = super().on_say(game, move, at)
        assert isinstance(saved, Panel)
        game.mark_done(move.player)
        replaced = lines("It replaces this one:", Typed(earlier.text)) if earlier else ""
        return Panel(
            game.wording.answered,
            paragraphs(saved.text, replaced if earlier and earlier.author == move.player else ""),
            buttons=(game.button("Edit", "write"), game.button("Take it back", "pass")),
            tone=Tone.GOOD,
        )

    def on_pass(self, game: EntryGame, move: Move, at: Moment) -> Reply:
        side = self.writer(game, move, at)
        if (entry := game.entries.get(side)) and entry.author == move.player:
            game.withdraw(side)
        game.mark_done(move.player)
        return note(game.wording.passed, game.button("Write", "write"))

    def computer(self, game: EntryGame, me: Person, rng: Random) -> Iterator[Move]:
        side = game.roster.side_of(me.id)
        if side in game.entries:
            yield Move(me, "done")
        else:
            yield Move(me, "say", text=game.computer.write(game, side, rng))


ANSWERING = Answering()

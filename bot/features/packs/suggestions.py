"""Adding cards without a file: any member suggests a card, and an organiser approves it."""

import asyncio
import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.commands.declare import Request
from bot.features.packs.asking import language_chosen, likely_language, which_language
from bot.features.packs.saving import (
    first_cards,
    mix_in,
    remarks,
    replace_pack,
    require_no_blocked_word,
)
from bot.features.packs.waiting_news import tell_of_suggestions, those_in_charge
from bot.games.catalogue import GAMES
from bot.language.languages import ENGLISH
from bot.messages.actions import CommandAction
from bot.messages.panels import (
    Button,
    Choice,
    Form,
    Panel,
    Reply,
    Tone,
    command_button,
    headlined,
    note,
)
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import (
    NO_NAME,
    Bold,
    Text,
    counted,
    joined,
    lines,
    name,
    paragraphs,
    printed,
)
from bot.packs.cards import Card
from bot.packs.pasted import import_pasted
from bot.packs.reader import (
    Pack,
    add_card,
    check_count,
    make_card,
    stored_text,
)
from bot.packs.word_card import languages_of
from bot.packs.writer import cells_of
from bot.ports.communities import Suggestion

MOST_EACH, MOST_WAITING = 50, 500
LONGEST_LIST = 3000
_OWN_CARDS = command_button("Your own cards", "cards")
_FEWEST_TO_HAVE_A_LANGUAGE = 3
"""One or two foreign words are an in-joke, as are words in no language, so nobody is asked."""


class _Pasted(NamedTuple):
    deck: str
    text: str


class _Kind(NamedTuple):
    noun: str
    pack: str
    how: str


_KINDS = {
    "stories": _Kind(
        "word", "our-words", "Up to three words. Add a meaning if you like: standup = a meeting"
    ),
    "briefs": _Kind(
        "brief", "our-briefs", "What to write, such as: An apology from the office printer"
    ),
    "soundalikes": _Kind(
        "puzzle", "our-puzzles", "The clue, then its answer: Soul Doubt = Sold out"
    ),
}


def buttons() -> list[Button]:
    suggest = (
        command_button(f"Suggest a {k.noun}", f"packs suggest {d}") for d, k in _KINDS.items()
    )
    return [*suggest, command_button("Paste a list", "packs paste")]


async def review_button(request: Request) -> Button | None:
    """Return the button that starts a review of the suggestions, or None if none is waiting."""
    if not (waiting := await request.store.communities.suggestions(request.place.community)):
        return None
    label = f"Review {counted(len(waiting), 'suggestion')}"
    return command_button(label, "packs review", primary=True)


def _form(deck: str) -> Form:
    if kind := _KINDS.get(deck):
        action = str(CommandAction(f"packs suggest {deck}"))
        label = f"Your {kind.noun}"
        return Form(f"Suggest a {kind.noun}", action, label, LONGEST_LIST, hint=kind.how)
    labels = tuple(f"{kind.noun.title()}s" for kind in _KINDS.values())
    return Form(
        "Paste a list",
        str(CommandAction("packs paste")),
        "One to a line",
        LONGEST_LIST,
        choice=Choice("What are they?", labels, tuple(_KINDS)),
        hint="Words can have commas between. A puzzle is: Soul Doubt = Sold out",
    )


async def suggest(request: Request, deck: str = "") -> Reply:
    """Take a member's suggested cards, or return the form if nothing is typed yet.

    An organiser's cards are added at once. Anyone else's wait for approval.
    """
    await request.require_not_banned()
    if not request.text.strip():
        return _form(deck)
    if (deck := deck or request.choice) not in _KINDS:
        raise unknown("kind of card", deck, _KINDS)
    return await _accept(request, _Pasted(deck, request.text))


async def suggest_in_language(request: Request, token: str, code: str) -> Reply:
    """Take the words that were held while their author was asked for their language."""
    await request.require_not_banned()
    if not isinstance(language := language_chosen(request, code, f"packs pasted {token}"), str):
        return language
    return await _accept(request, request.take(token, _Pasted), language)


async def _usual_language(request: Request, deck: str) -> str:
    """Return the language of most of the cards that were added before, unless it is English."""
    pack = await (await request.community()).packs.read(_KINDS[deck].pack)
    commonest = languages_of(pack.cards if pack else ()).most_common(1)
    return "".join(code for code, _ in commonest if code != ENGLISH)


async def _accept(request: Request, pasted: _Pasted, language: str = "") -> Reply:
    """Import pasted cards. Add them if the asker is an organiser, or else save them for review."""
    (deck, text), noun = pasted, _KINDS[pasted.deck].noun
    await require_no_blocked_word(request, text)
    language = language or await _usual_language(request, deck)
    found = import_pasted(text, GAMES.decks[deck].card, language)
    words = found.words_of_unknown_language
    is_a_list = len(words) >= _FEWEST_TO_HAVE_A_LANGUAGE
    if is_a_list and (likely := await likely_language(words)):
        return which_language(words, likely, f"packs pasted {request.hold(pasted)}")
    undo: list[Button] = []
    if await request.is_organiser():
        added, undo = await _add(request, deck, found.rows)
        had = f"You had {len(found.rows) - added:,} of these already."
        done = " ".join(
            ([f"Added {counted(added, noun)}, from the next game on."] if added else [])
            + ([had] if added < len(found.rows) else [])
        )
    else:
        await _hold_for_an_organiser(request, deck, found.rows)
        done = f"Thank you! {counted(len(found.rows), noun)} will be shown to an organiser."
    skipped = ("Left out:\n", remarks(found.skipped)) if found.skipped else ""
    said = paragraphs(done, first_cards(found.pack.cards), skipped, remarks(found.notes))
    return Panel(text=said, buttons=(*undo, *buttons()), tone=Tone.GOOD)


async def _hold_for_an_organiser(request: Request, deck: str, rows: list[dict[str, str]]) -> None:
    communities, here, asker = request.store.communities, request.place.community, request.asker
    waiting = await communities.suggestions(here)
    mine = sum(one.player == asker.id for one in waiting)
    if mine + len(rows) > MOST_EACH or len(waiting) + len(rows) > MOST_WAITING:
        limits = (
            f"Up to {MOST_EACH} suggestions can wait for each person, and {MOST_WAITING} in all."
        )
        raise Refusal(
            "too_many", f"{limits} Send fewer, or ask an organiser to look at /gab packs."
        )
    batch = secrets.token_hex(5)  # The number before it keeps those of one moment in order.
    made = [
        Suggestion(f"{at:03}{batch}", deck, json.dumps(row), asker.id, asker.name, request.now)
        for at, row in enumerate(rows, len(waiting))
    ]
    in_charge = await those_in_charge(request)
    async with (await request.community()).editing, request.store.transaction():
        await communities.add_suggestions(here, made)
        await tell_of_suggestions(request, in_charge)


async def _add(
    request: Request, deck: str, rows: Sequence[Mapping[str, str]]
) -> tuple[int, list[Button]]:
    """Add cards to the community's pack for a deck, and mix it in.

    Return how many were new, with the button that takes those out again.
    """
    community = await request.community()
    card_type, pack = GAMES.decks[deck].card, _KINDS[deck].pack
    async with community.editing:
        before = await community.packs.read(pack) or Pack(deck, ())
        if before.game != deck:
            raise Refusal("clash", f"The pack {pack} is for another game. Remove it first.")
        cards: dict[str, Card] = {card.key: card for card in before.cards}
        added = sum(add_card(cards, make_card(card_type, row)) for row in rows)
        check_count(len(cards))
        text = await asyncio.to_thread(stored_text, card_type, map(cells_of, cards.values()))
        undo = await replace_pack(request, pack, Pack(deck, tuple(cards.values())), text)
        await mix_in(request, pack)
    return added, [undo] if added else []


def _card_in(suggestion: Suggestion) -> Text:
    cells = json.loads(suggestion.cells)
    return joined(" = ", (printed(cells[column]) for column in cells if column != "language"))


async def review(request: Request) -> Reply:
    """Show the oldest suggestion, with the buttons that decide on it."""
    if not (waiting := await request.store.communities.suggestions(request.place.community)):
        return note("No suggestions are waiting.", _OWN_CARDS)
    first, blocked = waiting[0], (await request.community()).blocked
    actions = [
        command_button("Approve", f"packs approve {first.id}", primary=True),
        command_button("Turn down", f"packs decline {first.id}"),
    ]
    if first.player and (theirs := sum(one.player == first.player for one in waiting)) > 1:
        actions.append(
            command_button(f"Turn down all {theirs} of theirs", f"packs decline {first.id} all")
        )
    title = f"A {_KINDS[first.deck].noun}: 1 of {len(waiting)} waiting"
    status = ("From ", name(blocked.masked_name(first.name)))
    return Panel(status=status, buttons=actions).plus(*headlined(title, _card_in(first)))


async def _decided(request: Request, said: Text, *buttons: Button) -> Panel:
    """Say what became of a suggestion. The next needs a tap, so that none is approved unread."""
    left = len(await request.store.communities.suggestions(request.place.community))
    onward = command_button(f"Next ({left} waiting)", "packs review", primary=True)
    return note(
        lines(said, "" if left else "No suggestions are waiting."),
        onward if left else _OWN_CARDS,
        *buttons,
    )


async def decide(
    request: Request, which: str, *, approved: bool, all_theirs: bool = False
) -> Reply:
    communities, here = request.store.communities, request.place.community
    waiting = await communities.suggestions(here)
    if not (one := next((one for one in waiting if one.id == which), None)):
        return await _decided(request, "That one had been dealt with already.")
    if approved:
        is_new, _ = await _add(request, one.deck, [json.loads(one.cells)])
        await communities.remove_suggestions(here, [one.id])
        outcome = "It comes up in the next game." if is_new else "You had that one already."
        return await _decided(request, lines(("Approved: ", Bold(_card_in(one))), outcome))
    declined = [
        other for other in waiting if other is one or (all_theirs and other.player == one.player)
    ]
    await communities.remove_suggestions(here, [other.id for other in declined])
    more = f", and {len(declined) - 1} more" if declined[1:] else ""
    # Undo keeps the cards and not their author, who may ask to be forgotten meanwhile.
    nameless = [replace(other, player="", name=NO_NAME) for other in declined]
    undo = command_button("Undo", f"packs undecline {request.hold(nameless)}")
    return await _decided(request, ("Turned down: ", Bold(_card_in(one)), more), undo)


async def undo_decline(request: Request, token: str) -> Reply:
    await request.store.communities.add_suggestions(
        request.place.community, request.held(token, list)
    )
    return await review(request)

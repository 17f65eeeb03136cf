"""A community's own cards: adding, listing and removing packs."""

import asyncio

from bot.commands import settings
from bot.commands.declare import ChatCommand, Parameter, Request
from bot.games.catalogue import GAMES
from bot.messages.panels import Item, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import counted, lines, listed, paragraphs
from bot.packs.brief_card import BRIEFS
from bot.packs.reader import PackError, check_size, pack_name, pack_text, read_pack
from bot.ports.chat import ChatError
from bot.ports.events import Upload

MOST_PACKS = 20


async def _listing(request: Request) -> Panel:
    dealer = (await request.community()).dealer
    fields = []
    for deck in GAMES.decks.values():
        packs = (f"{name} ({len(cards):,})" for name, cards in dealer.packs(deck).items())
        fields.append(Item(deck.name.title(), listed(list(packs), most=25)))
    own = await request.store.communities.packs(request.place.community)
    removes = (command_button(f"Remove {name}", f"packs remove {name}") for name in sorted(own))
    how = lines(
        "Mix one in: /gab play court packs=sport. To use it alone, add builtin=off.",
        f"To add your own, a moderator {request.context.chat.how_to_upload}.",
    )
    return Panel(
        "Packs", how, tuple(fields), buttons=tuple(removes) if await request.is_organiser() else ()
    )


async def _add(request: Request, upload: Upload) -> Reply:
    communities, community = request.store.communities, request.place.community
    name = pack_name(upload.name, {*GAMES.pack_names, *request.context.packs})
    own = await communities.packs(community)
    if name not in own and len(own) >= MOST_PACKS:
        raise Refusal("too_many", f"There are {MOST_PACKS} packs already. Remove one first.")
    try:
        check_size(upload.size)
        text = await asyncio.to_thread(pack_text, await upload.read())
        pack = await asyncio.to_thread(read_pack, text, GAMES.card_types)
    except ChatError:
        raise Refusal(
            "no_file", "I could not fetch that file. Upload it again, as a CSV file."
        ) from None
    except PackError as error:
        raise Refusal(error.name, paragraphs(error.text, "Nothing was changed.")) from None
    await communities.save_pack(community, name, text.encode())
    (loaded := await request.community()).dealer.own_packs[name] = pack
    await loaded.warm_up()
    game = "stories" if pack.game == BRIEFS.name else pack.game
    return Panel(
        f"Pack {'replaced' if name in own else 'added'}: {name}",
        f"{counted(len(pack.cards), 'card')}. Try it: /gab play {game} packs={name}",
        buttons=(command_button("Mix it into every game", f"packs use {name}", primary=True),),
        tone=Tone.GOOD,
    )


async def _use(request: Request, name: str) -> Reply:
    community = await request.community()
    existing = {*community.dealer.own_packs, *GAMES.pack_names}
    in_use = [
        one for one in community.settings.defaults.get("packs", "").split(",") if one in existing
    ]
    packs = ",".join(dict.fromkeys([*in_use, name]))
    await settings.save(request, community, settings.changed(request, community, {"packs": packs}))
    return note("It is mixed in from the next game on. /gab settings can undo that.")


async def _remove(request: Request, name: str) -> Reply:
    communities, community = request.store.communities, request.place.community
    if not (own := await communities.packs(community)):
        raise Refusal("no_packs", "No packs have been uploaded.")
    if name not in own:
        raise unknown("uploaded pack", name, own)
    await communities.save_pack(community, name, None)
    (await request.community()).dealer.own_packs.pop(name, None)
    return note(f"Removed {name}. A game that is using it carries on without it.")


async def _packs(request: Request) -> Reply:
    verb, name = [*(word.lower() for word in request.words), "", ""][:2]
    if not request.upload and verb in ("", "list"):
        return await _listing(request)
    await request.require_organiser()
    if request.upload:
        return await _add(request, request.upload)
    if verb not in ("use", "remove"):
        raise unknown("packs command", verb, ("list", "use", "remove"))
    if not name:
        raise Refusal("bad_command", f"Say which pack, like this: /gab packs {verb} NAME")
    return await (_use if verb == "use" else _remove)(request, name)


PACKS = ChatCommand(
    "packs",
    "List packs of cards, or add your own (organiser)",
    _packs,
    (
        Parameter("file", "A CSV file of cards, to add", file=True),
        Parameter("action", "use NAME mixes a pack into every game; remove NAME deletes it"),
    ),
    reads_its_own=True,
)

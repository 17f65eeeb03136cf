"""`/gab packs`: listing, using and removing packs, and routing the buttons that add cards."""

from bot.commands.declare import ChatCommand, Feature, Parameter, Request
from bot.commands.pages import confirmation
from bot.features.packs import language, suggestions, uploads
from bot.features.packs.cards_page import CARDS_PAGE
from bot.features.packs.saving import mix_in, undo
from bot.games.catalogue import GAMES
from bot.messages.panels import Choices, Item, Panel, Reply, command_button, note
from bot.messages.refusal import Refusal, unknown
from bot.messages.text import counted, lines, listed
from bot.packs.word_card import WordCard


async def _listing(request: Request) -> Panel:
    packs = (await request.community()).packs
    fields = []
    for deck in GAMES.decks.values():
        sizes = [f"{name} ({size:,})" for name, size in packs.sizes(deck).items()]
        fields.append(Item(deck.name.title(), listed(sizes, most=25)))
    how = lines(
        "Mix one in: /gab play court packs=sport. To use it alone, add builtin=off.",
        "Anyone can suggest a card.",
        f"To add a whole pack, an organiser {request.context.chat.how_to_upload}.",
    )
    panel = Panel("Packs", how, tuple(fields), buttons=suggestions.buttons())
    if not await request.is_organiser():
        return panel
    if review := await suggestions.review_button(request):
        panel = panel.plus(review)
    own = sorted(packs.stored)
    removes = tuple(command_button(f"Remove {name}", f"packs delete {name}") for name in own)
    panel = panel.plus(command_button("Your own cards", "cards"))
    of_words = sorted(packs.sizes(GAMES.decks[WordCard.game]).keys() & packs.stored.keys())
    languages = tuple(
        command_button(f"Language of {one}", f"packs language {one}") for one in of_words
    )
    menus = (Choices("Change a pack's language…", languages), Choices("Remove a pack…", removes))
    return panel.plus(*(menu for menu in menus if menu.buttons))


async def _remove(request: Request, name: str) -> Reply:
    packs = (await request.community()).packs
    if not packs.stored:
        raise Refusal("no_packs", "No packs have been uploaded.")
    if name not in packs.stored:
        raise unknown("uploaded pack", name, packs.stored)
    await packs.remove(name)
    return note(f"Removed {name}. A game that is using it carries on without it.")


async def _packs(request: Request) -> Reply:
    verb, name, more = [*(word.lower() for word in request.words), "", "", ""][:3]
    if not request.upload and verb in ("", "list"):
        return await _listing(request)
    if verb in ("suggest", "paste"):
        return await suggestions.suggest(request, name)
    if verb == "pasted":
        return await suggestions.suggest_in_language(request, name, more)
    await request.require_organiser()
    if request.upload:
        return await uploads.add(request, request.upload)
    match verb:
        case "for":
            return await uploads.answer(request, name, more)
        case "in":
            return await uploads.add_in_language(request, name, more)
        case "language":
            return await language.ask(request, name)
        case "speaks":
            return await language.change(request, name, more)
        case "undo":
            return await undo(request, name)
        case "keep":
            return await uploads.add_the_rest(request, name)
        case "review":
            return await suggestions.review(request)
        case "approve" | "decline":
            approved = verb == "approve"
            return await suggestions.decide(request, name, approved=approved, all_theirs=bool(more))
        case "use" | "remove" if not name:
            raise Refusal("bad_command", f"Say which pack, like this: /gab packs {verb} NAME")
        case "use":
            await mix_in(request, name)
            return note("It is mixed in from the next game on. /gab settings can undo that.")
        case "delete" if pack := (await request.community()).packs.stored.get(name):
            question = f"Remove the pack {name} and its {counted(pack.size, 'card')}, for good?"
            return confirmation(question, "Yes, remove it", f"packs remove {name}", back="packs")
        case "remove" | "delete":
            return await _remove(request, name)
        case "undecline":
            return await suggestions.undo_decline(request, name)
    raise unknown("packs command", verb, ("list", "use", "remove", "suggest", "paste", "review"))


PACKS = ChatCommand(
    "packs",
    "List packs of cards, or suggest a card. Organisers can also add a pack",
    _packs,
    (
        Parameter("file", "A word list, spreadsheet or JSON file of cards, to add", file=True),
        Parameter("action", "use NAME mixes a pack into every game; remove NAME deletes it"),
    ),
    reads_its_own=True,
)
FEATURE = Feature(commands=(PACKS, CARDS_PAGE))

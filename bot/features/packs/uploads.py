"""Adding a pack from a file. Where the file leaves a doubt, the organiser is asked."""

import asyncio
from typing import NamedTuple

from bot.commands.declare import Request
from bot.features.packs.keeping import MOST_REMARKS, remarks, save_pack
from bot.games.catalogue import GAMES
from bot.messages.panels import File, Panel, Reply, Tone, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, counted, lines, paragraphs
from bot.packs.brief_card import BRIEFS
from bot.packs.importer import Imported, import_pack
from bot.packs.layout import WhichGameError
from bot.packs.reader import PackError, check_size, pack_name
from bot.ports.chat import ChatError
from bot.ports.events import Upload


class _UploadedFile(NamedTuple):
    name: str
    data: bytes
    game: str = ""


async def add(request: Request, upload: Upload) -> Reply:
    check_size(upload.size)
    try:
        data = await upload.read()
    except ChatError:
        raise Refusal("no_file", "I could not fetch that file. Upload it again.") from None
    return await _add(request, _UploadedFile(upload.name, data))


async def add_for(request: Request, token: str, game: str) -> Reply:
    return await _add(request, request.held(token, _UploadedFile)._replace(game=game))


async def add_the_rest(request: Request, token: str) -> Reply:
    return await _add(request, request.held(token, _UploadedFile), confirmed=True)


async def _add(request: Request, file: _UploadedFile, *, confirmed: bool = False) -> Reply:
    try:
        found = await asyncio.to_thread(
            import_pack, file.data, file.name, GAMES.card_types, file.game
        )
    except WhichGameError as error:
        token = request.hold(file)
        games = [command_button(name.title(), f"packs for {token} {name}") for name in GAMES.decks]
        return Panel("Which game is it for?", error.text, buttons=games)
    except PackError as error:
        raise Refusal(
            error.name, paragraphs(remarks(error.faults), "Nothing was changed.")
        ) from None
    if found.skipped and not confirmed:
        return _confirmation(found, request.hold(file))
    name = pack_name(file.name, {*GAMES.pack_names, *request.context.packs})
    replaced = await save_pack(request, name, found.pack, found.text)
    game = "stories" if found.pack.game == BRIEFS.name else found.pack.game
    how = f"{counted(len(found.pack.cards), 'card')}. Try it: /gab play {game} packs={name}"
    return Panel(
        f"Pack {'replaced' if replaced else 'added'}: {name}",
        paragraphs(how, "" if confirmed else remarks(found.notes)),
        buttons=(command_button("Mix it into every game", f"packs use {name}", primary=True),),
        tone=Tone.GOOD,
    )


def _confirmation(found: Imported, token: str) -> Panel:
    good = counted(len(found.pack.cards), "good card")
    every_one = File("skipped.txt", "\n".join(found.skipped).encode())
    return Panel(
        f"{counted(len(found.skipped), 'row')} cannot be used",
        paragraphs(
            remarks(found.skipped),
            remarks(found.notes),
            lines(
                Bold("Nothing is added yet."), "Add the rest, or mend the file and send it again."
            ),
        ),
        buttons=(command_button(f"Add the {good}", f"packs keep {token}", primary=True),),
        file=every_one if len(found.skipped) > MOST_REMARKS else None,
    )

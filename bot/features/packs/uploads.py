"""Adding a pack from a file. Where the file leaves a doubt, the organiser is asked."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.commands.declare import Request
from bot.commands.pages import number_in, stale
from bot.features.packs.asking import (
    language_chosen,
    likely_language,
    question_panel,
    which_language,
)
from bot.features.packs.saving import MOST_REMARKS, first_cards, remarks, replace_pack
from bot.games.catalogue import GAMES
from bot.messages.panels import File, Panel, Reply, Tone, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, counted, lines, paragraphs
from bot.packs.brief_card import BriefCard
from bot.packs.importer import Imported, import_pack
from bot.packs.questions import Answers, Option, UnclearError
from bot.packs.reader import PackError, check_size, pack_name
from bot.ports.chat import ChatError
from bot.ports.events import Upload


class _UploadedFile(NamedTuple):
    name: str
    data: bytes
    answers: Answers = Answers()
    options: Sequence[Option] = ()
    """The options of the question that was last asked about it."""

    def held_by(self, request: Request) -> str:
        return request.hold(self, len(self.data))


async def add(request: Request, upload: Upload) -> Reply:
    check_size(upload.size)
    try:
        data = await upload.read()
    except ChatError:
        raise Refusal("no_file", "I could not fetch that file. Upload it again.") from None
    return await _add(request, _UploadedFile(upload.name, data))


async def answer(request: Request, token: str, number: str) -> Reply:
    file = request.take(token, _UploadedFile)
    if number_in(number) >= len(file.options):
        raise stale()
    return await _add(request, file._replace(answers=file.options[number_in(number)].answers))


async def add_in_language(request: Request, token: str, code: str) -> Reply:
    if not isinstance(language := language_chosen(request, code, f"packs in {token}"), str):
        return language
    file = request.take(token, _UploadedFile)
    return await _add(request, file._replace(answers=replace(file.answers, language=language)))


async def add_the_rest(request: Request, token: str) -> Reply:
    return await _add(request, request.take(token, _UploadedFile), confirmed=True)


async def _add(request: Request, file: _UploadedFile, *, confirmed: bool = False) -> Reply:
    try:
        found = await asyncio.to_thread(
            import_pack, file.data, file.name, GAMES.card_types, file.answers
        )
    except UnclearError as error:
        token = file._replace(options=error.options).held_by(request)
        return question_panel(error, f"packs for {token}")
    except PackError as error:
        raise Refusal(
            error.name, paragraphs(remarks(error.faults), "Nothing was changed.")
        ) from None
    if words := found.words_of_unknown_language:
        likely = await likely_language(words)
        return which_language(words, likely, f"packs in {file.held_by(request)}")
    if found.skipped and not confirmed:
        return _confirmation(found, file.held_by(request))
    name = pack_name(file.name, {*GAMES.pack_names, *request.context.packs})
    community = await request.community()
    async with community.editing:
        verb = "replaced" if name in community.packs.stored else "added"
        undo = await replace_pack(request, name, found.pack, found.text)
    game, first = found.pack.game, found.pack.cards[0]
    if isinstance(first, BriefCard):
        game = {"": "stories", "icebreaker": "whosaid"}.get(first.played_in, first.played_in)
    how = f"{counted(len(found.pack.cards), 'card')}. Try it: /gab play {game} packs={name}"
    return Panel(
        f"Pack {verb}: {name}",
        paragraphs(how, first_cards(found.pack.cards), "" if confirmed else remarks(found.notes)),
        buttons=(command_button("Mix it into every game", f"packs use {name}", primary=True), undo),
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
            first_cards(found.pack.cards),
            lines(
                Bold("Nothing is added yet."), "Add the rest, or mend the file and send it again."
            ),
        ),
        buttons=(command_button(f"Add the {good}", f"packs keep {token}", primary=True),),
        file=every_one if len(found.skipped) > MOST_REMARKS else None,
    )

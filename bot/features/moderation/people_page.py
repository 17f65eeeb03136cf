"""The page for bans, organisers and blocked words."""

from bot.commands.declare import Request
from bot.commands.members import link_to_member
from bot.commands.pages import (
    confirmation,
    number_in,
    page,
    page_command,
    paging,
    people_rows,
    stale,
)
from bot.features.moderation.bans import ban, lift_ban
from bot.features.settings.typed import blocked_listed, organisers_named, save_settings
from bot.messages.panels import FormField, Item, Panel, Paragraph, Reply, asking, command_button
from bot.messages.text import Text, counted

_ROWS = 8
_WHO = FormField("person", "Who", "person")
_FORMS = {
    "ban": asking("Ban someone", "people ban-picked", _WHO, submit="Ban"),
    "add-person": asking("Add an organiser", "people add-picked", _WHO),
    "add-role": asking(
        "Add a role", "people add-picked", FormField("role", "Its holders organise", "role")
    ),
    "words": asking(
        "Blocked words",
        "people save-words",
        FormField("block", "Words to block", hint="With commas between"),
        FormField("unblock", "Words to allow again"),
        limit=400,
    ),
}


async def _draw(request: Request, said: Text = "") -> Panel:
    settings = await request.settings()
    banned = Item(
        f"{counted(len(settings.banned), 'person', 'people')} banned",
        "See who, or lift a ban.",
        command_button("Bans", "people bans"),
    )
    return page(
        "People",
        Item(
            "Trouble",
            "Someone who is banned cannot play, vote or report in any game here.",
            command_button("Ban someone", "people ban"),
        ),
        banned if settings.banned else None,
        Item(
            "Organisers",
            await organisers_named(request),
            command_button("Change organisers", "people organisers"),
        ),
        Item(
            "Blocked words",
            blocked_listed(settings),
            command_button("Edit blocked words", "people words"),
        ),
        said=said,
    )


async def _bans(request: Request, first: int) -> Panel:
    banned = (await request.settings()).banned[::-1]
    rows = await people_rows(request, banned, first, _ROWS, "Lift ban {}", "people lift")
    more = paging("people bans", first, _ROWS, has_more=first + _ROWS < len(banned))
    return page("Banned, the latest first", *rows, *more, back="people")


async def _ban(request: Request, person: str) -> Panel:
    await ban(request, person)
    said = (
        await link_to_member(request, person),
        " is banned from all games, votes and reports here.",
    )
    return page(
        "Banned",
        Paragraph("They stay on the leaderboard, and can be champion, unless you take them off."),
        command_button("Undo", f"people lift {person}"),
        command_button("Take them off the leaderboard", f"board remove {person}"),
        said=said,
        back="people",
    )


async def _organisers(request: Request, first: int = 0, said: Text = "") -> Panel:
    request.require_moderator()
    named = (await request.settings()).organisers
    rows = await people_rows(request, named, first, _ROWS, "Remove {}", "people remove")
    return page(
        "Organisers",
        *rows,
        command_button("Add a person", "people add-person", primary=True),
        command_button("Add a role", "people add-role")
        if request.context.chat.gives_roles
        else None,
        *paging("people organisers", first, _ROWS, has_more=first + _ROWS < len(named)),
        said=said,
        back="people",
    )


async def _change_organisers(request: Request, *, add: str = "", remove: str = "") -> Panel:
    named = [
        one for one in (*(await request.settings()).organisers, add) if one not in ("", remove)
    ]
    mentions = ",".join(f"<@{one}>" for one in dict.fromkeys(named))
    await save_settings(request, {"organisers": mentions})
    return await _organisers(request, said="Saved.")


async def _people(request: Request) -> Reply:
    values = request.values
    match request.words:
        case [] | ["list"]:
            return await _draw(request)
        case [form] if form in _FORMS:
            return _FORMS[form]
        case ["ban", person]:
            return await _ban(request, person)
        case ["ban-picked"] if values.get("person"):
            return await _ban(request, values["person"])
        case ["lift", person]:
            await lift_ban(request, person)
            said = (
                await link_to_member(request, person),
                " can play again, from the next game on.",
            )
            return (await _draw(request, said)).plus(command_button("Undo", f"people ban {person}"))
        case ["bans", *first]:
            return await _bans(request, number_in("".join(first)))
        case ["organisers", *first]:
            return await _organisers(request, number_in("".join(first)))
        case ["add-picked"]:
            role = values.get("role") and f"&{values['role']}"
            return await _change_organisers(request, add=role or values.get("person", ""))
        case ["remove", who]:
            question = (
                "Remove ",
                await link_to_member(request, who),
                "? Any games that they scheduled go on.",
            )
            return confirmation(
                question, "Yes, remove", f"people remove {who} yes", back="people organisers"
            )
        case ["remove", who, "yes"]:
            return await _change_organisers(request, remove=who)
        case ["save-words"]:
            await save_settings(
                request,
                {key: values[key].strip(", ") for key in ("block", "unblock") if values.get(key)},
            )
            return await _draw(request, "Saved.")
    raise stale()


PEOPLE_PAGE = page_command("people", "Bans, organisers and blocked words", _people)

"""The organiser's page for the leaderboard."""

from bot.commands.audience import Audience
from bot.commands.declare import Request
from bot.commands.members import link_to_member
from bot.commands.pages import number_in, page, page_command, paging, people_rows, stale
from bot.features.leaderboard import seasons
from bot.features.leaderboard.corrections import set_off_the_board, set_void
from bot.features.settings.typed import save_settings
from bot.games.catalogue import GAMES
from bot.messages.panels import FormField, Item, Panel, Paragraph, Reply, asking, command_button
from bot.messages.refusal import Refusal
from bot.messages.text import Text, counted, lines, listed, moment, name
from bot.ports.board import RankedGame

_GAMES_PER_PAGE, _PEOPLE_PER_PAGE = 5, 8
_WHO = FormField("person", "Who to take off", "person")


async def _role_item(request: Request) -> Item | None:
    if not request.context.chat.gives_roles:
        return None
    text: Text = "None. A season's champion can hold a role until the next."
    if role := (await request.settings()).champion_role:
        problem = await seasons.why_not_a_champions_role(request, role)
        text = lines(await link_to_member(request, f"&{role}"), problem and f"⚠️ {problem}")
    return Item("The champion's role", text, command_button("Choose a role", "board role"))


async def _draw(request: Request, said: Text = "") -> Panel:
    settings = await request.settings()
    counting = Item(
        "What counts",
        "Every game.",
        command_button("Only scheduled games", "board ranked scheduled"),
    )
    if settings.ranked == "scheduled":
        counting = Item(
            "What counts",
            "Only scheduled games.",
            command_button("Count every game", "board ranked all"),
        )
    removed = Item(
        f"{counted(len(settings.off_the_board), 'player')} taken off",
        "See who, or put them back.",
        command_button("See who", "board removed"),
    )
    return page(
        "Leaderboard",
        Item(
            "A game that should not count",
            "Its points go, and the channel is told.",
            command_button("Void a game", "board games"),
        ),
        Item(
            "A player who should not be ranked",
            "They can still play.",
            command_button("Take a player off", "board remove"),
        ),
        removed if settings.off_the_board else None,
        counting,
        await _role_item(request),
        said=said,
    )


async def _game_item(request: Request, number: int, game: RankedGame, first: int) -> Item:
    community = await request.community()

    def named(names: tuple[str, ...]) -> Text:
        return listed([name(community.blocked.masked_name(one)) for one in names], most=5)

    beaten = (", against ", named(game.others)) if game.others else ""
    when = moment(game.finished_at, community.settings.zone)
    about = lines(when, (named(game.winners) or "Nobody", " won", beaten, "."))
    verb, state = ("restore", " (void)") if game.is_void else ("void", "")
    button = command_button(f"{verb.title()} {number}", f"board {verb} {game.id} {first}")
    return Item(f"{number}. {GAMES.title(game.game)}{state}", about, button)


async def _games(request: Request, first: int) -> Panel:
    channels, end = await Audience.asker(request).result_channels(), first + _GAMES_PER_PAGE
    games = await request.store.board.latest_games(request.place.community, channels, end + 1)
    items = [
        await _game_item(request, number, game, first)
        for number, game in enumerate(games[first:end], first + 1)
    ]
    return page(
        "The latest ranked games",
        *items,
        None if items else Paragraph("There are none."),
        *paging("board games", first, _GAMES_PER_PAGE, has_more=len(games) > end),
        back="board",
    )


async def _void(request: Request, result: str, first: str, *, is_void: bool) -> Panel:
    title = GAMES.title((await set_void(request, result, is_void=is_void)).game)
    state = "is void, and its points are off" if is_void else "counts again, and its points are on"
    undo = command_button("Undo", f"board {'restore' if is_void else 'void'} {result} {first}")
    said = f"That game of {title} {state} the leaderboard. Its channel is told."
    return page("Leaderboard", undo, said=said, back=f"board games {first}")


async def _removed(request: Request, first: int) -> Panel:
    people, end = (await request.settings()).off_the_board[::-1], first + _PEOPLE_PER_PAGE
    rows = await people_rows(
        request, people, first, _PEOPLE_PER_PAGE, "Put {} back", "board put-back"
    )
    more = paging("board removed", first, _PEOPLE_PER_PAGE, has_more=end < len(people))
    return page("Taken off the leaderboard", *rows, *more, back="board")


async def _remove(request: Request, player: str, *, is_off: bool) -> Panel:
    await set_off_the_board(request, player, is_off=is_off)
    state = " is off the leaderboard." if is_off else " is back, with all their points."
    undo = command_button("Undo", f"board {'put-back' if is_off else 'remove'} {player}")
    said = (await link_to_member(request, player), state, " The channel is told.")
    return page("Leaderboard", undo, said=said, back="board")


async def _choose_role(request: Request, role: str) -> Panel:
    if role and (why := await seasons.why_not_a_champions_role(request, role)):
        raise Refusal("role", why, command_button("Try again", "board role"))
    async with request.change() as change:
        change.settings.champion_role = role or None
        await request.services.jobs.run_soon(request, seasons.JOB)
    return await _draw(
        request, "Saved. The latest champion holds it." if role else "Champions get no role."
    )


async def _board(request: Request) -> Reply:
    match request.words:
        case []:
            return await _draw(request)
        case ["games", *first]:
            return await _games(request, number_in("".join(first)))
        case [("void" | "restore") as verb, result, place]:
            return await _void(request, result, place, is_void=verb == "void")
        case ["remove"]:
            return asking("Take a player off", "board remove-picked", _WHO, submit="Take off")
        case ["remove-picked"] if request.values.get("person"):
            return await _remove(request, request.values["person"], is_off=True)
        case [("remove" | "put-back") as verb, player]:
            return await _remove(request, player, is_off=verb == "remove")
        case ["removed", *first]:
            return await _removed(request, number_in("".join(first)))
        case ["ranked", which]:
            await save_settings(request, {"ranked": which})
            return await _draw(request, "Saved, from the next game on. Points so far stay.")
        case ["role"]:
            chosen = (await request.settings()).champion_role or ""
            field = FormField(
                "role", "The champion's role", "role", "Pick none to give no role", chosen
            )
            return asking("The champion's role", "board save-role", field)
        case ["save-role"]:
            return await _choose_role(request, request.values.get("role", ""))
    raise stale()


BOARD_PAGE = page_command("board", "Correct the leaderboard", _board)

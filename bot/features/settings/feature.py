"""The organiser's menu, and the commands behind its pages of games and privacy."""

from bot.commands.declare import ChatCommand, Feature, Parameter, Request
from bot.commands.pages import SETTINGS_MENU, page_command
from bot.features.settings.games_page import GAMES_PAGE
from bot.features.settings.privacy_page import PRIVACY_PAGE
from bot.features.settings.typed import SETTINGS, defaults_listed, every_setting, save_settings
from bot.messages.panels import Panel, Reply, command_button
from bot.messages.text import Bold, Text, bullets, counted
from bot.times.zones import spoken_zone


async def _menu(request: Request) -> Panel:
    waiting = len(await request.store.communities.suggestions(request.place.community))
    news = f" ({counted(waiting, 'suggestion')} to review)" if waiting else ""
    settings = await request.settings()
    zone = f" ({spoken_zone(settings.zone)} time)" if settings.zone else ""
    defaults = (" (", defaults_listed(settings), ")") if settings.defaults else ""
    pages: tuple[tuple[str, str, Text], ...] = (
        ("Plans", "schedule", f"skip, move or change a game night, or the Daily{zone}"),
        ("Games", "game-settings", ("where to play, and the usual rules", defaults)),
        ("Cards", "cards", f"find, mend or remove your own words and in-jokes{news}"),
        ("People", "people", "bans, organisers and blocked words"),
        ("Leaderboard", "board", "void a game, or take a player off"),
        ("Privacy", "privacy", "how long writing is kept"),
    )
    buttons = (command_button(title, line, primary=True) for title, line, _ in pages)
    return Panel(
        "⚙️ This community's settings",
        bullets(*((Bold(title), ": ", about) for title, _, about in pages)),
        buttons=(*buttons, command_button("Settings to type", "typed-settings")),
    )


async def _settings(request: Request) -> Reply:
    await request.require_organiser()
    if not request.options:
        return await _menu(request)
    await save_settings(request, request.options)
    return await every_setting(request, "Settings saved")


FEATURE = Feature(
    commands=(
        ChatCommand(
            SETTINGS_MENU,
            "Plans, games, cards, people, the leaderboard and privacy (organiser)",
            _settings,
            (Parameter("options", "Leave out for the menu, or type one: stories.timer=180"),),
        ),
        page_command(
            "typed-settings",
            "Every setting, as it is typed",
            lambda request: every_setting(request, "Settings to type"),
        ),
        GAMES_PAGE,
        PRIVACY_PAGE,
    ),
    settings=SETTINGS,
)

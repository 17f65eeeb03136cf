"""The organiser's menu, and the commands behind its pages of games and privacy."""

from bot.commands.declare import ChatCommand, Feature, Parameter, Request
from bot.commands.pages import MENU, page_command
from bot.features.settings.games_page import GAMES_PAGE
from bot.features.settings.privacy_page import PRIVACY_PAGE
from bot.features.settings.typed import SETTINGS, defaults_listed, every_setting, save_settings
from bot.messages.panels import Item, Panel, Reply, command_button
from bot.messages.text import Text, counted
from bot.times.zones import spoken_zone


async def _menu(request: Request) -> Panel:
    waiting = len(await request.store.communities.suggestions(request.place.community))
    news = f" {counted(waiting, 'suggestion')} to review." if waiting else ""
    settings = await request.settings()
    zone = f" Your zone is {spoken_zone(settings.zone)}." if settings.zone else ""
    defaults = (" Your defaults: ", defaults_listed(settings)) if settings.defaults else ""
    pages: tuple[tuple[str, str, Text], ...] = (
        ("Plans", "schedule", f"Skip, move, pause or change a game night, or the Daily.{zone}"),
        ("Games", "game-settings", ("The usual rules and pace, and where to play.", defaults)),
        ("Cards", "cards", f"Your own words and in-jokes: find, mend or remove one.{news}"),
        ("People", "people", "Bans, organisers and blocked words."),
        ("Leaderboard", "board", "Void a game, take a player off, or crown the champion."),
        ("Privacy", "privacy", "How long writing is kept, and where it may be shown."),
    )
    return Panel(
        "⚙️ This community's settings",
        fields=[Item(title, about, command_button(title, line)) for title, line, about in pages],
        buttons=(command_button("Settings to type", "typed-settings"),),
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
            MENU,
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

"""The main menu, which answers /gab, a mention or a greeting."""

from bot.messages.panels import PICK_A_GAME, Item, Panel, Tone, command_button
from bot.messages.text import in_chat

MENU = "menu"


def menu() -> Panel:
    quick = command_button("Icebreaker", "icebreaker", primary=True)
    return Panel(
        "🎉 Gabfest: party word games",
        fields=(
            Item("A quick one", "Three short games in under ten minutes.", quick),
            Item(
                "A whole night",
                "Four games, and one champion.",
                command_button("Game night", "night"),
            ),
            Item("Just one", "Stories, Court, Soundalikes and more.", PICK_A_GAME),
        ),
        buttons=(
            command_button("Today's Puzzles", "daily"),
            command_button("Leaderboard", "leaderboard"),
            command_button(in_chat("Commands", elsewhere=""), "help commands"),
        ),
        tone=Tone.PLAY,
        key=MENU,
    )

"""What must hold of a game after every event. A game with secrets or cards adds its own."""

from bot.games.court.game import Court
from bot.games.phases.entries import EntryGame
from bot.text import plain


def public_text(panels):
    parts = (
        [
            panel.title,
            plain(panel.text),
            plain(panel.status),
            *(plain(f.text) for f in panel.fields),
        ]
        for panel in panels
    )
    return "\n".join(part for panel in parts for part in panel)


def check_invariants(game, panels, whispers):
    assert len(game.roster.present()) <= game.options.seats
    assert set(game.winners) <= set(game.scores)
    assert set(whispers) <= set(game.roster.people())
    actions = [button.action for panel in panels for button in panel.buttons]
    assert not any(player in action for player in game.roster.seats for action in actions)
    if isinstance(game, EntryGame) and game.options.authors == "hidden" and not game.scored:
        exhibits = public_text(panel for panel in panels if "entry" in panel.key)
        assert not any(game.roster.name(side) in exhibits for side in game.entries)
    if isinstance(game, Court):
        assert all(len(hand) == 10 for hand in game.hands.values())
        dealt = [card.key for hand in game.hands.values() for card in hand if card.wild != ""]
        assert len(dealt) == len(set(dealt)) and not set(dealt) & set(game.discards)
        assert "Noun: " not in public_text(panels)

"""What must hold of a game after every event. A game with secrets or cards adds its own."""

import re
from dataclasses import replace

from bot.engine import views
from bot.games.court_deck.card_game import CardGame
from bot.games.entries.chips import CHIPS, ChipGame
from bot.games.entries.game import EntryGame
from bot.games.soundalikes.puzzles import PuzzleGame
from bot.language.answers import essence
from bot.messages.panels import Status, text_of
from bot.messages.text import plain
from bot.packs.court_card import CourtCard

DECOY = CourtCard(edges=("decoy", "decoys"), kind="noun")


def public_text(panels):
    return "\n".join(plain(text_of(block)) for panel in panels for block in panel.blocks)


def check_hands_are_secret(game, panels):
    """The channel would look just the same if everyone held other cards."""
    face_up = range(2, min(6, game.street + 1)) if game.name == "stud" else ()
    hands = {
        side: [card if place in face_up else DECOY for place, card in enumerate(hand)]
        for side, hand in game.hands.items()
    }
    assert panels == views.panels(game.model_copy(update={"hands": hands})), "A hand shows"


def check_authors_are_secret(game, panels):
    """The channel would look just the same if each entry were by the next side along."""
    sides = game.roster.sides(list(game.roster.seats))
    moved = dict(zip(sides, [*sides[1:], *sides[:1]], strict=True))
    member = {game.roster.side_of(player): player for player in game.roster.seats}
    entries = {
        moved[side]: replace(entry, side=moved[side], author=member[moved[side]])
        for side, entry in game.entries.items()
    }
    own_words = {moved[side]: words for side, words in getattr(game, "own_words", {}).items()}
    others = views.panels(game.model_copy(update={"entries": entries, "own_words": own_words}))
    if game.phase_name in ("review", "guessing") and len(entries) > 1:
        # Who is still reading depends on which entries are theirs to vote on.
        panels, others = ([p.without(Status) for p in both] for both in (panels, others))
    assert panels == others, "An author shows"


def check_invariants(game, panels, whispers):
    assert len(game.roster.present()) <= game.options.seats
    assert set(game.winners) <= set(game.scores)
    assert set(whispers) <= set(game.roster.people())
    actions = [button.action for panel in panels for button in panel.buttons]
    assert not any(player in action for player in game.roster.seats for action in actions)
    if isinstance(game, EntryGame) and game.options.authors == "hidden" and not game.scored:
        exhibits = public_text(panel for panel in panels if "entry" in panel.key)
        assert not any(game.roster.name(side) in exhibits for side in game.entries)
        if not game.won:
            check_authors_are_secret(game, panels)
    if isinstance(game, CardGame):
        assert all(len(hand) == game.hand_size for hand in game.hands.values())
        chains = getattr(game, "spokes", None) or getattr(game, "chains", [])
        cards = [
            *(c for hand in game.hands.values() for c in hand),
            *(w.card for c in chains for w in c.words),
        ]
        dealt = [card.key for card in cards if card not in game.kept()]
        assert len(dealt) == len(set(dealt)) and not set(dealt) & set(game.discards)
        check_hands_are_secret(game, panels)
    if isinstance(game, ChipGame):
        assert sum(game.scores.values()) + game.pot.total == CHIPS * len(game.scores)
        assert min(game.scores.values(), default=0) >= 0
        if game.phase_name == "betting" and not game.ending:
            for hand in game.hands.values():
                up = hand[2 : min(6, game.street + 1)] if game.name == "stud" else []
                private = [c.faces[0].text for c in hand if c not in up and c.kind == "noun"]
                assert not any(
                    re.search(rf"Face up: (.*, )?{word}(,|\n)", public_text(panels))
                    for word in private
                )
    if isinstance(game, PuzzleGame) and game.phase.against_the_clock and not game.ending:
        coach = getattr(game, "turn", None) and game.turn.coach
        shown = [*panels, *(dm for player, dm in whispers.items() if player != coach)]
        letters = essence(f"x {public_text(shown)} {' '.join(actions)}")
        racing = game.name == "race"
        secret = game.puzzles[-1:] if game.phase_name == "tie_break" else game.puzzles
        assert not any(p.card.key in letters for p in secret if racing or not p.solvers)

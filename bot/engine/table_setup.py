"""The host's buttons for a game's length, teams and computer players."""

from bot.engine.authority import require_host
from bot.engine.game import Game
from bot.engine.length import length_of, minutes_expected, stretched
from bot.engine.phase import Move
from bot.messages.panels import Button, Choices, Panel, Paragraph, Tone
from bot.messages.refusal import Refusal
from bot.messages.text import counted

_STRETCHES = {"Short": 0.5, "Usual": 1.0, "Long": 2.0}
_TEAMS = (0, 2, 3, 4)
_COMPUTERS = (0, 1, 2, 3, 5)
_GOOD_TABLE = 4


def _free_seats(game: Game) -> int:
    return game.seats - len(game.roster.people())


def offer_of_computers(game: Game) -> tuple[Button, ...]:
    """Return an Add computers button if the host is alone or the table is too small to start."""
    here = len(game.roster.present())
    cannot_vote = game.why_too_few_to_vote() and not game.options.teams
    is_short = here == 1 or here < game.fewest_players or cannot_vote
    if game.schedule or not is_short or (game.options.computers and not cannot_vote):
        return ()
    wanted = min(
        max(_GOOD_TABLE, game.fewest_players) - len(game.roster.people()), _free_seats(game)
    )
    return (game.button("Add computers", "set", f"computers={wanted}"),) if wanted > 0 else ()


def _choices(game: Game, label: str, key: str, values: dict[str, float], now: float) -> Choices:
    buttons = (
        game.button(
            f"✓ {name}" if value == now else name, "set", f"{key}={value:g}", primary=value == now
        )
        for name, value in values.items()
    )
    chosen = next((name for name, value in values.items() if value == now), f"{now:g}")
    return Choices(f"{label}: {chosen}", tuple(buttons))


def setup_panel(game: Game, move: Move) -> Panel:
    require_host(game, move.person)
    options, rows = game.options, []
    if length_of(game):
        minutes = {name: minutes_expected(game, by) for name, by in _STRETCHES.items()}
        lengths = {
            f"{name}, {minutes[name]} min" if minutes[name] else name: by
            for name, by in _STRETCHES.items()
        }
        rows.append(_choices(game, "Length", "stretch", lengths, game.length.stretch))
    if "teams" in options.offered():
        teams = {f"{n} teams" if n else "No set teams": float(n) for n in _TEAMS}
        rows.append(_choices(game, "Teams", "teams", teams, options.teams))
    fitting = (n for n in _COMPUTERS if n <= _free_seats(game))
    computers = {counted(n, "computer") if n else "No computers": float(n) for n in fitting}
    rows.append(_choices(game, "Players", "computers", computers, options.computers))
    unranked = Paragraph("A game with computer players is not on the leaderboard.", "small")
    start = game.button("Start", "start", primary=True)
    return Panel("Set up the table", tone=Tone.PLAY).plus(*rows, unranked, start)


def set_up(game: Game, move: Move) -> Panel:
    require_host(game, move.person)
    key, _, typed = move.arg.partition("=")
    roster = game.roster
    if key == "stretch" and typed in (f"{by:g}" for by in _STRETCHES.values()):
        game.length.original, game.length.stretch = length_of(game), float(typed)
        game.options = stretched(game, game.length.stretch)
    elif key == "teams" and typed in map(str, _TEAMS):
        game.options = game.options.changed(teams=int(typed))
        roster.share_out(game.options.teams)
    elif key == "computers" and typed in map(str, range(_free_seats(game) + 1)):
        game.options = game.options.changed(computers=int(typed))
        roster.seats = {player: seat for player, seat in roster.seats.items() if not seat.computer}
        roster.add_computers(game.options.computers, game.options.teams)
    else:
        raise Refusal("full", "That no longer fits this table.", game.button("Set up", "set_up"))
    if game.night and key != "stretch":
        game.night.changes[key] = int(typed)
    return setup_panel(game, move)

"""What one person should see of a game right now, on a platform that has no scrolling channel."""

from dataclasses import dataclass

from bot.engine import engine, views
from bot.engine.authority import is_in_charge
from bot.engine.game import Game
from bot.engine.intermission import INTERMISSION
from bot.engine.jury import Vote
from bot.engine.reports import has_reports_to_decide
from bot.messages.actions import CommandAction, GameAction, read_action
from bot.messages.panels import Button, Panel
from bot.ports.events import Person

_FOR_THOSE_IN_CHARGE = (
    "start", "set_up", "set", "skip", "next", "next_game", "extend", "pause", "stop", "kick",
    "claims", "award",
)  # fmt: skip
_FOR_A_SCREEN = (*_FOR_THOSE_IN_CHARGE, "menu", "resume", "open_reports", "rule_on_report")


@dataclass(frozen=True, slots=True)
class Scene:
    panels: list[Panel]
    """The panels of this phase, with only the buttons that the person can use."""
    votes: dict[str, Vote | None]
    """How the person has voted on each jury that they may vote on, by its panel's key."""


def _can_use(game: Game, person: Person, button: Button, *, plays: bool) -> bool:
    action = read_action(button.action)
    if isinstance(action, CommandAction):
        changes_the_game = action.line.startswith("instead ")
        if not plays:
            return action.line.startswith("hide")
        return is_in_charge(game, person) or not changes_the_game
    if not isinstance(action, GameAction) or person.id in game.roster.banned:
        return False
    if not plays:
        return action.verb in _FOR_A_SCREEN
    if action.verb in _FOR_THOSE_IN_CHARGE or (action.verb == "resume" and game.pause.by):
        return is_in_charge(game, person)
    if action.verb == "open_reports":
        return has_reports_to_decide(game, person)
    if action.verb == "report_entry" and (report := game.moderation.reports.get(action.arg)):
        return not report.dismissed
    if action.verb == "join":
        return not game.roster.is_seated(person.id) and game.has_seat_for(person.id)
    verb = action.verb
    return game.phase.offers(game, person.id, verb) and game.offers(person.id, verb, action.arg)


def for_person(game: Game, person: Person, panel: Panel, *, plays: bool) -> Panel:
    """Return a panel without the buttons that this person cannot use.

    Someone who does not play, as a shared screen does not, gets only the host's controls.
    """
    return panel.with_only(lambda button: _can_use(game, person, button, plays=plays))


def current_panels(game: Game) -> list[Panel]:
    """Return the panels that belong to this phase, leaving out those that are only its history."""
    live, in_view = views.live_panel(game), {panel.key for panel in game.phase.in_view(game)}

    def is_current(panel: Panel) -> bool:
        has_something_to_press = panel.thumbs or any(not one.lasting for one in panel.buttons)
        return panel.key != live.key and (panel.key in in_view or has_something_to_press)

    above = [] if game.phase is INTERMISSION else filter(is_current, game.backdrop())
    pause = [views.pause_panel(game)] if game.clock.paused else []
    return [*pause, *above, *views.result_between_games(game), live]


def scene_for(game: Game, panels: list[Panel], person: Person, *, plays: bool) -> Scene:
    votes = {
        key: jury.vote_of(person.id)
        for key, jury in engine.open_juries(game).items()
        if plays and jury.may_vote(game.roster, person.id)
    }
    removed = [engine.removed().panel()] if person.id in game.roster.banned else []
    return Scene([*removed, *(for_person(game, person, one, plays=plays) for one in panels)], votes)

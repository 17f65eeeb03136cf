"""The phase in which players gather before a game starts."""

from bot.engine.authority import require_host
from bot.engine.game import Game
from bot.engine.length import minutes_expected
from bot.engine.options import LENGTHS
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Move, Phase
from bot.engine.roster import team_side
from bot.engine.table_setup import offer_of_computers, set_up, setup_panel
from bot.engine.views import why_no_thread
from bot.messages.panels import Item, Panel, Reply, Tone, command_button, note
from bot.messages.refusal import Refusal
from bot.messages.text import Bold, bullets, counted, joined, lines, paragraphs, printed

_MOST_NAMES = 25
_OPTIONS_SHOWN_ELSEWHERE = ("teams", "computers", "thread")


def _needs_a_stand_in(game: Game) -> bool:
    """Return True if too few people have come for a night's first game, and it has another."""
    has_one = bool(game.night and game.night.stand_in) and game.live and not game.unattended
    return has_one and len(game.roster.people()) < game.fewest_players


class Lobby(Phase[Game]):
    name = "lobby"
    seconds = 10 * 60
    ends = "The lobby closes"
    takes_a_day = True

    def finished(self, game: Game) -> bool:
        return bool(game.done)

    def close(self, game: Game, at: Moment) -> None:
        ready = game.schedule and game.roster.people() and not self._why_not_ready(game)
        if not (game.done or ready):
            game.end(Ending.NEVER_STARTED)
        elif game.night and _needs_a_stand_in(game):
            game.night.replace_first_game(len(game.roster.present()))
            game.ending = Ending.HANDED_OVER

    def prompt(self, game: Game) -> Panel:
        options, roster = game.options, game.roster
        changes = options.changes()
        extras = (
            f"{k}={v}" for k, v in changes.items() if k not in (*LENGTHS, *_OPTIONS_SHOWN_ELSEWHERE)
        )
        minutes = minutes_expected(game, game.length.stretch)
        takes = Bold(f"About {counted(minutes, 'minute')}") if minutes else ""
        setup = " · ".join([f"{options.preset} rules", *extras])
        teams = [team_side(team) for team in range(options.teams)]
        fields = [
            Item(roster.name(t), game.names(roster.members(t), 8) or "Nobody yet") for t in teams
        ]
        present = roster.present()
        everyone = Item(
            f"Players ({len(present)})", game.names(present, _MOST_NAMES) or "Nobody yet"
        )
        buttons = [game.button("Join", "join", primary=True), game.button("Start", "start")]
        if teams:
            buttons.append(game.button("Pick a team", "teams"))
        buttons += [game.button("Set up", "set_up"), *offer_of_computers(game)]
        too_few = game.why_too_few_to_vote()
        if not (game.schedule or game.night or teams):
            others = game.games_for_so_few().items()
            buttons += [command_button(label, f"instead {name}") for label, name in others]
        summary = joined(" · ", (takes, game.goal().capitalize(), printed(setup)))
        rules = bullets(*game.rules_in_brief(options.for_sides(2) if too_few else options))
        title, about = game.title, paragraphs(rules, summary)
        if night := game.night:
            legs = list(night.legs)
            if night.stand_in and _needs_a_stand_in(game) and len(present) > 1:
                legs[0], rules = night.stand_in, bullets(*night.stand_in.in_brief)
            playlist = f"{', then '.join(leg.title for leg in legs)}. One champion."
            title = night.title
            about = paragraphs(joined(" · ", (takes, playlist)), lines(Bold("First up"), rules))
        holders = game.past.champion_names()
        noun = "champions" if len(game.past.champions) > 1 else "champion"
        champion = (f"👑 Defending {noun}: ", Bold(holders)) if holders else ""
        unranked = "" if game.past.is_ranked else "Only scheduled games count on this leaderboard."
        host = (roster.shown(roster.host), " is host, and presses Start.") if roster.host else ""
        return Panel(
            f"🎉 {title}: who's in?",
            paragraphs(about, champion, unranked, why_no_thread(game)),
            fields=tuple(fields or [everyone]),
            status=lines(
                too_few, host, "It starts by itself when the lobby closes." if game.schedule else ""
            ),
            buttons=tuple(buttons),
            tone=Tone.PLAY,
        )

    def _why_not_ready(self, game: Game) -> str:
        players = game.roster.present()
        if len(players) < game.fewest_players and not _needs_a_stand_in(game):
            fix = "Wait for more to join, or add computer players."
            return f"{game.title} needs {game.fewest_players} players. {fix}"
        if game.options.teams and len(game.roster.sides(players)) < 2:
            return "Only one team has players. Someone must join another."
        return ""

    def start(self, game: Game) -> None:
        # A day-long game fills up as people get to it.
        if game.live and (why := self._why_not_ready(game)):
            raise Refusal(
                "too_few", why, *offer_of_computers(game) or [game.button("Set up", "set_up")]
            )
        game.mark_done(self.name)

    def on_start(self, game: Game, move: Move, at: Moment) -> Reply:
        require_host(game, move.person)
        self.start(game)
        return None

    def on_set_up(self, game: Game, move: Move, at: Moment) -> Reply:
        return setup_panel(game, move)

    def on_set(self, game: Game, move: Move, at: Moment) -> Reply:
        return set_up(game, move)

    def on_teams(self, game: Game, move: Move, at: Moment) -> Reply:
        teams = range(game.options.teams)
        buttons = (game.button(game.roster.name(team_side(team)), "team", team) for team in teams)
        return Panel(text="Which team?", buttons=tuple(buttons))

    def on_team(self, game: Game, move: Move, at: Moment) -> Reply:
        if move.arg not in map(str, range(game.options.teams)):
            raise Refusal("stale", "There is no such team. Press Pick a team again.")
        game.seat(move.person, at)
        game.roster.seats[move.player].team = int(move.arg)
        return note(("You play for ", Bold(game.roster.name(team_side(int(move.arg)))), "."))


LOBBY = Lobby()

"""Gathering players."""

from bot.games.controls import require_host
from bot.games.game import Ending, Game
from bot.games.phase import Moment, Move, Phase
from bot.panels import Field, Panel, Reply, Tone, note
from bot.refusal import Refusal
from bot.text import Bold, lines, paragraphs, printed

_SECONDS = 10 * 60


class Lobby(Phase[Game]):
    name = "lobby"
    ends = "The lobby closes"

    def open(self, game: Game, at: Moment) -> float:
        return _SECONDS

    def finished(self, game: Game) -> bool:
        return bool(game.done)

    def close(self, game: Game, at: Moment) -> None:
        if not game.done:
            game.end(Ending.NEVER_STARTED)

    def prompt(self, game: Game) -> Panel:
        options, roster = game.options, game.roster
        changes = options.changes()
        extras = (
            f"{k}={v}" for k, v in changes.items() if k not in ("target", "rounds", "minutes")
        )
        setup = " · ".join([game.goal().capitalize(), f"{options.preset} rules", *extras])
        teams = [f"team:{team}" for team in range(options.teams)]
        fields = [
            Field(roster.name(t), game.names(roster.members(t), 8) or "Nobody yet") for t in teams
        ]
        everyone = Field(f"Players ({len(roster.present())})", game.names(roster.present(), 25))
        buttons = [game.button("Join", "join", primary=True), game.button("Start", "start")]
        if teams:
            buttons.append(game.button("Pick a team", "teams"))
        return Panel(
            f"🎉 {game.title}: who's in?",
            paragraphs(lines(*game.in_brief), printed(setup)),
            fields=tuple(fields or [everyone]),
            status=(roster.shown(roster.host), " is host, and presses Start.")
            if roster.host
            else "",
            buttons=tuple(buttons),
            tone=Tone.PLAY,
        )

    def start(self, game: Game) -> None:
        players = game.roster.present()
        if len(players) < game.fewest_players:
            raise Refusal(
                "too_few",
                f"{game.title} needs {game.fewest_players} players. Wait for more to join, "
                "or open it again with computers=2.",
            )
        if game.options.teams and len(game.roster.sides(players)) < 2:
            raise Refusal("too_few", "Only one team has players. Someone must join another.")
        game.mark_done(players[0])

    def on_start(self, game: Game, move: Move, at: Moment) -> Reply:
        require_host(game, move.person)
        self.start(game)
        return None

    def on_teams(self, game: Game, move: Move, at: Moment) -> Reply:
        teams = range(game.options.teams)
        buttons = (game.button(game.roster.name(f"team:{team}"), "team", team) for team in teams)
        return Panel(text="Which team?", buttons=tuple(buttons))

    def on_team(self, game: Game, move: Move, at: Moment) -> Reply:
        if move.arg not in map(str, range(game.options.teams)):
            raise Refusal("stale", "There is no such team. Press Pick a team again.")
        game.seat(move.person, at)
        game.roster.seats[move.player].team = int(move.arg)
        return note(("You play for ", Bold(game.roster.name(f"team:{move.arg}")), "."))


LOBBY = Lobby()

"""The team game for six or more, in which everyone plays every puzzle.

One team answers for points. The others bank a steal, which pays if that team misses.
"""

from typing import TYPE_CHECKING, cast

from bot.engine.phase import Moment, Move, Phase
from bot.games.soundalikes.heat import USE_THE_BUTTON, Answer, Heat, how_it_went
from bot.games.soundalikes.puzzle import Puzzle
from bot.games.soundalikes.puzzles import PuzzleGame
from bot.games.soundalikes.turn import PUZZLES_A_TURN
from bot.messages.panels import Item, Panel, Reply, Tone, note
from bot.messages.text import Bold, Text, bullets, counted, lines

if TYPE_CHECKING:
    from bot.games.soundalikes.game import Soundalikes

_SECONDS_AFTER_A_SOLVE = 8
_MOST_NAMES = 13


def _title(game: "Soundalikes") -> str:
    puzzles = PUZZLES_A_TURN * len(game.order)
    return f"{game.round_title()}, puzzle {puzzles - len(game.to_play)} of {puzzles}"


def _team_solvers(game: "Soundalikes") -> list[str]:
    return [p for p in game.puzzle.solvers if game.roster.side_of(p) == game.turn.side]


def _teams_with_a_steal(game: "Soundalikes") -> list[str]:
    """Return the rival teams that solved the puzzle before the answer appeared in chat."""
    return [side for side in game.roster.sides(game.puzzle.fair_solvers) if side != game.turn.side]


def _half_of_team_solved(game: "Soundalikes") -> bool:
    fair = set(game.puzzle.fair_solvers)
    return len(fair.intersection(_team_solvers(game))) >= game.turn.half


def own_team(game: "Soundalikes", move: Move) -> Panel:
    side = game.require_seat(move.person)
    others = [player for player in game.roster.members(side) if player != move.player]
    mates = (", with ", game.names(others, 50)) if others else ""
    return note(("You play for ", Bold(game.roster.name(side)), mates, "."))


class Teams(Phase["Soundalikes"]):
    name = "teams"
    seconds = 12
    runs_its_length = True
    ends = "The first puzzle comes"

    def prompt(self, game: "Soundalikes") -> Panel:
        roster = game.roster
        return Panel(
            "🗣️ The teams",
            bullets(
                "Everyone guesses every puzzle, privately.",
                "On your team's puzzle: 1 point, and 1 more if half of you get it.",
                "On theirs: bank a steal. It pays 1 if they miss.",
            ),
            fields=[
                Item(roster.name(side), game.names(roster.members(side), _MOST_NAMES))
                for side in game.order
            ],
            buttons=(game.which_team_button(),),
            tone=Tone.PLAY,
        )


class TeamHeat(Heat["Soundalikes"]):
    name = "team_heat"

    def length(self, game: "Soundalikes") -> float:
        return game.options.timer / PUZZLES_A_TURN

    def open(self, game: "Soundalikes", at: Moment) -> float:
        """Set how many solves the team needs for its second point, and return the phase's length.

        Only active members are counted, so that idle players do not hurt their team.
        """
        here = set(game.roster.members(game.turn.side)).intersection(game.active())
        game.turn.half = max(1, (len(here) + 1) // 2)
        return super().open(game, at)

    def guessers(self, game: "Soundalikes") -> list[str]:
        solvers = set(game.puzzle.solvers)
        return [player for player in game.roster.present() if player not in solvers]

    def finished(self, game: "Soundalikes") -> bool:
        """Return True if nobody is left to wait for.

        Once the answering team has solved the puzzle, only its members are awaited. Until then
        every team is, so that a team cannot cut the others' steal short by giving up.
        """
        sides = game.roster.sides(self.awaited(game))
        return game.turn.side not in sides if _team_solvers(game) else not sides

    def close(self, game: "Soundalikes", at: Moment) -> None:
        super().close(game, at)
        if _team_solvers(game):
            game.award(game.turn.side, 1 + _half_of_team_solved(game))
        else:
            for side in _teams_with_a_steal(game):
                game.award(side, 1)

    def prompt(self, game: "Soundalikes") -> Panel:
        team, got = Bold(game.roster.name(game.turn.side)), len(_team_solvers(game))
        bonus = (
            "both points"
            if _half_of_team_solved(game)
            else f"it takes {game.turn.half} for 2 points"
        )
        return Panel(
            status=lines(
                (team, f": {got} solved, {bonus}." if got else ": your puzzle. Say it aloud!"),
                "" if got else "Everyone else: solve it too, to bank a steal.",
                self.how_to_guess(game),
                self.gave_up(game),
            ),
            buttons=(*self.buttons(game), game.which_team_button()),
            tone=Tone.PLAY,
        ).plus(*game.puzzle.blocks(f"🗣️ {_title(game)}"))

    def solve(self, game: "Soundalikes", puzzle: Puzzle, move: Move, at: Moment) -> Reply:
        was_solved, solve = bool(_team_solvers(game)), self.note_solve(game, puzzle, move, at)
        team = game.roster.name(game.turn.side)
        if game.roster.side_of(move.player) != game.turn.side:
            if solve.spoiled:
                return note("That is right, but it is in the chat, so it banks nothing.")
            if was_solved:
                return note(f"Yes! But {team} has it too, so there is nothing to steal.")
            return note(f"Yes! Your steal is banked. It pays if {team} misses, so keep it quiet.")
        # If a rival's spoiler cost the team its bonus, spoiling would be the way to win.
        solve.spoiled &= game.roster.side_of(puzzle.spoiled_by) == game.turn.side
        if not was_solved:
            game.clock.length = solve.seconds + _SECONDS_AFTER_A_SOLVE * game.options.slow
        if solve.spoiled:
            return note("Yes! It is in the chat, so it counts only for your team's first point.")
        return note(f"Yes! {team} has {counted(1 + _half_of_team_solved(game), 'point')} for it.")

    def on_chat(self, game: "Soundalikes", move: Move, at: Moment) -> Reply:
        if not self.spoils(game, move, at):
            return super().on_chat(game, move, at)
        if move.player not in game.puzzle.solvers:
            self.solve(game, game.puzzle, move, at)
        next(one for one in game.puzzle.solves if one.player == move.player).spoiled = True
        ours = game.roster.side_of(move.player) == game.turn.side
        worth = "counts only for your team's first point" if ours else "banks nothing"
        return note(f"That is right, but in the open it {worth}. {USE_THE_BUTTON}")


class TeamAnswer(Answer):
    name = "answer"
    seconds = 7

    def title(self, game: PuzzleGame) -> str:
        return _title(cast("Soundalikes", game))


def recap(game: "Soundalikes") -> Text:
    team, solvers = game.roster.name(game.turn.side), _team_solvers(game)
    if solvers:
        half = " Half of the team got it!" if _half_of_team_solved(game) else ""
        return how_it_went(game, (f"✓ {team}: ", game.names(solvers, 6), f".{half}"))
    stolen = (
        (" Stolen by ", game.names(thieves), "!") if (thieves := _teams_with_a_steal(game)) else ""
    )
    return how_it_went(game, (f"✗ {team} missed it.", stolen))


TEAMS, TEAM_HEAT, TEAM_ANSWER = Teams(), TeamHeat(), TeamAnswer()

"""The team game for six or more, in which every puzzle counts for every team.

The team with the largest share of solvers takes the puzzle, and a tie goes to the first solve.
"""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from bot.engine.phase import Moment, Move, Phase
from bot.games.soundalikes.heat import USE_THE_BUTTON, Answer, Heat, how_it_went
from bot.games.soundalikes.puzzle import Puzzle, Share
from bot.games.soundalikes.puzzles import PuzzleGame
from bot.games.soundalikes.turn import PUZZLES_A_TURN
from bot.messages.panels import Form, Item, Panel, Reply, Tone, note
from bot.messages.text import Bold, Text, bullets, in_chat, lines

if TYPE_CHECKING:
    from bot.games.soundalikes.game import Soundalikes

PUZZLES_A_ROUND = 6
_RECENT_PUZZLES = 3
"""How many puzzles back a guess still makes a player count towards their team's share."""
_MOST_NAMES = 13
_THE_RULE = "The team with the larger share of solvers takes the point."
_RULE_HAS_CHANGED = "I have been updated: every puzzle now counts for every team. Scores stand."


def _title(game: "Soundalikes") -> str:
    number = PUZZLES_A_ROUND - len(game.levels)
    return f"{game.round_title()}, puzzle {number} of {PUZZLES_A_ROUND}"


def _fraction(share: Share) -> Fraction:
    return Fraction(share.solved, share.out_of or 1)


def _counted_solvers(game: "Soundalikes") -> list[str]:
    """Return the players whose solves count, in the order in which they solved the puzzle."""
    return [player for player in game.puzzle.fair_solvers if player not in game.roster.banned]


def _shares(game: "Soundalikes") -> list[Share]:
    """Return each team's share of solvers, best first. The earlier solve breaks a tie."""
    roster = game.roster
    guessers = [
        player
        for player, puzzle in game.last_guessed.items()
        if game.turns - puzzle < _RECENT_PUZZLES and player not in roster.banned
    ]
    solving = [roster.side_of(player) for player in _counted_solvers(game)]
    guessing = [roster.side_of(player) for player in guessers]
    shares = (
        Share(side=side, solved=solving.count(side), out_of=guessing.count(side))
        for side in dict.fromkeys([*solving, *game.order])
    )
    return sorted(shares, key=_fraction, reverse=True)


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
            game.heading("The teams"),
            bullets(
                "Everyone guesses every puzzle, privately.",
                f"{_THE_RULE} A tie goes to the first solve.",
                in_chat(
                    "In a voice channel, mute yourself before you say a clue aloud.",
                    elsewhere="Say each clue quietly, so that the other team does not overhear.",
                ),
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
        """Stop counting the players who have left, and return the phase's length.

        A player who leaves during a puzzle still counts in it, so leaving cannot raise a share.
        """
        guessed = game.last_guessed.items()
        game.last_guessed = {p: puzzle for p, puzzle in guessed if game.roster.is_seated(p)}
        return super().open(game, at)

    def guessers(self, game: "Soundalikes") -> list[str]:
        solvers = set(game.puzzle.solvers)
        return [player for player in game.roster.present() if player not in solvers]

    def standing_form(self, game: "Soundalikes", player: str) -> Form | None:
        """Name the player's team on the form, since pressing Guess puts an onlooker in one."""
        form = super().standing_form(game, player)
        team = form and game.roster.name(game.roster.side_of(player))
        return form and replace(form, hint=f"You are guessing for {team}.")

    def close(self, game: "Soundalikes", at: Moment) -> None:
        super().close(game, at)
        for player in (*game.puzzle.solvers, *game.this_phase.attempted, *game.done):
            game.last_guessed[player] = game.turns
        if solvers := _counted_solvers(game):
            game.puzzle.shares = _shares(game)
            game.award(game.puzzle.shares[0].side, 1)
            first = game.roster.side_of(solvers[0])
            game.first_solves[first] = game.first_solves.get(first, 0) + 1

    def prompt(self, game: "Soundalikes") -> Panel:
        solving = [game.roster.side_of(player) for player in _counted_solvers(game)]
        so_far = (f"{game.roster.name(side)} {solving.count(side)}" for side in game.order)
        return Panel(
            status=lines(
                _RULE_HAS_CHANGED if game.began_with_steals else "",
                f"Say it aloud! {_THE_RULE}",
                f"Solved so far: {', '.join(so_far)}." if solving else "",
                self.how_to_guess(game),
                self.gave_up(game),
            ),
            buttons=(*self.buttons(game), game.which_team_button()),
            tone=Tone.PLAY,
        ).plus(*game.puzzle.blocks(game.heading(_title(game))))

    def solve(self, game: "Soundalikes", puzzle: Puzzle, move: Move, at: Moment) -> Reply:
        solve, side = self.note_solve(game, puzzle, move, at), game.roster.side_of(move.player)
        # A spoiler shuts out only their teammates. If it shut out rivals, spoiling would win.
        by_a_teammate = game.roster.side_of(puzzle.spoiled_by) == side
        solve.spoiled &= by_a_teammate and puzzle.spoiled_by != move.player
        if solve.spoiled:
            return note("That is right, but a teammate put it in the chat, so it does not count.")
        return note(f"Yes! That counts for {game.roster.name(side)}. Keep it to yourself.")

    def on_chat(self, game: "Soundalikes", move: Move, at: Moment) -> Reply:
        if not self.spoils(game, move, at):
            return super().on_chat(game, move, at)
        if move.player not in game.puzzle.solvers:
            self.solve(game, game.puzzle, move, at)
        cost = "Now that it is in the chat, your teammates' later solves do not count."
        return note(f"That is right. {cost} {USE_THE_BUTTON}")


class TeamAnswer(Answer):
    name = "answer"
    seconds = 7

    def title(self, game: PuzzleGame) -> str:
        return _title(cast("Soundalikes", game))


def _share_line(game: "Soundalikes", share: Share) -> str:
    solved = f"{share.solved} of {share.out_of} solved it" if share.out_of else "nobody guessed"
    return f"{game.roster.name(share.side)}: {solved}."


def recap(game: "Soundalikes") -> Text:
    """Describe the puzzle that has just closed: each team's share, and who took the point."""
    shares = game.puzzle.shares
    if not shares:
        return how_it_went(game, "" if game.puzzle.solvers else "Nobody got it, so nobody scores.")
    best, *others = shares
    is_level = any(_fraction(other) == _fraction(best) for other in others)
    why = "The shares are level, and it solved first." if is_level else ""
    taken = ("✓ ", Bold(game.roster.name(best.side)), f" takes the point. {why}".rstrip())
    return how_it_went(game, lines(*(_share_line(game, share) for share in shares), taken))


TEAMS, TEAM_HEAT, TEAM_ANSWER = Teams(), TeamHeat(), TeamAnswer()

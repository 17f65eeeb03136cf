"""The rules of Soundalikes for teams, or for two or three players."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.authority import is_in_charge
from bot.engine.lobby import LOBBY
from bot.engine.options import Options
from bot.engine.outcome import Ending
from bot.engine.phase import Moment, Move, Phase
from bot.engine.ranking import in_first_place
from bot.games.soundalikes import all_play, manual
from bot.games.soundalikes.all_play import PUZZLES_A_ROUND, TEAM_ANSWER, TEAM_HEAT, TEAMS
from bot.games.soundalikes.options import SoundalikesOptions
from bot.games.soundalikes.puzzle import Puzzle
from bot.games.soundalikes.puzzles import REVEAL, PuzzleGame
from bot.games.soundalikes.turn import (
    PUZZLES_A_TURN,
    SOLVING,
    STEALING,
    TIE_BREAK,
    Turn,
    puzzle_key,
    puzzle_title,
)
from bot.messages.panels import Button, Heading, Panel, Paragraph, Reply, Tone
from bot.messages.refusal import Refusal
from bot.messages.text import Text, lines, printed
from bot.packs.dealer import Dealer
from bot.ports.events import Person

_ENOUGH_FOR_TEAMS, _ENOUGH_FOR_ALL_TO_PLAY = 4, 6
_USUAL_ALL_PLAY_ROUNDS = 3


class Soundalikes(PuzzleGame):
    name = "soundalikes"
    title = "Soundalikes"
    aliases = ("soundalike", "mad gab")
    pitch = "Say nonsense aloud until it turns into a phrase. Team against team."
    in_brief = manual.IN_BRIEF
    rules = manual.RULES
    phases = (SOLVING, STEALING, REVEAL, TIE_BREAK, TEAMS, TEAM_HEAT, TEAM_ANSWER)
    fewest_players = 2
    night_rounds = 2
    points_a_round = 4

    options: SoundalikesOptions
    order: list[str] = []
    """The sides in this round. Each has one turn, unless everyone plays every puzzle."""
    to_play: list[str] = []
    levels: list[str] = []
    """The difficulty of each puzzle in a turn, the same for every side so that a round is fair.

    In an all-play game, it holds the difficulty of each puzzle still to come in this round.
    """
    turn: Turn = Turn()
    turns: int = 0
    """How many turns have begun. In an all-play game, each puzzle is a turn."""
    tied: list[str] = []
    all_play: bool = False
    """True if everyone answers every puzzle. This is decided when the game starts."""
    last_guessed: dict[str, int] = {}
    """In an all-play game, the last turn in which each player guessed or gave up."""
    first_solves: dict[str, int] = {}
    """In an all-play game, how many puzzles each team was the first to solve."""
    began_with_steals: bool = False
    """True if an all-play game began under an earlier version's rule, so players must be told."""

    @classmethod
    def rules_in_brief(cls, options: Options) -> tuple[str, ...]:
        assert isinstance(options, SoundalikesOptions)
        if options.lets_everyone_play:
            return cls.in_brief
        return manual.turns_in_brief(
            has_a_coach=options.coach == "human", steals_from_memory=options.steal == "memory"
        )

    def which_team_button(self) -> Button:
        return replace(self.button("Which team am I on?", "which_team"), lasting=not self.turns)

    @property
    def is_a_duel(self) -> bool:
        return not self.teams and len(self.order) <= 2

    @property
    def bot_coaches(self) -> bool:
        return not (self.turn.coach or self.is_a_duel)

    @property
    def _all_would_play(self) -> bool:
        if self.started:
            return self.all_play
        enough = len(self.roster.present()) >= _ENOUGH_FOR_ALL_TO_PLAY
        return self.options.lets_everyone_play and enough

    @property
    def usual_target(self) -> int | None:
        return None if self._all_would_play else 30

    @property
    def usual_rounds(self) -> int | None:
        return _USUAL_ALL_PLAY_ROUNDS if self._all_would_play else None

    def round_seconds(self, players: int) -> float:
        if self._all_would_play:
            return PUZZLES_A_ROUND * (TEAM_HEAT.length(self) + TEAM_ANSWER.seconds)
        sides = self.options.teams or (players if players < _ENOUGH_FOR_TEAMS else 2)
        return sides * (0.7 * self.options.timer + 2 * REVEAL.seconds)

    def check(self, dealer: Dealer) -> None:
        if not self.live:
            fix = "Turns need everyone there at once. Play the race instead, or add pace=live."
            raise Refusal("bad_option", fix)
        super().check(dealer)

    def after(self, phase: Phase, at: Moment) -> Phase | None:
        if phase is LOBBY:
            self._make_teams()
            self.all_play = self._all_would_play
            if self.all_play:
                self._next_round(at)
                return TEAMS
        elif phase is TEAM_HEAT:
            return TEAM_ANSWER
        elif phase is SOLVING:
            if len(self.puzzles) < PUZZLES_A_TURN and self.turn.left > 0:
                self.draw(self.levels[len(self.puzzles)], at)
                return SOLVING
            return STEALING if STEALING.awaited(self) else REVEAL
        elif phase is STEALING:
            return REVEAL
        elif phase is TIE_BREAK:
            return self._break_tie(at)
        elif self._game_is_up():
            if not self.won or len(self.leaders()) < 2:
                return None
            self.tied, self.puzzles, self.gains = self.leaders(), [], {}
            self.play_on()
            return self._break_tie(at)
        return self._next_puzzle_for_all(at) if self.all_play else self._next_turn(at)

    def _make_teams(self) -> None:
        players = self.roster.present()
        if not self.teams and len(players) >= _ENOUGH_FOR_TEAMS:
            # People first, so that each team gets its share of them.
            for number, player in enumerate(
                sorted(players, key=lambda p: self.roster.seats[p].computer)
            ):
                self.roster.seats[player].team = number % 2

    def _game_is_up(self) -> bool:
        """End the round if it is over, and return True if that also ends the game."""
        self.to_play = [side for side in self.to_play if self.roster.members(side)]
        if self._round_goes_on():
            return False
        self.note_who_acted(self.roster.present())
        return self.end_if_due()

    def _round_goes_on(self) -> bool:
        if self.all_play:
            return bool(self.levels) and not self.reached_target()
        # Three players always finish the round, whatever the preset.
        sudden = not self.options.equal_turns and (self.teams or self.is_a_duel)
        return bool(self.to_play) and not (sudden and self.reached_target())

    def leaders(self) -> list[str]:
        """Return the sides with the best score, and of those, the most first solves."""
        return in_first_place({side: self.first_solves.get(side, 0) for side in super().leaders()})

    def _next_round(self, at: Moment) -> None:
        self.begin_round()
        here = self.roster.sides(self.roster.present() if self.teams else self.active())
        self.order = sorted(here) if self.teams else here or self.roster.present()
        self.to_play = [] if self.all_play else list(self.order)
        puzzles = PUZZLES_A_ROUND if self.all_play else PUZZLES_A_TURN
        self.levels = sorted(self.next_level(at) for _ in range(puzzles))

    def _next_puzzle_for_all(self, at: Moment) -> Phase:
        if not self.levels:
            self._next_round(at)
        self.turns += 1
        self.puzzles, self.gains = [], {}
        self.draw(self.levels.pop(0), at)
        return TEAM_HEAT

    def _next_turn(self, at: Moment) -> Phase:
        if not self.to_play:
            self._next_round(at)
        side = self.to_play.pop(0)
        self.turns += 1
        self.puzzles, self.gains = [], {}
        self.turn = self._assign_roles(side)
        self.draw(self.levels[0], at)
        return SOLVING

    def _assign_roles(self, side: str) -> Turn:
        """Create a side's turn, choosing its lead guesser, its coach and who may steal.

        Each role passes to the next player every round.
        """
        turn = Turn(side=side, left=self.options.timer * self.options.slow)
        following = self.order[(self.order.index(side) + 1) % len(self.order)]
        turn.stealers = "" if self.is_a_duel or following == side else following
        members, thieves = self.roster.members(side), self.roster.members(turn.stealers)
        if self.options.coach == "human":
            people = self.roster.people()
            teammates = (
                [player for player in members if player in people] if len(members) > 1 else []
            )
            others = [player for player in people if player not in members]
            neutral = [player for player in others if player not in thieves]
            turn.coach = self._rotated(teammates or neutral or others)
        turn.lead = self._rotated(self._role_candidates(members, turn.coach))
        if self.options.steal == "memory":
            turn.stealer = self._rotated(self._role_candidates(thieves, turn.coach))
        return turn

    def _role_candidates(self, players: list[str], coach: str) -> list[str]:
        """Return the players who could take a role, leaving out the coach.

        Active people are preferred, then idle people, and computer players come last.
        """
        free = [player for player in players if player != coach]
        people = [player for player in free if not self.roster.seats[player].computer]
        return [player for player in people if player in self.active()] or people or free

    def _rotated(self, players: Sequence[str]) -> str:
        return players[(self.round - 1) % len(players)] if players else ""

    def _break_tie(self, at: Moment) -> Phase | None:
        if self.puzzles and self.puzzle.solvers:
            self.end(Ending.FINISHED, self.roster.sides(self.puzzle.solvers))
        elif len(self.puzzles) == PUZZLES_A_TURN:
            self.end(Ending.FINISHED, self.tied if self.anyone_scored else ())
        else:
            self.draw(self.next_level(at), at)
        return None if self.ending else TIE_BREAK

    def on_which_team(self, move: Move, at: Moment) -> Reply:
        return all_play.own_team(self, move)

    # The host's award.

    def claims(self) -> list[tuple[int, str]]:
        if self.all_play:
            teams = [] if self.puzzle.solvers else self.order
            return [(0, side) for side in teams if self.roster.members(side)]
        sides = [side for side in (self.turn.side, self.turn.stealers) if self.roster.members(side)]
        unsolved = (place for place, puzzle in enumerate(self.puzzles) if not puzzle.solvers)
        return [(place, side) for place in unsolved for side in sides]

    def menu_buttons(self, person: Person) -> list[Button]:
        if self.phase is not SOLVING or not is_in_charge(self, person):
            return []
        return [self.button("Award this puzzle", "correct", len(self.puzzles) - 1)]

    # What the channel sees.

    def backdrop(self) -> list[Panel]:
        if self.tied or self.won or self.all_play:
            return []
        live = self.phase is SOLVING and not self.ending
        past = self.puzzles[:-1] if live else self.puzzles
        return [self._past_panel(place, puzzle) for place, puzzle in enumerate(past)]

    def _past_panel(self, place: int, puzzle: Puzzle) -> Panel:
        text: Text = self._outcome(puzzle)
        if not puzzle.solvers and self.phase is not REVEAL:
            clue = "The clue is hidden." if self.turn.stealer else printed(puzzle.card.clue)
            text = lines(clue, "Passed." if puzzle.passed else "Not solved in time.")
        tone = Tone.GOOD if puzzle.solvers else Tone.PLAIN
        title = Heading(puzzle_title(self, place), small=True)
        return Panel(tone=tone, key=puzzle_key(self, place)).plus(title, Paragraph(text))

    def _outcome(self, puzzle: Puzzle) -> Text:
        if not puzzle.solvers:
            return ("✗ ", puzzle.revealed(), ", not solved")
        solver = puzzle.solvers[0]
        side = self.roster.side_of(solver)
        how = "solved" if self.tied or side == self.turn.side else "stolen"
        return (
            "✓ ",
            puzzle.revealed(),
            f", {how} by ",
            self.roster.shown(side if self.turn.coach else solver),
        )

    def _how_first_solves_broke_the_tie(self) -> Text:
        beaten = [side for side in super().leaders() if side not in self.leaders()]
        if not (beaten and self.winners):
            return ""
        theirs = max(self.first_solves.get(side, 0) for side in beaten)
        more = f", and had more first solves: {self.first_solves[self.winners[0]]} to {theirs}."
        return (self.names(self.winners), " finished level with ", self.names(beaten), more)

    def recap(self) -> Text:
        if self.tied:
            return ("Tie-break: ", self._outcome(self.puzzle))
        if self.won:
            return self._how_first_solves_broke_the_tie()
        if self.all_play:
            return all_play.recap(self)
        outcomes = (lines(self._outcome(one), self.remarks_on(one)) for one in self.puzzles)
        bonus = f"⚡ All three in {int(self.turn.used)} seconds: +{self.turn.bonus}"
        return lines(*outcomes, bonus if self.turn.bonus else "")

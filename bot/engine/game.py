"""The base class of every game. A game adds its own state, and says which phase follows which."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from typing import ClassVar, cast

from pydantic import BaseModel, ConfigDict

from bot.engine import texts
from bot.engine.clock import Clock, Dice
from bot.engine.dealing import check_packs, chosen_cards
from bot.engine.highlights import Highlights
from bot.engine.night import Night
from bot.engine.options import Options
from bot.engine.outcome import Ending, Past
from bot.engine.parts import Length, Moderation, Named, Pause, Scheduled, ThisPhase, Thread
from bot.engine.phase import Moment, Phase
from bot.engine.ranking import in_first_place
from bot.engine.roster import Roster
from bot.engine.transcript import PlayerText, Transcript
from bot.engine.upgrades import FORMAT
from bot.language.blocked import BlockedWords
from bot.messages.actions import GameAction
from bot.messages.panels import Button, Form, Panel
from bot.messages.refusal import Refusal
from bot.messages.text import Text, counted, listed
from bot.packs.cards import Card
from bot.packs.dealer import C, Dealer
from bot.packs.deck import Deck
from bot.ports.events import Person


class Game(BaseModel):
    """All of one game's state, with its clock and dice. This is everything that is saved."""

    # A game's validator is built when it is first played, not at every start.
    model_config = ConfigDict(defer_build=True)

    name: ClassVar[str]
    title: ClassVar[str]
    deck: ClassVar[Deck] = Deck(Card)  # type: ignore[type-abstract]
    """The cards that the game deals. By default it has none."""
    aliases: ClassVar[tuple[str, ...]] = ()
    pitch: ClassVar[str]
    in_brief: ClassVar[tuple[str, str, str]]
    """The usual rules in three lines. Players are shown them through `rules_in_brief`."""
    rules: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Headings and paragraphs, for help, if three lines are not enough."""
    featured: ClassVar[bool] = False
    """Whether the game is on the first page of the menu."""
    night_rounds: ClassVar[int | None] = 3
    """How many rounds the game lasts in a night, or None if it cannot be part of one."""
    keeps_best_runs: ClassVar[bool] = False
    """Whether `past` is given the best runs of the groups that the host has played in."""
    unit: ClassVar[str] = "point"
    most_players: ClassVar[int] = 100
    phases: ClassVar[Sequence[Phase]]
    moves: ClassVar[frozenset[str]]
    """Every verb that the game accepts. `engine.prepare` fills this in."""
    fewest_players: ClassVar[int] = 1
    round_name: ClassVar[str] = "Round"
    empty_rounds_allowed: ClassVar[int] = 2
    points_a_round: ClassVar[float] = 0
    """Roughly what the leader scores in a round. The lobby estimates the length from it."""

    save_format: int = FORMAT
    id: str
    options: Options
    dice: Dice
    roster: Roster = Roster()
    past: Past = Past()
    night: Night | None = None
    schedule: Scheduled | None = None
    unattended: bool = False
    """True if only computers play, so nothing waits for a host."""
    thread: Thread = Thread()
    length: Length = Length()
    moderation: Moderation = Moderation()

    phase_name: str = "lobby"
    step: int = 0
    """How many phases have begun. Buttons, forms and timers carry this number."""
    clock: Clock = Clock()
    pause: Pause = Pause()
    this_phase: ThisPhase = ThisPhase()
    done: list[str] = []
    """Who has said that they have finished with this phase."""

    round: int = 0
    empty_rounds: int = 0
    """How many rounds in a row no person has played."""
    seconds_played: float = 0
    scores: dict[str, int] = {}
    gains: dict[str, int] = {}
    """What each side has scored in this round."""
    own_cards_dealt: dict[str, int] = {}
    """For each deck, the last round that dealt one of the community's own cards."""
    highlights: Highlights = Highlights()
    has_written: bool = False
    """True once there is something to put in a book."""

    ending: Ending | None = None
    winners: list[str] = []
    won: bool = False
    """True if the game was played to its end. In a night, the table then goes on."""

    # What each game decides.

    @abstractmethod
    def after(self, phase: Phase, at: Moment) -> Phase | None:
        """Return the phase that follows this one, or None once `end` has been called."""

    @classmethod
    def rules_in_brief(cls, options: Options) -> tuple[str, ...]:
        """Return a few lines that give the rules of a game with these options."""
        return cls.in_brief

    @property
    def usual_target(self) -> int | None:
        """The score that ends the game when the options give it no length."""
        return None

    @property
    def usual_rounds(self) -> int | None:
        """How many rounds the game lasts when the options give it no length."""
        return None

    def enter_score(self, side: str) -> None:
        """Put a side on the scoreboard with no points, unless it is there already."""
        self.scores.setdefault(side, 0)

    @property
    def deal_size(self) -> int:
        """The fewest cards that the game can be played with."""
        return 0

    @classmethod
    def pack_names(cls, dealer: Dealer) -> list[str]:
        return list(dealer.packs(cls.deck))

    def check(self, dealer: Dealer) -> None:
        """Refuse to open a table whose options cannot work."""
        check_packs(self, dealer)

    def player_texts(self) -> Iterator[PlayerText]:
        """List everything that players have typed which the game holds, and shows or may show."""
        return iter(())

    def deal_in(self, player: str, at: Moment) -> None:
        """Give a latecomer whatever they need to play this round."""

    def backdrop(self) -> list[Panel]:
        """Return the panels that stand above the live one, such as this round's stories."""
        return []

    @property
    def is_revealing(self) -> bool:
        """True while the round is scored but its result is still a secret."""
        return False

    @property
    def backdrop_has_scores(self) -> bool:
        """True if the backdrop shows the final scores, so that a night need not repeat them."""
        return False

    def recap(self) -> Text:
        """Describe how the round that was just scored went."""
        return ""

    def own_result(self) -> Text:
        """Return what replaces the winner and the scores, where nobody plays against anybody."""
        return ""

    def run_to_keep(self) -> tuple[str, int] | None:
        """Return the group that played and its score, if the run counts towards their best."""
        return None

    def may_hold_back(self, person: str) -> bool:
        """Return True if this person's report counts towards holding a text back."""
        return self.roster.is_seated(person)

    def why_too_few_to_vote(self) -> str:
        """Return the lobby's warning that too few sides are here to vote, or "" if enough are."""
        return ""

    def games_for_so_few(self) -> dict[str, str]:
        """Return the games that the lobby offers instead of this one, by their buttons' labels."""
        return {}

    @property
    def names_a_winner(self) -> bool:
        """False if the game is too short to have a winner, and so only shows its scores."""
        return True

    @property
    def expected_points_a_round(self) -> float:
        return self.points_a_round

    def offers(self, player: str, verb: str, arg: str) -> bool:
        """Return False for a button that is not for this player, such as a vote for their own."""
        return True

    def menu_buttons(self, person: Person) -> list[Button]:
        return []

    def round_seconds(self, players: int) -> float:
        """Estimate how long a round takes, for the lobby. With 0, the lobby gives no estimate."""
        return 0

    def standing_form(self, player: str) -> Form | None:
        """Return the form that replaces one which `stays_open`, once the player has sent it."""
        return None

    # What all games share.

    @classmethod
    def options_type(cls) -> type[Options]:
        return cast("type[Options]", cls.model_fields["options"].annotation)

    @classmethod
    @cache
    def _phases_by_name(cls) -> dict[str, Phase]:
        return {phase.name: phase for phase in cls.phases}

    @property
    def phase(self) -> Phase:
        return self._phases_by_name()[self.phase_name]

    @property
    def against_the_clock(self) -> bool:
        return any(phase.against_the_clock for phase in self.phases)

    @property
    def seats(self) -> int:
        return min(self.options.seats, self.most_players)

    @property
    def solo(self) -> bool:
        return self.most_players == 1

    @property
    def owner(self) -> str:
        """The id of the person who scheduled the game, or "" if nobody did."""
        return self.schedule.owner if self.schedule else ""

    @property
    def started(self) -> bool:
        return self.round > 0

    @property
    def target(self) -> int | None:
        options = self.options
        return options.target or (None if options.rounds or options.minutes else self.usual_target)

    @property
    def rounds(self) -> int | None:
        options = self.options
        return options.rounds or (None if options.target or options.minutes else self.usual_rounds)

    def cards_from(self, dealer: Dealer, packs: Sequence[str]) -> list[Card]:
        return dealer.deck(self.deck, packs)

    def cards_in_play(self, dealer: Dealer, kind: type[C]) -> list[C]:
        """Return the cards to deal from, or the built-in deck if the chosen packs have shrunk."""
        cards = chosen_cards(self, dealer)
        if len(cards) < self.deal_size:
            cards = self.cards_from(dealer, self.deck.main_packs)
        return cast("list[C]", cards)

    @property
    def teams(self) -> int:
        """The number of teams. A game may make its own when the options ask for none."""
        return self.options.teams or len({s.team for s in self.roster.seats.values()} - {None})

    def goal(self) -> str:
        goals = (
            f"first to {self.target}" if self.target else "",
            counted(self.rounds, self.round_name.lower()) if self.rounds else "",
            counted(self.options.minutes, "minute") if self.options.minutes else "",
        )
        return " or ".join(filter(None, goals))

    @property
    def live(self) -> bool:
        """True if everyone plays at once, so that speed can be rewarded and trials held."""
        return self.options.pace != "day"

    @property
    def still_filling(self) -> bool:
        """True while a day-long game waits for more players, who may not have woken up yet."""
        return not (self.live or self.unattended) and (self.round == 1 or not self.roster.people())

    @property
    def takes_a_day(self) -> bool:
        return not self.live and self.phase.takes_a_day

    @property
    def waits_for_host(self) -> bool:
        """True if the host ends this phase. A phase played against the clock keeps its timer."""
        paced = self.options.pace == "host" and self.roster.host is not None
        return paced and self.started and not self.phase.against_the_clock

    def named_round(self) -> str:
        """Return the game's title and the round's, for the head of a prompt."""
        return f"{self.title} · {self.round_title()}"

    def round_title(self) -> str:
        rounds = self.rounds
        return f"{self.round_name} {self.round}" + (
            f" of {rounds}" if rounds and self.round <= rounds else ""
        )

    def key(self, name: str) -> str:
        """Make a panel's key. The games of a night share a channel, so each has its own keys."""
        return f"{self.night.at}.{name}" if self.night else name

    def action(self, verb: str, arg: object = "") -> str:
        return str(GameAction(self.id, self.step, verb, str(arg)))

    def button(self, label: str, verb: str, arg: object = "", *, primary: bool = False) -> Button:
        return Button(label, self.action(verb, arg), primary)

    def active(self) -> list[str]:
        return self.roster.active(self.round)

    def names(self, sides: Sequence[str], most: int = 12) -> Text:
        return listed([self.roster.shown(side) for side in sides], most=most)

    def has_seat_for(self, player: str) -> bool:
        return self.roster.is_seated(player) or len(self.roster.present()) < self.seats

    def seat(self, person: Person, at: Moment) -> None:
        """Seat a newcomer, or welcome back someone who left or went quiet."""
        roster = self.roster
        if not self.has_seat_for(person.id):
            seats = counted(self.seats, "seat")
            raise Refusal("full", f"The table is full ({seats}). You can still watch and vote.")
        roster.admit(person, self.teams, self.round)
        if self.started:
            self.enter_score(roster.side_of(person.id))
            self.deal_in(person.id, at)

    def require_seat(self, person: Person) -> str:
        """Return the side that this person plays for, or refuse if they have no seat."""
        if not self.roster.is_seated(person.id):
            join = self.button("Join", "join", primary=True)
            raise Refusal("not_seated", "That is for players. Join the game first.", join)
        return self.roster.side_of(person.id)

    def mark_done(self, player: str) -> None:
        if player not in self.done:
            self.done.append(player)

    def begin_round(self) -> None:
        self.round += 1
        self.gains = {}
        texts.drop_old_reports(self)
        for side in self.roster.sides(self.roster.present()):
            self.enter_score(side)

    def award(self, side: str, points: int) -> None:
        self.scores[side] = self.scores.get(side, 0) + points
        self.gains[side] = self.gains.get(side, 0) + points

    def note_who_played(self, players: Sequence[str]) -> None:
        """Mark who played, with their teams, and count the rounds in which no person did."""
        seats = self.roster.seats
        sides = set(map(self.roster.side_of, players))
        teammates = (p for p in self.roster.present() if self.roster.side_of(p) in sides)
        for player in (*players, *teammates):
            seats[player].played = True
        lively = any(self.unattended or not seats[player].computer for player in players)
        self.empty_rounds = 0 if lively else self.empty_rounds + 1
        if self.options.fanfare and not self.night:
            self.highlights.note_places(self.contenders())

    def note_who_acted(self, players: Sequence[str]) -> None:
        """Call `note_who_played` with those of these players who made any move in this round."""
        seats = self.roster.seats
        acted = (player for player in players if seats[player].acted_in == self.round)
        self.note_who_played([player for player in acted if player not in self.roster.banned])

    @property
    def gone_quiet(self) -> bool:
        return self.empty_rounds >= self.empty_rounds_allowed

    def contenders(self) -> dict[str, int]:
        """Return the scores that can win, leaving out anyone who was removed."""
        return {
            side: score for side, score in self.scores.items() if side not in self.roster.banned
        }

    def reached_target(self) -> bool:
        return bool(self.target and max(self.contenders().values(), default=0) >= self.target)

    def reached_goal(self) -> bool:
        rounds, minutes = self.rounds, self.options.minutes
        return bool(
            self.reached_target()
            or (rounds and self.round >= rounds)
            or (minutes and self.seconds_played >= minutes * 60)
        )

    @property
    def anyone_scored(self) -> bool:
        return max(self.contenders().values(), default=0) > 0

    def leaders(self) -> list[str]:
        return in_first_place(self.contenders())

    def end(self, ending: Ending, winners: Sequence[str] = ()) -> None:
        self.ending = ending
        self.winners = list(winners)
        self.won = ending is Ending.FINISHED

    def finish(self) -> None:
        """End the game as its scores stand."""
        has_a_winner = self.anyone_scored and self.names_a_winner
        self.end(Ending.FINISHED, self.leaders() if has_a_winner else ())

    def play_on(self) -> None:
        """Take the ending back, for a tie-break or an encore."""
        self.ending, self.winners, self.won = None, [], False

    def end_if_due(self) -> bool:
        """End the game if it has reached its goal or gone quiet, and return whether it is over.

        The best score above 0 wins, and a tie is shared.
        """
        anyone_played = self.contenders() and any(s.played for s in self.roster.seats.values())
        if self.gone_quiet or (self.reached_goal() and not anyone_played):
            self.end(Ending.IDLE)
        elif self.reached_goal():
            self.finish()
        return self.ending is not None

    # Players' text and names.

    def transcript(self) -> Transcript:
        """Return what players have written that others can see, and the records to store."""
        return texts.transcript_of(self)

    def hide(self, reference: str) -> bool:
        """Take down a text that is on show. Return False if there is none with this reference."""
        found = [text for text in self.player_texts() if text.shown and text.reference == reference]
        texts.remove_texts(self, found)
        return bool(found)

    def strike(self, player: str) -> None:
        """Take down everything that this player has written."""
        texts.remove_texts(self, [text for text in self.player_texts() if text.author == player])

    def mask(self, blocked: BlockedWords) -> None:
        """Mask blocked words in all players' text and names. Words can be blocked in mid-game."""
        texts.mask_texts(self, blocked)
        texts.mask_names(self, blocked)

    def is_held(self, reference: str) -> bool:
        """True if the text has been reported, and must stay out of view until someone decides."""
        report = self.moderation.reports.get(reference)
        return report is not None and report.held_at is not None

    def people_named(self) -> list[Named]:
        """List every name that the game keeps outside its seats."""
        found = [*self.past.champions, self.pause.by, self.moderation.stopped_by]
        for intervention in self.moderation.log:
            found += [intervention.by, intervention.whom]
        return [named for named in found if named]

    def names_person(self, player_id: str) -> bool:
        """True if the game holds this person's name, whether or not they have a seat."""
        is_named = any(named.id == player_id for named in self.people_named())
        return is_named or player_id in self.roster.seats

"""Who is at the table, on which side, and who is host."""

from dataclasses import dataclass, field

from bot.messages.text import NO_NAME, Text, name, told_apart
from bot.ports.events import Person

TEAM_NAMES = ("Otters", "Llamas", "Puffins", "Badgers", "Geckos", "Walruses", "Lemurs", "Yaks")
_COMPUTER_NAMES = ("Beep", "Sprocket", "Gizmo", "Widget", "Pixel", "Clank", "Dot", "Servo")
_MISSED_ROUNDS = 2


def team_side(team: int) -> str:
    return f"team:{team}"


@dataclass(slots=True, kw_only=True)
class Seat:
    name: str
    """The name as it is shown: with a number, if another player has the same one."""
    own_name: str = ""
    """The name without its number, or "" if it has no number."""
    team: int | None = None
    computer: bool = False
    left: bool = False
    acted_in: int = 0
    """The last round in which they did anything."""
    zone: str = ""
    """The player's time zone, if the platform tells it. It is noted only with pace=day."""
    seen_at: float = 0
    """When the player last made a move. It is noted only with pace=day."""
    played: bool = False
    """True once the player has finished a round, so that the game counts for them."""

    def is_active(self, this_round: int) -> bool:
        """True if the player is worth waiting for: still here, and not idle for two rounds."""
        return not self.left and (self.computer or this_round - self.acted_in <= _MISSED_ROUNDS)


@dataclass(slots=True, kw_only=True)
class Roster:
    """The seats at a table, in order of arrival. A side is whoever scores: a team or one player."""

    seats: dict[str, Seat] = field(default_factory=dict)
    host: str | None = None
    banned: list[str] = field(default_factory=list)

    def present(self) -> list[str]:
        return [player for player, seat in self.seats.items() if not seat.left]

    def people(self) -> list[str]:
        return [player for player in self.present() if not self.seats[player].computer]

    def active(self, this_round: int) -> list[str]:
        return [player for player, seat in self.seats.items() if seat.is_active(this_round)]

    def is_active(self, person: str, this_round: int) -> bool:
        return person in self.seats and self.seats[person].is_active(this_round)

    def is_seated(self, person: str) -> bool:
        return person in self.seats and not self.seats[person].left

    def side_of(self, person: str) -> str:
        seat = self.seats.get(person)
        return person if seat is None or seat.team is None else team_side(seat.team)

    def sides(self, players: list[str]) -> list[str]:
        return list(dict.fromkeys(map(self.side_of, players)))

    def members(self, side: str) -> list[str]:
        return [player for player in self.present() if self.side_of(player) == side]

    def has_a_person(self, side: str) -> bool:
        return any(not self.seats[player].computer for player in self.members(side))

    def name(self, side: str) -> str:
        if side in self.seats:
            return self.seats[side].name
        return f"Team {TEAM_NAMES[int(side.removeprefix('team:'))]}"

    def shown(self, side: str) -> Text:
        return name(self.name(side)) if side in self.seats else self.name(side)

    def add(self, player: str, seat: Seat, teams: int) -> None:
        if teams:
            seat.team = min(range(teams), key=lambda team: len(self.members(team_side(team))))
        self.seats[player] = seat

    def share_out(self, teams: int) -> None:
        """Put everyone who is present into this many teams, as evenly as possible."""
        for seat in self.seats.values():
            seat.team = None
        for player in self.present():
            self.add(player, self.seats[player], teams)

    def admit(self, person: Person, teams: int, this_round: int) -> None:
        if person.id in self.banned:
            self.banned.remove(person.id)  # Only those above the host get this far.
        known = self.seats.get(person.id)
        if known is None or (teams and known.team is None):
            self.add(person.id, known or Seat(name=person.name), teams)
        seat = self.seats[person.id]
        seat.left, seat.acted_in = False, this_round
        if seat.name == NO_NAME or known is None:
            self.rename(person.id, person.name)

    def rename(self, player: str, new: str) -> None:
        seat = self.seats[player]
        others = (one.name for one in self.seats.values() if one is not seat)
        seat.name = told_apart(new, others)
        seat.own_name = "" if seat.name == new else new

    def add_computers(self, count: int, teams: int) -> None:
        for number in range(count):
            lap, index = divmod(number, len(_COMPUTER_NAMES))
            called = f"{_COMPUTER_NAMES[index]}{f' {lap + 1}' if lap else ''} (bot)"
            player = f"computer:{number}"
            if player in self.banned:
                self.banned.remove(player)  # It was kicked, and has been asked for again.
            self.add(player, Seat(name=called, computer=True), teams)

    def keep_a_host(self, this_round: int) -> None:
        """Hand over to the longest-seated player if the host has left or gone quiet."""
        active = self.active(this_round)
        if self.host not in active:
            people = self.people()
            here = [player for player in people if player in active]
            self.host = next(iter(here or ([] if self.host in people else people)), self.host)

"""Where each of 0.1.0's modules and classes is now, and the import hook that looks there."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

# Old package, new package, and its modules as "name" or "old>new". One that was split has two rows.
_MOVES = (
    ("bot", "bot", "reception>compat.reception reception>dispatcher"),
    ("bot", "bot.messages", "actions panels refusal text"),
    ("bot", "bot.ports", "events store timekeeper ports>chat meter>metrics"),
    ("bot", "bot", "language.answers games.phases.crowd"),
    ("bot.commands", "bot.commands", "memory>history reading>parsing"),
    ("bot.coordinator", "bot.coordinator", "house>context club>community seating>index"),
    ("bot.coordinator", "bot.coordinator", "direct>direct_messages"),
    ("bot.coordinator", "bot.coordinator.table", "table alarm manners>player_limits"),
    ("bot.coordinator", "bot.coordinator.table", "version>checkpoint saver>checkpoint"),
    ("bot.coordinator", "bot.coordinator", "scribe>table.checkpoint recount>delivery.vote_sync"),
    ("bot.coordinator", "bot.coordinator.delivery", "posts courier>outbox teller>vote_sync"),
    ("bot.coordinator", "bot.coordinator.remote", "post_office>tables envelope>letters"),
    ("bot.coordinator", "bot.coordinator.schedules", "scheduler recurrence"),
    ("bot.games", "bot.engine", "clock controls engine game night options outcome paging phase"),
    ("bot.games", "bot.engine", "roster scoreboard views order>moderation"),
    ("bot.games", "bot.games", "more>court_deck"),
    ("bot.games.phases", "bot.engine", "jury lobby intermission"),
    ("bot.games.phases", "bot.games.phases", "jury>voting"),
    ("bot.games.phases", "bot.games", "judged"),
    ("bot.games.phases", "bot.games.entries", "ballot entry pot betting>chips"),
    ("bot.games.phases", "bot.games.entries", "entries>game entry_options>options"),
    ("bot.games.court", "bot.games.court_deck", "grammar hands reader search"),
    ("bot.games.court", "bot.games.court_deck", "cards>card_game referee>deck phases>swapping"),
    ("bot.games.court", "bot.games.court", "phases>building"),
    ("bot.games.more", "bot.games.court_deck", "options chains>chain_game"),
    ("bot.games.more", "bot.games", "draw relay show solitaire spokes stud"),
    ("bot.games", "bot.games", "stories.referee>stories.deck soundalikes.referee>soundalikes.deck"),
)
_RENAMES = (
    "House>PlatformContext Desk>CommandContext Share>Partition Club>Community Clubs>CommunityCache "
    "ClubSettings>CommunitySettings Seating>TableIndex Manners>PlayerLimits Courier>Outbox "
    "Teller>VoteSync PostOffice>RemoteTables DistantTable>RemoteTable Errand>MoveLetter "
    "Answer>ReplyLetter Memory>History Meter>Metrics Vitals>PlatformStats Word>LaidCard "
    "Ruling>AfterRuling Span>Placement Deck>Piles "
    "Saver>Checkpoint Scribe>Checkpoint Field>Item Verdict>Accuracy Reading>CrowdReading"
)

MODULES: dict[str, list[str]] = {}
for _old, _new, _names in _MOVES:
    for _names_of_one in (name.split(">") for name in _names.split()):
        MODULES.setdefault(f"{_old}.{_names_of_one[0]}", []).append(f"{_new}.{_names_of_one[-1]}")
CLASSES = dict(pair.split(">") for pair in _RENAMES.split())


def _look_up(old: str, name: str) -> object:
    modules = [] if name.startswith("__") and name != "__all__" else MODULES[old]
    if modules and old.startswith("bot.games."):
        import_module("bot.compat.hooks")
    found = {key: value for one in modules[::-1] for key, value in vars(import_module(one)).items()}
    found = {then: found[now] for then, now in CLASSES.items() if now in found} | found
    found["__all__"] = [key for key in found if not key.startswith("_")]
    if name not in found:
        raise AttributeError(f"module {old!r} has no attribute {name!r}")
    return found[name]


class _OldPath(SourceFileLoader):
    """Loads whatever is at the path today, if anything, and looks elsewhere for other names."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, self.name)

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        if name not in MODULES:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None, is_package=True)
        spec.loader = cls(name, spec.origin or "")
        return spec


def install() -> None:
    sys.meta_path.insert(0, _OldPath)

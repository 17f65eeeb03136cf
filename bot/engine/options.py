"""A game's options. The parser, autocomplete, help and the docs all follow from the model."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo

from bot.messages.refusal import Refusal, nearest, unknown
from bot.messages.text import listed, plain, quoted
from bot.shared_values import SharedValue

Preset = Literal["classic", "party", "work"]
PRESETS: tuple[str, ...] = get_args(Preset)
LENGTHS = ("target", "rounds", "minutes")
# Each game builds its list of `offers` from these groups of options.
EVERY_GAME = ("preset", "packs", "builtin", "computers", "thread", "slow")
AT_A_TABLE = ("seats", "scoreboard", "fanfare")
BY_THE_DAY = ("pace", "writing_hours", "voting_hours")
_ONLY_LIVE = ("slow", "objections", "penalty", "trials", "defence", "move_on", "clock")


def option_name(typed: str) -> str:
    name = typed.lower().replace("-", "_")
    return "favourites" if name == "favorites" else name


def _names(value: object) -> object:
    return tuple(filter(None, value.split(","))) if isinstance(value, str) else value


class Options(SharedValue):
    """The options that every game has. The defaults are party's, and `presets` go on top."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "classic": {"seats": 10, "fanfare": False},
        "party": {},
        "work": {"rounds": 2, "scoreboard": "top3"},
    }

    fixed: ClassVar[Mapping[str, Any]] = {}
    """Values that the game's rules settle. Typing one of these options is refused."""
    offers: ClassVar[tuple[str, ...]]
    """The options that help and autocomplete show. Typing any other gets a warning.

    It is not inherited: a model that lists none offers every option that is not fixed.
    """
    preset: Preset = Field("party", description="The bundle of options to start from")
    target: int | None = Field(None, ge=1, le=5000, description="Play to this many points")
    rounds: int | None = Field(None, ge=1, le=100, description="Play this many rounds")
    minutes: int | None = Field(
        None, ge=1, le=600, description="Play for this long, then finish the round"
    )
    teams: int = Field(0, ge=0, le=8, description="How many teams; 0 is everyone for themselves")
    packs: Annotated[tuple[str, ...], BeforeValidator(_names)] = Field(
        (), max_length=20, description="Packs to shuffle into the deck"
    )
    scoreboard: Literal["everyone", "top3"] = Field(
        "everyone", description="Whose scores are shown"
    )
    seats: int = Field(100, ge=1, le=100, description="The most players at the table")
    builtin: bool = Field(True, description="Use the built-in deck, as well as any packs")
    pace: Literal["live", "host", "day"] = Field(
        "live", description="Timers; the host moves things on; or hours to write and to vote"
    )
    writing_hours: int = Field(24, ge=1, le=168, description="With pace=day, the hours to write")
    voting_hours: int = Field(24, ge=1, le=168, description="With pace=day, the hours to vote")
    computers: int = Field(0, ge=0, le=100, description="Computer players; such a game is unranked")
    fanfare: bool = Field(
        True, description="The reveal, awards, and a picture with the final scores"
    )
    thread: bool = Field(
        False, description="Play in a new thread, and leave one card in the channel"
    )
    slow: int = Field(1, ge=1, le=10, description="Makes every timer this many times as long")

    @classmethod
    def build(cls, default_preset: str, *layers: Mapping[str, str]) -> Self:
        """Build options from a preset, with each layer of typed options on top of the last."""
        typed = [
            {cls._known(key): value.lower() for key, value in layer.items()} for layer in layers
        ]
        preset = next((layer["preset"] for layer in reversed(typed) if "preset" in layer), None)
        preset = preset or default_preset
        usual = cls.presets.get(preset, {})
        values = {"preset": preset, **{key: usual[key] for key in usual if key in cls.model_fields}}
        for layer in typed:
            if any(key in layer for key in LENGTHS):
                values = {key: value for key, value in values.items() if key not in LENGTHS}
            values |= layer
        values = cls.completed({"thread": values.get("pace") == "day", **values})
        try:
            options = cls.model_validate({**values, **cls.fixed})
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
            raise cls._bad_value(key, str(values[key])) from None
        if options.teams == 1:
            raise Refusal("bad_option", "One team has nobody to play. Use teams=2 or more.")
        return options

    @classmethod
    def completed(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Fill in any default that depends on the other options."""
        return values

    @classmethod
    def accepted(cls) -> dict[str, FieldInfo]:
        """Return the options that can be typed without a refusal."""
        return {key: field for key, field in cls.model_fields.items() if key not in cls.fixed}

    @classmethod
    def offered(cls) -> dict[str, FieldInfo]:
        """Return the options that do something in this game, and so are shown."""
        accepted = cls.accepted()
        offers = vars(cls).get("offers", accepted)
        return {key: field for key, field in accepted.items() if key in offers}

    @classmethod
    def _known(cls, key: str) -> str:
        name = option_name(key)
        if name in cls.fixed:
            raise Refusal("bad_option", f"This game has no {name} option. Leave it out.")
        if name not in cls.model_fields:
            raise unknown("option", key, cls.offered())
        return name

    @classmethod
    def _bad_value(cls, key: str, value: str) -> Refusal:
        guess = nearest(value, cls.choices(key), least=0.5)
        hint = f" Did you mean {key}={guess}?" if guess else ""
        return Refusal(
            "bad_option", (f"{key} must be {cls.accepts(key)}, not ", quoted(value, 40), ".", hint)
        )

    @classmethod
    def choices(cls, key: str) -> tuple[str, ...]:
        annotation = cls.model_fields[key].annotation
        if annotation is bool:
            return ("on", "off")
        return get_args(annotation) if get_origin(annotation) is Literal else ()

    @classmethod
    def accepts(cls, key: str) -> str:
        if choices := cls.choices(key):
            return plain(listed(choices, last="or"))
        limits = cls.model_fields[key].metadata
        bounds = [
            getattr(limit, end) for limit in limits for end in ("ge", "le") if hasattr(limit, end)
        ]
        if bounds:
            return f"a number from {bounds[0]} to {bounds[1]}"
        return "up to 20 names with commas between"

    def changed(self, **values: object) -> Self:
        """Return a copy with these values, skipping any that the game lacks or has fixed."""
        accepted = {key: value for key, value in values.items() if key in self.accepted()}
        return self.model_validate({**dict(self), **accepted})

    @property
    def ranked(self) -> bool:
        """Whether such a game can count on the leaderboard."""
        return not self.computers

    def for_sides(self, sides: int) -> Self:
        """Return the options by which a game is really played when it starts with so many sides."""
        return self

    def why_ignored(self, key: str) -> str:
        """Say when this option does nothing, as in "with pace=day". Empty if it has an effect."""
        if key not in self.offered():
            return "in this game"
        if key in ("writing_hours", "voting_hours") and self.pace != "day":
            return "without pace=day"
        if key == "timer" and self.pace == "day":
            return "with pace=day, which goes by writing_hours and voting_hours"
        return "with pace=day" if self.pace == "day" and key in _ONLY_LIVE else ""

    def spelled(self, key: str) -> str:
        """Return an option's value as a player would type it."""
        value = getattr(self, key)
        if isinstance(value, bool):
            return "on" if value else "off"
        if isinstance(value, tuple):
            return ",".join(value)
        return "" if value is None else str(value)

    def changes(self) -> dict[str, str]:
        """Return the options that differ from their preset, as a player would type them."""
        base = self.build(self.preset)
        changed = (key for key in self.offered() if getattr(self, key) != getattr(base, key))
        return {key: self.spelled(key) for key in changed if self.spelled(key)}


def presets_with(base: type[Options], **changes: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Return the presets of `base`, with a game's own differences on top."""
    return {name: {**base.presets.get(name, {}), **changes.get(name, {})} for name in PRESETS}

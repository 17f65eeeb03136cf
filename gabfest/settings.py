"""Settings: config.toml, overridden by the environment."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from bot.encoding import decode
from bot.messages.refusal import Refusal, nearest

DEFAULT_FILE = Path("config.toml")
_MOST_BYTES = 100_000
_MOST_SHARDS = 4096
NO_TOKENS = (
    "No tokens are set. Set DISCORD_TOKEN (docs/discord.md says how to get one), or "
    "SLACK_BOT_TOKEN and SLACK_APP_TOKEN (docs/slack.md), or play right now: gabfest play"
)
_SHORT_NAMES = {
    "DISCORD_TOKEN": ("discord", "token"),
    "SLACK_BOT_TOKEN": ("slack", "bot_token"),
    "SLACK_APP_TOKEN": ("slack", "app_token"),
    "DATABASE_URL": ("database", "url"),
}


def _address(url: str) -> str:
    if url and not url.startswith(("http://", "https://", "ws://", "wss://")):
        raise ValueError("should be a whole address, such as https://example.com/api")
    return url


def _token(token: SecretStr) -> SecretStr:
    """Pasting a token often brings quotation marks or a line break with it."""
    bare = token.get_secret_value().strip().strip("\"'")
    if not (bare.isascii() and bare.isprintable()):
        raise ValueError("holds a character that no token has; copy it again")
    return SecretStr(bare)


def _ranges(typed: object) -> tuple[int, ...]:
    """From "0-3", "0,2,4-7", a number or a list."""
    shards: set[int] = set()
    for part in filter(str.strip, str(typed).strip("[]").split(",")):
        found = re.fullmatch(r"([0-9]{1,4})(?:[-–]([0-9]{1,4}))?", "".join(part.split()))
        if not (found and (span := range(int(found[1]), int(found[2] or found[1]) + 1))):
            raise ValueError('should be numbers and ranges, such as "0-3" or "0,2"')
        shards.update(span)
    return tuple(sorted(shards))


Address = Annotated[str, AfterValidator(_address)]
Token = Annotated[SecretStr, AfterValidator(_token)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class DiscordSettings(Section):
    token: Token = SecretStr("")
    read_chat: bool = False
    api_url: Address = ""
    gateway_url: Address = ""
    shard_count: int = Field(1, ge=1, le=_MOST_SHARDS)
    shards: Annotated[tuple[int, ...], BeforeValidator(_ranges)] = ()
    """Empty for all of them."""

    @field_validator("shards")
    @classmethod
    def _within_the_count(cls, shards: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        if max(shards, default=0) >= info.data.get("shard_count", _MOST_SHARDS):
            raise ValueError("must all be less than discord.shard_count, since the first is 0")
        return shards


class SlackSettings(Section):
    bot_token: Token = SecretStr("")
    app_token: Token = SecretStr("")
    api_url: Address = ""


class DatabaseSettings(Section):
    url: SecretStr = SecretStr("gabfest.db")


class PackSettings(Section):
    folder: str = "packs"


class LogSettings(Section):
    level: Annotated[
        Literal["debug", "info", "warning", "error"],
        BeforeValidator(lambda level: str(level).lower()),
    ] = "info"


class MonitorSettings(Section):
    port: int = Field(0, ge=0, le=65535)
    host: str = Field("127.0.0.1", min_length=1)


class Settings(Section):
    discord: DiscordSettings = DiscordSettings()
    slack: SlackSettings = SlackSettings()
    database: DatabaseSettings = DatabaseSettings()
    packs: PackSettings = PackSettings()
    log: LogSettings = LogSettings()
    monitor: MonitorSettings = MonitorSettings()

    @property
    def platforms(self) -> list[str]:
        """Those that have a token."""
        tokens = {
            "discord": self.discord.token,
            "slack": self.slack.bot_token or self.slack.app_token,
        }
        return [platform for platform, token in tokens.items() if token]


def known_keys() -> list[str]:
    return [f"{name}.{key}" for name, section in Settings() for key, _ in section]


def load_settings(path: Path | None = None) -> Settings:
    values = _read_file(path or DEFAULT_FILE) if path or DEFAULT_FILE.exists() else {}
    for (section, key), value in _environment().items():
        if isinstance(values.setdefault(section, {}), dict):
            values[section][key] = value
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise _explained(error) from None


def _environment() -> dict[tuple[str, str], str]:
    found = {}
    for name, value in os.environ.items():
        section, split, key = name.removeprefix("GABFEST_").lower().partition("__")
        if name.startswith("GABFEST_") and split and value:
            found[section, key] = value
    return found | {
        key: os.environ[name] for name, key in _SHORT_NAMES.items() if os.environ.get(name)
    }


def _read_file(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise Refusal("bad_config", f"{path} is over 100 kB. Is it the right file?")
        return tomllib.loads("\n".join(decode(data).splitlines()))
    except OSError as error:
        raise Refusal(
            "bad_config", f"Cannot read {path}: {error.strerror}. Check --config."
        ) from None
    except tomllib.TOMLDecodeError as error:
        fix = "Text needs straight quotes, and a Windows path single ones: 'C:\\games\\gabfest.db'."
        raise Refusal("bad_config", f"{path} is not valid TOML: {error}. {fix}") from None


def _explained(error: ValidationError) -> Refusal:
    """Names the key but never its value, which may be a token."""
    first = error.errors()[0]
    key = ".".join(map(str, first["loc"]))
    if first["type"] == "extra_forbidden":
        known = list(Settings.model_fields) if isinstance(first["input"], dict) else known_keys()
        return Refusal(
            "bad_config", f"There is no setting “{key}”. Did you mean “{nearest(key, known)}”?"
        )
    if first["type"] == "model_type":
        return Refusal("bad_config", f"“{key}” is a section. Write [{key}], with its keys below.")
    problem = first["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return Refusal("bad_config", f"The setting “{key}” {problem}. See config.example.toml.")

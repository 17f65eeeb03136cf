"""Settings: config.toml, overridden by .env, and both by the environment."""

import os
import re
import tomllib
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal

from dotenv import dotenv_values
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
from pydantic_settings import BaseSettings, DotEnvSettingsSource, SettingsConfigDict

from bot.encoding import decode
from bot.faults import log
from bot.messages.refusal import Refusal, nearest

DEFAULT_FILE, ENV_FILE = Path("config.toml"), Path(".env")
_MOST_BYTES = 100_000
_MOST_SHARDS = 4096
NO_TOKENS = (
    "No tokens are set. Set DISCORD_TOKEN (docs/discord.md says how to get one), or "
    "SLACK_BOT_TOKEN and SLACK_APP_TOKEN (docs/slack.md), or play right now: gabfest play"
)
_SHORT_NAMES = {
    "DISCORD_TOKEN": "GABFEST_DISCORD__TOKEN",
    "SLACK_BOT_TOKEN": "GABFEST_SLACK__BOT_TOKEN",
    "SLACK_APP_TOKEN": "GABFEST_SLACK__APP_TOKEN",
    "DATABASE_URL": "GABFEST_DATABASE__URL",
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


class BackupSettings(Section):
    folder: str = Field("backups", min_length=1)
    """A relative path starts from the SQLite file's folder."""
    days: int = Field(7, ge=0, le=3650)


class PackSettings(Section):
    folder: str = "packs"


class VoiceSettings(Section):
    folder: str = ""
    """Empty to fetch the voice from its model hub."""
    cache: str = Field("voice-cache", min_length=1)


class LogSettings(Section):
    level: Annotated[
        Literal["debug", "info", "warning", "error"],
        BeforeValidator(lambda level: str(level).lower()),
    ] = "info"


class MonitorSettings(Section):
    port: int = Field(0, ge=0, le=65535)
    host: str = Field("127.0.0.1", min_length=1)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        frozen=True,
        env_prefix="GABFEST_",
        env_nested_delimiter="__",
        enable_decoding=False,
        dotenv_filtering="match_prefix",
    )

    discord: DiscordSettings = DiscordSettings()
    slack: SlackSettings = SlackSettings()
    database: DatabaseSettings = DatabaseSettings()
    backups: BackupSettings = BackupSettings()
    packs: PackSettings = PackSettings()
    voice: VoiceSettings = VoiceSettings()
    log: LogSettings = LogSettings()
    monitor: MonitorSettings = MonitorSettings()

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        return _source(os.environ), _source(_dotenv()), sources["init_settings"]

    @property
    def database_was_chosen(self) -> bool:
        """False if the database is the default, even as copied from config.example.toml."""
        names = ("DATABASE_URL", _SHORT_NAMES["DATABASE_URL"])
        is_set = any(source.get(name) for source in (os.environ, _dotenv()) for name in names)
        return is_set or self.database != DatabaseSettings()

    @property
    def platforms(self) -> list[str]:
        """Those that have a token."""
        tokens = {
            "discord": self.discord.token,
            "slack": self.slack.bot_token or self.slack.app_token,
        }
        return [platform for platform, token in tokens.items() if token]


def known_keys() -> list[str]:
    return [f"{name}.{key}" for name, section in Settings.model_construct() for key, _ in section]


def load_settings(path: Path | None = None) -> Settings:
    file = path or DEFAULT_FILE
    try:
        values = tomllib.loads(_text_of(file)) if path or file.exists() else {}
    except tomllib.TOMLDecodeError as error:
        fix = "Text needs straight quotes, and a Windows path single ones: 'C:\\games\\gabfest.db'."
        raise Refusal("bad_config", f"{file} is not valid TOML: {error}. {fix}") from None
    try:
        return Settings(**values)
    except ValidationError as error:
        raise _explained(error) from None


def _dotenv() -> Mapping[str, str | None]:
    return dotenv_values(stream=StringIO(_text_of(ENV_FILE) if ENV_FILE.is_file() else ""))


def _source(variables: Mapping[str, str | None]) -> DotEnvSettingsSource:
    """Only ours are read. This kind of source passes on an unknown one, to be refused."""
    ours = {k: v for k, v in variables.items() if v and k.startswith("GABFEST_") and "__" in k}
    ours |= {long: value for name, long in _SHORT_NAMES.items() if (value := variables.get(name))}
    for key in known_keys():
        if (near := f"GABFEST_{key.upper().replace('.', '_')}") in variables:
            log.warning("%s is ignored. Put two underscores after the section's name.", near)
    source = DotEnvSettingsSource(Settings)
    source.env_vars = {name.lower(): value for name, value in ours.items()}
    return source


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        fix = "Check the path, and who may read it."
        raise Refusal("bad_config", f"Cannot read {path}: {error.strerror}. {fix}") from None
    if len(data) > _MOST_BYTES:
        raise Refusal("bad_config", f"{path} is over 100 kB. Is it the right file?")
    if (text := decode(data)) is None:
        raise Refusal("bad_config", f"{path} is not text that can be read. Save it as UTF-8.")
    return "\n".join(text.splitlines())


def _explained(error: ValidationError) -> Refusal:
    """Names the key but never its value, which may be a token."""
    first = error.errors()[0]
    key = ".".join(map(str, first["loc"])).replace("__", ".")
    if first["type"] == "extra_forbidden":
        known = list(Settings.model_fields) if isinstance(first["input"], dict) else known_keys()
        return Refusal(
            "bad_config", f"There is no setting “{key}”. Did you mean “{nearest(key, known)}”?"
        )
    if first["type"] == "model_type":
        return Refusal("bad_config", f"“{key}” is a section. Write [{key}], with its keys below.")
    problem = (
        first["msg"].removeprefix("Value error, ").removeprefix("Input ").removeprefix("String ")
    )
    return Refusal("bad_config", f"The setting “{key}” {problem}. See config.example.toml.")

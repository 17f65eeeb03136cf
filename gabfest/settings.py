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

from adapters.shared.program import GABFEST
from bot.encoding import decode
from bot.faults import log
from bot.messages.refusal import Refusal, nearest

DEFAULT_FILE, ENV_FILE = Path("config.toml"), Path(".env")
_MOST_BYTES = 100_000
_MOST_SHARDS = 4096
NO_TOKENS = (
    f"No tokens are set. Run `{GABFEST} setup`, or set DISCORD_TOKEN (docs/discord.md), or "
    "SLACK_BOT_TOKEN and SLACK_APP_TOKEN (docs/slack.md). "
    f"To play with none, run: {GABFEST} party"
)
_SHORT_NAMES = {
    "DISCORD_TOKEN": "GABFEST_DISCORD__TOKEN",
    "SLACK_BOT_TOKEN": "GABFEST_SLACK__BOT_TOKEN",
    "SLACK_APP_TOKEN": "GABFEST_SLACK__APP_TOKEN",
    "DATABASE_URL": "GABFEST_DATABASE__URL",
}


def _check_address(url: str) -> str:
    if url and not url.startswith(("http://", "https://", "ws://", "wss://")):
        raise ValueError("should be a whole address, such as https://example.com/api")
    return url


def _clean_token(token: SecretStr) -> SecretStr:
    """Strip the quotation marks and line breaks that often come with a pasted token."""
    bare = token.get_secret_value().strip().strip("\"'")
    if not (bare.isascii() and bare.isprintable()):
        raise ValueError("holds a character that no token has; copy it again")
    return SecretStr(bare)


def _parse_shards(typed: object) -> tuple[int, ...]:
    """Parse shard numbers from a number, a list, or text such as "0-3" or "0,2,4-7"."""
    shards: set[int] = set()
    for part in filter(str.strip, str(typed).strip("[]").split(",")):
        found = re.fullmatch(r"([0-9]{1,4})(?:[-–]([0-9]{1,4}))?", "".join(part.split()))
        if not (found and (span := range(int(found[1]), int(found[2] or found[1]) + 1))):
            raise ValueError('should be numbers and ranges, such as "0-3" or "0,2"')
        shards.update(span)
    return tuple(sorted(shards))


Address = Annotated[str, AfterValidator(_check_address)]
Token = Annotated[SecretStr, AfterValidator(_clean_token)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class DiscordSettings(Section):
    token: Token = SecretStr("")
    read_chat: bool = False
    api_url: Address = ""
    gateway_url: Address = ""
    shard_count: int = Field(1, ge=1, le=_MOST_SHARDS)
    shards: Annotated[tuple[int, ...], BeforeValidator(_parse_shards)] = ()
    """The shards that this process runs. If it is empty, the process runs them all."""

    @field_validator("shards")
    @classmethod
    def _check_shards(cls, shards: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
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
    """Where the copies go. A relative path starts from the SQLite file's folder."""
    days: int = Field(7, ge=0, le=3650)


class PackSettings(Section):
    folder: str = "packs"


class VoiceSettings(Section):
    folder: str = ""
    """The folder that holds the voice. If it is empty, the voice comes from its model hub."""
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
        return _settings_source(os.environ), _settings_source(_dotenv()), sources["init_settings"]

    @property
    def database_was_chosen(self) -> bool:
        """False if the database is the default, even as copied from config.example.toml."""
        names = ("DATABASE_URL", _SHORT_NAMES["DATABASE_URL"])
        is_set = any(source.get(name) for source in (os.environ, _dotenv()) for name in names)
        return is_set or self.database != DatabaseSettings()

    @property
    def platforms(self) -> list[str]:
        """The platforms that have a token."""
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
        values = tomllib.loads(_read_text(file)) if path or file.exists() else {}
    except tomllib.TOMLDecodeError as error:
        fix = "Text needs straight quotes, and a Windows path single ones: 'C:\\games\\gabfest.db'."
        raise Refusal("bad_config", f"{file} is not valid TOML: {error}. {fix}") from None
    try:
        return Settings(**values)
    except ValidationError as error:
        raise _refusal_for(error) from None


def _dotenv() -> Mapping[str, str | None]:
    return dotenv_values(stream=StringIO(_read_text(ENV_FILE) if ENV_FILE.is_file() else ""))


def _settings_source(variables: Mapping[str, str | None]) -> DotEnvSettingsSource:
    """Make a source of settings from the variables that are Gabfest's.

    It is a .env source, since that kind passes on an unknown name, which is then refused.
    """
    ours = {k: v for k, v in variables.items() if v and k.startswith("GABFEST_") and "__" in k}
    ours |= {long: value for name, long in _SHORT_NAMES.items() if (value := variables.get(name))}
    for key in known_keys():
        if (near := f"GABFEST_{key.upper().replace('.', '_')}") in variables:
            log.warning("%s is ignored. Put two underscores after the section's name.", near)
    source = DotEnvSettingsSource(Settings)
    source.env_vars = {name.lower(): value for name, value in ours.items()}
    return source


def _read_text(path: Path) -> str:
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


def _refusal_for(error: ValidationError) -> Refusal:
    """Turn a validation error into a refusal that names the key.

    The value is never shown, since it may be a token.
    """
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

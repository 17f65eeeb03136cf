import pytest

from bot.messages.refusal import Refusal
from gabfest.settings import Settings, known_keys, load_settings
from tests.gabfest.program import ROOT


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "config.toml").write_bytes(text.encode(encoding))
    return load_settings(tmp_path / "config.toml")


def test_the_example_is_valid_and_shows_every_key():
    example = ROOT / "config.example.toml"
    assert load_settings(example) == Settings()
    for key in known_keys():
        section, name = key.split(".")
        assert f"\n{name} = " in example.read_text().split(f"[{section}]")[1].split("\n[")[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    settings = load(tmp_path, "[database]\r\nurl = 'C:\\café.db'\r\n", encoding)
    assert settings.database.url.get_secret_value() == "C:\\café.db"


@pytest.mark.parametrize(
    ("typed", "shards"), [('"0-2, 5"', (0, 1, 2, 5)), ("0", (0,)), ("[3, 1]", (1, 3)), ('""', ())]
)
def test_shards_as_people_write_them(tmp_path, typed, shards):
    assert load(tmp_path, f"[discord]\nshards = {typed}\nshard_count = 8").discord.shards == shards


def test_the_environment_wins(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", ' "new"\n')
    monkeypatch.setenv("GABFEST_DISCORD__READ_CHAT", "true")
    discord = load(tmp_path, '[discord]\ntoken = "old"\napi_url = "http://a"').discord
    assert (discord.token.get_secret_value(), discord.read_chat) == ("new", True)
    assert discord.api_url == "http://a"


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ('[discord]\ntokn = "hunter2"', "Did you mean “discord.token”?"),
        ('[discrod]\ntoken = "hunter2"', "Did you mean “discord”?"),
        ('token = "hunter2"', "Did you mean “discord.token”?"),
        ('discord = "hunter2"', "Write [discord]"),
        ("[discord]\ntoken = hunter2", "line 2"),
        ('[log]\nlevel = "loud"', "'info'"),
        ('[discord]\napi_url = "hunter2"', "whole address"),
        ('[discord]\nshard_count = 4\nshards = "2-4"', "less than discord.shard_count"),
        ('[discord]\nshard_count = 4\nshards = "3-1"', 'such as "0-3"'),
        ("[discord]\nshard_count = 0", "greater than or equal to 1"),
        ("[monitor]\nport = 80800", "65535"),
    ],
)
def test_a_broken_file_names_the_fix_and_never_a_value(tmp_path, text, fix):
    with pytest.raises(Refusal) as refusal:
        load(tmp_path, text)
    assert fix in str(refusal.value) and "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dot_env_is_read_between_the_file_and_the_environment(tmp_path, monkeypatch, encoding):
    lines = (
        "DISCORD_TOKEN='dotenv'  # The test bot",
        "export GABFEST_LOG__LEVEL=debug",
        "SLACK_BOT_TOKEN=",
        "DATABASE_URL=dotenv.db",
        "MONITOR=on",
        "GABFEST_HOME=/srv",
        "OTHER_PROGRAM__PORT=1",
    )
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode(encoding))
    monkeypatch.setenv("GABFEST_DATABASE__URL", "environment.db")
    settings = load(tmp_path, '[discord]\ntoken = "file"\n[slack]\nbot_token = "file"')
    secrets = settings.discord.token, settings.slack.bot_token, settings.database.url
    assert [one.get_secret_value() for one in secrets] == ["dotenv", "file", "environment.db"]
    assert settings.log.level == "debug"


@pytest.mark.parametrize("name", ["GABFEST_DISCORD__TOKN", "GABFEST_DISCROD__TOKEN"])
@pytest.mark.parametrize("where", [".env", "environment"])
def test_a_mistyped_variable_of_ours_names_the_nearest(tmp_path, monkeypatch, name, where):
    if where == ".env":
        (tmp_path / ".env").write_text(f"{name}=hunter2")
    else:
        monkeypatch.setenv(name, "hunter2")
    with pytest.raises(Refusal, match=r"Did you mean “discord\.token”\?$"):
        load_settings()


def test_a_virtual_environment_called_dot_env_is_no_settings_file(tmp_path):
    (tmp_path / ".env").mkdir()
    assert load_settings().platforms == []

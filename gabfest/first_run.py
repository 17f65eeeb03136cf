"""`gabfest setup`: walks through making a Discord or Slack app, and saves its tokens."""

import asyncio
import json
import sys
from collections.abc import Callable, Mapping
from getpass import getpass
from typing import NamedTuple

from dotenv import set_key
from pydantic import SecretStr
from yarl import URL

from bot.messages.refusal import Refusal
from gabfest.doctor import why_tokens_fail
from gabfest.settings import ENV_FILE, Settings


class _Token(NamedTuple):
    variable: str
    key: str
    """Its key in the platform's section of the settings."""
    steps: str


def _discord_tokens() -> list[_Token]:
    steps = (
        "1. Open https://discord.com/developers/applications and press New Application.\n"
        "2. Name it. Then, under Bot, press Reset Token, and copy the token."
    )
    return [_Token("DISCORD_TOKEN", "token", steps)]


def _slack_tokens() -> list[_Token]:
    from adapters.slack.manifest import manifest

    wanted = {
        "new_app": "1",
        "manifest_json": json.dumps(manifest(minimal=False), separators=(",", ":")),
    }
    first = (
        f"1. Open this link, pick your workspace, and press Create:\n"
        f"{URL('https://api.slack.com/apps').with_query(wanted)}\n"
        "2. Under Basic Information, App-Level Tokens, generate a token with the scope "
        "connections:write. It starts with xapp-."
    )
    second = (
        "3. Under OAuth & Permissions, press Install to Workspace, and copy the Bot User OAuth "
        "Token. It starts with xoxb-."
    )
    return [
        _Token("SLACK_APP_TOKEN", "app_token", first),
        _Token("SLACK_BOT_TOKEN", "bot_token", second),
    ]


_TOKENS: Mapping[str, Callable[[], list[_Token]]] = {
    "discord": _discord_tokens,
    "slack": _slack_tokens,
}


def _answer(question: str, *, hidden: bool = False) -> str:
    try:
        return (getpass if hidden and sys.stdin.isatty() else input)(question).strip()
    except EOFError:
        raise Refusal("stopped", "Set-up was stopped, and nothing was saved.") from None


def _which_platform() -> str:
    while True:
        typed = _answer("Where will you play? Type discord or slack: ").lower()
        for platform in _TOKENS:
            if typed and platform.startswith(typed):
                return platform


def _ask_for(token: _Token) -> str:
    print(f"\n{token.steps}")
    while True:
        typed = _answer("Paste it here, and press Enter. It is not shown: ", hidden=True).strip(
            "\"'"
        )
        if typed.isascii() and typed.isprintable() and len(typed.split()) == 1:
            return typed
        print("That is no token. A token is one long word.")


def _save(tokens: Mapping[str, str]) -> None:
    """Put tokens in the .env file, and keep its other lines. Only its owner can then read it."""
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        for variable, token in tokens.items():
            set_key(ENV_FILE, variable, token)
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not saved as UTF-8"
        raise Refusal("bad_config", f"I cannot write to {ENV_FILE}: {cause}.") from None


def _invitation(platform: str, tokens: Mapping[str, str]) -> str:
    if platform == "slack":
        return "Once it is running, type /invite @Gabfest in a channel."
    from adapters.discord.access import application_id, invite_url

    link = invite_url(application_id(tokens["DISCORD_TOKEN"]))
    return f"Add it to your server with this link:\n{link}"


def set_up(settings: Settings) -> None:
    platform = _which_platform()
    wanted = _TOKENS[platform]()
    while True:
        typed = {token: _ask_for(token) for token in wanted}
        secrets = {token.key: SecretStr(value) for token, value in typed.items()}
        section = getattr(settings, platform).model_copy(update=secrets)
        tried = settings.model_copy(update={platform: section})
        if not (fault := asyncio.run(why_tokens_fail(platform, tried))):
            break
        print(f"\n{fault}\nNothing is saved. Try again, or press Ctrl-C to stop.")
    _save(tokens := {token.variable: value for token, value in typed.items()})
    print(f"\nThat works, and is saved in {ENV_FILE.resolve()}.\n{_invitation(platform, tokens)}")


def is_wanted() -> bool:
    """Offer the set-up, if a person is at the keyboard, and return True if they accept."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    return _answer("There are no tokens yet. Set up Discord or Slack now? [Y/n] ").lower() in (
        "",
        "y",
        "yes",
    )

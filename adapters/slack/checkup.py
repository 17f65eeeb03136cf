"""The checks that `gabfest doctor` runs against Slack.

They open no socket, so a running bot misses nothing.
"""

from collections.abc import AsyncIterator

import aiohttp

from adapters.shared.program import GABFEST
from adapters.shared.service import Finding
from adapters.slack import render
from adapters.slack.api import SlackApi
from adapters.slack.manifest import SCOPES, SWITCHED_OFF
from adapters.slack.service import check_token_kinds, check_tokens
from bot.messages.panels import Panel
from bot.ports.chat import RefusedError
from bot.ports.metrics import Metrics
from bot.ports.timekeeper import Timekeeper

_NO_HOME = (
    f"The app has no Home tab. To add one, paste what `{GABFEST} slack-manifest` prints into its "
    "App Manifest page. The tab shows each player's games, streak, record and notifications. "
    "Everything else works without it."
)


async def _has_a_home_tab(api: SlackApi, bot: str) -> bool:
    """Return True if the app has a Home tab, by trying to publish one for the bot itself.

    No call reads the manifest, but this one is refused without the tab. Nobody sees the bot's own.
    """
    try:
        await api.call("views.publish", user_id=bot, view=render.home(Panel("Gabfest")))
    except RefusedError:
        return False
    return True


async def check_up(bot_token: str, app_token: str, *, api_url: str) -> AsyncIterator[Finding]:
    check_token_kinds(bot_token, app_token)
    async with aiohttp.ClientSession() as session:
        api = SlackApi(session, bot_token, api_url, Timekeeper(), Metrics())
        me = await check_tokens(api, app_token)
        yield Finding("ok", f"Both tokens work, in {me.get('team', me['team_id'])}.")
        granted, has_home = await api.scopes(), await _has_a_home_tab(api, me["user_id"])
    if missing := [scope for scope in SCOPES if scope not in (*granted, *SWITCHED_OFF)]:
        fix = "Add them under OAuth & Permissions, Bot Token Scopes, then reinstall the app."
        yield Finding("FIX", f"The bot lacks these scopes: {', '.join(missing)}. {fix}")
    else:
        yield Finding("ok", "The bot has every scope that it needs.")
    if not has_home:
        yield Finding("note", _NO_HOME)
    for scope in (one for one in SWITCHED_OFF if one not in granted):
        yield Finding("note", f"Without {scope}, this is switched off: {SWITCHED_OFF[scope]}.")

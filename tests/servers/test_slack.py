"""The loopback Slack is only worth testing against if it refuses what Slack refuses."""

import aiohttp
import pytest

from tests.servers.slack import APP_TOKEN, BOT_TOKEN, LoopbackSlack


def text(words, kind="plain_text", **more):
    return {"type": kind, "text": words, **more}


def section(words, kind="plain_text", **more):
    return {"type": "section", "text": text(words, kind, **more)}


def row(*labels, ids=range(99)):
    buttons = zip(labels, ids, strict=False)
    elements = [
        {"type": "button", "text": text(label), "action_id": f"a{n}"} for label, n in buttons
    ]
    return {"type": "actions", "elements": elements}


def modal(title="Title", **more):
    return {"type": "modal", "title": text(title), "blocks": [section("x")], **more}


@pytest.fixture
async def slack():
    async with LoopbackSlack(lambda: server.clock) as server, aiohttp.ClientSession() as session:

        async def call(method, token=BOT_TOKEN, **args):
            url, headers = (
                f"http://{server.address}/api/{method}",
                {"Authorization": f"Bearer {token}"},
            )
            async with session.post(url, json=args, headers=headers) as response:
                return (await response.json()).get("error")

        server.clock, server.call, server.session = 0, call, session
        server.channels |= {"CIN": True, "COUT": False}
        yield server


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        ([section("x")] * 50, [section("x")] * 51),
        ([section("x" * 3000)], [section("x" * 3001)]),
        ([section("x")], [section("")]),
        (
            [{"type": "header", "text": text("x" * 150)}],
            [{"type": "header", "text": text("x" * 151)}],
        ),
        ([row(*"x" * 25)], [row(*"x" * 26)]),
        ([row("x" * 75)], [row("x" * 76)]),
        ([row("a", "b")], [row("a", "b", ids=[1, 1])]),
        ([{"type": "divider"}], [{"type": "context", "elements": []}]),
    ],
)
async def test_block_limits(slack, most, too_much):
    assert await slack.call("chat.postMessage", channel="CIN", blocks=most) is None
    assert await slack.call("chat.postMessage", channel="CIN", blocks=too_much) == "invalid_blocks"


async def test_tokens_channels_and_messages(slack):
    assert await slack.call("auth.test", token="xoxb-other") == "invalid_auth"
    assert await slack.call("auth.test", token=APP_TOKEN) == "not_allowed_token_type"
    assert await slack.call("chat.postMessage", channel="COUT", text="x") == "not_in_channel"
    assert await slack.call("chat.postMessage", channel="CNO", text="x") == "channel_not_found"
    assert await slack.call("chat.postMessage", channel="CIN") == "no_text"
    assert await slack.call("chat.update", channel="CIN", ts="1.2", text="x") == "message_not_found"


async def test_a_trigger_works_once_and_for_three_seconds(slack):
    first, second = (slack.tickets("U1", "CIN")["trigger_id"] for _ in range(2))
    for view in (modal("x" * 25), modal(private_metadata="x" * 3001)):
        assert await slack.call("views.open", trigger_id=first, view=view) == "invalid_blocks"
    assert await slack.call("views.open", trigger_id=first, view=modal()) is None
    assert await slack.call("views.open", trigger_id=first, view=modal()) == "exchanged_trigger_id"
    slack.clock = 3.1
    assert await slack.call("views.open", trigger_id=second, view=modal()) == "expired_trigger_id"


async def test_a_response_url_works_five_times(slack):
    url = slack.tickets("U1", "CIN")["response_url"]
    body = {"text": "x", "response_type": "ephemeral", "replace_original": False}
    assert [(await slack.session.post(url, json=body)).status for _ in range(6)] == [200] * 5 + [
        404
    ]


async def test_rate_limits(slack):
    posts = [await slack.call("chat.postMessage", channel="CIN", text="x") for _ in range(5)]
    assert posts == [None] * 4 + ["ratelimited"]
    where = {"channel": "CIN", "ts": next(iter(slack.messages)), "text": "y"}
    assert [await slack.call("chat.update", **where) for _ in range(51)] == [None] * 50 + [
        "ratelimited"
    ]
    slack.clock = 60
    assert await slack.call("chat.update", **where) is None


@pytest.mark.parametrize(
    ("message", "pings"),
    [
        ({"text": "<!channel>"}, True),
        ({"blocks": [section("@here", "mrkdwn")]}, True),
        ({"blocks": [section("@here", "mrkdwn", verbatim=True)]}, False),
        ({"text": "&lt;!channel&gt; @here", "blocks": [section("<!channel>")]}, False),
    ],
)
async def test_it_knows_what_would_ping(slack, message, pings):
    assert await slack.call("chat.postMessage", channel="CIN", **message) is None
    assert bool(slack.pings) is pings

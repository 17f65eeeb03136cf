"""What Slack refuses in a message or a modal, and whom a message would ping."""

import json
import re

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block

BLOCK_TYPES = {"header", "section", "context", "actions", "input", "divider", "rich_text", "image"}


_RICH = {
    "text": "text",
    "user": "user_id",
    "channel": "channel_id",
    "usergroup": "usergroup_id",
    "broadcast": "range",
    "date": "format",
}


class Refused(Exception):  # noqa: N818
    def __init__(self, error, **details):
        super().__init__(error)
        self.details = details


def need(condition, error="invalid_blocks", **details):
    if not condition:
        raise Refused(error, **details)


def check_text(text, limit, plain_only=False):
    need(text["type"] in (("plain_text",) if plain_only else ("plain_text", "mrkdwn")))
    need(text["text"] and len(text["text"].encode("utf-16-le")) // 2 <= limit)


def check_element(element):
    if element["type"] == "button":
        check_text(element["text"], 75, plain_only=True)
        need(len(element.get("value", "")) <= 2000 and element.get("style", "danger") != "default")
    elif element["type"] == "static_select":
        need(1 <= len(element["options"]) <= 100)
        for option in element["options"]:
            check_text(option["text"], 75, plain_only=True)
    elif element["type"] == "plain_text_input":
        need(len(element.get("initial_value", "")) <= element.get("max_length", 3000) <= 3000)
    need(len(element["action_id"]) <= 255)


def check_blocks(blocks, most):
    need(len(blocks) <= most)
    block_ids = [block["block_id"] for block in blocks if "block_id" in block]
    need(len(block_ids) == len(set(block_ids)))
    for number, block in enumerate(blocks):
        try:
            check_block(block)
        except Refused as error:
            # Slack's remarks can quote what was sent.
            remark = f"[ERROR] invalid: {json.dumps(block)} [json-pointer:/blocks/{number}]"
            raise Refused(str(error), response_metadata={"messages": [remark]}) from None


def check_block(block):
    need(block["type"] in BLOCK_TYPES)
    match block["type"]:
        case "header":
            check_text(block["text"], 150, plain_only=True)
        case "section":
            need(len(block.get("fields", ())) <= 10)
            check_text(block["text"], 3000)
            if "accessory" in block:
                check_element(block["accessory"])
        case "rich_text":
            for section in block["elements"]:
                need(section["type"] == "rich_text_section" and section["elements"])
                need(all(one.get(_RICH[one["type"]]) for one in section["elements"]))
        case "image":
            need(0 < len(block["alt_text"]) <= 2000)
        case "context":
            need(1 <= len(block["elements"]) <= 10)
            for element in block["elements"]:
                check_text(element, 3000)
        case "actions":
            ids = [element["action_id"] for element in block["elements"]]
            need(1 <= len(ids) <= 25 and len(ids) == len(set(ids)))
            for element in block["elements"]:
                check_element(element)
        case "input":
            check_text(block["label"], 2000, plain_only=True)
            check_element(block["element"])
    try:
        Block.parse(dict(block)).to_dict()
    except SlackObjectFormationError:
        raise Refused("invalid_blocks") from None


def check_message(message):
    need(message.get("text") or message.get("blocks"), "no_text")
    need(len(message.get("text", "")) <= 4000, "msg_too_long")
    check_blocks(message.get("blocks", []), 50)


def check_view(view):
    if view["type"] != "home":
        check_text(view["title"], 24, plain_only=True)
    need(len(view.get("private_metadata", "")) <= 3000)
    need("submit" in view or all(block["type"] != "input" for block in view["blocks"]))
    check_blocks(view["blocks"], 100)


def _spelled(element):
    if element["type"] == "date":
        return f"<t:{element['timestamp']}:F>"
    sigil = {"user": "@", "channel": "#", "usergroup": "@&", "broadcast": "!"}.get(element["type"])
    return f"<{sigil}{element[_RICH[element['type']]]}>" if sigil else element["text"]


def buttons_in(message):
    """Each with the id of its block."""
    for block in message["blocks"]:
        for one in (*block.get("elements", ()), block.get("accessory", {})):
            if one.get("type") == "button":
                yield {**one, "block_id": block["block_id"]}


def text_objects(value):
    if isinstance(value, dict) and value.get("type") in ("plain_text", "mrkdwn"):
        yield value
    elif isinstance(value, dict) and value.get("type") == "rich_text_section":
        yield {"type": "rich_text", "text": "".join(map(_spelled, value["elements"]))}
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from text_objects(part)


def pings(message, parse="none"):
    """`parse` is the method's default: an update links bare names unless told not to."""
    parsed = message.get("parse", parse) != "none" or message.get("link_names")
    texts = [(message.get("text", ""), parsed)]
    for text in text_objects(message.get("blocks", [])):
        if text["type"] == "mrkdwn":
            texts.append((text["text"], not text.get("verbatim")))
    wrapped, bare = r"<(?:@\w+|!(?:here|channel|everyone))", r"@(?:here|channel|everyone)"
    return re.findall(r'"user_id": "(\w+)"', json.dumps(message.get("blocks", []))) + [
        p
        for text, loose in texts
        for p in re.findall(f"{wrapped}|{bare}" if loose else wrapped, text)
    ]

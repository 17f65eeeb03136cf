"""Crowds at the platforms' own rate limits: a race for 50, and 100 people building at once."""

import asyncio
import time
from collections import Counter, defaultdict
from random import Random

from bench import processes
from tests.rooms.rush import crowded_race
from tests.rooms.slack import slack_room
from tests.servers import discord_payloads as payloads
from tests.servers.discord import GENERAL
from tests.servers.loopback import until

BUILDERS, WORDS, SECONDS_A_TAP = 100, 9, 2


async def race_on_slack(database, *, close_the_form):
    async with slack_room(database) as workspace:
        return await crowded_race(workspace, 50, 5, close_the_form=close_the_form)


def _next_tap(actions, taps):
    words = [action for action in actions if "|add|" in action]
    return (
        words[0] if words and taps <= WORDS else next((a for a in actions if "|done|" in a), None)
    )


async def builders_on_slack(database):
    async with slack_room(database) as workspace:
        players = workspace.people(*(f"P{number}" for number in range(BUILDERS)))
        await players[0].types("play court")
        for player in players[1:]:
            await player.presses("Join")
        workspace.waits_for_budgets = False
        await players[0].presses("Start")
        await workspace.time_passes(2)
        counts, shown = Counter(), dict.fromkeys(players)
        for taps in range(WORDS + 2):
            for player, builder in shown.items():
                await workspace.time_passes(SECONDS_A_TAP / BUILDERS)
                if not taps:
                    shown[player] = await player.presses("Build")
                elif builder and (action := _next_tap(builder.buttons.values(), taps)):
                    shown[player] = await player.click(builder, action)
                else:
                    continue
                counts["taps"] += 1
                counts["failed taps"] += not (
                    shown[player] and ("cards" in shown[player] or "Locked" in shown[player])
                )
        counts["locked"] = len(workspace.game.locks)
        counts["429s"] = sum(why == "ratelimited" for _, why in workspace.slack.refusals)
        return counts


class LimitedDiscord(processes.QuietDiscord):
    """50 calls a second, and 5 posts or 5 edits in 5 seconds in a channel. Replies are exempt."""

    def __init__(self):
        super().__init__()
        self.too_fast, self._used = 0, defaultdict(list)

    def _left(self, bucket, calls, seconds):
        now, used = time.monotonic(), self._used[bucket]
        if used and now >= used[0] + seconds:
            used.clear()
        used.append(now)
        self.too_fast += len(used) > calls
        return max(0, calls - len(used)), used[0] + seconds - now

    def _route(self, method, path, body):
        response = super()._route(method, path, body)
        if path[0] not in ("interactions", "webhooks"):
            self._left("all", 50, 1)
        if path[0] == "channels" and method in ("POST", "PATCH"):
            left, reset = self._left((method, path[1]), 5, 5)
            told = {"Limit": 5, "Remaining": left, "Reset-After": f"{reset:.3f}", "Bucket": method}
            response.headers.update(
                {f"X-RateLimit-{name}": str(value) for name, value in told.items()}
            )
        return response


async def builders_on_discord(database):
    """The real process, in real time. A tap fails unless its answer comes in three seconds."""
    async with processes.running(database, server=LimitedDiscord) as bot:
        discord, counts, waits = bot.discord, Counter(), []
        players = [str(number) for number in range(101, 101 + BUILDERS)]
        await discord.gab("play", players[0], game="court")
        for player in players[1:]:
            await discord.press("Join", player)
        await discord.press("Start", players[0])
        build = await until(lambda: discord.buttons(GENERAL).get("Build"))

        async def builds(player):
            action, rng = build, Random(player)
            for taps in range(1, WORDS + 3):
                await asyncio.sleep(rng.uniform(0, 2 * SECONDS_A_TAP))
                began = time.monotonic()
                reply = await (
                    await discord.interact(
                        payloads.BUTTON, payloads.button(action), player, GENERAL
                    )
                )
                waits.append(time.monotonic() - began)
                text = payloads.text_in(reply) if reply else ""
                counts["failed taps"] += waits[-1] > 3 or not ("cards" in text or "Locked" in text)
                counts["locked"] += "Locked" in text
                parts = list(payloads.parts_of(reply["components"])) if reply else []
                actions = [one["value"] for part in parts for one in part.get("options", ())]
                if not (
                    action := _next_tap([*actions, *(p.get("custom_id", "") for p in parts)], taps)
                ):
                    break

        await asyncio.gather(*map(builds, players))
        slowest = round(1000 * max(waits))
        return {"taps": len(waits), **counts, "429s": discord.too_fast, "slowest ms": slowest}

"""`/privacy`: what is stored, a copy of it, and its deletion. docs/privacy.md is the full policy."""

import gzip

from discord import app_commands

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import DANGER, PRIMARY, RED, Download, Screen, button
from bot.chat.core.words import lines
from bot.play.people.servers import KEEP_AFTER_REMOVAL
from bot.play.practice.practice import KEEP_UNFINISHED

_SPENT_TRY = (
    "If you have begun a daily that is still open, a keyed hash of that try stays until the day closes, "
    "so that deleting gives no second try."
)
_STORED = lines(
    "**What I store about you**",
    "- Your Discord user id and your `/settings`.",
    "- Your games: cards, moves, results and when you last played each.",
    "- Your display name in each server where you opened a daily, for its leaderboard.",
)
_TERMS = lines(
    "I read no messages, and use your data for the game alone.",
    f"Unfinished practice games go after {KEEP_UNFINISHED.days} days without play. A server's tables go "
    f"{KEEP_AFTER_REMOVAL.days} days after I am removed from it.",
    f"-# {_SPENT_TRY} My profile links the full policy and a contact for problems.",
)


@app_commands.command(description="See, export or delete what is stored about you")
@answered
@on(Do.PRIVACY)
async def privacy(reply: Reply) -> None:
    choices = [button("Export my data", Do.EXPORT), button("Delete my data", Do.ASK_ERASE, style=DANGER)]
    await reply.replace(Screen([_STORED, _TERMS, choices]))


@on(Do.EXPORT)
async def export(reply: Reply) -> None:
    data = await reply.services.players.export(reply.player_id)
    await reply.send(
        Screen(["Everything stored about you:", _as_download(data, reply.interaction.filesize_limit)])
    )


@on(Do.ASK_ERASE)
async def ask_erase(reply: Reply) -> None:
    question = (
        "**Delete all your games, results, streaks and settings, in every server?** This cannot be undone."
    )
    choices = [
        button("Keep my data", Do.PRIVACY, style=PRIMARY),
        button("Yes, delete it", Do.ERASE, style=DANGER),
    ]
    await reply.replace(Screen([lines(question, f"-# {_SPENT_TRY}"), choices], RED))


@on(Do.ERASE)
async def erase(reply: Reply) -> None:
    await reply.services.players.erase(reply.player_id)
    await reply.replace(Screen(["Your data is deleted. `/play` starts afresh whenever you like."]))


def _as_download(data: bytes, limit: int) -> Download:
    return (
        Download(data, "my-data.json")
        if len(data) <= limit
        else Download(gzip.compress(data), "my-data.json.gz")
    )

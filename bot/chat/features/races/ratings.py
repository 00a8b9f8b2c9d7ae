"""A server's table of race ratings."""

import math

from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import Screen, button
from bot.chat.core.words import dotted, lines, plain
from bot.chat.features.races.words import provisional_note
from bot.language import _, ngettext
from bot.play.races.ratings import Rated

PAGE_ROWS = 10


@on(Do.RATINGS)
async def show_ratings(reply: Reply, page: int, within: str = "") -> None:
    """Pages count from 0. The table opens as a private message, in which its own buttons turn the page."""
    table = await reply.services.races.ratings.table(reply.require_server())
    pages = max(math.ceil(len(table) / PAGE_ROWS), 1)
    page = min(max(page, 0), pages - 1)
    shown = [
        (place, row)
        for place, row in enumerate(table)
        if place // PAGE_ROWS == page or row.player_id == reply.player_id
    ]
    rows = [_line(place + 1, row, own=row.player_id == reply.player_id) for place, row in shown]
    turning = [
        button(_("Previous"), Do.RATINGS, page - 1, "within", enabled=page > 0),
        button(_("Next"), Do.RATINGS, page + 1, "within", enabled=page < pages - 1),
    ]
    parts = [
        _("**Race ratings**"),
        lines(*rows) or _("Nobody here has a rating yet. /race opens a race."),
        provisional_note() if any(row.rating.provisional for _place, row in shown) else None,
    ]
    await (reply.replace if within else reply.send)(Screen([*parts, turning if pages > 1 else None]))


def _line(place: int, row: Rated, *, own: bool) -> str:
    name, rating = plain(row.name), row.rating
    return dotted(
        f"`{place}` **{name}**" if own else f"`{place}` {name}",
        f"**{rating.value}{'?' if rating.provisional else ''}**",
        ngettext("{count} race", "{count} races", rating.races),
    )

"""The DMs of a reminder: the one that confirms it, and the daily one."""

from datetime import datetime

from bot.chat.core.ids import Do
from bot.chat.core.link import DiscordLink, sends
from bot.chat.core.screen import PRIMARY, Notice, button
from bot.chat.core.words import lines, moment
from bot.chat.features.reminders.choosing import Remind
from bot.chat.views.choices.games import play_buttons
from bot.language import _, ngettext
from bot.play.base.days import end_of
from bot.play.base.link import Receipt
from bot.play.daily.reminders import CONFIRMATION, REMINDER, Nudge
from bot.storage.outbox.records import Errand


@sends(CONFIRMATION)
async def send_confirmation(link: DiscordLink, errand: Errand, when: datetime) -> Receipt:
    return await link.post(errand, confirmation_notice(when))


def confirmation_notice(when: datetime) -> Notice:
    text = lines(
        _("Your reminder is on, and will arrive here."),
        _("The next comes {when}, unless you have played by then.", when=moment(when)),
    )
    return Notice(
        text,
        [[button(_("Change the hour"), Do.REMIND, style=PRIMARY), button(_("Stop reminders"), Remind.STOP)]],
    )


@sends(REMINDER)
async def send_reminder(link: DiscordLink, errand: Errand, nudge: Nudge) -> Receipt:
    return await link.post(errand, reminder_notice(nudge))


def reminder_notice(nudge: Nudge) -> Notice:
    streak = ngettext(
        "🔥 One game keeps your {count}-day streak going.",
        "🔥 One game keeps your {count}-day streak going.",
        nudge.streak,
    )
    notes = [
        _("New dailies replace them {when}.", when=moment(end_of(nudge.day))),
        _("To appear on a server's leaderboard too, use {/daily} there."),
    ]
    text = lines(
        _("Today's dailies are waiting."),
        streak if nudge.streak else None,
        _("This is the last reminder, unless you play today.") if nudge.last else None,
        "-# " + " ".join(notes),
    )
    return Notice(text, [play_buttons(), [button(_("Stop reminders"), Remind.STOP)]])

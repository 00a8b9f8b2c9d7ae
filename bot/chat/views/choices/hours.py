"""Choosing an hour without anybody's time zone: Discord shows a timestamp in the reader's own."""

from enum import StrEnum

from discord.utils import format_dt

from bot.chat.core.refusals import WordedError
from bot.chat.core.screen import Button, button
from bot.language import _
from bot.play.daily.hours import moment_of
from bot.storage.daily.records import Day


def clock_time(day: Day, hour: int) -> str:
    return format_dt(moment_of(day, hour), "t")


def hour_steps(action: StrEnum, hour: int, hours: range) -> list[Button]:
    """Buttons, since a menu cannot show a timestamp. Any hour is at most five taps away."""
    steps = [(_("−{hours} h", hours=step), -step) for step in (3, 1)]
    steps += [(_("+{hours} h", hours=step), step) for step in (1, 3)]
    return [button(label, action, _stepped(hour, step, hours)) for label, step in steps]


def saved_or_not(saved: bool, save: Button) -> str:
    """Say whether the hour on show is in force. Stepping through the hours saves nothing."""
    return _("✅ This hour is saved.") if saved else _("Not saved yet: tap **{button}**.", button=save.label)


def known_hour(hour: int, hours: range) -> int:
    if hour not in hours:
        raise WordedError(_("That hour cannot be chosen."))
    return hour


def _stepped(hour: int, step: int, hours: range) -> int:
    landed = (hour + step) % 24
    return landed if landed in hours else hours[0 if step > 0 else -1]

"""Remind me: choosing the hour, and stopping."""

from enum import StrEnum

from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import GREEN, PRIMARY, Screen, button
from bot.chat.core.words import lines, moment
from bot.chat.views.choices.hours import clock_time, hour_steps, known_hour, saved_or_not
from bot.language import N_, _
from bot.play.daily.hours import REMINDER_HOURS, hours_come
from bot.play.daily.reminders import ReminderState

_WHY_OFF: dict[str, str] = {
    ReminderState.CLOSED_DM: N_(
        "Your reminder is off, because I could not DM you. Allow DMs from a server that we share."
    ),
    ReminderState.SILENCE: N_("Your reminder turned itself off after a week without a game."),
}


class Remind(StrEnum):
    HOUR = "remind-hour"
    SAVE = "remind-at"
    STOP = "remind-stop"


@on(Do.REMIND)
async def remind_me(reply: Reply) -> None:
    await reply.send(await _chooser(reply, None))


@on(Remind.HOUR)
async def try_hour(reply: Reply, hour: int) -> None:
    await reply.replace(await _chooser(reply, known_hour(hour, REMINDER_HOURS)))


@on(Remind.SAVE)
async def save(reply: Reply, hour: int) -> None:
    when = await reply.services.reminders.turn_on(reply.player_id, known_hour(hour, REMINDER_HOURS))
    if when is None:
        return await reply.replace(await _chooser(reply, hour))
    text = lines(
        _(
            "**Your reminder is on.** The next comes {when}, unless you have played by then.",
            when=moment(when),
        ),
        "-# " + _("It needs your DMs to be open, and turns itself off after a week without a game."),
    )
    buttons = [button(_("Change the hour"), Remind.HOUR, hour), button(_("Stop reminders"), Remind.STOP)]
    await reply.replace(Screen([text, buttons], GREEN))


@on(Remind.STOP)
async def stop(reply: Reply) -> None:
    await reply.services.reminders.turn_off(reply.player_id)
    await reply.replace(Screen([_("Your reminder is off."), [button(_("Remind me"), Do.REMIND)]]))


async def _chooser(reply: Reply, hour: int | None) -> Screen:
    services = reply.services
    reminder, today = await services.reminders.of(reply.player_id), (await services.days.calendar()).today
    if hour is None:
        # Somebody who plays at this hour today is likely to be free at it tomorrow.
        hour = reminder.hour if reminder else hours_come(today, services.clock())[-1]
    status, buttons = None, [button(_("Remind me then"), Remind.SAVE, hour, style=PRIMARY)]
    saved = False
    if reminder and reminder.state == ReminderState.ON:
        saved = reminder.hour == hour
        status = _("Your reminder is on, at {time}.", time=clock_time(today, reminder.hour))
        buttons.append(button(_("Stop reminders"), Remind.STOP))
    elif reminder and reminder.state in _WHY_OFF:
        status = _(_WHY_OFF[reminder.state])
    text = lines(
        _("**Remind me:** one DM a day, only if you have not played a daily yet."),
        status,
        "### " + _("At {time}, your time", time=clock_time(today, hour)),
        saved_or_not(saved, buttons[0]),
    )
    return Screen([text, hour_steps(Remind.HOUR, hour, REMINDER_HOURS), buttons])

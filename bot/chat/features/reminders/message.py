"""Writing and sending a reminder."""

from functools import partial

import discord

from bot.chat.core.rooms import wired
from bot.chat.core.screen import Screen, button
from bot.chat.core.words import lines, moment
from bot.chat.features.reminders.choosing import Remind
from bot.chat.views.delivery import attempt, nonce
from bot.chat.views.post_buttons import play_buttons
from bot.language import _, language_for, ngettext, speaking
from bot.play.base.days import turn_of
from bot.play.daily.reminders import Nudge
from bot.play.daily.sending import Delivery
from bot.play.services import Services


@wired
def send_reminders_through(client: discord.Client, services: Services) -> None:
    services.reminders.send_with(partial(_send, client, services), services.witness)


async def language_of_player(services: Services, player_id: int) -> str:
    """The language of a message to one player that answers no interaction."""
    preferences = await services.players.preferences(player_id)
    return language_for(preferences.language, preferences.seen_language)


async def _send(client: discord.Client, services: Services, nudge: Nudge) -> int | Delivery:
    player_id, channel_id = nudge.reminder.player_id, nudge.reminder.channel_id
    with speaking(await language_of_player(services, player_id)):
        screen = _screen(nudge)
    if channel_id is None:
        opened = await attempt("open a DM", client.create_dm(discord.Object(player_id)))
        if isinstance(opened, Delivery):
            return Delivery.NEVER_LEFT if opened is Delivery.UNSURE else opened
        channel_id = opened.id
    sending = client.get_partial_messageable(channel_id).send(
        view=screen.view(), nonce=nonce(f"reminder {player_id} {nudge.day.day}")
    )
    sent = await attempt("send a reminder", sending)
    return sent if isinstance(sent, Delivery) else channel_id


def _screen(nudge: Nudge) -> Screen:
    streak = ngettext(
        "🔥 One game keeps your {count}-day streak going.",
        "🔥 One game keeps your {count}-day streak going.",
        nudge.streak,
    )
    notes = [
        _("Start before the next deal, {when}.", when=moment(turn_of(nudge.day))),
        _("To get on a server's table too, open /daily there."),
    ]
    text = lines(
        _("**Today's dailies are waiting.**"),
        streak if nudge.streak else None,
        _("This is the last reminder, unless you play today.") if nudge.last else None,
        "-# " + " ".join(notes),
    )
    return Screen([text, [*play_buttons(), button(_("Stop reminders"), Remind.STOP)]])

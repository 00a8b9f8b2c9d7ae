"""The buttons that start today's dailies, under a post, a welcome or a reminder."""

from bot.chat.core.ids import Do
from bot.chat.core.screen import PRIMARY, Button, button
from bot.language import _
from bot.language.names import game_name
from bot.play.daily.deals import DAILY_KEYS


def play_buttons() -> list[Button]:
    return [button(_("Play {game}", game=game_name(key)), Do.DAILY, key, style=PRIMARY) for key in DAILY_KEYS]

"""The `game` option, as commands and buttons take it."""

from discord.app_commands import Choice

from bot.play.base.refusals import RefusalError
from bot.play.daily.dailies import DAILY_KEYS
from rules import VARIANTS

MAX_CHOICES = 25
GAMES = [Choice(name=variant.name, value=key) for key, variant in VARIANTS.items()]
DAILY_GAMES = [choice for choice in GAMES if choice.value in DAILY_KEYS]


def known_game(key: str, choices: list[Choice[str]]) -> str:
    """Check a key from a button id; Discord checks a command's."""
    if key not in (choice.value for choice in choices):
        raise RefusalError("I do not know that game.")
    return key

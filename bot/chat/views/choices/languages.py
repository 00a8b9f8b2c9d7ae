"""The menu of languages."""

from enum import StrEnum

from discord import SelectOption, ui

from bot.chat.core.ids import make_id
from bot.chat.core.refusals import WordedError
from bot.chat.core.screen import Part
from bot.chat.views.choices.games import MAX_CHOICES
from bot.language import _, languages

_AUTOMATIC = "auto"


def language_menu(action: StrEnum, automatic: str, chosen: str | None) -> Part:
    """Each language goes by its own name and a globe, so that whoever reads no other can find it."""
    names, chosen = {_AUTOMATIC: automatic} | languages(), chosen if chosen in languages() else _AUTOMATIC
    options = [
        SelectOption(label=name, value=code, emoji="🌐", default=code == chosen)
        for code, name in names.items()
    ]
    return ui.Select(custom_id=make_id(action), options=options[:MAX_CHOICES])


def chosen_language(value: str) -> str | None:
    if value != _AUTOMATIC and value not in languages():
        raise WordedError(_("That language is no longer here."))
    return None if value == _AUTOMATIC else value

"""Showing a way through a deal makes a player's games of it assisted. They are always told so."""

from bot.chat.core.ids import ANYWAY, Do
from bot.chat.core.screen import PRIMARY, Button, Screen, button
from bot.chat.core.words import lines
from bot.chat.views.choices.games import practise_button
from bot.language import _
from bot.play.game.spoilers import WouldAssistError


def warning_screen(warning: WouldAssistError, request_id: str) -> Screen:
    """Offer the ways to play unaided, and a button that repeats the request."""
    unaided = []
    if warning.game:
        unaided = [button(_("Back to my game"), Do.BOARD, warning.game.id, style=PRIMARY)]
    elif warning.day:
        unaided = [practise_button(warning.deal.variant.key, warning.day)]
    anyway = Button(_("Show it anyway"), request_id + ANYWAY)
    if not unaided:
        anyway.style = PRIMARY
    question = lines(
        _("**This shows how to play these cards.**"),
        _("If you look, your own games with them will count as assisted."),
    )
    return Screen([question, unaided, [anyway]])


def before_looking() -> str:
    """For a screen that offers both to play a deal and to look at its review or solution."""
    return "-# " + _("After a review or the solution, playing these cards can count as assisted.")


def after_looking() -> str:
    return "-# " + _("You have seen this, so playing these cards now counts as assisted.")

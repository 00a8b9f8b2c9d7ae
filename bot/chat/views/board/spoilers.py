"""Showing a way through a deal makes a player's games of it assisted. They are always told so."""

from enum import StrEnum

from bot.chat.core.ids import Do
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Button, Screen, button
from bot.language import _
from rules.solver.deal import Deal


async def may_show(
    reply: Reply, deal: Deal, anyway: Button | None, unaided: list[Button] | None = None
) -> bool:
    """Note that the player sees a way through a deal or, if they may want to play it unaided, ask first.

    `anyway` repeats the request, and is None once the player has tapped it. Anyone with an unaided game of
    the deal is asked. With `unaided`, which holds the ways to start one, so is anyone who has had no help.
    """
    advice = reply.services.coach
    if anyway and not await advice.is_spoiled(reply.player_id, deal):
        if game := await advice.game_in_play(reply.player_id, deal):
            unaided = [button(_("Back to my game"), Do.BOARD, game.id, style=PRIMARY)]
        if unaided is not None:
            question = _("If you look at this, playing these cards yourself will count as assisted.")
            await reply.send(Screen([question, [*unaided, anyway]]))
            return False
    await advice.spoil(reply.player_id, deal)
    return True


def show_anyway(sure: bool, action: StrEnum, *arguments: object) -> Button | None:
    """Return the button that repeats a request with `sure` as its last argument, unless this is its tap."""
    return None if sure else button(_("Show it anyway"), action, *arguments, True)


def before_looking() -> str:
    """For a screen that offers both to play a deal and to look at its review or solution."""
    return "-# " + _("After a review or the solution, playing these cards can count as assisted.")


def after_looking() -> str:
    return "-# " + _("You have seen this, so playing these cards now counts as assisted.")

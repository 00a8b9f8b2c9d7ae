"""A hint, as the board shows it."""

from bot.chat.core.cards import move_label
from bot.chat.core.ids import Do
from bot.chat.core.screen import SUCCESS, Part, button
from bot.chat.core.words import lines
from bot.chat.views.board.reasons import reason_text
from bot.language import _, ngettext
from bot.play.game.game import Game
from bot.play.game.hints import Hint
from rules.solver import Verdict


def hint_parts(game: Game) -> list[Part]:
    hint = game.hint
    if hint is None:
        return []
    if hint.last_winnable is None:
        return [lines(_advice(game, hint), _why(game, hint), _outlook(hint))]
    ago = len(game.played) - hint.last_winnable
    note = ngettext(
        "💡 This game can no longer be won. It still could be {count} move ago.",
        "💡 This game can no longer be won. It still could be {count} moves ago.",
        ago,
    )
    label = ngettext("Go back {count} move", "Go back {count} moves", ago)
    return [note, [button(label, Do.BACK, game.id, game.revision, hint.last_winnable, style=SUCCESS)]]


def _advice(game: Game, hint: Hint) -> str | None:
    if hint.move is None:
        return None
    move = move_label(game.position, hint.move)
    if hint.verdict == Verdict.WINNABLE:
        return _("💡 **{move}** keeps the win.", move=move)
    return _("💡 **{move}** looks best.", move=move)


def _why(game: Game, hint: Hint) -> str | None:
    if hint.peeked:
        return _("This one rests on the face-down cards. By the cards in sight, another move looks better.")
    return reason_text(game.position, hint.reason) if hint.reason else None


def _outlook(hint: Hint) -> str | None:
    if hint.verdict == Verdict.WINNABLE:
        return None
    if hint.verdict == Verdict.UNKNOWN:
        return _("I cannot tell whether this game can still be won.")
    if hint.never_winnable:
        return _("This deal could never be won. Clear as much as you can.")
    return _("This game can no longer be won.")

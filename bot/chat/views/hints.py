"""A hint, as the board shows it."""

from bot.chat.core.cards import move_label
from bot.chat.core.ids import Do
from bot.chat.core.screen import SUCCESS, Part, button
from bot.language import _, ngettext
from bot.play.game.game import Game
from rules.solver import Verdict


def hint_parts(game: Game) -> list[Part]:
    hint = game.hint
    if hint is None:
        return []
    if hint.move:
        return [_("💡 **{move}** keeps the win.", move=move_label(game.position, hint.move))]
    if hint.verdict == Verdict.UNKNOWN:
        return [_("💡 I cannot tell: I found no win in my time, and no proof that there is none.")]
    if hint.never_winnable:
        return [_("💡 This deal could never be won. Clear as much as you can.")]
    if hint.last_winnable is None:
        return [_("💡 This game can no longer be won.")]
    ago = len(game.played) - hint.last_winnable
    note = ngettext(
        "💡 This game can no longer be won. It still could be {count} move ago.",
        "💡 This game can no longer be won. It still could be {count} moves ago.",
        ago,
    )
    label = ngettext("Go back {count} move", "Go back {count} moves", ago)
    return [note, [button(label, Do.BACK, game.id, game.revision, hint.last_winnable, style=SUCCESS)]]

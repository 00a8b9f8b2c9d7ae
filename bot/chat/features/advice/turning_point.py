"""The page of a review that shows where the win was lost, as proved with every card in sight."""

from bot.chat.core.cards import move_label
from bot.chat.core.ids import Do, digest_of
from bot.chat.core.screen import SUCCESS, Button, Part, button
from bot.chat.core.words import lines
from bot.chat.views.board.pictures import board_picture
from bot.language import _
from bot.play.game.game import Game
from bot.storage.people.records import Preferences
from rules import Move
from rules.solver.coach.marks import Mark
from rules.solver.review import TurningPoint, better_move


def what_was_proved(game: Game, point: TurningPoint) -> str:
    """Say no more than was proved. Moves are numbered from 1."""
    winnable, dead = point.last_winnable, point.first_dead
    if dead == 0:
        return _("This deal could never be won, so no move of yours lost it.")
    if winnable is None and dead:
        return _(
            "It was lost by move {number}, but I cannot tell whether this deal could ever be won.",
            number=dead,
        )
    if winnable is None:
        return _("I cannot tell whether this deal could ever be won.")
    if winnable == len(game.played):
        return _("The game could still be won when it ended.")
    if dead is None and winnable:
        return _(
            "The game could still be won after move {number}. I cannot tell whether a later move lost it.",
            number=winnable,
        )
    if dead is None:
        return _("The game could be won at the deal. I cannot tell whether a later move lost it.")
    if dead == winnable + 1:
        return _("**Move {number}** lost the game, in hindsight.", number=dead)
    return _("The game was lost somewhere between moves {first} and {last}.", first=winnable + 1, last=dead)


def turning_page(preferences: Preferences, game: Game, point: TurningPoint, marks: str) -> list[Part]:
    """Return the parts of the turning point's page, or none if the solver found no win at any move."""
    if (at := point.last_winnable) is None:
        return []
    position, better = game.start.play_all(game.played[:at]), _better(game, point, at)
    mistakes = game.played[at : at + 1] if point.first_dead == at + 1 else ()
    kept = _("At move {number}, **{move}** leads to a win.", number=at + 1, move=move_label(position, better))
    blame = None
    if mistakes:
        kept = _(
            "At move {number} you played **{played}**; **{better}** would have kept the win.",
            number=at + 1,
            played=move_label(position, mistakes[0]),
            better=move_label(position, better),
        )
        if marks[at] in (Mark.DOUBTFUL, Mark.MISTAKE):
            blame = _("The cards in sight spoke against your move too.")
        elif point.hidden_cards_mattered:
            blame = _("That depended on stock cards still hidden, so you could not have been sure.")
        elif marks[at] == Mark.SOUND:
            blame = _("By the cards in sight, your move was sound.")
    return [
        board_picture(position, preferences, [better], mistakes=mistakes),
        lines(kept, blame),
        play_on(game, point, at),
    ]


def play_on(game: Game, point: TurningPoint | None, at: int) -> list[Button]:
    """Return the button for a page that pictures the game after `at` moves, if that is the turning point."""
    if not point or point.last_winnable != at:
        return []
    there = game.id, game.revision, at, _better(game, point, at), digest_of(game.played[:at])
    return [button(_("Play on from here"), Do.PLAY_ON, *there, style=SUCCESS)]


def _better(game: Game, point: TurningPoint, at: int) -> Move:
    if point.first_dead != at + 1:
        return point.line[at]
    return better_move(game.start.play_all(game.played[:at]), game.played[at], point.line[at:])

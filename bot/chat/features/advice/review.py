"""Review."""

from bot.chat.core.cards import move_label
from bot.chat.core.ids import Do, digest_of, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, SUCCESS, Part, Screen, button
from bot.chat.core.words import dotted, lines, moment
from bot.chat.features.advice.watch import finished_game, next_steps
from bot.chat.views.modes import against_par, title
from bot.chat.views.pictures import board_picture
from bot.language import _
from bot.play.game.game import Game
from bot.play.game.modes import Action, Status
from rules.solver.review import TurningPoint, better_move


@on(Do.REVIEW)
async def review(reply: Reply, game_id: str) -> None:
    game = await finished_game(reply, game_id, Action.REVIEW)
    heading = dotted(_("**Review**"), title(game))
    practise = [button(_("New game"), Do.NEXT, game.id, style=PRIMARY)]
    opens = moment(game.closes_at) if game.closes_at and not game.allows(Action.REVEAL) else None
    won = _("You won in {moves}.", moves=against_par(game))
    if game.status == Status.WON and opens:
        later = _("The shortest win opens {when}.", when=opens)
        return await reply.send(Screen([lines(heading, won, f"-# {later}"), practise]))
    if game.status == Status.WON:
        best, proven = await reply.services.advice.shortest_win(game)
        if proven:
            shortest = _("The shortest win possible takes {moves}.", moves=len(best))
        else:
            shortest = _("The shortest win known takes {moves}.", moves=len(best))
        return await reply.send(
            Screen([lines(heading, f"{won} {shortest}"), next_steps(game, solution=True)])
        )
    point = await reply.services.advice.turning_point(game)
    if opens:
        later = _("The cards and a better move open {when}.", when=opens)
        return await reply.send(Screen([lines(heading, _which_move(game, point), f"-# {later}"), practise]))
    await reply.send(Screen([heading, *await _full_review(reply, game, point)]))


def _which_move(game: Game, point: TurningPoint) -> str:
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
        return _("**Move {number}** lost the game.", number=dead)
    return _("The game was lost somewhere between moves {first} and {last}.", first=winnable + 1, last=dead)


async def _full_review(reply: Reply, game: Game, point: TurningPoint) -> list[Part]:
    at, verdict = point.last_winnable, _which_move(game, point)
    if at is None:
        return [verdict, next_steps(game, solution=False)]
    position, better = game.start.play_all(game.played[:at]), point.line[at]
    mistakes = game.played[at : at + 1] if point.first_dead == at + 1 else ()
    kept = _("At move {number}, **{move}** leads to a win.", number=at + 1, move=move_label(position, better))
    if mistakes:
        better = better_move(position, mistakes[0], point.line[at:])
        played, instead = (move_label(position, move) for move in (*mistakes, better))
        kept = _(
            "You played **{played}**; **{better}** would have kept the win.", played=played, better=instead
        )
    luck = _("That depended on stock cards still hidden, so you could not have been sure.")
    there = game.id, game.revision, at, better, digest_of(game.played[:at])
    return [
        await board_picture(position, reply.preferences, [better], mistakes=mistakes),
        lines(f"{verdict} {kept}", luck if point.hidden_cards_mattered else None),
        [button(_("Play on from here"), Do.PLAY_ON, *there, style=SUCCESS), *next_steps(game, solution=True)],
    ]

"""Watch: the replay of a game, or of its solution."""

from datetime import date

from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Button, Screen, button
from bot.chat.core.words import dotted
from bot.chat.views.board.modes import title
from bot.chat.views.board.pictures import replay
from bot.chat.views.board.spoilers import after_looking, may_show, show_anyway
from bot.chat.views.choices.games import DAILY_GAMES, known_game
from bot.language import _, ngettext, short_date
from bot.language.names import game_name
from bot.play.base.refusals import RefusalError, Why
from bot.play.game.actions import Action, Status
from bot.play.game.game import Game
from bot.play.practice.practice import PracticeMode
from rules.moves import Line
from rules.solver import Verdict
from rules.solver.deal import Deal


@on(Do.WATCH)
async def watch(reply: Reply, game_id: str, sure: bool = False) -> None:
    game = await reply.services.games.find(game_id)
    own = game.player_id == reply.player_id
    if not own and (game.mode.key != PracticeMode.key or game.private or not game.over):
        raise RefusalError(Why.NOT_YOURS, game_id=game.id)
    game.require(Action.REVEAL)
    if not game.played:
        raise RefusalError(Why.NOTHING_TO_WATCH)
    await reply.defer(new_message=True)
    helps = not own and game.status == Status.WON
    # The board with this button also offers its cards to play, so the question is put to everyone.
    if helps and not await may_show(reply, game.deal, show_anyway(sure, Do.WATCH, game.id), unaided=[]):
        return
    if own:
        heading, buttons = (
            _("**Your game**"),
            next_steps(game, solution=game.deal.verdict != Verdict.UNWINNABLE),
        )
    else:
        heading, buttons = _("**Replay**"), [button(_("Start my own game"), Do.START_LIKE, game.id)]
    await _show(reply, dotted(heading, title(game)), game.deal, game.played, buttons, helps=helps)


@on(Do.WATCH_SOLUTION)
async def watch_solution(reply: Reply, game_id: str, sure: bool = False) -> None:
    game = await finished_game(reply, game_id, Action.REVEAL)
    moves, heading = await reply.services.coach.solution(game), dotted(_("**The solution**"), title(game))
    if await may_show(reply, game.deal, show_anyway(sure, Do.WATCH_SOLUTION, game.id)):
        await _show(reply, heading, game.deal, moves, next_steps(game, solution=False))


@on(Do.WATCH_DAY)
async def watch_solution_of_day(reply: Reply, key: str, day: date, sure: bool = False) -> None:
    deal = await reply.services.dailies.deals.of_closed_day(
        known_game(key, DAILY_GAMES), day, reply.player_id
    )
    await reply.defer(new_message=True)
    if not await may_show(reply, deal, show_anyway(sure, Do.WATCH_DAY, key, day)):
        return
    heading = dotted(_("**The solution**"), game_name(key), short_date(day))
    practise = button(_("Practise this deal"), Do.PRACTISE_DAY, key, day, style=PRIMARY)
    await _show(reply, heading, deal, deal.solution, [practise])


async def finished_game(reply: Reply, game_id: str, action: Action) -> Game:
    game = await reply.services.games.load(game_id, reply.player_id)
    game.require(action)
    await reply.defer(new_message=True)
    return game


def next_steps(game: Game, *, solution: bool) -> list[Button]:
    watch = [button(_("Watch the solution"), Do.WATCH_SOLUTION, game.id)] if solution else []
    return [*watch, button(_("New game"), Do.NEXT, game.id)]


async def _show(
    reply: Reply, heading: str, deal: Deal, moves: Line, buttons: list[Button], *, helps: bool = True
) -> None:
    heading = dotted(heading, ngettext("{count} move", "{count} moves", len(moves)))
    note = after_looking() if helps else None
    await reply.send(Screen([heading, await replay(reply, deal.start, moves), note, buttons]))

"""Hint, Review and Watch."""

from functools import partial

from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, SUCCESS, Button, Part, Picture, Screen, button
from bot.chat.core.words import count, lines, moment, move_label
from bot.chat.views.board import against_par, board_picture, show_board, theme_of, title
from bot.play.game.game import Game, Status
from bot.play.game.modes import Action, allows, require
from bot.render.replay import render_replay
from rules.moves import Line
from rules.solver import Verdict
from rules.solver.review import TurningPoint, better_move


@on(Do.HINT)
async def give_hint(reply: Reply, game_id: str, revision: int) -> None:
    game = await reply.services.games.load(game_id, reply.player_id, revision)
    await reply.services.games.touch(game)
    hint = await reply.services.advice.hint(game)
    # Read again: the hint has marked the game, and the player may have moved on while the solver worked.
    game = await reply.services.games.load(game_id, reply.player_id, revision)
    back: list[Button] = []
    if hint.move:
        note = f"💡 **{move_label(game.position, hint.move)}** keeps the win."
    elif hint.verdict == Verdict.UNKNOWN:
        note = "💡 I cannot tell: I found no win in my time, and no proof that there is none."
    elif hint.never_winnable:
        note = "💡 This deal could never be won. Clear as much as you can."
    else:
        note = "💡 This game can no longer be won."
        if hint.last_winnable is not None:
            ago, at = count(len(game.played) - hint.last_winnable, "move"), (game.id, game.revision)
            note += f" It still could be {ago} ago."
            back = [button(f"Go back {ago}", Do.BACK, *at, hint.last_winnable, style=SUCCESS)]
    await show_board(reply, game, note=note, hint=hint.move, extra=[back])


@on(Do.REVIEW)
async def review(reply: Reply, game_id: str) -> None:
    game = await _finished_game(reply, game_id, Action.REVIEW)
    heading = f"**Review** · {title(game)}"
    practise = [button("New game", Do.NEXT, game.id, style=PRIMARY)]
    opens = moment(game.closes_at) if game.closes_at and not allows(game, Action.REVEAL) else None
    if game.status == Status.WON and opens:
        text = lines(heading, f"You won in {against_par(game)}.", f"-# The shortest win opens {opens}.")
        return await reply.send(Screen([text, practise]))
    if game.status == Status.WON:
        best, proven = await reply.services.advice.shortest_win(game)
        shortest = f"The shortest win {'possible' if proven else 'known'} takes {len(best)}."
        text = lines(heading, f"You won in {against_par(game)}. {shortest}")
        return await reply.send(Screen([text, _next_steps(game, solution=True)]))
    point = await reply.services.advice.turning_point(game)
    if opens:
        later = f"-# The cards and a better move open {opens}."
        return await reply.send(Screen([lines(heading, _which_move(game, point), later), practise]))
    await reply.send(Screen([heading, *await _full_review(reply, game, point)]))


@on(Do.WATCH)
async def watch(reply: Reply, game_id: str) -> None:
    game = await _finished_game(reply, game_id, Action.REVEAL)
    await _replay(reply, game, "Your game", game.played, solution=game.verdict != Verdict.UNWINNABLE)


@on(Do.WATCH_SOLUTION)
async def watch_solution(reply: Reply, game_id: str) -> None:
    game = await _finished_game(reply, game_id, Action.REVEAL)
    await _replay(reply, game, "The solution", await reply.services.advice.solution(game), solution=False)


async def _finished_game(reply: Reply, game_id: str, action: Action) -> Game:
    game = await reply.services.games.load(game_id, reply.player_id)
    require(game, action)
    await reply.defer(new_message=True)
    return game


def _which_move(game: Game, point: TurningPoint) -> str:
    """Say no more than was proved. Moves are numbered from 1."""
    winnable, dead = point.last_winnable, point.first_dead
    if dead == 0:
        return "This deal could never be won, so no move of yours lost it."
    if winnable is None:
        lost_by = f"It was lost by move {dead}, but " if dead else ""
        return f"{lost_by}I cannot tell whether this deal could ever be won."
    if winnable == len(game.played):
        return "The game could still be won when it ended."
    if dead is None:
        when = f"after move {winnable}" if winnable else "at the deal"
        return f"The game could still be won {when}. I cannot tell whether a later move lost it."
    if dead == winnable + 1:
        return f"**Move {dead}** lost the game."
    return f"The game was lost somewhere between moves {winnable + 1} and {dead}."


async def _full_review(reply: Reply, game: Game, point: TurningPoint) -> list[Part]:
    at, verdict = point.last_winnable, _which_move(game, point)
    if at is None:
        return [verdict, _next_steps(game, solution=False)]
    position, better = game.start.play_all(game.played[:at]), point.line[at]
    mistakes = game.played[at : at + 1] if point.first_dead == at + 1 else ()
    kept = f"At move {at + 1}, **{move_label(position, better)}** leads to a win."
    if mistakes:
        better = better_move(position, mistakes[0], point.line[at:])
        played, instead = (move_label(position, move) for move in (*mistakes, better))
        kept = f"You played **{played}**; **{instead}** would have kept the win."
    luck = "That depended on stock cards still hidden, so you could not have been sure."
    preferences = await reply.services.players.preferences(reply.player_id)
    return [
        await board_picture(position, preferences, [better], mistakes=mistakes),
        lines(f"{verdict} {kept}", luck if point.hidden_cards_mattered else None),
        [
            button("Play on from here", Do.PLAY_ON, game.id, game.revision, at, style=SUCCESS),
            *_next_steps(game, solution=True),
        ],
    ]


async def _replay(reply: Reply, game: Game, name: str, moves: Line, *, solution: bool) -> None:
    preferences = await reply.services.players.preferences(reply.player_id)
    replay: Part
    if preferences.text_board:
        position, labels = game.start, []
        for move in moves:
            labels.append(move_label(position, move))
            position = position.play(move)
        replay = ", ".join(labels)
    else:
        # In the worker: a hundred frames would cost the gateway seconds and a great deal of memory.
        draw = partial(
            render_replay, game.start, moves, theme_of(preferences), four_colour=preferences.four_colour
        )
        data = await reply.services.worker.run(draw, reply.player_id)
        replay = Picture(data, "replay.gif", f"{name}, replayed move by move.")
    heading = f"**{name}** · {title(game)} · {count(len(moves), 'move')}"
    await reply.send(Screen([heading, replay, _next_steps(game, solution=solution)]))


def _next_steps(game: Game, *, solution: bool) -> list[Button]:
    watch = [button("Watch the solution", Do.WATCH_SOLUTION, game.id)] if solution else []
    return [*watch, button("New game", Do.NEXT, game.id)]

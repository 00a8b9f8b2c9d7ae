"""The post's buttons for the day that has closed: My review, Watch the winner and Where we split."""

from collections.abc import Collection
from datetime import date
from enum import StrEnum

from bot.chat.core.cards import move_label
from bot.chat.core.dispatch import press
from bot.chat.core.ids import Do, make_id, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import PRIMARY, Button, Screen, button
from bot.chat.core.words import dotted, lines, plain
from bot.chat.views.board.pictures import board_picture, replay
from bot.chat.views.board.spoilers import after_looking, before_looking, may_show, show_anyway
from bot.chat.views.choices.games import DAILY_GAMES, known_game
from bot.language import _, ngettext, short_date
from bot.language.names import game_name
from bot.play.daily.deals import DAILY_KEYS
from bot.play.daily.stories import parting
from bot.play.game.actions import Status
from bot.play.game.game import Game


class Back(StrEnum):
    """Each takes a day and, once the reader has chosen between two, a game."""

    REVIEW = "my-review"
    WINNER = "winner"
    SPLIT = "split"


@on(Back.REVIEW)
async def my_review(reply: Reply, day: date, key: str | None = None) -> None:
    own = await _own_games(reply, day, key)
    if not own:
        return await _did_not_play(reply, day)
    if chosen := await _the_one(reply, own, Back.REVIEW, day):
        await press(reply, make_id(Do.REVIEW, own[chosen].id))


@on(Back.WINNER)
async def watch_the_winner(reply: Reply, day: date, key: str | None = None, sure: bool = False) -> None:
    winners = await _winners(reply, day, _keys(key))
    if not winners:
        solutions = [button(game_name(each), Do.WATCH_DAY, each, day) for each in _keys(key)]
        text = _("Nobody here won that day. Watch how it could be done:")
        await reply.send(Screen([text, solutions, before_looking()]))
        return
    if not (chosen := await _the_one(reply, winners, Back.WINNER, day)):
        return
    name, game = winners[chosen]
    await reply.defer(new_message=True)
    own, practise = game.player_id == reply.player_id, [_practise(chosen, day)]
    if not (own or await may_show(reply, game.deal, show_anyway(sure, Back.WINNER, day, chosen), practise)):
        return
    won = ngettext(
        "**{name}** won in {count} move", "**{name}** won in {count} moves", len(game.played), name=name
    )
    heading = dotted(won, game_name(chosen), short_date(day))
    note = None if own else after_looking()
    await reply.send(Screen([heading, await replay(reply, game.start, game.played), note, practise]))


@on(Back.SPLIT)
async def where_we_split(reply: Reply, day: date, key: str | None = None, sure: bool = False) -> None:
    own = await _own_games(reply, day, key)
    if not own:
        return await _did_not_play(reply, day)
    if not (winners := await _winners(reply, day, own)):
        reviews = [button(_("My review"), Back.REVIEW, day)]
        await reply.send(Screen([_("Nobody here won the game that you played."), reviews]))
        return
    if chosen := await _the_one(reply, winners, Back.SPLIT, day):
        await _show_split(reply, own[chosen], *winners[chosen], day, sure)


async def _show_split(reply: Reply, own: Game, name: str, best: Game, day: date, sure: bool) -> None:
    heading = dotted(_("**Where we split**"), game_name(own.key), short_date(day))
    review = button(_("My review"), Do.REVIEW, own.id)
    if own.id == best.id:
        await reply.send(
            Screen([lines(heading, _("You are the winner: the others split from you.")), [review]])
        )
        return
    at = parting(own, best)
    if at == len(best.played):
        same = _("You never did: you took the same way as {name}, right to the win.", name=name)
        await reply.send(Screen([lines(heading, same), [review]]))
        return
    practise = _practise(own.key, day)
    if not await may_show(reply, own.deal, show_anyway(sure, Back.SPLIT, day, own.key), [practise]):
        return
    position, theirs, mine = own.start.play_all(own.played[:at]), best.played[at], own.played[at : at + 1]
    facts = {"number": at + 1, "name": name, "theirs": move_label(position, theirs)}
    told = _("At move {number} you stopped, and {name} went on with **{theirs}**.", **facts)
    if mine:
        told = _(
            "At move {number} you played **{mine}**, and {name} played **{theirs}**.",
            mine=move_label(position, mine[0]),
            **facts,
        )
    lost = own.status != Status.WON
    picture = board_picture(position, reply.preferences, [theirs], mistakes=mine if lost else ())
    note = "-# " + _("Another way is not always a worse one. Your review tells.") if mine and lost else None
    watch = button(_("Watch the winner"), Back.WINNER, day, own.key)
    await reply.send(
        Screen([heading, picture, lines(told, note, after_looking()), [review, watch, practise]])
    )


def _keys(key: str | None) -> tuple[str, ...]:
    return (known_game(key, DAILY_GAMES),) if key else DAILY_KEYS


async def _own_games(reply: Reply, day: date, key: str | None) -> dict[str, Game]:
    games = [await reply.services.dailies.own_game(reply.player_id, each, day) for each in _keys(key)]
    return {game.key: game for game in games if game and game.played}


async def _winners(reply: Reply, day: date, keys: Collection[str]) -> dict[str, tuple[str, Game]]:
    """Return each game's winner by name. The server is the tap's own, so no id reaches another's games."""
    found = [await reply.services.bulletins.winner(reply.require_server(), key, day) for key in keys]
    return {game.key: (plain(standing.total.name), game) for standing, game in filter(None, found)}


async def _the_one(reply: Reply, keys: Collection[str], action: Back, day: date) -> str | None:
    """Return the only game in question, or ask which."""
    if len(keys) == 1:
        return next(iter(keys))
    await reply.send(Screen([_("Which game?"), [button(game_name(key), action, day, key) for key in keys]]))
    return None


async def _did_not_play(reply: Reply, day: date) -> None:
    text = _("You did not play on {day}. Its deals are open for practice:", day=short_date(day))
    await reply.send(
        Screen([text, [button(game_name(key), Do.PRACTISE_DAY, key, day) for key in DAILY_KEYS]])
    )


def _practise(key: str, day: date) -> Button:
    return button(_("Practise this deal"), Do.PRACTISE_DAY, key, day, style=PRIMARY)

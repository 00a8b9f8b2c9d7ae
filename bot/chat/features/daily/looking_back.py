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
from bot.chat.views.options import DAILY_GAMES, known_game
from bot.chat.views.pictures import board_picture, replay
from bot.language import _, ngettext, short_date
from bot.language.names import game_name
from bot.play.daily.deals import DAILY_KEYS
from bot.play.daily.stories import parting
from bot.play.game.game import Game
from bot.play.game.modes import Status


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
async def watch_the_winner(reply: Reply, day: date, key: str | None = None) -> None:
    winners = await _winners(reply, day, _keys(key))
    if not winners:
        solutions = [button(game_name(each), Do.WATCH_DAY, each, day) for each in _keys(key)]
        await reply.send(Screen([_("Nobody here won that day. Watch how it could be done:"), solutions]))
        return
    if not (chosen := await _the_one(reply, winners, Back.WINNER, day)):
        return
    name, game = winners[chosen]
    await reply.defer(new_message=True)
    await reply.services.advice.spoil(reply.player_id, game.deal)
    won = ngettext(
        "**{name}** won in {count} move", "**{name}** won in {count} moves", len(game.played), name=name
    )
    heading = dotted(won, game_name(chosen), short_date(day))
    await reply.send(
        Screen([heading, await replay(reply, game.start, game.played), [_practise(chosen, day)]])
    )


@on(Back.SPLIT)
async def where_we_split(reply: Reply, day: date, key: str | None = None) -> None:
    own = await _own_games(reply, day, key)
    if not own:
        return await _did_not_play(reply, day)
    if not (winners := await _winners(reply, day, own)):
        reviews = [button(_("My review"), Back.REVIEW, day)]
        await reply.send(Screen([_("Nobody here won the game that you played."), reviews]))
        return
    if chosen := await _the_one(reply, winners, Back.SPLIT, day):
        await _show_split(reply, own[chosen], *winners[chosen], day)


async def _show_split(reply: Reply, own: Game, name: str, best: Game, day: date) -> None:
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
    await reply.services.advice.spoil(reply.player_id, own.deal)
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
    picture = await board_picture(position, reply.preferences, [theirs], mistakes=mine if lost else ())
    note = "-# " + _("Another way is not always a worse one. Your review tells.") if mine and lost else None
    watch = button(_("Watch the winner"), Back.WINNER, day, own.key)
    await reply.send(Screen([heading, picture, lines(told, note), [review, watch, _practise(own.key, day)]]))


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

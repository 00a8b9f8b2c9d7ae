"""Button and menu ids: an action and its arguments, joined by colons.

Ids stay in old messages for good, so an action's name and arguments never change once released.
A menu's chosen value is appended as its last argument.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Sequence
from enum import StrEnum
from typing import Any, TypeVar

from bot.play.base.refusals import RefusalError
from rules import Move
from rules.moves import Place


class Do(StrEnum):
    MOVE = "move"
    PICK = "pick"
    PAIR = "pair"
    BOARD = "board"
    BACK = "back"
    ASK_GIVE_UP = "quit"
    GIVE_UP = "give-up"
    ASK_GIVE_UP_OLDER = "quit-older"
    GIVE_UP_OLDER = "give-up-older"
    HINT = "hint"
    REVIEW = "review"
    WATCH = "watch"
    WATCH_SOLUTION = "solution"
    START = "start"
    RESUME = "resume"
    NEXT = "next"
    RETRY = "retry"
    PLAY_ON = "play-on"
    LESSON = "lesson"
    LEAVE_LESSON = "leave-lesson"
    DAILY = "daily"
    SHARE = "share"
    TABLE = "table"
    THEME = "theme"
    PREFER = "prefer"
    SET_CHANNEL = "set-channel"
    SET_ROLE = "set-role"
    STOP_POSTS = "stop-posts"
    SET_PRIVATE = "set-private"
    EXPORT = "export"
    ASK_ERASE = "ask-erase"
    ERASE = "erase"
    PRIVACY = "privacy"


Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

_handlers: dict[str, tuple[Callable[..., Awaitable[None]], inspect.Signature]] = {}
_READERS: dict[Any, Callable[[str], Any]] = {
    Move: Move.parse,
    Place: Place.parse,
    bool: {"False": False, "True": True}.__getitem__,
    int | None: int,
}


def make_id(action: Do, *arguments: object) -> str:
    return ":".join(map(str, (action, *arguments)))


def on(action: Do) -> Callable[[Handler], Handler]:
    """Register `handler(reply, *arguments)`. Its annotations say how each argument is read."""

    def register(handler: Handler) -> Handler:
        _handlers[action] = handler, inspect.signature(handler)
        return handler

    return register


def route(custom_id: str, values: Sequence[str] = ()) -> tuple[Callable[..., Awaitable[None]], list[Any]]:
    """Return an id's handler and arguments, or refuse an id that we did not make."""
    action, *words = *custom_id.split(":"), *values
    try:
        handler, signature = _handlers[action]
        signature.bind(None, *words)
        if not all(re.fullmatch(r"[\w+-]{1,20}", word, re.ASCII) for word in words):
            raise ValueError(words)
        kinds = [parameter.annotation for parameter in signature.parameters.values()][1:]
        return handler, [_READERS.get(kind, kind)(word) for kind, word in zip(kinds, words, strict=False)]
    except (KeyError, TypeError, ValueError):
        raise RefusalError("That button is not one I know. /resume shows your game afresh.") from None

"""The screens that replay a game: a film or, for the text board, pages of moves."""

import re

from bot.chat.core.cards import move_label
from bot.chat.core.ids import REPEAT
from bot.chat.core.screen import Button, Picture, Screen, led_by_first
from bot.chat.core.words import lines, small
from bot.chat.views.board.spoilers import after_looking
from bot.chat.views.tables.paging import Paging
from bot.play.game.spoilers import Recording

LINES_A_PAGE = 15
# A page's button repeats the request that opened the replay, with this and the page's number appended. So
# each page passes the same checks on who may watch as the first.
_PAGE = f"{REPEAT}page"


def film_screen(heading: str, replay: Recording, film: Picture, buttons: list[Button]) -> Screen:
    return Screen([_above(heading, replay), film, *_in_twos(led_by_first(buttons))])


def moves_screen(
    heading: str, replay: Recording, buttons: list[Button], request_id: str, page: int
) -> Screen:
    moves = _numbered(replay)
    paging = Paging.nearest(page, len(moves), LINES_A_PAGE)
    steps = paging.buttons(lambda label, page: Button(label, f"{request_id}{_PAGE}{page}"))
    led_by_first([*buttons, *steps] if paging.page + 1 == paging.pages else [steps[1], *buttons])
    text = lines(*paging.of(moves), small(paging.where))
    return Screen([_above(heading, replay), text, steps, *_in_twos(buttons)])


def page_asked(custom_id: str) -> int | None:
    """Return the page that a button turns to, or None if it opens a replay."""
    found = re.search(rf"{_PAGE}([0-9]+)", custom_id)
    return int(found[1]) if found else None


def _in_twos(buttons: list[Button]) -> list[list[Button]]:
    return [buttons[first : first + 2] for first in range(0, len(buttons), 2)]


def _above(heading: str, replay: Recording) -> str:
    return lines(heading, after_looking() if replay.counts_as_help else None)


def _numbered(replay: Recording) -> list[str]:
    """Return a line for each move, by the numbers that a review uses. A run of draws shares one."""
    position, moves, rows, first = replay.deal.start, replay.moves, [], 1
    for number, move in enumerate(moves, 1):
        if moves[number : number + 1] != (move,) or move.places:
            numbers = str(number) if first == number else f"{first}–{number}"
            rows.append(f"`{numbers}` {move_label(position, move)}")
            first = number + 1
        position = position.play(move)
    return rows

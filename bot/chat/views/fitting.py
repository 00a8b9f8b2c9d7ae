"""How much of a phone's screen words and buttons take. Discord lays them out, so these are estimates."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.chat.core.screen import ROW_WIDTH, Button

# In pixels, inside a message on a screen that is 390 wide.
WIDTH = 265
LINE, SMALL_LINE, BUTTON_ROW, MENU_ROW = 22, 19.25, 38, 46
SMALL = "-# "
# Discord drops a line that is truly empty.
BLANK = "\u200b"

_FONT, _SMALL_FONT = 16, 14
_BUTTON_PADDING, _BUTTON_GAP = 24, 8
# What must not wrap keeps this clear of the edge, for fonts that run wider.
_SAFE_WIDTH = WIDTH - 10
_INDENT = "\u2003"
_EMS = {
    **dict.fromkeys(" iIjl.,:;·'!|", 0.27),
    **dict.fromkeys("frtJ()-", 0.36),
    **dict.fromkeys("cksvxyz", 0.5),
    **dict.fromkeys("mwMW", 0.88),
    **dict.fromkeys("♣♦♥♠…" + _INDENT, 1.0),
}
_TAG = re.compile(r"<[t@#][^>]*>")
_MARKUP = re.compile(r"[*`\\]")


def height_of(text: str) -> float:
    return sum(
        SMALL_LINE * len(_broken(line.removeprefix(SMALL), _SMALL_FONT, WIDTH))
        if line.startswith(SMALL)
        else LINE * len(_broken(line, _FONT, WIDTH))
        for line in text.splitlines()
    )


def blank_lines(height: float) -> list[str]:
    return [SMALL + BLANK] * round(height / SMALL_LINE)


def in_small_print(text: str) -> str:
    return "\n".join(SMALL + line.removeprefix(SMALL) for line in text.splitlines())


def short_lines(lines: Iterable[str]) -> list[str]:
    """Wrap lines short enough for a phone, so that the text has the same number of lines on any screen."""
    return [part for line in lines for part in _broken(line, _FONT, _SAFE_WIDTH, _INDENT)]


def fit_a_row(labels: Iterable[str | None]) -> bool:
    widths = [_ems(label or "") * _SMALL_FONT + _BUTTON_PADDING + _BUTTON_GAP for label in labels]
    return len(widths) <= ROW_WIDTH and sum(widths) - _BUTTON_GAP <= _SAFE_WIDTH


def in_rows(buttons: Iterable[Button]) -> list[list[Button]]:
    """Fill rows that a phone does not wrap."""
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and fit_a_row(each.label for each in (*rows[-1], button)):
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


@lru_cache(maxsize=1024)
def _broken(line: str, font: int, width: int, indent: str = "") -> tuple[str, ...]:
    parts, used = [""], 0.0
    # A line can break after a space, but not within bold words, and after any Chinese or Japanese sign.
    for word in re.findall(r"(?:\*\*[^*]{1,12}\*\*|[^ \u3000-\u9fff])+ *|. *", line):
        if used and used + _ems(word.rstrip()) * font > width:
            parts.append(indent)
            used = _ems(indent) * font
        parts[-1] += word
        used += _ems(word) * font
    return tuple(part.rstrip(" ") for part in parts)


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    # A time or a mention shows as a few words.
    return sum(map(_em, _MARKUP.sub("", _TAG.sub("in 10 hours", text))))


def _em(char: str) -> float:
    if char in _EMS:
        return _EMS[char]
    if unicodedata.category(char) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(char) in "WF":
        return 1.3 if unicodedata.category(char) == "So" else 1
    return 0.66 if char.isupper() else 0.585

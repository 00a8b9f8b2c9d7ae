"""Text as masks that fit the room they are given."""

import re
import unicodedata
from functools import lru_cache
from importlib.resources import files
from math import ceil

from PIL import Image, ImageDraw, ImageFont

_FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.otf"
_CAPITAL_HEIGHT = 0.652  # Of the font's size.
_NARROWEST = 0.8  # Of a letter's own width.
_NO_GLYPH = "\uffff"
# How Unicode names the small capitals and the letters in boxes, which NFKC leaves as they are.
_FANCY_LETTER = re.compile(r"LATIN (LETTER SMALL CAPITAL|SMALL CAPITAL LETTER|CAPITAL LETTER) ([A-Z])$")
# Two of these letters make a flag. One alone shows as its letter.
_FLAG_LETTER = re.compile("(?<![🇦-🇿])[🇦-🇿](?![🇦-🇿])")


def text_mask(
    text: str, height: float, room: float, narrowest: float = _NARROWEST
) -> tuple[Image.Image, int]:
    """Return `text` with capitals `height` tall, and how far down from the baseline the mask begins.

    Text wider than `room` is narrowed, and past `narrowest` made smaller.
    """
    font = _font(height * min(1, room / narrowest / max(text_width(text, height), 1)))
    left, top, right, bottom = map(ceil, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, "ls")
    if mask.width > room:
        mask = mask.resize((int(room), mask.height), Image.Resampling.HAMMING)
    return mask, top


@lru_cache(maxsize=1024)
def text_width(text: str, height: float) -> float:
    return _font(height).getlength(text)


def wrapped(text: str, height: float, room: float) -> list[str]:
    """Return `text` as one line if it fits, or else as the two that are most alike in width."""
    words = text.split(" ")
    if len(words) == 1 or text_width(text, height) <= room:
        return [text]
    splits = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(splits, key=lambda lines: max(text_width(line, height) for line in lines))


@lru_cache(maxsize=256)
def legible(name: str, height: float, room: float) -> str:
    """Return a player's name as it fits in `room`, or nothing if the font lacks one of its letters."""
    # NFKC turns the fancy alphabets that names are often written in back into letters.
    signs = unicodedata.normalize("NFKC", name[:100])
    signs = _FLAG_LETTER.sub(lambda letter: unicodedata.name(letter[0])[-1], signs)
    written = list(map(_written, signs))
    if any(shown == _NO_GLYPH and _is_letter(signs, at) for at, shown in enumerate(written)):
        return ""
    # An emoji inside a word may stand for a letter, so it leaves a dot. Any other is an ornament.
    dotted = re.sub(rf"(?<=\w){_NO_GLYPH}+(?=\w)", "·", "".join(written))
    kept = " ".join(dotted.replace(_NO_GLYPH, "").split())
    for length in range(len(kept), 0, -1):
        shown = kept if length == len(kept) else kept[:length].rstrip() + "…"
        if _font(height).getlength(shown) * _NARROWEST <= room:
            return shown
    return ""


def _is_letter(signs: str, at: int) -> bool:
    """A currency sign that touches a word counts too, since people spell names such as "₳lex" with them."""
    beside = signs[max(at - 1, 0) : at + 2]
    return signs[at].isalnum() or (unicodedata.category(signs[at]) == "Sc" and any(map(str.isalpha, beside)))


@lru_cache(maxsize=1024)
def _written(sign: str) -> str:
    """Return what to draw for a sign, or `_NO_GLYPH`."""
    if sign.isspace():
        return " "
    # Loose accents pile up over other lines, and control characters have no picture.
    if unicodedata.category(sign) in ("Mn", "Me", "Cc", "Cf", "Cs"):
        return ""
    if fancy := _FANCY_LETTER.search(unicodedata.name(sign, "")):
        return fancy[2].lower() if "SMALL" in fancy[1] else fancy[2]
    font = _font(20)
    return _NO_GLYPH if bytes(font.getmask(sign)) == bytes(font.getmask(_NO_GLYPH)) else sign


def _font(height: float) -> ImageFont.FreeTypeFont:
    return _font_of_size(max(round(height / _CAPITAL_HEIGHT), 1))


@lru_cache(maxsize=8)
def _font_of_size(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so every machine sets the same text.
    return ImageFont.truetype(str(_FONT), size, layout_engine=ImageFont.Layout.BASIC)

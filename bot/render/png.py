"""A palette image as PNG bytes. Pillow's own writer is tied to zlib, which takes several times as long."""

import struct

from isal import isal_zlib
from PIL import Image, ImageChops

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_PALETTE_COLOUR = 3
# On boards, level 3 is slower and no smaller.
_LEVEL = 2
_FILTER_UP = 2
# Copies of this many rows stay in the processor's cache, and need no fresh pages from the system.
_ROWS_AT_ONCE = 80


def encode_png(image: Image.Image, palette: bytes, plain_rows: int = 0) -> bytes:
    """`image` holds entries of `palette`, which has three bytes for each colour.

    The first `plain_rows` go unfiltered, which is quicker but larger.
    """
    deflate = isal_zlib.compressobj(_LEVEL)
    blocks = [
        deflate.compress(_rows(image, top, filtered=top >= plain_rows))
        for top in range(0, image.height, _ROWS_AT_ONCE)
    ]
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBB3x", *image.size, _BIT_DEPTH, _PALETTE_COLOUR))
        + _chunk(b"PLTE", palette)
        + _chunk(b"IDAT", b"".join(blocks) + deflate.flush())
        + _chunk(b"IEND", b"")
    )


def _rows(image: Image.Image, top: int, *, filtered: bool) -> bytes:
    """Return some rows, if `filtered` as their differences from the row above, which are mostly zero."""
    bottom = min(top + _ROWS_AT_ONCE, image.height)
    # Each row starts with its filter, 0 for none, and cropping past the left edge adds just that column.
    rows = image.crop((-1, top, image.width, bottom))
    if filtered:
        rows = ImageChops.subtract_modulo(rows, image.crop((-1, top - 1, image.width, bottom - 1)))
        rows.paste(_FILTER_UP, (0, 0, 1, rows.height))
    return rows.tobytes()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))

"""A palette image as PNG bytes. Pillow's own writer is tied to zlib, which takes several times as long."""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_PALETTE_COLOUR = 3
# On boards, level 3 is slower and no smaller.
_LEVEL = 2
_MEMORY_LEVEL = 3
# Copies of this many rows stay in the processor's cache, and need no fresh pages from the system.
_ROWS_AT_ONCE = 64


def encode_png(image: Image.Image, palette: bytes) -> bytes:
    """`image` holds entries of `palette`, which has three bytes for each colour."""
    deflate, blocks = isal_zlib.compressobj(_LEVEL, memLevel=_MEMORY_LEVEL), []
    for top in range(0, image.height, _ROWS_AT_ONCE):
        # Each row starts with its filter, 0 for none, and cropping past the left edge adds just that column.
        rows = image.crop((-1, top, image.width, min(top + _ROWS_AT_ONCE, image.height)))
        blocks.append(deflate.compress(rows.tobytes()))
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBB3x", *image.size, _BIT_DEPTH, _PALETTE_COLOUR))
        + _chunk(b"PLTE", palette)
        + _chunk(b"IDAT", b"".join(blocks) + deflate.flush())
        + _chunk(b"IEND", b"")
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))

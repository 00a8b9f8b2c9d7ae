"""A palette image as PNG bytes.

Compression is most of a frame's cost, and a move changes little of the picture. So the image is
compressed in bands that stand alone, and a band seen lately is not compressed again.
"""

import struct
import zlib
from functools import partial
from typing import NamedTuple

from PIL import Image

from bot.render.cache import Cache

recent_bands = Cache(2_500_000)

_BAND_HEIGHT = 64
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_PALETTE_COLOUR = 3
_ZLIB_HEADER = b"\x78\x01"
_EMPTY_LAST_BLOCK = b"\x03\x00"
_ADLER_MODULUS = 65521
# On boards, level 2 is smaller than level 1 and no slower.
_LEVEL = 2
_MEMORY_LEVEL = 7


class _Band(NamedTuple):
    blocks: bytes
    adler: int

    @property
    def weight(self) -> int:
        return len(self.blocks) + 400  # With its key and Python objects.


def encode_png(image: Image.Image) -> bytes:
    stream, checksum = [_ZLIB_HEADER], 1
    for top in range(0, image.height, _BAND_HEIGHT):
        # Each row starts with its filter, 0 for none, and cropping past the left edge adds just that column.
        rows = image.crop((-1, top, image.width, min(top + _BAND_HEIGHT, image.height))).tobytes()
        # Python's keyed 64-bit hash names the pixels without keeping them.
        band = recent_bands.get(hash(rows), partial(_compress, rows))
        stream.append(band.blocks)
        checksum = _join_adlers(checksum, band.adler, len(rows))
    stream += _EMPTY_LAST_BLOCK, struct.pack(">I", checksum)
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBB3x", *image.size, _BIT_DEPTH, _PALETTE_COLOUR))
        + _chunk(b"PLTE", bytes(image.getpalette() or ()))
        + _chunk(b"IDAT", b"".join(stream))
        + _chunk(b"IEND", b"")
    )


def _compress(rows: bytes) -> _Band:
    """Return bare deflate blocks that end on a whole byte, so that any others can follow."""
    deflate = zlib.compressobj(_LEVEL, wbits=-zlib.MAX_WBITS, memLevel=_MEMORY_LEVEL)
    return _Band(deflate.compress(rows) + deflate.flush(zlib.Z_SYNC_FLUSH), zlib.adler32(rows))


def _join_adlers(first: int, second: int, second_length: int) -> int:
    """Return the Adler-32 checksum of two pieces in a row, from the checksum of each."""
    carried = (first & 0xFFFF) - 1
    low = (carried + (second & 0xFFFF)) % _ADLER_MODULUS
    high = ((first >> 16) + (second >> 16) + carried * second_length) % _ADLER_MODULUS
    return high << 16 | low


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

"""A palette image as PNG bytes. Pillow's own writer is tied to zlib, which takes several times as long."""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_PALETTE_COLOUR = 3
# On boards, the higher levels are slower and no smaller.
_LEVEL = 1


class Frame:
    """An image of palette entries, and its palette, which has three bytes for each colour.

    The image is drawn straight into the rows that a PNG compresses, so encoding it needs no copy.
    """

    def __init__(self, size: tuple[int, int], rows: bytes, palette: bytes) -> None:
        """`rows` come from `rows_of`."""
        self.palette = palette
        self._rows = memoryview(bytearray(rows))
        self.image = Image.frombuffer("L", size, self._rows[1:], "raw", "L", size[0] + 1, 1)  # type: ignore[arg-type]
        # Otherwise Pillow would copy the image before it draws on it.
        self.image.readonly = False

    def png(self) -> bytes:
        return (
            _SIGNATURE
            + _chunk(b"IHDR", struct.pack(">IIBB3x", *self.image.size, _BIT_DEPTH, _PALETTE_COLOUR))
            + _chunk(b"PLTE", self.palette)
            + _chunk(b"IDAT", isal_zlib.compress(self._rows[:-1], _LEVEL))
            + _chunk(b"IEND", b"")
        )


def rows_of(image: Image.Image) -> bytes:
    """Return each row after its PNG filter, which is 0 for none. Pillow needs one more 0 at the end."""
    return b"\0" + image.tobytes("raw", image.mode, image.width + 1)


def encode_png(image: Image.Image, palette: bytes) -> bytes:
    return Frame(image.size, rows_of(image), palette).png()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))

import random
import zlib
from io import BytesIO

import pytest
from PIL import Image

from bot.render.paint.png import encode_png


@pytest.mark.parametrize("size", [(1, 1), (7, 64), (300, 65), (960, 200)])
def test_a_strict_decoder_gets_every_pixel_back(size):
    chance = random.Random(0)
    entries, palette = Image.frombytes("L", size, chance.randbytes(size[0] * size[1])), chance.randbytes(768)
    image = entries.copy()
    image.putpalette(palette)
    png = encode_png(entries, palette)
    Image.open(BytesIO(png)).verify()
    assert Image.open(BytesIO(png)).convert("RGB") == image.convert("RGB")
    # Pillow stops reading at the last row; zlib goes on to the end mark and the checksum.
    stream = png[png.index(b"IDAT") + 4 : -16]
    assert len(zlib.decompress(stream)) == (size[0] + 1) * size[1]

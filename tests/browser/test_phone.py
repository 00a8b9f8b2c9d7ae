import os
from importlib.util import find_spec

import pytest

from tests.browser.process import CHROMIUM
from tests.support.decks import OPENING

pytestmark = pytest.mark.skipif(
    not (os.environ.get("REQUIRE_BROWSER") or (CHROMIUM and find_spec("playwright"))),
    reason="needs Chromium on PATH and the browser dependency group",
)

# Notes how far down its message Draw is in every frame, which catches a jump while the picture loads.
WATCH_DRAW = """() => {
  window.drawOffsets = new Set();
  (function look() {
    const draw = document.querySelector(".component-button");
    const top = (element) => Math.round(element.getBoundingClientRect().top);
    if (draw) drawOffsets.add(top(draw) - top(draw.closest(".component-container")));
    requestAnimationFrame(look);
  })();
}"""


def test_a_board_fits_a_phone_and_draw_stays_put():
    from playwright.sync_api import expect

    from tests.browser.driver import PHONE, demo_page

    with demo_page(PHONE) as demo:
        demo.slash("play", deal=OPENING)
        demo.tap("No lesson")
        demo.tap("K♣")
        demo.page.evaluate(WATCH_DRAW)

        for moves, label in enumerate(["6♥ + 7♠", "Draw", "Draw"], start=2):
            demo.tap(label)

            assert f"{moves} moves" in demo.text
            picture = demo.message.locator(".gallery-image")
            assert picture.evaluate("image => image.naturalWidth") > 0
            for part in (picture, *demo.message.locator(".component-button").all()):
                expect(part).to_be_in_viewport(ratio=0.99)

        offsets = demo.page.evaluate("[...drawOffsets]")
        assert max(offsets) - min(offsets) <= 1

"""Retake the README's pictures from the demo: `uv run --group browser python -m tests.browser.screenshot`."""

from pathlib import Path

from bot.chat.core.cards import move_label
from bot.play.deals.starters import starter_deals
from rules import VARIANTS, Position
from rules.solver.grading import Difficulty
from tests.browser.driver import DESKTOP, PHONE, demo_page

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def play_into(demo, key, moves):
    """Follow a starter deal's win for some moves, then on to a board with a choice of pairs."""
    deal = starter_deals(VARIANTS[key], Difficulty.EASY)[0]
    demo.slash("play", deal=deal.code)
    demo.tap("No lesson")
    position = Position.deal(deal.code.variant, deal.code.deck)
    for played, move in enumerate(deal.solution, start=1):
        demo.tap(move_label(position, move).replace("\ufe0e", ""))
        position = position.play(move)
        if played >= moves and move.places and sum(bool(each.places) for each in position.legal_moves()) > 1:
            break
    demo.page.mouse.move(0, 0)
    demo.page.evaluate("document.activeElement.blur()")


def main():
    IMAGES.mkdir(parents=True, exist_ok=True)
    with demo_page(DESKTOP, scale=1.5) as demo:
        play_into(demo, "anubis", 12)
        box, board = demo.message.bounding_box(), demo.message.locator(".component-container").bounding_box()
        box |= {"width": board["x"] + board["width"] + 20 - box["x"], "height": box["height"] + 12}
        demo.page.screenshot(path=IMAGES / "desktop.png", clip=box)
    with demo_page(PHONE, scale=2) as demo:
        play_into(demo, "pyramid", 6)
        demo.page.locator("#preview-app").screenshot(path=IMAGES / "phone.png")


if __name__ == "__main__":
    main()

"""Retake the README's pictures from the demo: `uv run --group browser python -m tests.browser.screenshot`."""

from pathlib import Path

from bot.chat.core.cards import move_label
from bot.play.deals.starters import starter_deals
from rules import VARIANTS, Position
from rules.autoplay import forced_moves
from rules.solver.grading import Difficulty
from tests.browser.driver import DESKTOP, PHONE, demo_page

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def play_into(demo, key, moves):
    """Play a starter deal for some moves, then on to a board with a choice of pairs."""
    deal = starter_deals(VARIANTS[key], Difficulty.EASY)[0]
    demo.slash("play", deal=deal.code)
    demo.tap("No lesson")
    position = Position.deal(deal.variant, deal.deck)
    played = 0
    while played < moves or sum(bool(move.places) for move in position.legal_moves()) < 2:
        move = next(iter(position.legal_moves()))
        demo.tap(move_label(position, move))
        turn = (move, *forced_moves(position.play(move)))
        position, played = position.play_all(turn), played + len(turn)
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

"""Pictures of games, drawn with Pillow. See docs/picture.md."""

from bot.render.board.picture import render_board

__all__ = ["render_board"]

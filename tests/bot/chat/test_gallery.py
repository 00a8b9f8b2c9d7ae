"""What needs no browser to tell: the gallery is complete, and no screen is padded."""

import ast
import re
import sys
from pathlib import Path

import bot.chat
from bot.chat.core.screen import Notice
from tests.gallery.exhibits import exhibits


def screen_makers():
    """Return the file and name of each function that makes a whole message."""
    return {
        (str(file), node.name)
        for file in Path(bot.chat.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.FunctionDef) and node.returns
        if ast.unparse(node.returns) in ("Screen", "Notice")
    }


def test_the_gallery_shows_every_kind_of_screen_and_none_has_a_blank_line():
    shown, called = exhibits(), set()
    sys.setprofile(lambda frame, *_: called.add((frame.f_code.co_filename, frame.f_code.co_name)))
    try:
        drawn = [exhibit.draw() for exhibit in shown]
    finally:
        sys.setprofile(None)
    assert len(screen_makers()) > 40
    assert screen_makers() - called == set()
    for exhibit, message in zip(shown, drawn, strict=True):
        parts = message.as_new()["view"].to_components()
        assert len(parts) + sum(len(part.get("components", ())) for part in parts) <= 40, exhibit.name
        texts = [part["content"] for part in parts if "content" in part]
        assert texts or isinstance(message, Notice), exhibit.name
        assert not any(re.search(r"^(-# )?[\s\u200b]*$", text, re.MULTILINE) for text in texts), exhibit.name

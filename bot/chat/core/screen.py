"""A message as a list of parts, and how it becomes Discord's components."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from bot.chat.core.ids import REPEAT, make_id
from bot.chat.core.words import text_suits

PRIMARY, DANGER = ButtonStyle.primary, ButtonStyle.danger
ROW_WIDTH = 5

Component = dict[str, Any]
"""A part of a message as Discord's API takes it. discord.py's classes for these would slow every tap."""
_ROW, _BUTTON, _TEXT, _GALLERY, _FILE = 1, 2, 10, 12, 13


@dataclass(slots=True)
class Button:
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False

    def to_component_dict(self) -> Component:
        return {
            "type": _BUTTON,
            "label": self.label,
            "custom_id": self.custom_id,
            "style": self.style.value,
            "disabled": self.disabled,
        }


class Picture(NamedTuple):
    data: bytes
    filename: str
    alt: str


class Download(NamedTuple):
    data: bytes
    filename: str


class Audience(Enum):
    PLAYER = auto()
    CHANNEL = auto()
    ONLOOKERS = auto()
    """The channel, unless the tap was on a private screen or the server keeps boards private."""


Part = str | Picture | Download | list[Button] | ui.Item[Any] | None


@dataclass(frozen=True)
class Screen:
    """Text, pictures, runs of buttons and menus, top to bottom. Empty parts are left out."""

    parts: Sequence[Part]
    audience: Audience = Audience.PLAYER

    def as_new(self) -> dict[str, Any]:
        """Return the arguments that send it."""
        return {"view": self.view(), "files": self._files()}

    def as_edit(self) -> dict[str, Any]:
        """Return the arguments that put it in the place of a message, which may be a `Notice`."""
        # Always the full list of files, or old boards pile up on the message.
        return {"content": None, "view": self.view(), "attachments": self._files()}

    def components(self) -> list[Component]:
        # No container: its frame would take an eighth of a phone's width from the picture and the words.
        components = [each for part in self.parts if part for each in _components(part)]
        _tell_ids_apart(components)
        return components

    def view(self) -> ui.LayoutView:
        return _View(self.components(), is_layout=True)

    def _files(self) -> list[discord.File]:
        """Return new files each time, since a file is spent once it is sent."""
        uploads = [part for part in self.parts if isinstance(part, Picture | Download)]
        return [discord.File(io.BytesIO(upload.data), upload.filename) for upload in uploads]


@dataclass(frozen=True)
class Notice:
    """A message that pings somebody or is a DM. A phone's notification would show no text for a `Screen`."""

    text: str
    rows: Sequence[list[Button]] = ()

    def as_new(self) -> dict[str, Any]:
        return {"content": self.text, "view": _View(Screen(self.rows).components(), is_layout=False)}


class _View(ui.LayoutView):
    """Hands components to discord.py, which takes them only from a view."""

    def __init__(self, components: list[Component], *, is_layout: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._has_layout = components, is_layout
        # discord.py keeps every view in memory until it is stopped. We route clicks by their ids and never
        # need the view again, so stop it at once.
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._has_layout


def button(
    label: str,
    action: StrEnum,
    *arguments: object,
    style: ButtonStyle = ButtonStyle.secondary,
    enabled: bool = True,
) -> Button:
    return Button(text_suits(label), make_id(action, *arguments), style, disabled=not enabled)


def led_by_first(buttons: list[Button]) -> list[Button]:
    """Make the first button the only primary one."""
    for at, each in enumerate(buttons):
        each.style = ButtonStyle.secondary if at else PRIMARY
    return buttons


def confirmation(question: str, yes: Button, no: Button) -> Screen:
    """Ask before destroying something.

    The button that opens this screen must be alone in the last row of its message. `no` then appears in the
    same spot, so a double tap destroys nothing.
    """
    return Screen([question, [yes], [no]])


def _tell_ids_apart(components: list[Component]) -> None:
    seen: dict[str, int] = {}
    for row in components:
        for control in row.get("components", ()):
            custom_id = control["custom_id"]
            if earlier := seen.get(custom_id, 0):
                control["custom_id"] = f"{custom_id}{REPEAT}{earlier}"
            seen[custom_id] = earlier + 1


def _components(part: Part) -> list[Component]:
    match part:
        case str():
            return [{"type": _TEXT, "content": text_suits(part)}]
        case Picture():
            item = {"media": {"url": f"attachment://{part.filename}"}, "description": part.alt}
            return [{"type": _GALLERY, "items": [item]}]
        case Download():
            return [{"type": _FILE, "file": {"url": f"attachment://{part.filename}"}}]
        case list():
            return [_row(*part[first : first + ROW_WIDTH]) for first in range(0, len(part), ROW_WIDTH)]
        case _:
            return [_row(part)] if part else []


def _row(*controls: Button | ui.Item[Any]) -> Component:
    return {"type": _ROW, "components": [control.to_component_dict() for control in controls]}

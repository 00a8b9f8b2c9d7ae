"""The themes in assets/themes/."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files
from types import MappingProxyType

from bot.language import N_, _

DEFAULT_THEME = "nile"

Colour = tuple[int, int, int]
Colours = Mapping[str, Colour]

# Babel reads no TOML, so the words of the themes that ship are listed here for translators.
IN_CATALOGUE = (
    N_("Nile"),
    N_("Dusk over the river, in lapis and gold."),
    N_("High contrast"),
    N_("Black, white and yellow, with quiet scenery."),
    N_("Papyrus"),
    N_("A light board: noon in the desert, in ink and ochre."),
)


class Mood(StrEnum):
    """The light over the landscape."""

    PLAYING = "playing"
    WON = "won"
    CLEARED = "cleared"
    """The game ended with the pyramid gone, but other cards left."""
    LOST = "lost"


# Compared by identity, which makes a theme a cheap cache key.
@dataclass(frozen=True, eq=False)
class Theme:
    english_name: str
    english_description: str
    colours: Colours
    """Cards, marks and text."""
    scenery: Mapping[Mood, Colours]

    @property
    def name(self) -> str:
        return _translated(self.english_name)

    @property
    def description(self) -> str:
        return _translated(self.english_description)

    @classmethod
    def parse(cls, text: str) -> "Theme":
        data = tomllib.loads(text)
        scenery = data["scenery"]
        return cls(
            data["name"],
            data["description"],
            _colours(data["colours"]),
            {mood: _colours(scenery["playing"] | scenery.get(mood, {})) for mood in Mood},
        )


def _translated(english: str) -> str:
    return _(english) if english in IN_CATALOGUE else english


def _colours(table: Mapping[str, str]) -> Colours:
    return {name: (int(rgb[1:3], 16), int(rgb[3:5], 16), int(rgb[5:], 16)) for name, rgb in table.items()}


def _load() -> Mapping[str, Theme]:
    folder = files("assets") / "themes"
    keys = [file.name.removesuffix(".toml") for file in folder.iterdir() if file.name.endswith(".toml")]
    keys.sort(key=lambda key: (key != DEFAULT_THEME, key))
    return MappingProxyType({key: Theme.parse((folder / f"{key}.toml").read_text("utf-8")) for key in keys})


THEMES = _load()

"""The themes in assets/themes/."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from types import MappingProxyType

from rules.position import Outcome

DEFAULT_THEME = "nile"

Colour = tuple[int, int, int]
Colours = Mapping[str, Colour]


# Compared by identity, which makes a theme a cheap cache key.
@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    description: str
    colours: Colours
    """Cards, marks and text."""
    scenery: Mapping[Outcome, Colours]
    """The landscape, whose light changes when the game ends."""

    @classmethod
    def parse(cls, text: str) -> "Theme":
        data = tomllib.loads(text)
        scenery = data["scenery"]
        return cls(
            data["name"],
            data["description"],
            _colours(data["colours"]),
            {outcome: _colours(scenery["playing"] | scenery[outcome]) for outcome in Outcome},
        )


def _colours(table: Mapping[str, str]) -> Colours:
    return {name: (int(rgb[1:3], 16), int(rgb[3:5], 16), int(rgb[5:], 16)) for name, rgb in table.items()}


def _load() -> Mapping[str, Theme]:
    folder = files("assets") / "themes"
    keys = [file.name.removesuffix(".toml") for file in folder.iterdir() if file.name.endswith(".toml")]
    keys.sort(key=lambda key: (key != DEFAULT_THEME, key))
    return MappingProxyType({key: Theme.parse((folder / f"{key}.toml").read_text("utf-8")) for key in keys})


THEMES = _load()

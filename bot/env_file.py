"""Checking `.env`. python-dotenv skips a line that it cannot read, and the bot would run on a default."""

import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import Binding, parse_stream
from dotenv.variables import Variable, parse_variables

from bot.errors import CommandError

_NAME = re.compile(r"[\w.-]+")
# A name alone is how Docker passes on a variable of the host.
_NAME_ALONE = re.compile(r"[A-Z][A-Z0-9_]*")
_SWALLOWED_LINE = re.compile(r"\n[ \t]*(export[ \t]+)?[A-Z]+(_[A-Z]+)+[ \t]*=")
# How alike two names must be for one to pass as a slip for the other.
_VERY_ALIKE, _ALIKE = 0.8, 0.6


class Assignment(NamedTuple):
    line: int
    value: str
    """With each `${NAME}` that is set filled in, and any other as it was typed."""
    has_unset_name: bool


def read_entries(path: Path) -> dict[str, Assignment]:
    """Return the entries by their names in capitals, or refuse a line. No message repeats what it holds."""
    # A line that PowerShell appended in UTF-16 is valid UTF-8, with a NUL after each letter.
    if b"\0" in path.read_bytes():
        raise UnicodeError(f"Save {path} as UTF-8.")
    entries, known = {}, dict(os.environ)
    with path.open(encoding="utf-8-sig") as file:
        for binding in parse_stream(file):
            # The parser counts the blank lines before an entry as part of it.
            text, line = binding.original
            line += text[: len(text) - len(text.lstrip())].count("\n")
            if not _is_sound(binding):
                raise CommandError(
                    f"Cannot read line {line} of {path}. "
                    "Write it as NAME=value with any quote closed, or begin it with # to leave it out."
                )
            if binding.key:
                entry = entries[binding.key.upper()] = _entry(line, binding.value or "", known)
                known[binding.key] = entry.value
    return entries


def near_misses(settings: Collection[str], in_file: Collection[str]) -> dict[str, str]:
    """Return the names, in the file or the environment, that look meant for a setting, each with that one."""
    given = {*in_file, *map(str.upper, os.environ)}
    missing = set(settings) - given
    found = {}
    for name in sorted(given - set(settings)):
        meant = get_close_matches(name, settings, 1, _VERY_ALIKE)
        # The environment is full of other programs' names, so only the file's are judged more widely.
        if meant := meant or get_close_matches(name, missing if name in in_file else (), 1, _ALIKE):
            found[name] = meant[0]
    return found


def _is_sound(binding: Binding) -> bool:
    if binding.key is None:
        return not binding.error
    if binding.value is None:
        return bool(_NAME_ALONE.fullmatch(binding.key))
    # A quote that was left open runs on to the next one, over any settings in between.
    return bool(_NAME.fullmatch(binding.key)) and not _SWALLOWED_LINE.search(binding.original.string.lstrip())


def _entry(line: int, typed: str, known: dict[str, str]) -> Assignment:
    atoms = list(parse_variables(typed))
    unset = {
        atom.name: f"${{{atom.name}}}"
        for atom in atoms
        if isinstance(atom, Variable) and atom.default is None and atom.name not in known
    }
    return Assignment(line, "".join(atom.resolve(known | unset) for atom in atoms), bool(unset))

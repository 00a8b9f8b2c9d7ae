"""What the docs and the Docker files promise of hosts. The platforms are checked against uv.lock."""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parents[1]
PYTHONS = range(11, 16)
MACHINES = {
    "Linux": {"x86-64": "x86_64", "ARM64": "aarch64"},
    "macOS": {"Intel": "x86_64", "Apple silicon": "arm64"},
    "Windows": {"x86-64": "AMD64"},
}


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


@cache
def locked():
    return tomllib.loads(text_of("uv.lock"))["package"]


@cache
def wheel_tags(name, version):
    (package,) = (each for each in locked() if (each["name"], each["version"]) == (name, version))
    files = (wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", ()))
    return {tag for file in files for tag in parse_wheel_filename(file)[3]}


def needed(system, machine, python):
    """Return all that start.py installs for the bot, the demo and the tests."""
    environment = {
        "sys_platform": {"macOS": "darwin", "Windows": "win32"}.get(system, system.lower()),
        "platform_machine": machine,
        "python_full_version": f"3.{python}.0",
    }
    (project,) = (each for each in locked() if each["name"] == "pyramid-bot")
    waiting, found = list(project["dev-dependencies"]["dev"]), set()
    for wanted in waiting:
        if "marker" in wanted and not Marker(wanted["marker"]).evaluate(environment):
            continue
        named = (each for each in locked() if each["name"] == wanted["name"])
        (package,) = (each for each in named if wanted.get("version") in (None, each["version"]))
        more = [each for extra in wanted.get("extra", ()) for each in package["optional-dependencies"][extra]]
        waiting += [each for each in package.get("dependencies", []) + more if each not in waiting]
        found.add((package["name"], package["version"]))
    return found - {(project["name"], project["version"])}


def lacking(system, release, machine, python):
    """Return the packages with no wheel. A Linux `release` is the 28 of glibc 2.28."""
    if system == "Linux":
        platforms = [f"manylinux_2_{minor}_{machine}" for minor in range(5, release + 1)]
    elif system == "macOS":
        platforms = list(tags.mac_platforms((release, 0), machine))
    else:
        platforms = [f"win_{machine.lower()}" if system == "Windows" else release]
    usable = {
        *tags.cpython_tags((3, python), [f"cp3{python}"], platforms),
        *tags.compatible_tags((3, python), f"cp3{python}", platforms),
    }
    return {each[0] for each in needed(system, machine, python) if not usable & wheel_tags(*each)}


def table():
    section = text_of("docs/running.md").partition("## Platforms")[2].partition("\n## ")[0]
    for row in re.findall(r"^\| (.+) \| (.+) \| (.+) \|$", section, re.MULTILINE)[1:]:
        system, release = row[0].split()[0], re.search(r"(\d+) or newer", row[0])
        first, last = map(int, re.findall(r"3\.(\d+)", row[2]))
        for processor in row[1].split(", "):
            yield system, release and int(release[1]), MACHINES[system][processor], range(first, last + 1)


@pytest.mark.parametrize(("system", "release", "machine", "pythons"), list(table()))
def test_a_row_of_the_table_says_exactly_what_has_wheels(system, release, machine, pythons):
    lacks = {python: lacking(system, release, machine, python) for python in PYTHONS}
    assert [python for python in PYTHONS if not lacks[python]] == list(pythons), lacks
    if release:
        assert any(lacking(system, release - 1, machine, python) for python in pythons)


@pytest.mark.parametrize(
    ("words", "host", "pythons"),
    [
        ("musl systems", ("linux", "musllinux_1_2_x86_64", "x86_64"), PYTHONS),
        ("32-bit systems", ("Linux", 50, "armv7l"), PYTHONS),
        ("the BSDs", ("freebsd14", "freebsd_14_0_amd64", "amd64"), PYTHONS),
        ("Windows on ARM,", ("Windows", None, "ARM64"), PYTHONS),
        ("glibc before 2.27 (", ("Linux", 26, "x86_64"), PYTHONS),
        ("2.28 with Python 3.12", ("Linux", 27, "x86_64"), [12]),
        ("2.39 with 3.15", ("Linux", 38, "x86_64"), [15]),
        ("Intel Macs with Python 3.14 or newer", ("macOS", 15, "x86_64"), [14, 15]),
    ],
)
def test_the_readme_names_what_has_none(words, host, pythons):
    assert words in " ".join(text_of("README.md").split())
    assert all(lacking(*host, python) for python in pythons)


def test_the_volume_is_declared_by_compose_and_not_by_the_image():
    assert not re.search(r"^VOLUME", text_of("Dockerfile"), re.MULTILINE)
    assert "- data:/app/data" in text_of("docker-compose.yml")

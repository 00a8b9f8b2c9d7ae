"""The demo as a process of its own, and the browser's program. Importing this needs no Playwright."""

import os
import shutil
import subprocess
import sysconfig
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PYRAMID_BOT = shutil.which("pyramid-bot", path=sysconfig.get_path("scripts"))

needs_browser = pytest.mark.skipif(
    not (os.environ.get("REQUIRE_BROWSER") or (CHROMIUM and find_spec("playwright"))),
    reason="needs Chromium on PATH and the browser dependency group",
)


@contextmanager
def running_demo(*arguments, **options):
    """Yield the process and the address it prints. `options` go to `Popen`."""
    with subprocess.Popen(
        [PYRAMID_BOT, "demo", *arguments], stdout=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            url = next((line.strip() for line in process.stdout if "http://" in line), None)
            assert url, "The demo ended without printing its address"
            yield process, url
        finally:
            process.terminate()

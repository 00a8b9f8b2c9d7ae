from contextlib import asynccontextmanager

import pytest

from bot.demo.simulator import adjusted_pages
from tests.bot.chat.conftest import alice, quick, settings, simcord_bot, world  # noqa: F401
from tests.bot.conftest import shared_worker  # noqa: F401
from tests.browser.process import CHROMIUM


@pytest.fixture
def phone(world):  # noqa: F811
    """Opens a channel of the simulated Discord as the demo shows it, 390 px wide."""
    from playwright.async_api import async_playwright

    from tests.browser.driver import OFFLINE, PHONE

    @asynccontextmanager
    async def opened(channel):
        with adjusted_pages():
            async with (
                world.env.preview(channel, viewers=[world.alice.actor], layout="channel") as preview,
                async_playwright() as playwright,
                await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE) as browser,
            ):
                page = await browser.new_page(viewport=PHONE)
                await page.goto(preview.url)
                await page.wait_for_function("() => window.simcordPreview?.ready", timeout=240_000)
                yield page

    return opened

"""The demo in headless Chromium, in the words a player would use.

with demo_page(PHONE) as demo:
    demo.slash("play", game="Anubis")
    demo.tap("Draw")
    demo.screenshot("board.png")
"""

import re
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.browser.process import CHROMIUM, running_demo

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 1000}

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
# Long enough for the solver's first compile.
_ANSWER_MS = 240_000
_LAST_ACTION = "simcordPreview.lastAction?.requestId ?? null"


@contextmanager
def demo_page(screen=DESKTOP, url=None, scale=1):
    """Open the demo at `url`, or start one for the occasion."""
    assert CHROMIUM, "There is no Chromium on PATH"
    if url is None:
        with running_demo() as (_, url), demo_page(screen, url, scale) as demo:
            yield demo
        return
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE) as browser,
    ):
        page = browser.new_page(viewport=screen, device_scale_factor=scale)
        page.goto(url)
        demo = DemoPage(page)
        demo.wait()
        yield demo


class DemoPage:
    def __init__(self, page):
        self.page = page

    @property
    def message(self):
        """The newest message."""
        return self.page.locator(".channel-message").last

    @property
    def text(self):
        return _bare(self.message.inner_text())

    @property
    def labels(self):
        """The newest message's buttons that can be tapped."""
        return [_bare(label) for label in self.message.locator(".component-button:enabled").all_inner_texts()]

    def button(self, label):
        """Return the lowest button in the channel with this label."""
        pattern = re.compile("^" + "\ufe0e?".join(map(re.escape, label)) + "\ufe0e?$")
        return self.page.locator(".component-button", has_text=pattern).last

    def slash(self, name, **options):
        """Send a command. An option that has choices takes the name that the list shows."""
        self.page.locator("#channel-composer-input").fill(f"/{name}")
        self.page.locator(".command-entry", has=self.page.get_by_text(f"/{name}", exact=True)).click()
        for option, value in options.items():
            field = self.page.locator(f"input[data-option={option}]")
            if not field.count():
                self.page.locator(".command-ghost").click()
                self._suggestion(option).click()
            field.fill(str(value))
            self.wait()
            if self._suggestion(str(value)).count():
                self._suggestion(str(value)).click()
        with self._answered():
            self.page.locator("#send-message").click()

    def tap(self, label):
        # simcord refuses a click that crosses with an edit, such as a race's new picture.
        for _ in range(3):
            with self._answered():
                self.button(label).click()
            if not self.page.evaluate("simcordPreview.lastAction.rejected"):
                return
        raise AssertionError(f"simcord keeps refusing a tap on {label}")

    def choose(self, option, menu=0):
        """Pick an option in one of the newest message's menus, counted from the top."""
        self.message.locator(".select-trigger").nth(menu).click()
        with self._answered():
            self.page.locator(".select-option:visible", has_text=option).first.click()
            if (apply := self.page.locator(".select-apply:visible")).count():
                apply.click()

    def view_as(self, player):
        (viewer,) = self.page.locator("#viewer-picker").select_option(label=player)
        self.wait(f"simcordPreview.viewerId === '{viewer}'")

    def screenshot(self, path):
        self.page.mouse.move(0, 0)
        self.page.screenshot(path=path)

    def wait(self, condition="true"):
        # A function, since the page's security policy forbids evaluating a bare expression.
        self.page.wait_for_function(f"() => window.simcordPreview?.ready && {condition}", timeout=_ANSWER_MS)

    def _suggestion(self, label):
        named = re.compile(rf"^{re.escape(label)}( \(.*\))?$")
        return self.page.locator(".command-suggestion:visible").get_by_text(named).first

    @contextmanager
    def _answered(self):
        before = self.page.evaluate(_LAST_ACTION)
        yield
        self.wait(f"String({_LAST_ACTION}) !== '{before or 'null'}' && !simcordPreview.awaitingRevision")


def _bare(text):
    return text.replace("\ufe0e", "")

"""Turning the pages of a table."""

from collections.abc import Callable
from typing import NamedTuple, Self

from bot.chat.core.screen import Button
from bot.language import N_, _

PAGE_ROWS = 10


class Paging(NamedTuple):
    page: int
    """The first is 0."""
    pages: int

    @classmethod
    def nearest(cls, page: int, rows: int) -> Self:
        """An old button can ask for a page that the table no longer has."""
        last = max(rows - 1, 0) // PAGE_ROWS
        return cls(min(max(page, 0), last), last + 1)

    def shows(self, index: int) -> bool:
        return index // PAGE_ROWS == self.page

    def buttons(
        self, to_page: Callable[[str, int], Button], back: str = N_("Previous"), onward: str = N_("Next")
    ) -> list[Button]:
        """`to_page` makes a button from a label and a page. A table of one page has no such buttons."""
        first, second = to_page(_(back), self.page - 1), to_page(_(onward), self.page + 1)
        first.disabled, second.disabled = self.page == 0, self.page + 1 == self.pages
        return [first, second] if self.pages > 1 else []

"""Looking a message up in the gettext catalogue of the language being spoken, and filling in its facts."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

ENGLISH = "en"
LOCALES = files("assets") / "locales"

_spoken: ContextVar[str] = ContextVar("language", default=ENGLISH)


def current() -> str:
    """Return the code of the language being spoken, such as `pt_BR`."""
    return _spoken.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(before)


def _(message: str, /, **facts: object) -> str:
    """Translate a whole sentence, and put `facts` in its `{placeholders}`."""
    return _catalogue(current()).gettext(message).format(**facts)


def pgettext(context: str, message: str, /, **facts: object) -> str:
    """As `_`, for a short text that a translator could take in two ways."""
    return _catalogue(current()).pgettext(context, message).format(**facts)


def ngettext(one: str, many: str, count: int, /, **facts: object) -> str:
    """As `_`, in the form that suits `count`, which is also the placeholder `{count}`."""
    return _catalogue(current()).ngettext(one, many, count).format(count=count, **facts)


def N_(message: str) -> str:
    """Put a constant in the catalogue. Whoever shows it passes it to `_`."""
    return message


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    # Compiled on first use, so that there is no build step for an install to miss.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source, code))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)

"""Logging that never shows a secret, whichever library writes the line."""

import logging
import re
from collections.abc import Callable, Iterable
from urllib.parse import quote

# An interaction's token is part of its URLs, which network errors repeat.
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Callable[[], Iterable[str | None]]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = _INTERACTION_TOKEN.sub(r"\1[hidden]", super().format(record))
        for secret in filter(None, self._secrets()):
            text = text.replace(secret, "[hidden]").replace(quote(secret, safe=""), "[hidden]")
        return text


def start_logging(secrets: Callable[[], Iterable[str | None]] = tuple) -> None:
    """Log to standard error.

    `secrets` is called for every line, because the daily secret is not known until the database has been
    opened.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)

"""Connecting asyncpg as a URL asks, directly or through a pooler."""

import os
import ssl
from os.path import expanduser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import URL

from bot.errors import DatabaseError
from bot.storage.engine.urls import LIBPQ_OPTIONS

CHANNEL_BINDING = (
    "The driver has no channel binding, so for channel_binding=require the bot verifies the server's "
    "certificate and name instead"
)


class _Connection(asyncpg.Connection):  # type: ignore[misc]
    """Names its prepared statements only if it talks to PostgreSQL itself.

    A transaction pooler changes the server behind a connection, which loses them. An unnamed statement is
    safe there, being parsed in the round trip that runs it, but that doubles the server's work.
    """

    _direct: bool | None = None

    async def prepare(self, query: str, **options: Any) -> Any:
        if self._direct is None:
            # A pooler makes up the process id that it announces, since cancellations must go through it.
            self._direct = self.get_server_pid() == await self.fetchval("SELECT pg_backend_pid()")
        return await super().prepare(query, **options | {"name": uuid4().hex if self._direct else ""})


def wants_channel_binding(url: URL) -> bool:
    return url.query.get("channel_binding", "prefer") not in ("prefer", "disable")


def connect_arguments(url: URL, seconds: float) -> tuple[URL, dict[str, Any]]:
    """Return what SQLAlchemy is to read of the URL, and asyncpg's arguments for the rest."""
    options = {name: str(value) for name, value in url.query.items()}
    try:
        timeout = float(options.get("connect_timeout", seconds)) or None
    except ValueError:
        raise DatabaseError("The database's connect_timeout must be a number of seconds.") from None
    libpq = urlencode({name: options[name] for name in LIBPQ_OPTIONS & options.keys()})
    arguments: dict[str, Any] = {
        "dsn": f"postgresql://?{libpq}",
        "ssl": _tls(url, options),
        "timeout": timeout,
    }
    # Without a cache of its own, asyncpg names no statement unless it is told to.
    arguments["statement_cache_size"] = 0
    if options.get("pgbouncer") != "true":
        arguments["connection_class"] = _Connection
    handled = {*LIBPQ_OPTIONS, "ssl", "channel_binding", "connect_timeout", "pgbouncer"}
    return url.difference_update_query(handled), arguments


def _tls(url: URL, options: dict[str, str]) -> ssl.SSLContext | str | None:
    """Return asyncpg's `ssl` argument, which is never weaker than any of the options asks."""
    mode = options.get("ssl") or os.environ.get("PGSSLMODE")
    mode = {"true": "require", "false": "disable"}.get(mode or "", mode)
    root = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if wants_channel_binding(url) or root == "system":
        if mode == "disable":
            raise DatabaseError("The database's channel_binding or sslrootcert contradicts sslmode=disable.")
        # asyncpg has no channel binding. Verifying the server's certificate and name also keeps out a man in
        # the middle, so do that instead.
        mode = "verify-full"
    elif "sslrootcert" in options and mode in (None, "allow", "prefer"):
        # In these modes asyncpg would not look at the certificate.
        mode = "verify-ca"
    # Unlike Path.home, this copes with a user who has no home, as in some containers.
    own_root = root != "system" if root else Path(expanduser("~/.postgresql/root.crt")).exists()  # noqa: PTH111
    return _system_authorities(options) if mode == "verify-full" and not own_root else mode


def _system_authorities(options: dict[str, str]) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    try:
        if certificate := options.get("sslcert"):
            context.load_cert_chain(certificate, options.get("sslkey"), options.get("sslpassword", ""))
        if revoked := options.get("sslcrl"):
            context.load_verify_locations(revoked)
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    except OSError as error:
        raise DatabaseError(f"Cannot read the database's sslcert, sslkey or sslcrl: {error}") from None
    return context

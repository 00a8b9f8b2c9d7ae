"""Database URLs, as operators type them and as hosts hand them out.

No error message here quotes the URL, since it may hold a password.
"""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import DatabaseError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
# asyncpg reads these only from a URL of its own.
LIBPQ_OPTIONS = {
    *("sslrootcert", "sslcert", "sslkey", "sslpassword", "sslcrl", "sslnegotiation"),
    *("application_name", "options"),
}
# Hosts add these for other clients. The bot sizes its own pool.
_UNNEEDED = {"supa", "connection_limit", "pool_timeout"}
_OPTIONS = {
    *("host", "port", "user", "password", "passfile", "target_session_attrs", "connect_timeout"),
    *("ssl", "sslmode", "channel_binding", "pgbouncer"),
    *LIBPQ_OPTIONS,
    *_UNNEEDED,
}
_AN_OPTION = re.compile(rf"[?&]({'|'.join(_OPTIONS)})=")


def parse_url(typed: str, name: str = "DATABASE_URL") -> URL:
    """Return the URL with the driver we use, or raise a `DatabaseError` that calls it `name`."""
    malformed = DatabaseError(
        f"{name} must look like sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."
    )
    try:
        url = make_url(_escape_password(typed, name) if typed.startswith("postgres") else typed)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise malformed from None
    if url.get_backend_name() == "sqlite":
        # Without a file SQLite works in memory, and a restart would lose every game.
        if url.host or url.database in (None, "", ":memory:"):
            raise malformed
        return url
    if not 0 <= (url.port or 0) < 2**16:
        raise malformed
    if unknown := url.query.keys() - _OPTIONS:
        raise DatabaseError(f"Remove from {name} what the driver lacks: {', '.join(sorted(unknown))}.")
    # As in libpq, the last of a repeated option holds. Only hosts make a list.
    options = {option: values[-1] for option, values in url.normalized_query.items() if option != "host"}
    url = url.update_query_dict(options).set(username=options.get("user"), password=options.get("password"))
    if mode := options.get("sslmode"):
        url = url.update_query_dict({"ssl": mode})
    return url.difference_update_query({"user", "password", "sslmode", *_UNNEEDED})


def location(url: URL) -> str:
    """Name a database for the log, without its login and options. Only for a URL that has connected."""
    if url.get_backend_name() == "sqlite":
        return f"the SQLite database {Path(url.database or '').resolve()}"
    host = url.host or ",".join(url.normalized_query.get("host", ["the default host"]))
    port = url.port or url.query.get("port")
    return f"the PostgreSQL database {url.database or 'of its user'} on {host}{f':{port}' if port else ''}"


def _escape_password(typed: str, name: str) -> str:
    """Let the password run to the last @. SQLAlchemy stops at the first, and takes the rest for the host."""
    scheme, _, rest = typed.partition("://")
    login, at, place = rest.rpartition("@")
    user, colon, password = login.partition(":")
    if "/" in user or _AN_OPTION.search(login):
        raise DatabaseError(f"In {name}, write every @ as %40, except the one before the host.")
    return f"{scheme}://{user}{colon}{quote(unquote(password), safe='')}{at}{place}"

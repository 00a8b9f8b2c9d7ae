"""Keeps a process from dialling, or even looking up, anything but 127.0.0.1."""

import sys
from functools import cache

HOST = "127.0.0.1"

_DIALS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_LOOKS_UP = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


@cache
def confine():
    """An audit hook sits below every library, and nothing can remove it."""
    sys.addaudithook(_refuse_other_hosts)


def _refuse_other_hosts(event, arguments):
    # `sendmsg` on a socket that is connected already has no address.
    if event in _DIALS and arguments[1] is not None:
        host = arguments[1][0]
    elif event in _LOOKS_UP:
        host = arguments[0]
    else:
        return
    if host != HOST:
        raise PermissionError(f"The loopback guard refuses {host!r}")

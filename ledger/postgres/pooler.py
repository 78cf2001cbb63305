"""Refusing a connection pooler in transaction mode, before play depends on it.

The ledger needs a server connection to itself, for its settings, its prepared statements and
LISTEN. Such a pooler lends one for a transaction at a time, so lines would fail at random.
"""

from collections.abc import Callable

from ledger.postgres.silence import WatchedConnection


def shares_backends(
    connection: WatchedConnection, connect: Callable[[], WatchedConnection]
) -> bool:
    """Return whether the connection changes its server process, or shares it with another."""
    first = _backend_of(connection)
    if first == connection.info.backend_pid:  # a pooler gives libpq an id of its own
        return False
    # A pooler lends either the process that has waited longest, or the one last used.
    if _backend_of(connection) != first:
        return True
    with connect() as another:
        return _backend_of(another) == first or _backend_of(connection) != first


def _backend_of(connection: WatchedConnection) -> int:
    ((pid,),) = connection.execute("SELECT pg_backend_pid()", prepare=False)
    return int(pid)

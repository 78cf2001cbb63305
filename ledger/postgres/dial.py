"""Opening one connection to a URL, with errors that never quote its password."""

from typing import TypeAlias

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import TupleRow

from ledger.errors import NoDatabaseError
from ledger.text import escape_controls

Connection: TypeAlias = psycopg.Connection[TupleRow]
URL_SETTING = "LEDGER_DATABASE_URL"

# "Recorded" must mean on disk, whatever the server's default is.
_SESSION = """
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
    SET lock_timeout = '30s';
    SET jit = off
"""


def dial(url: str) -> Connection:
    try:
        settings = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        # libpq's own message would quote the URL, password and all.
        raise NoDatabaseError(
            f"{URL_SETTING} is not a PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST/DATABASE"
            ", with any @, / or % in the password percent-encoded."
        ) from None
    timeout = settings.get("connect_timeout") or 5
    try:
        connection = psycopg.connect(
            url, autocommit=True, connect_timeout=timeout, client_encoding="utf8"
        )
        connection.execute(_SESSION)
    except (psycopg.Error, UnicodeError) as error:
        cause = str(error).strip().partition("\n")[0].removeprefix("connection failed: ")
        if url.count("@") > 1 or "@" in str(settings.get("dbname")):
            cause = "the URL has an @ or a / in its password, which must be percent-encoded"
        elif password := settings.get("password"):
            cause = cause.replace(str(password), "***")
        cause = escape_controls(" ".join(cause.split()))
        raise NoDatabaseError(
            f"Cannot reach the database: {cause}. Start it, or correct {URL_SETTING}."
        ) from None
    return connection

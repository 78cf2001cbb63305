"""Fresh databases in the shared cluster."""

from contextlib import contextmanager
from functools import cached_property
from uuid import uuid4

import psycopg
import sqlalchemy as sa

from ledger import Ledger
from ledger.postgres import binaries, server

_SHAPE = """
    SELECT xmin::text FROM pg_class WHERE relnamespace = 'public'::regnamespace
    UNION SELECT xmin::text FROM pg_trigger
    UNION SELECT xmin::text FROM ledger_schema_version
    ORDER BY 1
"""


def sql_rows(ledger, sql, *values):
    """Run SQL on the ledger's own connection, with a %s for each value."""
    named = {f"v{n}": value for n, value in enumerate(values)}
    sql = sql.replace(":", r"\:")
    if values:
        sql %= tuple(f"(:{name})" for name in named)
    return [tuple(row) for row in ledger.db.execute(sa.text(sql), **named)]


def sql_row(ledger, sql, *values):
    return next(iter(sql_rows(ledger, sql, *values)), None)


def backend_of(ledger):
    """Return the id of the server process at the other end of the ledger's connection."""
    return sql_row(ledger, "SELECT pg_backend_pid()")[0]


class Databases:
    def __init__(self, cluster):
        self.cluster = cluster
        self._admin = server.connect(cluster)
        self._template = self._create("TEMPLATE template0")
        with Ledger(cluster.url(self._template)) as ledger:
            self._shape = sql_rows(ledger, _SHAPE)
        self._emptied = []

    @cached_property
    def programs(self):
        """The folder that holds initdb, psql and pg_dump."""
        major = server.major_version(self.cluster)
        return binaries.find(self.cluster.home, self.cluster.account, major)

    def _create(self, options):
        name = f"test_{uuid4().hex}"
        self._admin.execute(f"CREATE DATABASE {name} {options}")
        return name

    @contextmanager
    def fresh(self, options=None):
        """Empty and migrated, unless `options` for CREATE DATABASE are given."""
        if options:
            yield self.cluster.url(self._create(options))
            return
        name = self._emptied.pop() if self._emptied else self._create(f"TEMPLATE {self._template}")
        yield self.cluster.url(name)
        if self._empty(name):
            self._emptied.append(name)

    def _empty(self, name):
        """Emptying is far quicker than creating. False if the test changed the schema."""
        others = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
        self._admin.execute(others, [name])
        with psycopg.connect(self.cluster.url(name)) as connection:
            if connection.execute(_SHAPE).fetchall() != self._shape:
                return False
            connection.execute("SET session_replication_role = replica")  # past the triggers
            tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            for (table,) in connection.execute(tables).fetchall():
                if table != "ledger_schema_version":
                    connection.execute(f"DELETE FROM {table}")
        return True

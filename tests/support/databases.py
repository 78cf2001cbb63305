"""Fresh databases in the shared cluster."""

from contextlib import contextmanager
from functools import cached_property
from uuid import uuid4

from ledger import Ledger
from ledger.postgres import binaries, server


class Databases:
    def __init__(self, cluster):
        self.cluster = cluster
        self._admin = cluster.connect()
        self._template = self._create("TEMPLATE template0")
        Ledger(cluster.url(self._template)).close()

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
        """Migrated, unless `options` for CREATE DATABASE are given."""
        # Left for the cluster's removal: dropping a database forces a checkpoint.
        yield self.cluster.url(self._create(options or f"TEMPLATE {self._template}"))

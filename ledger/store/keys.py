"""Idempotency keys: a request that is sent twice is recorded once."""

from __future__ import annotations

from collections.abc import Iterable
from hashlib import sha256
from uuid import UUID

from msgspec.structs import asdict

from ledger import limits
from ledger.core.values import Value
from ledger.errors import MalformedError, RefusedError
from ledger.notation.lexer import Word, check_storable
from ledger.store.chain import canonical
from ledger.store.database import Database
from ledger.store.statements import compiled_once, inserting, sa, tables
from ledger.text import excerpt

KEY_CHARACTERS = 255


class Key(Value):
    author: str
    key: str
    request_digest: str

    @staticmethod
    def of(key: str, author: str, lines: Iterable[list[Word]]) -> Key:
        if not key:
            raise MalformedError("A key cannot be empty.")
        limits.enforce(len(check_storable(key)), KEY_CHARACTERS, "characters in a key")
        digest = sha256(b"[")  # of the lines as one JSON list, which is never held whole
        for place, words in enumerate(lines):
            digest.update((b"," if place else b"") + canonical(words))
        digest.update(b"]")
        return Key(author, key, digest.hexdigest())

    def entries_recorded(self, db: Database, campaign: UUID) -> tuple[int, int] | None:
        """The first and last entry that this key has already recorded."""
        row = db.run(_recorded(), campaign=campaign, author=self.author, key=self.key).fetchone()
        if row is not None and row[0] != self.request_digest:
            raise RefusedError(
                f"The key {excerpt(self.key)} was used for another line, in entry {row[1]}. "
                "Use a new key for a new line."
            )
        return (row[1], row[2]) if row else None

    def keep(self, db: Database, campaign: UUID, first: int, last: int) -> None:
        entries = {"campaign_id": campaign, "first_entry": first, "last_entry": last}
        db.stage(_insert(), [asdict(self) | entries])


def is_used(db: Database, campaign: UUID, author: str, key: str) -> bool:
    return bool(db.query(_recorded(), campaign=campaign, author=author, key=key))


@compiled_once
def _recorded() -> sa.ClauseElement:
    c = tables.idempotency_keys.c
    return sa.select(c.request_digest, c.first_entry, c.last_entry).where(
        c.campaign_id == sa.bindparam("campaign"),
        c.author == sa.bindparam("author"),
        c.key == sa.bindparam("key"),
    )


@compiled_once
def _insert() -> sa.ClauseElement:
    return inserting(tables.idempotency_keys)

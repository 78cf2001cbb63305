"""Idempotency keys: a request that is sent twice is recorded once."""

from collections.abc import Iterable
from hashlib import sha256
from uuid import UUID

import sqlalchemy as sa
from msgspec.structs import asdict

from ledger import limits
from ledger.core.values import Value
from ledger.errors import MalformedError, RefusedError
from ledger.notation.lexer import Word, check_storable
from ledger.store.chain import canonical
from ledger.store.database import BulkWrite, Database
from ledger.store.schema import idempotency_keys
from ledger.text import excerpt

KEY_CHARACTERS = 255
_INSERT = BulkWrite.inserting(idempotency_keys)


class Key(Value):
    author: str
    key: str
    request_digest: str

    @staticmethod
    def of(key: str, author: str, lines: Iterable[list[Word]]) -> "Key":
        if not key:
            raise MalformedError("A key cannot be empty.")
        limits.enforce(len(check_storable(key)), KEY_CHARACTERS, "characters in a key")
        return Key(author, key, sha256(canonical(list(lines))).hexdigest())

    def entries_recorded(self, db: Database, campaign: UUID) -> tuple[int, int] | None:
        """The first and last entry that this key has already recorded."""
        row = _stored(db, campaign, self.author, self.key)
        if row is not None and row[0] != self.request_digest:
            raise RefusedError(
                f"The key {excerpt(self.key)} was used for another line, in entry {row[1]}. "
                "Use a new key for a new line."
            )
        return (row[1], row[2]) if row else None

    def keep(self, db: Database, campaign: UUID, first: int, last: int) -> None:
        entries = {"campaign_id": campaign, "first_entry": first, "last_entry": last}
        db.stage(_INSERT, [asdict(self) | entries])


def _stored(db: Database, campaign: UUID, author: str, key: str) -> sa.Row[str, int, int] | None:
    keys = idempotency_keys.c
    query = sa.select(keys.request_digest, keys.first_entry, keys.last_entry)
    own = (keys.campaign_id == campaign, keys.author == author, keys.key == key)
    return next(iter(db.query(query.where(*own))), None)


def is_used(db: Database, campaign: UUID, author: str, key: str) -> bool:
    return _stored(db, campaign, author, key) is not None

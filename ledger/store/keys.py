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
from ledger.store.bulk import insert_rows
from ledger.store.chain import canonical
from ledger.store.database import Database
from ledger.store.schema import idempotency_keys
from ledger.text import excerpt

KEY_CHARACTERS = 255

_RECORDED = sa.select(*idempotency_keys.c["request_digest", "first_entry", "last_entry"]).where(
    idempotency_keys.c.campaign_id == sa.bindparam("campaign"),
    idempotency_keys.c.author == sa.bindparam("author"),
    idempotency_keys.c.key == sa.bindparam("key"),
)
_FIRST_ENDING_FROM = (
    sa.select(idempotency_keys.c.first_entry)
    .where(
        idempotency_keys.c.campaign_id == sa.bindparam("campaign"),
        idempotency_keys.c.last_entry >= sa.bindparam("entry"),
    )
    .order_by(idempotency_keys.c.last_entry)
    .limit(1)
)


class Key(Value):
    """An author's idempotency key, with a digest of the request that it came with."""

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
        """Return the first and last entry that this key has already recorded."""
        rows = db.execute(_RECORDED, campaign=campaign, author=self.author, key=self.key)
        if not rows:
            return None
        ((digest, first, last),) = rows
        if digest != self.request_digest:
            raise RefusedError(
                f"The key {excerpt(self.key)} was used for another line, in entry {first}. "
                "Use a new key for a new line."
            )
        return first, last

    def keep(self, db: Database, campaign: UUID, first: int, last: int) -> None:
        entries = {"campaign_id": campaign, "first_entry": first, "last_entry": last}
        db.stage(insert_rows(idempotency_keys), [asdict(self) | entries])


def first_of_request(db: Database, campaign: UUID, entry: int) -> int:
    """Return the first entry of the request that recorded this one, or itself if it had no key."""
    rows = db.execute(_FIRST_ENDING_FROM, campaign=campaign, entry=entry)
    return min([entry, *(first for (first,) in rows)])


def is_used(db: Database, campaign: UUID, author: str, key: str) -> bool:
    return bool(db.execute(_RECORDED, campaign=campaign, author=author, key=key))

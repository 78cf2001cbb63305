"""Idempotency keys: a request that is sent twice is recorded once."""

from collections.abc import Iterable
from hashlib import sha256
from uuid import UUID

from ledger import limits
from ledger.core.values import Value
from ledger.errors import MalformedError, RefusedError
from ledger.notation.lexer import Word, check_storable
from ledger.store.chain import canonical
from ledger.store.database import Database
from ledger.text import excerpt

KEY_CHARACTERS = 255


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
        row = db.row(
            "SELECT request_digest, first_entry, last_entry FROM idempotency_keys "
            "WHERE campaign_id = %s AND author = %s AND key = %s",
            campaign,
            self.author,
            self.key,
        )
        if row is not None and row[0] != self.request_digest:
            raise RefusedError(
                f"The key {excerpt(self.key)} was used for another line, in entry {row[1]}. "
                "Use a new key for a new line."
            )
        return (row[1], row[2]) if row else None

    def keep(self, db: Database, campaign: UUID, first: int, last: int) -> None:
        db.stage(
            "INSERT INTO idempotency_keys (campaign_id, author, key, request_digest, first_entry, "
            "last_entry) VALUES (%s, %s, %s, %s, %s, %s)",
            campaign,
            self.author,
            self.key,
            self.request_digest,
            first,
            last,
        )

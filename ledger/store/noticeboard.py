"""State that a table's pages share outside the history, such as the replay on the screen."""

from contextlib import suppress
from typing import TypeVar
from uuid import UUID

import msgspec
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from ledger.store.database import Database
from ledger.store.schema import notices

N = TypeVar("N", bound=msgspec.Struct)
_NUDGE = " refresh"
_OF_KIND = (
    notices.c.campaign_id == sa.bindparam("campaign"),
    notices.c.name == sa.bindparam("kind"),
)
_CONTENT = sa.select(notices.c.content.cast(sa.Text)).where(*_OF_KIND)
_TAKE_DOWN = notices.delete().where(*_OF_KIND).returning(notices.c.name)


class Noticeboard:
    """One campaign's notices. Each is a struct, stored under its class's name."""

    def __init__(self, db: Database, campaign: UUID) -> None:
        self._db, self._campaign = db, campaign

    def read(self, kind: type[N]) -> list[N]:
        """Return the notice of a kind, if there is one and it has this version's shape."""
        found = []
        for (text,) in self._db.execute(_CONTENT, campaign=self._campaign, kind=_key(kind)):
            with suppress(msgspec.ValidationError):
                found.append(msgspec.json.decode(text, type=kind))
        return found

    def pin(self, notice: msgspec.Struct) -> None:
        """Store a notice, in place of the last one of its kind."""
        name, content = _key(type(notice)), msgspec.to_builtins(notice)
        self._db.execute(
            postgresql.insert(notices)
            .values(campaign_id=self._campaign, name=name, content=content)
            .on_conflict_do_update(constraint=notices.primary_key, set_={"content": content})
        )
        self.nudge()

    def take_down(self, kind: type[N]) -> None:
        if self._db.execute(_TAKE_DOWN, campaign=self._campaign, kind=_key(kind)):
            self.nudge()

    def nudge(self) -> None:
        """Tell every open page, on every server, to refresh."""
        self._db.notify(f"{self._campaign}{_NUDGE}")


def _key(kind: type) -> str:
    return f"{kind.__name__} "  # stored names end in a space


def read_notification(payload: str | None) -> tuple[str | None, bool]:
    """Return the campaign that a listener heard of, and whether that was a nudge."""
    if payload is None:
        return None, False
    return payload.removesuffix(_NUDGE), payload.endswith(_NUDGE)

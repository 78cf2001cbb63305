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
_OF_CAMPAIGN = notices.c.campaign_id == sa.bindparam("campaign")
_OF_KIND = (
    sa.select(notices.c.content.cast(sa.Text))
    .where(_OF_CAMPAIGN, sa.func.starts_with(notices.c.name, sa.bindparam("kind", type_=sa.Text)))
    .order_by(notices.c.name)
)


class Noticeboard:
    """One campaign's notices. Each is a struct, stored under its class's name and whose it is."""

    def __init__(self, db: Database, campaign: UUID) -> None:
        self._db, self._campaign = db, campaign

    def read(self, kind: type[N]) -> list[N]:
        """Return the notices of a kind, less any that another version wrote in another shape."""
        found = []
        for (text,) in self._db.execute(_OF_KIND, campaign=self._campaign, kind=_key(kind, "")):
            with suppress(msgspec.ValidationError):
                found.append(msgspec.json.decode(text, type=kind))
        return found

    def pin(self, notice: msgspec.Struct, whose: str = "") -> None:
        """Store a notice, in place of the same owner's last one of its kind."""
        name, content = _key(type(notice), whose), msgspec.to_builtins(notice)
        self._db.execute(
            postgresql.insert(notices)
            .values(campaign_id=self._campaign, name=name, content=content)
            .on_conflict_do_update(constraint=notices.primary_key, set_={"content": content})
        )
        self.nudge()

    def take_down(self, kind: type[N], whose: str = "") -> None:
        delete = notices.delete().where(_OF_CAMPAIGN, notices.c.name == _key(kind, whose))
        if self._db.execute(delete.returning(notices.c.name), campaign=self._campaign):
            self.nudge()

    def nudge(self) -> None:
        """Tell every open page, on every server, to refresh."""
        self._db.notify(f"{self._campaign}{_NUDGE}")


def _key(kind: type, whose: str) -> str:
    return f"{kind.__name__} {whose}"


def read_notification(payload: str | None) -> tuple[str | None, bool]:
    """Return the campaign that a listener heard of, and whether that was a nudge."""
    if payload is None:
        return None, False
    return payload.removesuffix(_NUDGE), payload.endswith(_NUDGE)

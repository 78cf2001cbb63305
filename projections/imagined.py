"""Deciding on a table that is never recorded."""

from typing import Any, NoReturn

from ledger.core.desk import Desk
from ledger.core.table import T
from ledger.errors import RefusedError


class _NoPast:
    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise RefusedError("An imagined line cannot roll dice or refer to an entry.")

    standing_after = is_struck = round_began = throw_die = _refuse


def imagined_desk(table: T, entry: int | None = None) -> Desk[T]:
    past = _NoPast()
    return Desk(table, entry=entry or table.entry + 1, past=past, throw_die=past.throw_die)

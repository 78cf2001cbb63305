"""Deciding intents on a table without recording anything."""

from typing import NoReturn

from ledger.core.draft import LATEST_RULES, Draft, Intent
from ledger.core.table import AnyTable, T
from ledger.errors import RefusedError


class _NoPast:
    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise RefusedError("An imagined line cannot refer to an entry.")

    standing_after = is_struck = round_began = retirements = table_after = events_of = _refuse

    def throw_die(self, sides: int) -> NoReturn:
        raise RefusedError("An imagined line cannot roll dice. Give the number that they come to.")


def dry_run(table: T, entry: int | None = None, rules: int = LATEST_RULES) -> Draft[T]:
    """Return a draft that is never recorded. It cannot roll dice or look up an entry."""
    past = _NoPast()
    return Draft(
        table, entry=entry or table.entry + 1, past=past, throw_die=past.throw_die, rules=rules
    )


def is_legal(intent: Intent, table: AnyTable) -> bool:
    """Return whether the rules would accept the intent on this table."""
    try:
        intent.decide(dry_run(table))
    except RefusedError:
        return False
    return True

"""Undoing, redoing and amending entries, and raising and settling disputes."""

from typing import Literal

from ledger.core.draft import Draft, Intent
from ledger.core.events.amendments import Supposition, WhatIfAttached
from ledger.core.events.corrections import (
    DisputeRaised,
    DisputeSettled,
    EntriesRestored,
    EntriesStruck,
)
from ledger.core.journal import reversal
from ledger.core.secrets import GM, Sealed, gm_and
from ledger.core.table import AnyTable
from ledger.errors import ForbiddenError, RefusedError, TypingHint
from ledger.text import join_words


def check_entry(entry: int, latest: int) -> None:
    """Refuse a number that is no entry's."""
    if not 1 <= entry <= latest:
        raise RefusedError(
            f"There is no entry {entry}: the latest is {latest}.",
            TypingHint("`ledger log` shows the numbers."),
        )


def first_round(address: str) -> str:
    """Return the address of a Hand's first Round, or of the Round itself."""
    return address if address.count(".") == 2 else f"{address}.1"


def check_amends(draft: Draft, entry: int | None) -> None:
    """Refuse an `amends` that is not the GM's, or that names no standing entry."""
    if entry is None:
        return
    if draft.rules >= 3 and draft.author != GM:
        raise ForbiddenError(
            "Only the GM amends an entry.", TypingHint(f'To object: dispute {entry} "why"')
        )
    check_entry(entry, draft.entry - 1)
    if draft.past.is_struck(entry, before=draft.entry):
        raise RefusedError(f"Entry {entry} was undone, so it needs no amending. Leave out amends.")


def seen_since(table: AnyTable, entry: int) -> str | None:
    """Say what has been shown since an entry, if anything. To undo that takes a reason."""
    shown, what = table.last_shown, "turned up cards or rolled dice"
    if table.rules >= 2 and table.last_handed > shown:
        shown, what = table.last_handed, "showed face-down cards to a new owner"
    return f"Entry {shown} {what}" if shown > entry else None


class Undo(Intent):
    only_if: int | None = None
    to: int | None = None
    reason: str | None = None

    def decide(self, draft: Draft) -> None:
        target = self._target(draft)
        seen = seen_since(draft.table, target)
        if seen and not self.reason:
            how = "undo" if self.to is None else f"undo to {self.to}"
            raise RefusedError(
                f"{seen}, and that has been seen. Give a reason.",
                TypingHint(f'Write: {how} "why"'),
            )
        postings = reversal(draft.table, draft.past.table_after(target))
        draft.emit(EntriesStruck(target, self.reason, bool(seen), postings=postings))

    def _target(self, draft: Draft) -> int:
        """Return the entry whose table the undo goes back to."""
        latest: int = draft.table.entry
        if self.to == 0 or (self.to is None and latest == 1):
            raise RefusedError(
                "The campaign's creation cannot be undone.",
                TypingHint("To put it away: ledger shelve"),
            )
        if self.only_if not in (None, latest):
            raise RefusedError(
                f"The latest entry that stands is {latest}, not {self.only_if}.",
                TypingHint(
                    "Check the log, then undo that one or use: undo to ENTRY",
                    on_page="Check the log.",
                ),
            )
        if self.to is None:
            return draft.past.standing_after(latest - 1)
        check_entry(self.to, draft.entry - 1)
        target = draft.past.standing_after(self.to)
        if draft.past.is_struck(target, before=draft.entry):
            raise RefusedError(
                f"The table of entry {self.to} was undone. Undo to an entry that still stands."
            )
        if target == latest:
            raise RefusedError(f"Nothing stands after entry {self.to}, so there is no undo to do.")
        return target


class Redo(Intent):
    def decide(self, draft: Draft) -> None:
        if not draft.redoable:
            raise RefusedError(
                "There is nothing to redo: an undo can be taken back only once, and only until "
                "another line is recorded.",
                TypingHint("`ledger log --struck` shows what was undone, to enter it again."),
            )
        undo, to = draft.redoable[-1]
        postings = reversal(draft.table, draft.past.table_after(to))
        draft.emit(EntriesRestored(to, undo, draft.table.entry, postings=postings))


class RaiseDispute(Intent):
    about: str
    text: str
    what_if: Supposition = ()

    def decide(self, draft: Draft) -> None:
        if "." not in self.about:
            check_entry(int(self.about), draft.entry - 1)
        elif not draft.past.round_began(first_round(self.about), before=draft.entry):
            raise RefusedError(
                f"Nothing was played at {self.about}.",
                TypingHint("`ledger log` shows the addresses."),
            )
        draft.emit(DisputeRaised(self.about, self.text))
        if self.what_if:
            draft.emit(WhatIfAttached(Sealed(self.what_if, gm_and(draft.author))))


class SettleDispute(Intent):
    dispute: int | None  # None for the latest that is open
    verdict: Literal["upheld", "rejected"]
    text: str

    def decide(self, draft: Draft) -> None:
        if not draft.open_disputes:
            raise RefusedError(
                "No dispute is open.", TypingHint("`ledger disputes` shows the settled ones.")
            )
        dispute = draft.open_disputes[-1] if self.dispute is None else self.dispute
        if dispute not in draft.open_disputes:
            raise RefusedError(
                f"Entry {dispute} is not an open dispute.",
                TypingHint(
                    "A dispute has the number of the entry that raised it: settle "
                    f"{join_words(map(str, draft.open_disputes), 'or')}."
                ),
            )
        draft.emit(DisputeSettled(dispute, self.verdict, self.text))

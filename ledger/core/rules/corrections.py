"""Putting things right without losing what happened."""

from typing import Literal

from ledger.core.desk import AnyDesk, Intent
from ledger.core.events.corrections import DisputeRaised, DisputeSettled, EntriesStruck
from ledger.errors import RefusedError
from ledger.text import listing


def check_entry(entry: int, latest: int) -> None:
    if not 1 <= entry <= latest:
        raise RefusedError(
            f"There is no entry {entry}: the latest is {latest}. `ledger log` shows the numbers."
        )


def check_amends(desk: AnyDesk, entry: int | None) -> None:
    if entry is None:
        return
    check_entry(entry, desk.entry - 1)
    if desk.past.is_struck(entry, before=desk.entry):
        raise RefusedError(f"Entry {entry} was undone, so it needs no amending. Leave out amends.")


class Undo(Intent):
    only_if: int | None = None
    to: int | None = None
    reason: str | None = None

    def decide(self, desk: AnyDesk) -> None:
        target = self._target(desk)
        seen = desk.table.last_shown > target
        if seen and not self.reason:
            how = "undo" if self.to is None else f"undo to {self.to}"
            raise RefusedError(
                f"Entry {desk.table.last_shown} turned up cards or rolled dice, and that has "
                f'been seen. Give a reason: {how} "why"'
            )
        desk.emit(EntriesStruck(target, self.reason, seen))

    def _target(self, desk: AnyDesk) -> int:
        latest: int = desk.table.entry
        if self.to == 0 or (self.to is None and latest == 1):
            raise RefusedError(
                "The campaign's creation cannot be undone. To put it away: ledger shelve"
            )
        if self.to is None:
            if self.only_if not in (None, latest):
                raise RefusedError(
                    f"The latest entry that stands is {latest}, not {self.only_if}. "
                    "Check the log, then undo that one or use: undo to ENTRY"
                )
            return desk.past.standing_after(latest - 1)
        check_entry(self.to, desk.entry - 1)
        target = desk.past.standing_after(self.to)
        if desk.past.is_struck(target, before=desk.entry):
            raise RefusedError(
                f"The table of entry {self.to} was undone. Undo to an entry that still stands."
            )
        if target == latest:
            raise RefusedError(f"Nothing stands after entry {self.to}, so there is no undo to do.")
        return target


class RaiseDispute(Intent):
    about: str
    text: str

    def decide(self, desk: AnyDesk) -> None:
        if "." not in self.about:
            check_entry(int(self.about), desk.entry - 1)
        else:
            first_round = self.about if self.about.count(".") == 2 else f"{self.about}.1"
            if not desk.past.round_began(first_round, before=desk.entry):
                raise RefusedError(
                    f"Nothing was played at {self.about}. `ledger log` shows the addresses."
                )
        desk.emit(DisputeRaised(self.about, self.text))


class SettleDispute(Intent):
    dispute: int | None  # None for the latest that is open
    verdict: Literal["upheld", "rejected"]
    text: str

    def decide(self, desk: AnyDesk) -> None:
        if not desk.open_disputes:
            raise RefusedError("No dispute is open. `ledger disputes` shows the settled ones.")
        dispute = desk.open_disputes[-1] if self.dispute is None else self.dispute
        if dispute not in desk.open_disputes:
            raise RefusedError(
                f"Entry {dispute} is not an open dispute. A dispute has the number of the entry "
                f"that raised it: settle {listing(map(str, desk.open_disputes), 'or')}."
            )
        desk.emit(DisputeSettled(dispute, self.verdict, self.text))

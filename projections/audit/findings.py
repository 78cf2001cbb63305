"""What an audit found, and the receipts that it checks against."""

import re
from collections.abc import Iterable

import msgspec

from ledger.core.values import Value
from ledger.errors import MalformedError, TypingHint
from ledger.text import counted, excerpt
from projections.narration.lines import Json, Line, Page, plain


class Finding(Value):
    fault: str
    entry: int | None = None
    rebuild_cures: bool = False


class Receipt(Value):
    entry: int
    hash: str

    @staticmethod
    def read(text: str) -> "Receipt":
        if not (found := re.fullmatch(r"([0-9]{1,16}):([0-9a-f]{64})", text.strip().lower())):
            raise MalformedError(
                f"{excerpt(text)} is not a receipt.",
                TypingHint(
                    "One is an entry number, a colon and 64 hex digits, as `ledger receipt` prints "
                    "it."
                ),
            )
        return Receipt(int(found[1]), found[2])

    @staticmethod
    def read_all(text: str, name: str) -> list["Receipt"]:
        """Read a file of receipts, one on each line, as a player's page saves them.

        # begins a comment.
        """
        receipts: list[Receipt] = []
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            try:
                receipts += map(Receipt.read, line.partition("#")[0].split())
            except MalformedError as error:
                raise error.at(f"{name}:{number}") from None
        if not receipts:
            raise MalformedError("It holds no receipt. Save them again from the page.").at(name)
        return receipts

    def data(self) -> Json:
        return {"receipt": f"{self.entry}:{self.hash}", "entry": self.entry, "hash": self.hash}


class ReceiptChecker:
    def __init__(self, receipts: Iterable[Receipt]) -> None:
        self._waiting = sorted(set(receipts), key=lambda receipt: -receipt.entry)
        self.matched: list[int] = []
        self.findings: list[Finding] = []

    def check(self, entry: int, last_hash: str) -> None:
        while self._waiting and self._waiting[-1].entry <= entry:
            receipt = self._waiting.pop()
            if receipt == Receipt(entry, last_hash):
                self.matched.append(entry)
            else:
                fault = (
                    "its hash is not the receipt's, so it or an earlier entry was rewritten, or "
                    "the receipt is another campaign's"
                )
                self.findings.append(Finding(fault, receipt.entry))

    def finish(self, last_entry: int) -> None:
        if self._waiting:
            fault = f"it is missing, though a receipt names entry {self._waiting[0].entry}"
            self.findings.append(Finding(f"{fault}: the history was cut short", last_entry + 1))


class Audit(Value):
    subject: str
    entries: int
    events: int
    receipt: str
    findings: list[Finding]
    checked: list[str]  # what held, in words
    decided_again: int = 0
    receipts_matched: tuple[int, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.findings

    def page(self) -> Page:
        first_bad = min((f.entry for f in self.findings if f.entry is not None), default=None)
        data = msgspec.to_builtins(self) | {"ok": self.ok, "first_bad_entry": first_bad}
        return Page(data, self._passed() if self.ok else self._failed())

    def _passed(self) -> list[Line]:
        size = f"{counted(self.entries, 'entry', 'entries')}, {counted(self.events, 'event')}"
        lines = [Line(f"{self.subject} verifies: {size}.", "good")]
        lines += [Line(each, lead="  ") for each in self.checked]
        for entry in self.receipts_matched:
            lines.append(Line(f"Entries 1 to {entry} are those of the receipt.", lead="  "))
        if not self.receipts_matched:
            unproved = "Only --receipt can catch a history cut short, or rewritten with new hashes."
            lines.append(Line(unproved, "quiet", "  "))
        return lines

    def _failed(self) -> list[Line]:
        lines = [Line(f"{self.subject} does NOT verify.", "bad")]
        for finding in self.findings:
            fault = finding.fault[0].upper() + finding.fault[1:]
            fault = fault if finding.entry is None else f"Entry {finding.entry}: {finding.fault}"
            lines.append(Line(f"{fault}.", lead="  "))
        if all(finding.rebuild_cures for finding in self.findings):
            return [*lines, Line("The events are sound. The cure is: ledger rebuild", "notice")]
        cure = "Rebuilding cannot mend this. Restore a backup, or import an archive."
        return [*lines, Line(cure, "notice")]


def first_difference(stored: object, expected: object) -> str | None:
    """Return the path at which two values first differ, but not the values: they may be secret."""
    return _differs(plain(stored), plain(expected), "")


def _differs(stored: object, expected: object, path: str) -> str | None:
    if stored == expected:
        return None
    if isinstance(stored, dict) and isinstance(expected, dict):
        name = next(n for n in (*expected, *stored) if stored.get(n, ...) != expected.get(n, ...))
        return _differs(
            stored.get(name, ...), expected.get(name, ...), f"{path}.{name}".lstrip(".")
        )
    if isinstance(stored, list) and isinstance(expected, list) and len(stored) == len(expected):
        place = next(n for n, each in enumerate(stored) if each != expected[n])
        return _differs(stored[place], expected[place], f"{path}[{place}]")
    return path or "the whole"

"""The audit of an archive. It needs no database."""

from collections.abc import Iterable
from typing import BinaryIO

from ledger.archive.reader import ArchiveReader, BadArchiveError
from ledger.core.secrets import ALL
from ledger.text import counted
from projections.audit.findings import Audit, Finding, Receipt, ReceiptChecker
from projections.narration.lines import Json, Line, Page
from projections.progress import Progress, no_progress


def _checked(archive: ArchiveReader) -> list[str]:
    header = archive.header
    extent = "" if header.session is None else f" to the end of session {header.session}"
    checked = [
        f"It is {header.title} ({header.system}){extent}, for the viewer {header.viewer}.",
        "Every hash in the chain holds, and so does the closing record.",
    ]
    if header.viewer == ALL:
        return [*checked, "To decide its entries again as well, import it and run `ledger verify`."]
    sealed = counted(archive.chain.redactions, "sealed part")
    return [
        *checked,
        f"It is redacted ({sealed} left out), so it cannot be imported.",
        "Nothing shows whether a part that was left out was really secret from this viewer.",
    ]


def verify_archive(
    stream: BinaryIO,
    name: str,
    receipts: Iterable[Receipt] = (),
    size: int = 0,
    progress: Progress = no_progress,
) -> Page:
    wanted, checked = ReceiptChecker(receipts), list[str]()
    facts: Json = dict.fromkeys(("campaign", "viewer", "first_bad_line"))
    entry, version, receipt = 0, 0, ""
    try:
        archive = ArchiveReader(stream, name)
        facts |= {"campaign": archive.header.title, "viewer": archive.header.viewer}
        for row, _ in archive.events():
            if archive.chain.at_end_of_entry:
                entry, version = row.entry, row.originator_version
                receipt = f"{entry}:{row.hash}"
                wanted.check(entry, row.hash)
                progress(min(archive.bytes_read, size), size)
        wanted.finish(entry)
        findings = wanted.findings
        checked = [] if findings else _checked(archive)
    except BadArchiveError as error:
        facts["first_bad_line"] = error.line
        findings = [*wanted.findings, Finding(f"{error.fault} (line {error.line})", error.entry)]
    audit = Audit(name, entry, version, receipt, findings, checked, 0, tuple(wanted.matched))
    page = audit.page()
    if audit.ok:
        return Page(page.data | facts, page.lines)
    # A stored campaign's cures are no use to a file.
    lines = [line for line in page.lines if line.style != "notice"]
    return Page(page.data | facts, [*lines, Line("Use another copy of the archive.", "notice")])

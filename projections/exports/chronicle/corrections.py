"""Undos, amendments and disputes: told where they were made, and marked where they point."""

from collections.abc import Iterator

from ledger.core.entry import Entry
from ledger.core.events.corrections import DisputeRaised, DisputeSettled, EntriesStruck
from projections.disputes.amended import before_and_after
from projections.exports.chronicle.span import Span
from projections.narration.document import Paragraph
from projections.narration.narrative import Aside, Link, Phrase, Quoted
from projections.visibility import LogFilter


def mark(*phrase: str | Quoted | Link) -> Paragraph:
    """Make a remark on what was just told."""
    return Paragraph(phrase, "mark")


def anchor_of(entry: int) -> str:
    """Return the name by which links lead to an entry."""
    return f"entry-{entry}"


def _link(entry: int) -> Link:
    return Link(f"entry {entry}", anchor_of(entry))


class Corrections:
    """The amendments, disputes and verdicts that the viewer may see. A secret one has no mark."""

    def __init__(self, span: Span, hand_word: str) -> None:
        self._span, self._hand_word = span, hand_word
        self._amendments: dict[int, list[int]] = {}
        self._disputes: dict[str, list[int]] = {}
        self._verdicts: dict[int, tuple[int, str]] = {}
        self._later: set[int] = set()
        self._linked: set[int] = set()
        # From the start, as an earlier session's dispute may be about a Round that carries over.
        for logged in span.view.log(LogFilter(corrections=True, struck=True, upto=span.latest)):
            entry = logged.entry
            event = entry.events[0]
            if isinstance(event, DisputeRaised):
                self._disputes.setdefault(event.about, []).append(entry.number)
                if event.about.isdecimal():
                    self._linked.add(int(event.about))
            elif isinstance(event, DisputeSettled):
                self._verdicts[event.dispute] = (entry.number, event.verdict)
            elif entry.amended_entries() and entry.number >= span.first and span.stands(entry):
                for amended in entry.amended_entries():
                    self._amendments.setdefault(amended, []).append(entry.number)
                    self._linked.add(amended)
            else:
                continue  # it is sealed from this viewer
            self._linked.add(entry.number)

    def is_linked(self, entry: Entry) -> bool:
        """Return whether some mark leads to the entry."""
        return entry.number in self._linked

    def later(self) -> list[int]:
        """Return the entries past the end of the span that marks have so far pointed at."""
        return sorted(self._later)

    def _link_ahead(self, entry: int) -> Link | str:
        if entry > self._span.last:
            self._later.add(entry)
        return _link(entry) if entry >= self._span.first else f"entry {entry}"

    def _link_back(self, entry: int) -> Link | str:
        return _link(entry) if self._span.tells(entry) else f"entry {entry}"

    def _outcome(self, dispute: int) -> Phrase:
        if dispute not in self._verdicts:
            return (", and is still open.",)
        entry, verdict = self._verdicts[dispute]
        return (f", and was {verdict} in ", self._link_ahead(entry), ".")

    def disputes_of(self, about: str, subject: str, since: int) -> Iterator[Paragraph]:
        """Yield a mark for each dispute since an entry. An undo frees a Round's address."""
        for dispute in self._disputes.get(about, ()):
            if dispute > since:
                raised = (f"A dispute about {subject} was raised in ", self._link_ahead(dispute))
                yield mark(*raised, *self._outcome(dispute))

    def marks_of(self, entry: Entry, *, forward: bool = True) -> Iterator[Paragraph]:
        """Yield the marks that follow an entry. `forward` adds those about later entries."""
        number = entry.number
        for amended in entry.amended_entries():
            yield mark(f"This is entry {number}, which amends ", self._link_back(amended), ".")
        if forward:
            for later in self._amendments.get(number, ()):
                yield mark(f"This is entry {number}, amended by ", self._link_ahead(later), ".")
            if version := self._span.amended.get(number):
                yield mark(
                    " ".join(["As amended:", *before_and_after(self._span.view, version)[1]])
                )
            yield from self.disputes_of(str(number), f"this (entry {number})", number)

    def aside_of(self, entry: Entry) -> Aside:
        """Tell a dispute, a verdict or an undo."""
        event, number = entry.events[0], entry.number
        if isinstance(event, DisputeRaised):
            kind = "Round" if event.about.count(".") == 2 else self._hand_word.capitalize()
            about = (
                f"{kind} {event.about}" if "." in event.about else self._link_back(int(event.about))
            )
            label = (f"Dispute {number}, about ", about, *self._state(number))
            return Aside("correction", label, event.text)
        if isinstance(event, DisputeSettled):
            return Aside(
                "correction",
                (f"Dispute {event.dispute} is {event.verdict} (entry {number})",),
                event.text,
            )
        if not isinstance(event, EntriesStruck):
            raise NotImplementedError(f"a chronicle cannot tell {event.TOPIC}")
        seen = ", after cards or dice had been seen" if event.seen else ""
        undo = f"Undo: the table was put back as it stood after entry {event.to}{seen}"
        return Aside("correction", (undo,), event.reason or "")

    def _state(self, dispute: int) -> Phrase:
        if dispute not in self._verdicts:
            return (" (still open)",)
        entry, verdict = self._verdicts[dispute]
        return (f" ({verdict} in ", self._link_ahead(entry), ")")

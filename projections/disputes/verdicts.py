"""Listing the disputes, each with its verdict."""

from msgspec.structs import asdict, replace

from ledger.core.events.amendments import WhatIfAttached
from ledger.core.events.corrections import DisputeRaised, DisputeSettled
from ledger.core.rules.corrections import first_round
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.notation.lexer import quote
from projections.disputes.references import in_words
from projections.narration.lines import Json, Line, Page, quoted
from projections.queries.log import numbered
from projections.view import View
from projections.visibility import LogFilter


class Dispute(Value):
    dispute: int
    about: str
    author: str | None
    text: str
    time: str
    verdict: str | None = None
    verdict_text: str | None = None
    settled_by: int | None = None
    undone: bool = False  # its Round or Hand was undone, so the address may now be another's
    whatif: tuple[str, ...] = ()  # the lines attached to it, for the GM and its author
    about_text: str = ""  # what it is about, in words

    def data(self) -> Json:
        return asdict(self)

    def lines(self) -> list[Line]:
        about = self.about if "." in self.about else f"entry {self.about}"
        about += " (since undone)" if self.undone else ""
        who = "The GM" if self.author in (None, GM) else self.author
        lines = [Line(f"{who} disputes {about}: {quoted(self.text)}", "notice")]
        lines += [Line(line, lead="What if: ") for line in self.whatif]
        if self.verdict is None and self.whatif:
            supposed = " ".join(map(quote, self.whatif))
            lines.append(Line(f"To see what it would change: whatif {self.about} {supposed}"))
            lines.append(Line(f"To accept it, add: --uphold {self.dispute}"))
        if self.verdict is None:
            lines.append(Line(f'Open. To close it: settle {self.dispute} upheld|rejected "why"'))
        else:
            verdict = f"{self.verdict.capitalize()} in entry {self.settled_by}"
            lines.append(Line(f"{verdict}: {quoted(self.verdict_text or '')}"))
        return numbered(lines, self.dispute)


def _is_undone(view: View, about: str, raised: int) -> bool:
    if "." not in about:
        return False
    began = view.timeline.round_began(first_round(about))
    return began is None or began > raised


def disputes_about(view: View, subjects: list[str] | None = None) -> list[Dispute]:
    """Return the disputes about these entries or addresses, or all. Call it while reading."""
    disputes: dict[int, Dispute] = {}
    for logged in view.log(
        LogFilter(types=[DisputeRaised.TOPIC], corrections=True, disputing=subjects)
    ):
        if isinstance(raised := logged.entry.events[0], DisputeRaised):
            number, author, time = logged.entry.number, logged.entry.author.value, logged.entry.time
            undone = _is_undone(view, raised.about, number)
            attached = (e.lines.value for e in logged.entry.events if isinstance(e, WhatIfAttached))
            what_if = next(attached, None) or ()
            disputes[number] = Dispute(
                number,
                raised.about,
                author,
                raised.text,
                time,
                undone=undone,
                whatif=what_if,
                about_text=in_words(view, raised.about),
            )
    if not disputes:
        return []
    for logged in view.log(LogFilter(settling=list(disputes))):
        if isinstance(settled := logged.entry.events[0], DisputeSettled):
            disputes[settled.dispute] = replace(
                disputes[settled.dispute],
                verdict=settled.verdict,
                verdict_text=settled.text,
                settled_by=logged.entry.number,
            )
    return list(disputes.values())


def disputes_page(view: View, *, only_open: bool = False) -> Page:
    with view.reading():
        found = [each for each in disputes_about(view) if not (only_open and each.verdict)]
    lines = [line for each in found for line in each.lines()]
    empty = Line("No dispute is open." if only_open else "Nothing has been disputed.")
    return Page([each.data() for each in found], lines or [empty])

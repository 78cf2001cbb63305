"""Disputes, each with its verdict."""

from ledger.core.events.corrections import DisputeRaised, DisputeSettled
from ledger.core.values import Value
from projections.log_query import logged_where
from projections.reports.log import numbered
from projections.text.lines import Json, Line, Page, quoted
from projections.view import View


class Dispute(Value):
    dispute: int
    about: str
    author: str | None
    text: str
    time: str
    verdict: str | None = None
    verdict_text: str | None = None
    settled_by: int | None = None

    def data(self) -> Json:
        return {name: getattr(self, name) for name in self.__struct_fields__}

    def lines(self) -> list[Line]:
        about = self.about if "." in self.about else f"entry {self.about}"
        who = "The GM" if self.author in (None, "gm") else self.author
        lines = [Line(f"{who} disputes {about}: {quoted(self.text)}", "notice")]
        if self.verdict is None:
            lines.append(Line(f'Open. To close it: settle {self.dispute} upheld|rejected "why"'))
        else:
            verdict = f"{self.verdict.capitalize()} in entry {self.settled_by}"
            lines.append(Line(f"{verdict}: {quoted(self.verdict_text or '')}"))
        return numbered(lines, self.dispute)


def disputes_about(view: View, subjects: list[str] | None = None) -> list[Dispute]:
    """Those about any of the entries or addresses, or all of them. Call it while reading."""
    if subjects is None:
        raised = logged_where(view, "about IS NOT NULL AND about NOT LIKE 'dispute%%'")
    else:
        raised = logged_where(view, "about = ANY(%s::text[])", subjects)
    wanted = [f"dispute {logged.entry.number}" for logged in raised]
    verdicts = {
        event.dispute: (event.verdict, event.text, logged.entry.number)
        for logged in (logged_where(view, "about = ANY(%s::text[])", wanted) if wanted else ())
        if isinstance(event := logged.entry.events[0], DisputeSettled)
    }
    return [
        Dispute(
            e.number, event.about, e.author.value, event.text, e.time, *verdicts.get(e.number, ())
        )
        for e in sorted((logged.entry for logged in raised), key=lambda entry: entry.number)
        if isinstance(event := e.events[0], DisputeRaised)
    ]


def disputes_page(view: View, *, only_open: bool = False) -> Page:
    with view.reading():
        found = [each for each in disputes_about(view) if not (only_open and each.verdict)]
    lines = [line for each in found for line in each.lines()]
    empty = Line("No dispute is open." if only_open else "Nothing has been disputed.")
    return Page([each.data() for each in found], lines or [empty])

"""A result laid out term by term, each with its source and its rule."""

from collections.abc import Iterator

from ledger.core.values import Basis, Term, Value
from projections.narration.lines import Line, Style

_MARKS = {"game": "", "house": " (house)", "ruling": " (GM ruling)"}


class SumRow(Value):
    """One term or total of a sum."""

    label: str
    value: int
    source: str
    rule: str
    basis: Basis = "game"
    is_total: bool = False
    is_subtotal: bool = False  # it closes one side of an opposed roll
    is_discarded: bool = False  # a roll that tied, and was thrown again

    @staticmethod
    def of(label: str, term: Term, source: str) -> "SumRow":
        return SumRow(label, term.value, source, term.rule, term.basis)

    @property
    def citation(self) -> str:
        return self.rule + _MARKS[self.basis]


class Sum(Value):
    """An Action's or a roll's whole arithmetic."""

    heading: str
    success: bool
    rows: tuple[SumRow, ...]
    phase: int | None = None
    unopposed: bool = False  # its sentence says all that the sum does
    verdict: str | None = None  # the whole sum in a sentence, for a page

    @property
    def numbers(self) -> list[int]:
        """Its values, to compare it by. A guessed sheet may cite other rules for the same ones."""
        return sorted(row.value for row in self.rows)

    def laid_out(self) -> Iterator[tuple[SumRow, str, bool]]:
        """Yield each row, its number as it is shown, and whether it continues the row above."""
        previous = None
        for row in self.rows:
            continued, previous = row.label == previous, row.label
            yield row, f"{row.value:+}" if continued and row.value else str(row.value), continued


def sum_lines(worked: Sum) -> list[Line]:
    """Return the sum as aligned lines."""
    lines = [
        Line(worked.heading, "heading", "" if worked.phase is None else f"Phase {worked.phase}  ")
    ]
    for row, number, continued in worked.laid_out():
        style: Style = ("good" if worked.success else "bad") if row.is_total else "plain"
        lead = f"  {'' if continued else row.label:<11}{number:>4}  "
        lines.append(Line(row.source, style, lead, row.citation))
    return lines

"""Showing the results as they were played beside those of a what-if."""

from collections.abc import Sequence

from msgspec import to_builtins

from ledger.core.event import Event
from ledger.core.values import Value
from ledger.errors import WayOut
from projections.disputes.versions import Version
from projections.narration.lines import BLANK, Line, Page
from projections.narration.render.json import event_data
from projections.narration.sums import Sum, sum_lines

_COLUMN = 34


def side_by_side(real: dict[str, str], imagined: dict[str, str]) -> list[Line]:
    column = max([_COLUMN, *(len(words) + 2 for words in real.values())])
    lines = [Line(f"{'As it stands':<{column}}What if", "heading", "  ")]
    for label in real | imagined:
        was, would = real.get(label, "-"), imagined.get(label, "-")
        lines.append(Line(label))
        row = f"{was:<{column}}{would}"
        lines.append(
            Line(row, "quiet", "  ") if was == would else Line(f"{row}  *", "notice", "  ")
        )
    return lines


class Comparison(Value, kw_only=True):
    """A game's answer to a what-if: the real results and the imagined ones."""

    address: str | None
    lines: list[str]  # the imagined lines, as they were read
    versions: list[Version]  # of each entry
    real: Sequence[Event]  # as they stand, with any amendments
    imagined: Sequence[Event]
    was: dict[str, str]  # each real result, by its label
    would: dict[str, str]
    rows: list[Line]  # those two, side by side
    needs_ruling: list[str] = []
    obstacle: WayOut | None = None  # why it could not be decided to its end
    sums: list[Sum] = []  # of the results that changed
    notes: list[str] = []
    left_to_the_gm: list[str] = []  # differences that no amendment can make up

    def page(self, title: str) -> Page:
        lines = [Line(title, "heading"), *(Line(line, lead="What if: ") for line in self.lines)]
        lines += [BLANK, *self.rows]
        for worked in self.sums:
            lines += [BLANK, *sum_lines(worked)]
        if self.notes:
            lines += [BLANK, *(Line(note, "quiet") for note in self.notes)]
        data = {
            "address": self.address,
            "lines": self.lines,
            "changed": self.was != self.would,
            "results": [
                {"what": label, "real": self.was.get(label), "imagined": self.would.get(label)}
                for label in self.was | self.would
            ],
            "real": [event_data(event) for event in self.real],
            "imagined": [event_data(event) for event in self.imagined],
            "needs_ruling": self.needs_ruling,
            "sums": to_builtins(self.sums),
        }
        return Page(data, lines)

"""What a file's lines did, told as they are written and held back until all are committed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO, Literal
from uuid import UUID

import msgspec
from msgspec.structs import replace

from ledger.core.values import Value
from ledger.errors import RefusedError
from ledger.service import Recorded, Watcher
from projections.narration.lines import Json, Line
from projections.queries.entry_report import (
    ending_data,
    ending_lines,
    reads_the_log,
    step_data,
    step_lines,
)
from projections.view import View
from projections.visibility import SeenResult, SeenStep

Form = Literal["lines", "json", "summary"]
_IN_MEMORY = 2**20  # bytes; a longer report goes to a temporary file


class _Held(Value, array_like=True):
    entry: int
    remarks: tuple[str, ...]
    told: msgspec.Raw  # null, if it cannot be told before the commit


class FileReport(Watcher):
    def __init__(
        self, spool: IO[bytes], view_of: Callable[[UUID], View], form: Form, *, recorded: bool
    ) -> None:
        self._spool, self._view_of, self._form = spool, view_of, form
        self._recorded = recorded
        self.begin()

    def begin(self) -> None:
        self.entries = 0
        self._ends: tuple[SeenStep, ...] = ()  # the first step that is shown, and the last
        self._spool.seek(0)
        self._spool.truncate()

    def see(self, part: Recorded) -> None:
        self.entries += 1
        view = self._view_of(part.campaign)
        (seen,) = view.result(part).steps
        self._ends = (self._ends[0] if self._ends else seen, seen)
        if self._form != "summary":
            told = None if self._recorded and reads_the_log(seen) else self._tell(view, seen)
            self._hold(_Held(seen.entry.number, seen.remarks, _encoded(told)))

    def _tell(self, view: View, step: SeenStep) -> Json | list[Line]:
        tell = step_data if self._form == "json" else step_lines
        return tell(view, step, recorded=self._recorded)

    def _hold(self, held: _Held) -> None:
        try:
            self._spool.write(msgspec.json.encode(held) + b"\n")
            self._spool.flush()  # a full disk must show before the commit
        except OSError as error:
            raise RefusedError(
                f"The report does not fit in {gettempdir()}: {error.strerror}. Nothing was "
                "recorded. Make room there, and try again."
            ) from None

    def entries_told(self, view: View) -> Iterator[msgspec.Raw]:
        """As JSON, each entry's data or its lines."""
        self._spool.seek(0)
        for row in self._spool:
            held = msgspec.json.decode(row, type=_Held)
            if held.told == _encoded(None):
                (step,) = view.steps(held.entry, held.entry)
                yield _encoded(self._tell(view, replace(step, remarks=held.remarks)))
            else:
                yield held.told

    def lines(self, view: View, expectations: int) -> Iterator[Line]:
        if self._form == "lines":
            for told in self.entries_told(view):
                yield from msgspec.json.decode(told, type=list[Line])
            yield from ending_lines(SeenResult(self._ends, expectations))

    def data(self, view: View, result: Recorded) -> Json:
        """With its `entries` left empty."""
        ending = ending_data(view, SeenResult(self._ends, result.expectations))
        return {"recorded": self._recorded, "entries": [], **ending, "withheld": result.withheld}


def _encoded(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


@contextmanager
def spool() -> Iterator[IO[bytes]]:
    """Somewhere to hold a report, which only this user can read and which leaves nothing behind."""
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # closing would try again to write what did not fit
            file.close()

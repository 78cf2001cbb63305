"""Asking a what-if and, if the GM says so, amending the record to match."""

from ledger.core.secrets import GM
from ledger.errors import ForbiddenError, RefusedError
from ledger.notation.files import SourceLine
from ledger.script import Script
from ledger.service import Ledger, Recorded
from projections.disputes.what_if import WhatIf, what_if
from projections.narration.lines import Json
from projections.queries.entry_report import step_data
from projections.view import View


def run_what_if(
    ledger: Ledger, view: View, address: str, lines: list[str], *, apply: bool, uphold: int | None
) -> tuple[WhatIf, Recorded | None]:
    """Return the answer, and what was recorded if it was applied. To uphold is to apply."""
    if not apply and uphold is None:
        return what_if(view, address, lines), None
    if view.viewer != GM:
        raise ForbiddenError(
            "Only the GM may apply a what-if, from what the GM can see. Leave out --as to "
            "apply it, or --apply to look."
        )
    answer = what_if(view, address, lines)
    return answer, _apply(ledger, view, answer, uphold)


def _apply(ledger: Ledger, view: View, answer: WhatIf, uphold: int | None) -> Recorded:
    if obstacle := answer.offer.obstacle:
        raise RefusedError("That what-if cannot be applied yet.", obstacle)
    lines = [answer.offer.line] if answer.offer.line else []
    if uphold is not None:
        lines.append(f'settle {uphold} upheld "the what-if is accepted"')
    if not lines:
        return Recorded(view.id)
    return ledger.run_script(Script.of(map(SourceLine, lines)), view.id, turn=answer.turn)


def what_if_data(view: View, answer: WhatIf, applied: Recorded | None) -> Json:
    """Return the JSON of `ledger whatif`, whose `entries` are those that applying it recorded."""
    steps = view.result(applied).steps() if applied else ()
    return {**answer.page().data, "entries": [step_data(view, step) for step in steps]}

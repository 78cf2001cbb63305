"""Recording a line, and what follows every recording."""

from commands import terminal
from commands.wiring import chosen, open_ledger
from ledger.book import Recorded
from projections.report import line_report_data, report_lines
from projections.view import View


def after_recording(view: View, result: Recorded) -> None:
    """Every way in calls this once a request has been committed."""
    if result.repeated:
        terminal.remark("That key has been used: this is its first result, and nothing is new.")


def record_line(
    line: str, campaign: str | None, viewer: str, as_json: bool, key: str | None
) -> None:
    with open_ledger() as ledger:
        view = View(ledger, chosen(ledger, campaign), viewer)
        result = ledger.record(view.id, line, key=key)
        if as_json:
            terminal.show_json(line_report_data(view, result))
        else:
            terminal.show(report_lines(view, result))
        after_recording(view, result)

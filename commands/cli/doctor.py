"""`ledger doctor`."""

from collections.abc import Iterator
from contextlib import ExitStack

import typer
from msgspec.structs import asdict

from commands import terminal
from commands.cli import options
from commands.doctor import Check, fault
from commands.doctor.backups import check_backups
from commands.doctor.database import check_database, open_if_made, unusable
from commands.doctor.home import check_home
from commands.doctor.network import check_network
from ledger.errors import LedgerError, NoDatabaseError, RefusedError
from ledger.text import counted
from projections.narration.lines import BLANK, Line, Page, Style
from projections.view import View

_STYLES: dict[str, Style] = {"ok": "plain", "warning": "notice", "fault": "bad"}


def doctor(as_json: options.AsJson = False) -> None:
    """Check the home, database, backups and network.

    It gives the cure for whatever it finds, mends nothing itself, and sends nothing over the
    network. The exit status is 3 if the database cannot be used, 1 for any other fault, and 0 if
    there are only warnings.

    Example: ledger doctor
    """
    found, status = {"home": _run_checks(check_home())}, 0
    with ExitStack() as stack:
        try:
            if ledger := open_if_made():
                stack.enter_context(ledger)
            found["database"] = list(check_database(ledger))
            listings = ledger.campaigns(shelved=True) if ledger else []
            campaigns = {each.id: View(ledger, each) for each in listings if ledger}
        except (LedgerError, OSError) as error:
            found["database"], campaigns = [unusable(str(error))], None
            status = NoDatabaseError.exit_status
        found["backups"] = _run_checks(check_backups(campaigns))
    found["network"] = _run_checks(check_network())
    page = _page(found)
    terminal.show_page(page, as_json=as_json)
    if not page.data["ok"]:
        raise typer.Exit(status or RefusedError.exit_status)


def _run_checks(checks: Iterator[Check]) -> list[Check]:
    """Run the checks. One that breaks down is a finding too, and must not hide the others."""
    found: list[Check] = []
    try:
        found.extend(checks)
    except (LedgerError, OSError) as error:
        found.append(fault(f"This could not be checked: {error}", "Mend that, and ask again."))
    return found


def _page(found: dict[str, list[Check]]) -> Page:
    lines = []
    for subject, checks in found.items():
        lines.append(Line(subject.capitalize(), "heading"))
        for check in checks:
            lines.append(Line(check.found, _STYLES[check.result], lead=f"  {check.result:<9}"))
            lines += [Line(check.cure, lead=f"  {'cure':>7}: ")] if check.cure else []
    data = [{"subject": name} | asdict(check) for name, checks in found.items() for check in checks]
    faults, warnings = (sum(c["result"] == kind for c in data) for kind in ("fault", "warning"))
    total = f"{counted(faults, 'fault')} and {counted(warnings, 'warning')}."
    lines += [BLANK, Line(total if faults or warnings else "All is well.")]
    return Page({"ok": not faults, "checks": data}, lines)

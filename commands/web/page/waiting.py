"""What the table is waiting for."""

from commands.backups.schedule import entries_in_no_backup
from commands.backups.writing import FailedBackup
from commands.entry.forms.builder import TryRequest
from commands.web.page.reading import MOST_OTHERS, Reading
from ledger.core.events.corrections import DisputeRaised
from ledger.core.secrets import GM
from ledger.notation.lexer import quote
from projections.disputes.verdicts import Dispute
from projections.narration.lines import Json
from projections.preview import may_send
from projections.visibility import LogFilter

_MOST_DISPUTES = 5


def waiting(reading: Reading) -> Json:
    view, table = reading.view, reading.table
    presenter, is_gm = view.presenter, view.viewer == GM
    buttons = [
        {"label": label, "line": line, "ready": may_send(reading.context.ledger, view, line)}
        for label, line in (presenter.table_buttons(table) if is_gm else ())
    ]
    requests = reading.context.board.read(TryRequest)
    return {
        "heading": presenter.heading(table),
        "address": table.address,
        "next": presenter.next_step(table),
        "on_turn": [actor.name for actor in presenter.on_turn(table)],
        "buttons": buttons,
        "inactive_gear": _inactive_gear(reading) if is_gm else None,
        "requests": [each for each in requests if is_gm or each.player == view.viewer],
        "disputes": _open_disputes(reading),
        "failed_backup": _failed_backup(reading) if is_gm else None,
    }


def _inactive_gear(reading: Reading) -> Json | None:
    """The reminder, and the line that would make the gear count. It leaves secret items be."""
    view, reminder = reading.view, reading.view.presenter.inactive_gear(reading.table)
    if not reminder.lines:
        return None
    names = (quote(each["actor"]) for each in reminder.data[:MOST_OTHERS])
    able = [n for n in names if may_send(reading.context.ledger, view, f"activate {n} gear")]
    line = f"activate {','.join(able)} gear" if able else None
    return {"text": reminder.lines[0].text, "line": line}


def _failed_backup(reading: Reading) -> Json | None:
    """Return why the last backup failed. Otherwise the server makes the next one in time."""
    for failed in reading.context.board.read(FailedBackup):
        unsaved = entries_in_no_backup(reading.view)
        return {"session": failed.session, "cause": failed.cause, "entries": unsaved}
    return None


def _open_disputes(reading: Reading) -> list[Dispute]:
    """The latest few, however far back they were raised."""
    if not (numbers := reading.table_view.open_disputes[-_MOST_DISPUTES:]):
        return []
    entries = (logged.entry for logged in reading.view.log(LogFilter(numbers=numbers)))
    return [
        Dispute(entry.number, raised.about, entry.author.value, raised.text, entry.time)
        for entry in entries
        if isinstance(raised := entry.events[0], DisputeRaised)
    ]

"""What the table is waiting for."""

from collections.abc import Container

from commands.backups.schedule import entries_in_no_backup
from commands.backups.writing import FailedBackup
from commands.web.page.context import MOST_OTHERS, PageContext
from commands.web.refusals import page_message
from ledger.core.events.corrections import DisputeRaised
from ledger.core.secrets import GM
from ledger.core.values import Value
from ledger.notation.lexer import quote
from ledger.store.recipients import Recipients
from ledger.text import key_of
from projections.disputes.verdicts import Dispute, disputes_about
from projections.preview import may_send
from projections.queries.waits import waiting_since
from projections.requests import PlayerRequest

_MOST_DISPUTES = 5


class NextStep(Value):
    label: str
    line: str
    ready: bool


class GearReminder(Value):
    text: str
    line: str | None


class BackupAlarm(FailedBackup):
    entries: int  # that are in no backup


class AwaitedPlayer(Value):
    """A player whose turn it is, in a game by post."""

    player: str
    since: str
    gets_messages: bool


class Waiting(Value):
    """What the table waits for. The last six are the GM's, and the usual button is last."""

    heading: str
    address: str | None
    next: str | None
    on_turn: list[str]
    requests: list[PlayerRequest]
    disputes: list[Dispute]
    buttons: list[NextStep]
    inactive_gear: GearReminder | None
    failed_backup: BackupAlarm | None
    prepared_notes: int
    awaited: list[AwaitedPlayer]
    undelivered: list[str]  # the seats whose last message was given up


def waiting_for(page: PageContext) -> Waiting:
    view, table = page.view, page.table
    presenter, is_gm = view.presenter, view.viewer == GM
    requests = page.seat.requests.listed(page_message)
    recipients = Recipients(page.seat.ledger.db).of(view.id) if is_gm else {}
    return Waiting(
        heading=presenter.heading(table),
        address=table.address,
        next=presenter.next_step(table),
        on_turn=[actor.name for actor in presenter.on_turn(table)],
        requests=requests,
        disputes=_open_disputes(page),
        buttons=[
            NextStep(label, line, may_send(page.seat.ledger, view, line))
            for label, line in (presenter.table_buttons(table) if is_gm else ())
        ],
        inactive_gear=_inactive_gear(page) if is_gm else None,
        failed_backup=_failed_backup(page) if is_gm else None,
        prepared_notes=len(table.prepared_notes) if is_gm else 0,
        awaited=_awaited(page, requests, recipients) if is_gm and table.is_by_post else [],
        undelivered=[
            table.player_named(seat) or seat for seat, each in recipients.items() if each.has_failed
        ],
    )


def _awaited(
    page: PageContext, requests: list[PlayerRequest], recipients: Container[str]
) -> list[AwaitedPlayer]:
    """Return the players whose turn it is, less those who wait for the GM's answer."""
    asking = {request.player for request in requests}
    return [
        AwaitedPlayer(player, entry.time, key_of(player) in recipients)
        for player, entry in waiting_since(page.view).items()
        if player not in asking
    ]


def _inactive_gear(page: PageContext) -> GearReminder | None:
    """Return the reminder, and a line that activates the gear that is not secret."""
    view, reminder = page.view, page.view.presenter.inactive_gear(page.table)
    if not reminder.lines:
        return None
    names = (quote(each["actor"]) for each in reminder.data[:MOST_OTHERS])
    able = [n for n in names if may_send(page.seat.ledger, view, f"activate {n} gear")]
    line = f"activate {','.join(able)} gear" if able else None
    return GearReminder(reminder.lines[0].text, line)


def _failed_backup(page: PageContext) -> BackupAlarm | None:
    """Return why the last backup failed. Otherwise the server makes the next one in time."""
    for failed in page.seat.board.read(FailedBackup):
        return BackupAlarm(failed.session, failed.cause, entries_in_no_backup(page.view))
    return None


def _open_disputes(page: PageContext) -> list[Dispute]:
    """Return the latest few open disputes, however far back they were raised."""
    if not (numbers := page.table_view.open_disputes[-_MOST_DISPUTES:]):
        return []
    events = (entry.events[0] for entry in page.view.entries(numbers))
    subjects = [event.about for event in events if isinstance(event, DisputeRaised)]
    return [each for each in disputes_about(page.view, subjects) if each.dispute in numbers]

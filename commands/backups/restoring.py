"""Bringing back each campaign's longest sound history."""

from datetime import UTC, datetime
from itertools import count
from uuid import UUID

from commands.backups.files import Backup, backups_in, first_folder
from ledger import limits
from ledger.archive.reader import ArchiveReader
from ledger.core.values import Value
from ledger.errors import LedgerError, NoDatabaseError
from ledger.service import Ledger
from projections.audit.importing import restore
from projections.progress import Progress
from projections.view import View

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Restored(Value):
    """The result of restoring one campaign from its backups."""

    entries_before: int
    unused: dict[str, str]  # why each file could not be used, by its path
    lost_title: str | None  # the title that it had, if another campaign has that now


def by_campaign(backups: list[Backup]) -> dict[UUID, list[Backup]]:
    """Group the backups. Of two campaigns with one title, the one that had it last comes first."""
    grouped: dict[UUID, list[Backup]] = {}
    for backup in sorted(backups, key=lambda b: (b.made or _LONG_AGO, -b.entries), reverse=True):
        if backup.campaign:
            grouped.setdefault(backup.campaign, []).append(backup)
    return grouped


def restore_campaign(
    ledger: Ledger, campaign: UUID, backups: list[Backup], progress: Progress
) -> Restored:
    """Import each backup that could add something, and note those that are damaged or diverge."""
    here = ledger.catalog.with_id(campaign)
    before, unused, lost_title = View(ledger, here).latest_entry() if here else 0, {}, None
    for backup in _in_order_of_trust(campaign, backups):
        here = ledger.catalog.with_id(campaign)
        if here and backup.is_prefix_of(View(ledger, here)):
            continue
        try:
            with backup.path.open("rb") as stream:
                archive = ArchiveReader(stream, str(backup.path))
                title = archive.header.title
                new_title = None if here else _other_title_if_taken(ledger, title)
                restore(ledger, archive, new_title, backup.path.stat().st_size, progress)
            lost_title = title if new_title else lost_title
        except NoDatabaseError:
            raise
        except LedgerError as error:
            unused[str(backup.path)] = error.message
        except OSError as error:
            unused[str(backup.path)] = f"It cannot be read: {error.strerror}."
    return Restored(before, unused, lost_title)


def _in_order_of_trust(campaign: UUID, backups: list[Backup]) -> list[Backup]:
    """Put the home's own history first, and otherwise the longest.

    An import only ever continues what is there, so the first sound file settles the history.
    """
    own = {each.closing for each in backups_in(first_folder(), campaign)} - {None}
    return sorted(backups, key=lambda each: (each.closing in own, each.entries), reverse=True)


def _other_title_if_taken(ledger: Ledger, title: str) -> str | None:
    if ledger.catalog.titled(title) is None:
        return None
    suffixes = (f" ({number})" for number in count(2))
    others = (title[: limits.NAME_CHARACTERS - len(end)].rstrip() + end for end in suffixes)
    return next(other for other in others if ledger.catalog.titled(other) is None)

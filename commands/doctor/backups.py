"""Whether the backups are intact and up to date, and hold anything that the database has lost."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from uuid import UUID

from commands import terminal
from commands.backups.files import Backup, backups_in, first_folder, folders
from commands.doctor import Check, fault, ok, warning
from commands.doctor.home import why_unwritable
from ledger.text import counted
from projections.view import View

Campaigns = Mapping[UUID, View]


def check_backups(campaigns: Campaigns | None) -> Iterator[Check]:
    """Check each folder of backups. With no `campaigns` to compare, check only the files."""
    for folder in folders():
        yield from _check_folder(folder, campaigns)
    if folders() == [first_folder()] and backups_in(first_folder()):
        yield warning(
            "The only backups are in the home, so one lost disk could take everything.",
            "Name a second folder, such as a synced one: ledger db backup --also FOLDER",
        )


def _check_folder(folder: Path, campaigns: Campaigns | None) -> Iterator[Check]:
    is_first = folder == first_folder()
    if not (is_first or folder.is_dir()):
        yield warning(
            f"The second folder, {folder}, is not there.",
            "Connect its drive and run `ledger db backup`, or name another with --also FOLDER.",
        )
        return
    if folder.exists() and (cause := why_unwritable(folder)):
        cure = "Make room on its disk, or make it a folder that you can write."
        yield fault(f"No backup can be written in {folder}: {cause}.", cure)
    intact: dict[UUID, list[Backup]] = {}
    for backup in (found := backups_in(folder)):
        with terminal.progress("Reading a backup") as progress:
            damage = backup.damage(progress)
        if damage:
            cure = (
                "If it is still being synced, wait. Otherwise run `ledger db restore` and `ledger "
                "db backup`, and move it elsewhere if it is still there."
            )
            yield fault(f"{backup.path} is damaged. {damage}", cure)
        elif backup.campaign:
            intact.setdefault(backup.campaign, []).append(backup)
    if intact:
        files, whose = counted(sum(map(len, intact.values())), "backup"), len(intact)
        yield ok(f"{folder} has {files} of {counted(whose, 'campaign')}, whose hashes all hold.")
    elif not found:
        yield ok(f"{folder} has no backup yet.")
    if campaigns is not None:
        for campaign in dict.fromkeys([*campaigns, *intact]):
            yield from _compare(folder, campaigns.get(campaign), intact.get(campaign, []))


def _compare(folder: Path, view: View | None, backups: list[Backup]) -> Iterator[Check]:
    if view is None:
        title = header.title if (header := backups[0].header) else backups[0].campaign
        found = f"The database lacks {title}, which has backups in {folder}"
        yield fault(found, "Bring it back: ledger db restore")
        return
    saved = 0
    for backup in backups:
        if backup.is_prefix_of(view):
            saved = max(saved, backup.entries)
        else:
            yield fault(
                f"{view.listing.title} lacks entries that are in {backup.path}",
                "Run `ledger db restore`. If you left them on purpose, move that file elsewhere.",
            )
    if unsaved := view.latest_entry() - saved:
        entries = counted(unsaved, "entry", "entries")
        found = f"{view.listing.title} has {entries} in no backup in {folder}"
        yield warning(found, "Make one: ledger db backup")

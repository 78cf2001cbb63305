"""The answers of `db backup` and `db restore`."""

from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from uuid import UUID

from commands import terminal
from commands.after_change import back_up_after_change
from commands.backups.files import backups_in, folders
from commands.backups.restoring import Restored, by_campaign, restore_campaign
from commands.backups.writing import back_up
from commands.current_campaign import current, make_current, open_ledger, restore_hint
from ledger.errors import RefusedError
from ledger.text import counted, join_words
from projections.narration.lines import Json, Line, Page
from projections.view import View


def back_up_all() -> Page:
    """Back up every campaign, and return the answer."""
    made, lines = [], []
    with open_ledger() as ledger:
        for listing in ledger.campaigns(shelved=True):
            with terminal.progress(f"Backing up {listing.title}") as progress:
                outcomes = back_up(ledger, listing.id, progress)
            for each in outcomes:
                file = each.file and str(each.file)
                made.append({"campaign": listing.title, "file": file, "fault": each.fault})
                if each.fault:
                    lines.append(Line(f"{listing.title} is not backed up. {each.fault}", "bad"))
                else:
                    lines.append(Line(f"{listing.title} is backed up in {each.folder}", "good"))
                lines += [Line(each.warning, "notice")] if each.warning else []
        lines = lines or [Line(restore_hint(ledger) or "There is no campaign to back up yet.")]
    return Page({"ok": all(each["file"] for each in made), "backups": made}, lines)


def restore_all(folder: str | None) -> Page:
    """Restore every campaign that has backups in the folder, and return the answer."""
    places = folders() if folder is None else [Path(folder)]
    found = by_campaign([backup for place in places for backup in backups_in(place)])
    if not found:
        raise RefusedError(
            f"There are no backups in {join_words(map(str, places), 'or')}. Name the folder that "
            "has them: ledger db restore FOLDER"
        )
    campaigns: list[Json] = []
    unused: list[Json] = []
    lines: list[Line] = []
    with open_ledger() as ledger:
        for campaign, backups in found.items():
            with terminal.progress("Restoring") as progress:
                restored = restore_campaign(ledger, campaign, backups, progress)
            unused += [{"file": file, "fault": fault} for file, fault in restored.unused.items()]
            if (listing := ledger.catalog.with_id(campaign)) is None:
                title = next((each.header.title for each in backups if each.header), "A campaign")
                lines.append(Line(f"{title} is not restored: none of its backups is sound.", "bad"))
                continue
            campaigns.append(facts := _restored_data(View(ledger, listing), restored))
            lines += _restored_lines(facts)
            if facts["added"]:
                back_up_after_change(ledger, campaign)
        if campaigns and current(ledger) is None:
            with suppress(RefusedError):  # with none current, no line can go astray
                make_current(UUID(campaigns[0]["id"]))
    for fault, files in groupby(unused, key=itemgetter("fault")):
        lines += [Line(f"Not used: {each['file']}", "bad") for each in files]
        lines.append(Line(fault, lead="  "))
    if any(each["added"] == each["entry"] for each in campaigns):
        lines.append(Line("Backups hold no links to seats, so give the players new ones."))
    return Page({"ok": not unused, "campaigns": campaigns, "unused": unused}, lines)


def _restored_data(view: View, restored: Restored) -> Json:
    entry = view.latest_entry()
    return {
        "campaign": view.listing.title,
        "id": str(view.id),
        "added": entry - restored.entries_before,
        "entry": entry,
        "receipt": view.receipt(),
        "retitled_from": restored.lost_title,
    }


def _restored_lines(facts: Json) -> list[Line]:
    title, added, entry = facts["campaign"], facts["added"], facts["entry"]
    if not added:
        size = counted(entry, "entry", "entries")
        return [Line(f"{title} is here, with {size}. None was added.")]
    lines = [Line(f"Restored {title} up to entry {entry:,}, adding {added:,}.", "good")]
    if lost := facts["retitled_from"]:
        remark = f"It is retitled, as another campaign is called {lost}. `retitle` changes that."
        lines.append(Line(remark, "notice", lead="  "))
    return lines

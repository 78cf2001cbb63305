"""The log as a page shows it: sentences, without the events, which may name thousands."""

from msgspec.structs import replace

from commands.web.page.context import PageContext
from commands.web.page.results import shortened_lines
from ledger.core.events.corrections import EntriesStruck
from ledger.core.secrets import PUBLIC
from projections.disputes.references import has_result
from projections.narration.lines import Json
from projections.view import View
from projections.visibility import LogEntry, LogFilter

_PART = 30  # entries


def tail(page: PageContext) -> Json:
    """Return the entries that the page lacks, or a fresh tail after an undo or a long gap."""
    view, after, latest = page.view, page.after, page.table_view.entry
    if after > 0 and 0 <= latest - after <= _PART:
        news = _between(view, after, latest)
        if not any(isinstance(e, EntriesStruck) for each in news for e in each.entry.events):
            return _part(view, news, after + 1, replaces=False)
    return entries_before(view, latest + 1) | {"replaces": True}


def entries_before(view: View, before: int) -> Json:
    after = max(0, before - 1 - _PART)
    return _part(view, _between(view, after, before - 1), after + 1, replaces=False)


def _between(view: View, after: int, upto: int) -> list[LogEntry]:
    return list(view.log(LogFilter(struck=True, after=after, upto=upto))) if upto > after else []


def _part(view: View, found: list[LogEntry], first: int, *, replaces: bool) -> Json:
    entries = [log_item(view, logged) for logged in found if not logged.is_passed_over]
    for entry in entries:
        if entry["has_result"]:
            entry["lines"] = shortened_lines(entry["lines"], "The replay")
    return {"entries": entries, "first": first, "replaces": replaces}


def log_item(view: View, logged: LogEntry) -> Json:
    entry = logged.entry
    data: Json = {
        "entry": entry.number,
        "session": logged.session,
        "address": logged.address,
        "author": entry.author.value,
        "struck_by": logged.struck_by,
        "types": list(dict.fromkeys(event.TOPIC for event in entry.events)),
        "has_result": has_result(view, logged),
        "lines": logged.brief_story(),
    }
    if any(isinstance(event, view.presenter.FACE_DOWN) for event in entry.events):
        # A phone that is read aloud must not tell the room its own face-down cards.
        data["aloud"] = replace(logged, entry=entry.seen_by(PUBLIC)).brief_story()
    return data

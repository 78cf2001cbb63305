"""Entries as their amendments leave them. Call these while reading.

An amendment stores only the supposed lines. Each viewer decides them again from what they may
see, so an amended result gives away no more than a what-if does.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ledger.core.event import Event
from ledger.core.events.amendments import EntriesAmended, Supposition
from ledger.core.events.harm import DamageDealt, DamageHealed, DamageMended
from ledger.core.secrets import ALL, GM
from ledger.errors import LedgerError
from projections.disputes.comparison import Comparison
from projections.disputes.plain_entries import plain_what_if
from projections.disputes.versions import Lines, PastEntry, Version, is_plain
from projections.view import View
from projections.visibility import LogEntry, LogFilter

AS_PLAYED = "Its results stand as they were played."


def compare(view: View, decided: Sequence[PastEntry], lines: Lines, *, plain: bool) -> Comparison:
    """Decide the entries again, with these lines after those of their amendments."""
    if plain:
        return plain_what_if(view, decided[0], lines)
    return view.read_side.what_if(decided, lines, view.viewer)


def amendments_of(view: View, logged: LogEntry) -> dict[int, EntriesAmended]:
    """Return an entry's amendments by number, oldest first, without corrections by hand."""
    corrections = view.entries(logged.amended_by) if logged.amended_by else []
    firsts = ((each.number, each.events[0]) for each in corrections)
    return {number: event for number, event in firsts if isinstance(event, EntriesAmended)}


def latest_amendment(view: View, logged: LogEntry) -> tuple[int, Supposition] | None:
    """Return the number and the lines of an entry's latest amendment, if the viewer may read it."""
    if not (amendments := amendments_of(view, logged)):
        return None
    number, event = amendments.popitem()
    if (supposed := event.supposed.value) is None:
        return None
    return number, supposed[event.entries.open().index(logged.entry.number)]


def amended_version(view: View, logged: LogEntry) -> Version | None:
    """Return the entry as it is amended, if it is and the viewer can work that out."""
    if (amendment := latest_amendment(view, logged)) is None:
        return None
    entry, (number, supposed) = logged.entry, amendment
    table = view.in_hindsight(entry.number)
    # The GM worked it out without the players' face-down cards, and so must their owners.
    own = (a for a in table.actors.values() if a.player and view.viewer in (ALL, a.player))
    past = PastEntry(
        table.with_actors(*(a.seen_by(GM) for a in own)), entry, entry.events, supposed
    )
    try:
        version = compare(view, [past], [], plain=is_plain(entry)).versions[0]
    except LedgerError:  # an `amend` line that is typed by hand can suppose anything
        return None
    return replace(version, recorded_in=number)


def as_it_stands(view: View, logged: LogEntry) -> PastEntry:
    """Return the entry, ready to be decided again from where its amendments left it."""
    entry, version = logged.entry, amended_version(view, logged)
    past = PastEntry(view.in_hindsight(entry.number), entry, entry.events)
    return replace(past, events=version.events, supposed=version.supposed) if version else past


def standing_events(view: View, logged: LogEntry) -> Iterable[Event]:
    """Return the entry's events, or those that an amendment puts in their place."""
    version = amended_version(view, logged)
    return version.events if version else logged.entry.events


def amended_versions(view: View, after: int, upto: int | None = None) -> dict[int, Version | None]:
    """Return each amended entry of a range by its number, or None where it cannot be worked out."""
    amendments = view.log(LogFilter(types=[EntriesAmended.TOPIC], corrections=True, after=after))
    numbers = sorted({entry for each in amendments for entry in each.entry.amended_entries()})
    amended = list(view.log(LogFilter(numbers=numbers, after=after, upto=upto))) if numbers else []
    return {logged.entry.number: amended_version(view, logged) for logged in amended}


def is_a_result(view: View, event: Event) -> bool:
    """Return whether the event is a sum, or the damage or healing that follows from one."""
    harm = (DamageDealt, DamageHealed, DamageMended)
    return isinstance(event, harm) or bool(view.read_side.sums_of(event))


def premises_of(view: View, version: Version) -> list[str]:
    """Tell in words what the supposed lines do before the entry is decided again."""
    told = view.read_side.narrator.page_lines(version.premises) if version.premises else []
    return [line.text for line in told]


def before_and_after(view: View, version: Version) -> tuple[list[str], list[str]]:
    """Tell what an amendment changes in its entry: as it was played, and as it now stands."""
    narrator = view.read_side.narrator

    def told(events: Sequence[Event], others: Sequence[Event]) -> list[str]:
        results = (e for e in events if version.is_plain or is_a_result(view, e))
        changed = [event for event in results if event not in others]
        tell = narrator.page_lines if version.is_plain else narrator.brief_story_of
        return [line.text for line in tell(changed) if changed]

    played = version.entry.events
    if not version.events:
        return told(played, ()), ["It never happened."]
    lost, gained = told(played, version.events), told(version.events, played)
    gone = f"This no longer happens: {' '.join(lost)}" if lost else AS_PLAYED
    return lost if gained else [], gained or [gone]

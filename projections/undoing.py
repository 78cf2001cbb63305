"""What an undo would take back, told before it is recorded."""

from ledger.core.events.harm import DamageDealt, DamageHealed
from ledger.core.events.sessions import SessionStarted
from ledger.core.rules.corrections import seen_since
from ledger.core.table import AnyTable
from ledger.core.values import Value
from ledger.notation.files import SourceLine
from ledger.notation.lexer import split
from ledger.script import Script
from ledger.service import Ledger, Recorded
from ledger.store.keys import first_of_request
from ledger.text import counted, excerpt, join_words
from projections.disputes.references import EntryNamer, ends_a_round, has_result
from projections.narration.narrative import Rank, page_line
from projections.session_log import SessionLogView
from projections.view import View
from projections.visibility import LogEntry

_MOST_UNASKED = 10  # entries
_QUOTED_CHARACTERS = 80
_MOST_TOLD = 4  # sentences


class LastAction(Value):
    """The standing entries of the latest request, the `line` that strikes them, and its story."""

    first: int
    last: int
    line: str
    told: str
    needs_reason: bool


def last_action(ledger: Ledger, view: View, table: AnyTable) -> LastAction | None:
    """Return the request that recorded the latest standing entry, such as a form or a roster.

    It is that entry alone if the request had no key, or if no undo can go back to just before it.
    """
    if (latest := table.entry) == 1:
        return None
    first, target, count, line = latest, latest - 1, 1, f"undo {latest}"
    if (start := first_of_request(ledger.db, view.id, latest)) < latest:
        before = view.timeline.standing_after(start - 1)
        if before and not view.timeline.is_struck(before):
            count, first = SessionLogView.strikable_after(ledger.db, view.id, before)
            target, line = before, f"undo {latest} to {before}"
    told = _gist(view, view.logged(first))
    if told.endswith(":"):  # it heads a list
        told = f"{told[:-1]}."
    if count > 1:
        told += f" And {count - 1} more."
    return LastAction(first, latest, line, told, seen_since(table, target) is not None)


def _gist(view: View, logged: LogEntry) -> str:
    """Tell an entry by its heading or first sentence, or its results by those that matter most."""
    narrator, events = view.read_side.narrator, logged.entry.events
    if not has_result(logged):
        asked_for = [event for event in events if not isinstance(event, SessionStarted)]
        story = narrator.page_lines(asked_for or events)
        return next((line for line in story if line.style == "heading"), story[0]).text
    events = tuple(narrator.gather(events))
    ranked = (each for event in events for each in narrator.ranked(event))
    fortunes = [page_line(each.words).text for each in ranked if each.rank == Rank.FORTUNE]
    results = [event for event in events if view.read_side.sums_of(event)]
    harm = [event for event in events if isinstance(event, DamageDealt | DamageHealed)]
    lines = narrator.page_lines(harm if harm and ends_a_round(view, logged) else results)
    told = list(dict.fromkeys([*fortunes, *(line.text for line in lines)]))
    return " ".join(told[:_MOST_TOLD]) + (" \u2026" if told[_MOST_TOLD:] else "")


def line_taking_back(result: Recorded) -> str | None:
    """Return the undo that strikes all that was just recorded, if one can."""
    steps = result.steps
    if steps.after is None or not all(entry.is_strikable for entry in steps.entries):
        return None
    if not (target := next(iter(steps)).before.table.entry):
        return None
    return (
        f'undo to {target} "why"' if seen_since(steps.after.table, target) else f"undo to {target}"
    )


def question_before(
    ledger: Ledger,
    view: View,
    line: str,
    agreed: str,
    key: str | None = None,
    namer: EntryNamer | None = None,
) -> str | None:
    """Return what to ask before the GM's line, if it would undo a session's end or many entries.

    Once a question is `agreed` to, another is asked only if the undo would now strike something
    else. An undo that the rules refuse raises that refusal.
    """
    if [word.text.lower() for word in split(line)[:1]] != ["undo"]:
        return None
    script = Script.of([SourceLine(line)])
    tried = ledger.run_script(script, view.id, key=key, check=True, from_file=False)
    if tried.repeated:
        return None
    (step,) = tried.steps
    with view.reading():
        count, entry = SessionLogView.strikable_after(ledger.db, view.id, step.after.table.entry)
        what = namer(view, str(entry)) if namer else _quoted(view, entry)
    others = f", and {counted(count - 1, 'later entry', 'later entries')}" if count > 1 else ""
    question = f"This takes back {what}{others}."
    first, last = step.after.table.sessions_ended + 1, step.before.table.sessions_ended
    if first <= last:
        sessions = f"session {last}" if first == last else f"sessions {first} to {last}"
        question += f" That undoes the end of {sessions}."
    is_large = first <= last or count > _MOST_UNASKED
    return question if (is_large or agreed) and question != agreed else None


def _quoted(view: View, entry: int) -> str:
    logged = view.logged(entry)
    if amended := logged.entry.amended_entries():
        return f"entry {entry}, which amends entry {join_words(map(str, amended))}"
    return f"entry {entry}, {excerpt(logged.summary(), _QUOTED_CHARACTERS)}"

"""The GM's secret notes that have yet to be shown."""

from ledger.core.events.sessions import NoteAdded
from ledger.core.values import Value
from projections.narration.lines import Line, Page, plain, quoted
from projections.queries.log import numbered
from projections.view import View


class PreparedNote(Value):
    """A secret note of the GM's, and the `line` that shows it to the players."""

    entry: int
    text: str
    about: str | None
    line: str


def prepared_notes(view: View, last: int | None = None) -> list[PreparedNote]:
    """Return the notes, or the last few, oldest first. A player's table holds none."""
    with view.reading():
        numbers = view.table_view().table.prepared_notes
        entries = view.entries(numbers[-last:] if last else numbers)
    notes = {
        entry.number: event.note.open()
        for entry in entries
        for event in entry.events
        if type(event) is NoteAdded
    }
    return [
        PreparedNote(
            entry, note.text, note.about.name if note.about else None, f"show note {entry}"
        )
        for entry, note in notes.items()
    ]


def prepared_page(notes: list[PreparedNote]) -> Page:
    if not notes:
        return Page(
            [], [Line('No note waits to be shown. Prepare one: note "TEXT" secret', "quiet")]
        )
    lines: list[Line] = []
    for note in notes:
        about = f"About {note.about}: " if note.about else ""
        lines += numbered([Line(f"{about}{quoted(note.text)}")], note.entry)
    return Page(plain(notes), [*lines, Line(f"To show one: {notes[0].line}", "quiet")])

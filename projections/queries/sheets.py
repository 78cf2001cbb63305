"""The sheets that a name asks for: an Actor's or a group's, on the table or retired."""

from contextlib import suppress

from ledger.core.table import Group
from ledger.core.values import Value
from ledger.errors import MalformedError, RefusedError
from ledger.text import key_of
from projections.narration.lines import Json
from projections.queries.subjects import Sheet, Subjects
from projections.view import View


class Sheets(Value):
    group: str | None
    sheets: list[Sheet]

    def data(self, members: list[Json]) -> Json:
        """Given the data of each sheet."""
        return {"group": self.group, "members": members} if self.group else members[0]


def sheets_called(view: View, name: str, at: int | None = None) -> Sheets:
    table_view = view.table_view(at)
    try:
        found = table_view.actor_or_group(name)
    except RefusedError:
        if past := _from_the_past(view, name, at):
            return past
        raise
    # Once Watch1 has retired, its name is the beginning of Watch10's.
    shortened = name[-1:].isdigit() and key_of(name) != key_of(found.name)
    if shortened and (past := _from_the_past(view, name, at)):
        return past
    if isinstance(found, Group):
        return Sheets(
            found.name, [Sheet(table_view.table.actors[m], table_view) for m in found.members]
        )
    return Sheets(None, [Sheet(found, table_view)])


def _from_the_past(view: View, name: str, at: int | None) -> Sheets | None:
    with view.reading(), suppress(RefusedError, MalformedError):  # the table's refusal is clearer
        subjects = Subjects(view, at)
        if (meaning := subjects.meaning(name)) and (sheets := subjects.sheets(meaning.actors)):
            return Sheets(meaning.name if meaning.kind == "group" else None, sheets)
    return None

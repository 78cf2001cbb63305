"""Reading imported entries once, the way later commands will. Any exception refuses the import."""

from msgspec.structs import astuple

from ledger.campaign import Campaign, Step
from ledger.core.events.amendments import WhatIfAttached
from ledger.core.events.corrections import (
    DisputeRaised,
    DisputeSettled,
    EntriesRestored,
    EntriesStruck,
)
from ledger.core.secrets import ALL, GM, PUBLIC, Sealed
from ledger.core.values import Ref
from ledger.notation.shared_verbs import ADDRESS
from ledger.text import UNPRINTABLE
from projections.games import read_side_of
from projections.queries.status import sheet_lines, status_data, status_lines
from projections.visibility import TableView, ViewerFilter


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("the ledger writes no such entry")


def check_step(step: Step) -> None:
    entry, first = step.entry, step.entry.events[0]
    read_side = read_side_of(step.after.system)
    before, after = step.before.table.actors, step.after.table.actors
    # A line is written into notation files as it stands.
    _require(not UNPRINTABLE.search(entry.line.open() + entry.author.open()))
    for event in entry.events:
        is_attached = isinstance(first, DisputeRaised) and isinstance(event, WhatIfAttached)
        _require(event.STRIKABLE if first.STRIKABLE else event is first or is_attached)
        for field in astuple(event):
            if type(field) is Sealed:
                field.open()
            elif type(field) is tuple and field and type(field[0]) is Ref:  # such as a Hand's seats
                _require(all(ref.id in before or ref.id in after for ref in field))
        read_side.sums_of(event)
    read_side.narrator.story_of(entry.events)
    if isinstance(first, EntriesStruck):
        _require(1 <= first.to < entry.number)
    elif isinstance(first, EntriesRestored):
        _require((first.undo, first.to) in step.before.redoable[-1:])
        _require(first.after == step.before.table.entry)
    elif isinstance(first, DisputeRaised):
        _require(ADDRESS.fullmatch(first.about))
        _require("." in first.about or 1 <= int(first.about) < entry.number)
    elif isinstance(first, DisputeSettled):
        _require(first.dispute in step.before.open_disputes)


def check_table(campaign: Campaign, title: str) -> None:
    for viewer in (ALL, GM, PUBLIC):
        table_view = TableView(campaign, ViewerFilter(title, viewer))
        status_data(table_view)
        status_lines(table_view, everyone=True)
        for actor in table_view.table.actors.values():
            sheet_lines(table_view, actor)

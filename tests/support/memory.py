"""A campaign with no database, for the tests of rules and the fuzzers."""

from copy import copy
from itertools import chain, cycle
from uuid import UUID

from msgspec.structs import replace

from ledger.campaign import Campaign, Step
from ledger.core.events.actors import ActorsRetired
from ledger.core.events.corrections import EntriesRestored, TablePutBack
from ledger.core.events.sessions import RoundBegan
from ledger.games import game_of
from ledger.notation.files import SourceLines
from ledger.notation.lexer import split
from ledger.store.mappers import EventMapper
from ledger.store.timeline import Undos
from projections.log.query import topics_matching
from projections.narration.lines import plain
from projections.queries.log import entry_data
from projections.queries.status import actor_data, status_data
from projections.visibility import TableView, ViewerFilter
from tests.support.game import BaseGame

TITLE = "In memory"


class Memory(BaseGame):
    """Its entries are decided, sealed, read back and applied as stored ones are."""

    dice = (3, 5, 2, 2)  # what the ledger throws for each line, over and over

    def __init__(self, system="no-dice", lines=""):
        self.steps = ()
        self._mapper = EventMapper(lambda _: game_of(system))
        self.add(Campaign.create(TITLE, system))
        self.run(lines)

    def copy(self):
        return copy(self)

    @property
    def campaign(self):
        return self.steps[-1].after if self.steps else Campaign(UUID(int=1))

    def run(self, lines):
        """As a file: exact names, all or nothing."""
        trial = self.copy()
        for line in SourceLines(lines, "line"):
            trial.record(line.text, from_file=True)
        self.steps = trial.steps
        return self

    def record(self, line, **options):
        """As one typed line."""
        if (decision := self.decide(line, **options)).events:
            self.add(decision)
        return decision

    def decide(self, line, **options):
        # They end in other faces, or a tie would be rolled again for ever.
        faces = chain(self.dice * 20, cycle((1, 4, 6, 3, 2)))

        def throw_die(sides):
            return (next(faces) - 1) % sides + 1

        return self.campaign.decide(split(line), past=self, throw_die=throw_die, **options)

    def add(self, decision):
        before, mapper = self.campaign, self._mapper
        entry = decision.as_entry(before.entry + 1, "2024-05-17T19:30:00.000000+00:00")
        rows = map(mapper.to_stored_event, entry.in_campaign(before.id, before.version))
        entry = replace(entry, events=tuple(mapper.to_domain_event(row).event for row in rows))
        self.steps += (
            Step(entry, before, before.apply(entry, self.table_after), decision.remarks),
        )

    # What a viewer is shown.

    def table_view(self, viewer="all"):
        return TableView(self.campaign, ViewerFilter(TITLE, viewer))

    def status(self, viewer="all"):
        return plain(status_data(self.table_view(viewer)))

    def sheet(self, actor, viewer="all"):
        table_view = self.table_view(viewer)
        return plain(actor_data(table_view, table_view.actor(actor)))

    def log(self, viewer="all", *, types=(), last=None):
        topics = {topic for word in types for topic in topics_matching(word)}
        steps = [
            step
            for step in self.steps
            if not topics or any(event.TOPIC in topics for event in step.entry.events)
            if not self.is_struck(step.entry.number, before=len(self.steps) + 1)
        ]
        return list(
            map(entry_data, ViewerFilter(TITLE, viewer).steps(steps[-last:] if last else steps))
        )

    # What a rule may ask about earlier entries.

    def table_after(self, entry):
        return self.steps[entry - 1].after.table

    def events_of(self, entry):
        return self.steps[entry - 1].entry.events

    def standing_after(self, entry):
        return self.table_after(entry).entry

    def is_struck(self, entry, *, before):
        later = {step.entry.number: step.entry.events[0] for step in self.steps[entry : before - 1]}
        undos = Undos(
            {n: event.to for n, event in later.items() if isinstance(event, TablePutBack)},
            {n: event.undo for n, event in later.items() if isinstance(event, EntriesRestored)},
        )
        return self.steps[entry - 1].entry.is_strikable and undos.striking(entry) is not None

    def retirements(self, *, before):
        return [
            (step.entry.number, actor)
            for step in self.steps[: before - 1]
            for event in step.entry.events
            if isinstance(event, ActorsRetired)
            if not self.is_struck(step.entry.number, before=before)
            for actor in event.actors.open()
        ]

    def round_began(self, address, *, before):
        for entry in (step.entry for step in self.steps[: before - 1]):
            began = [event.address for event in entry.events if isinstance(event, RoundBegan)]
            if address in began and not self.is_struck(entry.number, before=before):
                return entry.number
        return None

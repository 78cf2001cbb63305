"""The Campaign aggregate, which decides lines and applies entries."""

from collections.abc import Callable
from uuid import UUID

from msgspec.structs import replace

from ledger.core.draft import Draft, Past
from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.events.corrections import (
    DisputeRaised,
    DisputeSettled,
    EntriesRestored,
    EntriesStruck,
)
from ledger.core.events.sessions import CampaignCreated
from ledger.core.rules.adjustments import expire
from ledger.core.rules.concealed_names import check_reasons
from ledger.core.rules.notes import show_waiting_texts
from ledger.core.secrets import EVERYONE, GM, GM_ONLY, Sealed, common_audience
from ledger.core.table import AnyTable, Table
from ledger.core.values import Value
from ledger.errors import Remark, TypingHint
from ledger.game import Game
from ledger.games import game_of
from ledger.intents import read_line
from ledger.notation.as_player import OWN_SHEET_VERBS
from ledger.notation.lexer import Word, check_length, quote
from ledger.notation.reader import NO_BESTIARY, Bestiary

NO_HASH = "0" * 64


class Decision(Value):
    """An entry before it has a time and hashes. With no events, it records nothing."""

    events: tuple[Event, ...]
    line: Sealed[str]
    author: Sealed[str]
    rules: int
    remarks: tuple[Sealed[Remark], ...] = ()  # for the sender, and not stored

    def as_entry(self, number: int, time: str) -> Entry:
        """Return the entry that records this decision. It has no hash until it is stored."""
        return Entry(number, time, self.events, self.line, self.author, self.rules, "")


class Campaign(Value):
    """A campaign just after one entry: its table, its latest hash and its open disputes."""

    id: UUID
    system: str = ""
    version: int = 0
    entry: int = 0
    hash: str = NO_HASH
    table: AnyTable = Table()
    last_undo: int = 0  # or redo
    open_disputes: tuple[int, ...] = ()
    # The undos that a redo can still cancel, each with the latest entry that stood before it.
    redoable: tuple[tuple[int, int], ...] = ()

    @property
    def game(self) -> Game:
        return game_of(self.system)

    @property
    def turn(self) -> str:
        """A token that changes with each Round, undo and redo, so that a late line is noticed."""
        return f"{self.table.turn}-{self.last_undo}"

    @property
    def receipt(self) -> str:
        return f"{self.entry}:{self.hash}"

    @staticmethod
    def create(name: str, system: str) -> Decision:
        """Return the decision that begins a new campaign."""
        game = game_of(system)
        return Decision(
            (CampaignCreated(name, system, game.setup()),),
            Sealed(f"campaign {quote(name)} {system}", EVERYONE),
            Sealed(GM, EVERYONE),
            game.rules_version,
        )

    def decide(
        self,
        words: list[Word],
        *,
        past: Past,
        throw_die: Callable[[int], int],
        author: str = GM,
        from_file: bool = False,
        rules: int | None = None,
        bestiary: Bestiary = NO_BESTIARY,
    ) -> Decision:
        """Decide a line, or raise a refusal. `rules` is a version other than today's."""
        game, is_audit = self.game, rules is not None
        rules = game.rules_version if rules is None else rules
        intent, line = read_line(
            game,
            self.table,
            words,
            author=author,
            from_file=from_file,
            rules=rules,
            bestiary=bestiary,
        )
        draft = Draft(
            self.table,
            entry=self.entry + 1,
            past=past,
            throw_die=throw_die,
            rules=rules,
            author=author,
            open_disputes=self.open_disputes,
            redoable=self.redoable,
            is_audit=is_audit,
        )
        intent.decide(draft)
        asked_for = list(draft.events)  # what merely follows from them says nothing of the line
        if asked_for:
            check_reasons(draft)
            self._follow_up(draft)
        text = " ".join(line.said + draft.line_ending)
        check_length(text)  # escapes lengthen a line, and an export must be able to run it
        audience = line.line_audience
        for event in asked_for:
            audience = common_audience(audience, event.line_audience())
        if all(event.concealed for event in asked_for):
            audience = common_audience(audience, GM_ONLY)
        # Naming who did something wholly secret would give it away.
        unnoticed = all(event.is_wholly_secret() for event in asked_for)
        # So would naming the player whose secret counter or item went into an open one.
        unnoticed |= (
            rules >= 3
            and author != GM
            and line.verb in OWN_SHEET_VERBS
            and asked_for[0].is_wholly_secret()
        )
        remarks = [Sealed(remark, (author,)) for remark in line.remarks + draft.remarks]
        if line.is_echoed:
            # A player's line holds only what they know, though a secret may seal it from them.
            readers = common_audience(audience, GM_ONLY) if author == GM else (author,)
            remarks.insert(0, Sealed(TypingHint(f"Read as: {text}"), readers))
        return Decision(
            tuple(draft.events),
            Sealed(text, audience),
            Sealed(author, audience if unnoticed else EVERYONE),
            rules,
            tuple(remarks),
        )

    def _follow_up(self, draft: Draft) -> None:
        """Apply the rules that follow every line but a correction, such as expiry."""
        if draft.events[0].STRIKABLE:
            expire(draft, self.game.numbers)
            if self.game.after_each_line:
                self.game.after_each_line(draft)
            show_waiting_texts(draft)

    def apply(self, entry: Entry, table_after: Callable[[int], AnyTable]) -> "Campaign":
        """Return the campaign after one more entry. Nothing is decided or checked."""
        number, first, table, system = entry.number, entry.events[0], self.table, self.system
        last_undo, disputes = self.last_undo, self.open_disputes
        redoable: tuple[tuple[int, int], ...] = ()
        if first.STRIKABLE:
            if isinstance(first, CampaignCreated):
                system, table = first.system, game_of(first.system).first_table(first.setup)
            table = replace(table, entry=number, rules=entry.rules)
            for event in entry.events:
                table = event.apply(table)
        elif isinstance(first, EntriesStruck):
            redoable = (*self.redoable, (number, table.entry))
            table, last_undo = table_after(first.to), number
        elif isinstance(first, EntriesRestored):
            redoable = self.redoable[:-1]
            table, last_undo = table_after(first.to), number
        elif isinstance(first, DisputeRaised):
            disputes = (*disputes, number)
        elif isinstance(first, DisputeSettled):
            disputes = tuple(other for other in disputes if other != first.dispute)
        version = self.version + len(entry.events)
        return Campaign(
            self.id, system, version, number, entry.hash, table, last_undo, disputes, redoable
        )


class Step(Value):
    """An entry, with the campaign before and after it."""

    entry: Entry
    before: Campaign
    after: Campaign
    remarks: tuple[Sealed[Remark], ...] = ()  # only as it is first recorded

    def __repr__(self) -> str:
        """Leave out the tables, which hold every secret."""
        return f"<Step of entry {self.entry.number}>"

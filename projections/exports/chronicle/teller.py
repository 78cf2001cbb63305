"""Following a campaign entry by entry, and laying out what each adds to the story."""

from datetime import datetime

from msgspec.structs import replace

from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.events.harm import DamageDealt
from ledger.core.events.sessions import RoundBegan, SessionEnded, SessionStarted
from ledger.core.secrets import GM
from ledger.core.table import AnyTable, Table
from projections.exports.chronicle import blocks
from projections.exports.chronicle.blocks import Passage
from projections.exports.chronicle.boards import Boards
from projections.exports.chronicle.chronicler import AnyChronicler
from projections.exports.chronicle.corrections import Corrections, anchor_of
from projections.exports.chronicle.layout import Layout
from projections.exports.chronicle.span import Span
from projections.exports.chronicle.trends import Trend, Watch
from projections.seen import Moment, SeenStep
from projections.text.narrative import Aside, Heading, Quoted, Sentence, record

CHARTS = Heading("part", "The campaign in charts", "charts")
CAST = Heading("part", "The cast", "cast")


def placed(heading: Heading, entry: Entry) -> Heading:
    if heading.kind == "part":
        day = datetime.fromisoformat(entry.time).astimezone()
        return replace(heading, detail=f"{day:%A} {day.day} {day:%B %Y}")
    return replace(heading, anchor=heading.anchor or f"{heading.kind}-{entry.number}")


def is_other_session(event: Event, session: int | None) -> bool:
    """One entry can end a session and start the next."""
    return isinstance(event, SessionStarted | SessionEnded) and session not in (None, event.session)


class Teller:
    def __init__(self, span: Span, chronicler: AnyChronicler, *, illustrated: bool) -> None:
        self.span, self.illustrated = span, illustrated
        self.chronicler = chronicler
        self.layout, self.corrections = Layout(), Corrections(span)
        self.boards, self.watch = Boards(span.view, self.chronicler), Watch()
        self.campaign_trend = Trend({})
        self.session_trend: Trend | None = None  # while a session is open
        self.sessions = 0
        self.moment: Moment | None = None  # after the latest entry that stands
        self.hand: str | None = None
        self.layout.waiting = [Heading("part", "Before the first session")]

    @property
    def table(self) -> AnyTable:
        return self.moment.table if self.moment else Table()

    def follow(self, step: SeenStep) -> None:
        entry = step.entry
        if not entry.is_strikable:  # its table may be one that was later undone
            self._tell_correction(entry)
            return
        self.moment, events = step.before, list(entry.events)
        while events and isinstance(event := events[0], SessionStarted | SessionEnded):
            if not is_other_session(events.pop(0), self.span.session):
                self._turn_page(event, entry)
        self.moment = step.after
        for event in events:
            if isinstance(event, DamageDealt) and event.harm.value:
                self.boards.hurt(event.harm.value)
                self.watch.hurt(event.harm.value)
        self._tell(entry, list(self.chronicler.tell(events)))
        if any(isinstance(event, RoundBegan) for event in events):
            self._await_round(entry.number)
        if self.hand is None:
            self._look(f"Entry {entry.number}")

    def _tell_correction(self, entry: Entry, *, forward: bool = True) -> None:
        self._tell(entry, [self.corrections.aside_of(entry)], forward=forward)

    def _tell(self, entry: Entry, told: list[Passage], *, forward: bool = True) -> None:
        if linked := self.corrections.is_linked(entry):
            self.layout.block(blocks.Anchor(anchor_of(entry.number)))
            # A mark needs something to stand under, even where the story had no use for the entry.
            told = told or [
                record(line.text) for line in self.chronicler.narrator.story_of(entry.events)
            ]
        for each in told:
            if isinstance(each, Sentence):
                self.layout.sentence(each, entry.number)
            elif isinstance(each, blocks.Worked):
                self.layout.result(each)
            elif isinstance(each, blocks.RoundOver):
                self._show_table(each.label, closing=each.closing)
            elif isinstance(each, Heading):
                self._head(each, entry)
            else:
                self.layout.block(_signed(each, entry))
        for mark in self.corrections.marks_of(entry, forward=forward) if linked else ():
            self.layout.block(mark)

    def _head(self, heading: Heading, entry: Entry) -> None:
        # A scene that is set between two Rounds comes before the second one's heading.
        rounds = [b for b in self.layout.waiting[-1:] if getattr(b, "kind", None) == "round"]
        del self.layout.waiting[len(self.layout.waiting) - len(rounds) :]
        self.layout.block(placed(heading, entry))
        self.layout.waiting += rounds
        if heading.kind == "hand":
            self.hand = heading.text
            self.boards.clear()
            for mark in self.corrections.disputes_of(heading.address, self.hand, entry.number):
                self.layout.block(mark)

    def _open_hand(self) -> tuple[str, Heading] | None:
        return self.chronicler.open_hand(self.table)

    def _await_round(self, since: int) -> None:
        if hand := self._open_hand():
            heading = hand[1]
            marks = list(self.corrections.disputes_of(heading.address, "this Round", since))
            self.layout.waiting += [heading, *marks]
            if marks:
                self.layout.release()

    def _show_table(self, label: str, *, closing: bool = False) -> None:
        board = self.boards.board(self.table, self.hand or "", label, closing=closing)
        if closing or self.illustrated:
            self.layout.block(board)
        self._look(f"{self.hand}, {label[0].lower()}{label[1:]}")
        self.hand = None if closing else self.hand

    def _look(self, label: str) -> None:
        if self.session_trend:
            self.session_trend.landmark = self.hand
        if self.illustrated:
            trends = filter(None, (self.campaign_trend, self.session_trend))
            self.watch.look(self.table, label, trends)

    def _turn_page(self, event: SessionStarted | SessionEnded, entry: Entry) -> None:
        self._close_part("As the session ends" if self.session_trend else "Between sessions")
        if isinstance(event, SessionEnded):
            self.layout.waiting = [Heading("part", f"After session {event.session}")]
        else:
            self._look(f"Entry {entry.number}")
            self.session_trend, self.sessions = Trend(self.watch.readings), self.sessions + 1
            self.campaign_trend.landmark = f"Session {event.session}"
            for told in self.chronicler.narrator.narrative(event):
                if isinstance(told, Heading):
                    self._head(told, entry)
            if scene := self.table.scene:
                still = record("The scene is still ", Quoted(scene), ".")
                self.layout.waiting.append(blocks.Paragraph((still,), entry.number, entry.number))
        if hand := self._open_hand():  # H14: it outlasts the session
            self.hand = hand[0]
            self.chronicler.resume(self.table)
            self.boards.clear()
            opening = self.boards.board(self.table, self.hand, "As play resumes")
            self.layout.waiting += [Heading("hand", f"{self.hand}, continued")]
            self.layout.waiting += [opening, hand[1]] if self.illustrated else [hand[1]]

    def _close_part(self, label: str) -> None:
        unbegun = any(isinstance(b, Heading) and b.kind == "hand" for b in self.layout.waiting)
        self.layout.waiting = []
        if self.hand and not unbegun:
            self._show_table(label, closing=True)
        if self.session_trend and (charts := self.session_trend.charts()):
            self.layout.block(Heading("scene", "The session in charts"))
            self.layout.block(charts)
        self.hand = self.session_trend = None

    def finish(self) -> None:
        self._close_part("As the table stands")
        if self.corrections.later():
            self.layout.block(Heading("part", "Later corrections"))
        for number in self.corrections.later():
            entry = self.span.view.logged(number).entry
            if entry.is_strikable:
                self._tell(entry, list(self.chronicler.tell(entry.events)), forward=False)
            else:
                self._tell_correction(entry, forward=False)
        if self.illustrated and self.sessions > 1:
            self.layout.block(CHARTS)
            unchanged = blocks.Mark(("No pool has changed yet, and no damage has been dealt.",))
            self.layout.block(self.campaign_trend.charts() or unchanged)
        self.layout.block(CAST)
        self.layout.block(self.boards.cast(self.table))


def _signed(aside: Aside, entry: Entry) -> Aside:
    author = entry.author.value
    if author in (None, GM):
        return aside
    return replace(aside, label=(*aside.label, f", from {author}"))

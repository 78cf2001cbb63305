"""Telling the corrected story of a campaign or a session, entry by entry."""

from collections.abc import Iterator
from contextlib import nullcontext
from datetime import datetime
from itertools import groupby, takewhile
from typing import TypeGuard

from msgspec.structs import replace

from ledger.core.entry import Entry
from ledger.core.event import Event
from ledger.core.events.corrections import DisputeRaised
from ledger.core.events.harm import DamageDealt, DamageHealed, DamageMended
from ledger.core.events.sessions import RoundBegan, RoundsEnded, SessionEnded, SessionStarted
from ledger.core.table import AnyTable, Table
from projections.exports.chronicle.boards import Boards, PoolCache
from projections.exports.chronicle.chronicler import AnyChronicler, BoardWanted, Passage
from projections.exports.chronicle.corrections import Corrections, anchor_of, mark
from projections.exports.chronicle.inheritance import with_inheritance_told
from projections.exports.chronicle.layout import Layout, paragraph_of
from projections.exports.chronicle.span import Span
from projections.exports.chronicle.threads import PlacedStep, attending_to, thread_by_thread
from projections.exports.chronicle.trends import TableWatcher, Trend
from projections.narration.document import Anchor, Block, Document, Paragraph, Worked
from projections.narration.narrative import Heading, Quoted, Sentence, record
from projections.narration.render.html import html_file
from projections.narration.render.markdown import markdown_file
from projections.narration.together import in_telling_order
from projections.narration.words import long_date
from projections.progress import Progress
from projections.queries.stats import healing_in
from projections.view import View
from projections.visibility import LogFilter, SeenStep, TableView


def _with_date_or_anchor(heading: Heading, entry: Entry) -> Heading:
    """Give a session's heading its date, and any other an anchor."""
    if heading.kind == "part":
        day = datetime.fromisoformat(entry.time).astimezone()
        return replace(heading, detail=heading.detail or long_date(day))
    return replace(heading, anchor=heading.anchor or f"{heading.kind}-{entry.number}")


def _is_session_boundary(event: Event) -> TypeGuard[SessionStarted | SessionEnded]:
    return isinstance(event, (SessionStarted, SessionEnded))


def _is_before_the_hand(block: Block) -> bool:
    return not (isinstance(block, Heading) and block.kind in ("hand", "round"))


class Teller:
    """Builds a chronicle's blocks from the entries that stand."""

    def __init__(self, span: Span, chronicler: AnyChronicler, *, illustrated: bool) -> None:
        self.span, self.illustrated = span, illustrated
        self.chronicler = chronicler
        self.layout = Layout(self._disputes_under)
        self.corrections = Corrections(span, chronicler.HAND_WORD)
        cache = PoolCache()
        self.boards, self.watcher = Boards(span.view, chronicler, cache), TableWatcher(cache)
        self.campaign_trend = Trend({})
        self.session_trend: Trend | None = None  # while a session is open
        self.sessions = 0
        self.table_view: TableView | None = None  # after the entry that was told last
        self.latest: TableView | None = None  # after the latest entry that has been told
        self.before: TableView | None = None  # before that entry
        self.hand: str | None = None  # the name of the one that is being told
        self.contest: str | None = None  # its address
        self.began: dict[str, int] = {}  # the first entry of each Hand, by address
        self.round_began = 0
        self.layout.waiting = [Heading("part", "Before the first session")]

    @property
    def table(self) -> AnyTable:
        return self.table_view.table if self.table_view else Table()

    def follow(self, placed: PlacedStep) -> None:
        """Add one entry to the story."""
        step, entry = placed.step, placed.step.entry
        is_elsewhere = placed.contest != self.contest and entry.is_strikable
        if self.hand and is_elsewhere and not any(map(_is_session_boundary, entry.events)):
            self._break_off("As it is set aside")
        if placed.returns_to:
            self._add_heading_of(placed.returns_to, entry)
        if not entry.is_strikable:  # its table may be one that was later undone
            self._tell_correction(entry)
            return
        self.table_view = self.before = step.before
        events = in_telling_order(entry.events)
        if events and isinstance(entry.events[0], RoundsEnded) and self.layout.waiting_round():
            self.layout.waiting.pop()  # that Round was never played
        # What runs out as a session ends comes first, and belongs to that session.
        ours = self.span.session is None or not any(
            isinstance(event, SessionEnded) and event.session != self.span.session
            for event in events
        )
        told = False
        for is_boundary, run in groupby(events, _is_session_boundary):
            if is_boundary:
                for event in filter(_is_session_boundary, run):
                    if ours := self.span.session in (None, event.session):
                        self._begin_or_end_session(event, step)
            elif ours:
                if placed.contest and not self.hand:
                    self._resume(attending_to(step.before.table, placed.contest), entry.number)
                self.table_view, told = step.after, True
                self._follow_play(step, list(run))
        self.table_view = step.after
        if self.latest is None or self.latest.entry < step.after.entry:
            self.latest = step.after
        if not told:
            self._tell(entry, [])  # for its marks
        if self.hand is None:
            self._chart(f"Entry {entry.number}")

    def _follow_play(self, step: SeenStep, events: list[Event]) -> None:
        entry = step.entry
        for event in events:
            if isinstance(event, DamageDealt) and event.harm.value:
                self.boards.hurt(event.harm.value)
                self.watcher.hurt(event.harm.value)
            elif isinstance(event, (DamageHealed, DamageMended)):
                for actor, points in healing_in(event, entry.rules).items():
                    for trend in self._trends():
                        trend.heal(actor, points)
        amended = entry.amended_entries() if self.corrections.is_linked(entry) else ()
        looks_back = any(each <= self.round_began for each in amended)
        with self.layout.before_the_round() if looks_back else nullcontext():
            inheritance, rest = with_inheritance_told(events, step.before)
            self._tell(entry, [*inheritance, *self.chronicler.tell(rest)])
        has_new_round = any(isinstance(event, RoundBegan) for event in events)
        if has_new_round and (hand := self._open_hand(self.table)):
            if self.layout.waiting_round():  # the viewer saw nothing of the one before
                self.layout.waiting.pop()
            self.round_began = entry.number
            self.layout.waiting.append(hand[1])
        elif any(map(self.chronicler.opens_round, events)):
            self.layout.release()

    def _tell_correction(self, entry: Entry, *, forward: bool = True) -> None:
        event, waiting = entry.events[0], self.layout.waiting_round()
        if isinstance(event, DisputeRaised) and waiting and waiting.address == event.about:
            self.layout.release()
        self._tell(entry, [self.corrections.aside_of(entry)], forward=forward)

    def _tell(self, entry: Entry, told: list[Passage], *, forward: bool = True) -> None:
        if linked := self.corrections.is_linked(entry):
            self.layout.block(Anchor(anchor_of(entry.number)))
            # A mark needs something to stand under, even where the story had no use for the entry.
            told = told or [
                record(line.text) for line in self.chronicler.narrator.story_of(entry.events)
            ]
        for each in told:
            if isinstance(each, Sentence):
                self.layout.sentence(each, entry.number)
            elif isinstance(each, Worked):
                self.layout.result(each)
            elif isinstance(each, BoardWanted):
                self._show_table(each)
            elif isinstance(each, Heading):
                self._add_heading(each, entry)
            else:
                self.layout.block(each.sent_by(entry.author.value))
        for remark in self.corrections.marks_of(entry, forward=forward) if linked else ():
            self.layout.block(remark)

    def _add_heading_of(self, event: Event, entry: Entry) -> None:
        for told in self.chronicler.narrator.narrative(event):
            if isinstance(told, Heading):
                self._add_heading(told, entry)

    def _add_heading(self, heading: Heading, entry: Entry) -> None:
        if heading.kind == "hand":
            self.hand, self.contest = heading.text, heading.address
            self.began[heading.address] = entry.number
            self.boards.begin_hand()
        # A scene that is set between two Rounds comes before the second one's heading.
        with self.layout.before_the_round():
            self.layout.block(_with_date_or_anchor(heading, entry))

    def _disputes_under(self, heading: Heading) -> Iterator[Paragraph]:
        if heading.address:
            is_a_round = heading.kind == "round"
            subject = "this Round" if is_a_round else self.hand or heading.text
            since = self.round_began if is_a_round else self.began.get(heading.address, 0)
            yield from self.corrections.disputes_of(heading.address, subject, since)

    def _open_hand(self, table: AnyTable) -> tuple[str, Heading] | None:
        """Return the name of the Hand in play, and the heading of its Round."""
        if (hand := self.chronicler.encounter(table)) is None:
            return None
        address = table.address or ""
        title = f"{hand.round_word} {address.rpartition('.')[2]}"
        heading = Heading("round", title, detail=address, address=address)
        return f"{hand.kind.capitalize()} {hand.address}", heading

    def _show_table(self, asked: BoardWanted) -> None:
        label, closing = asked.label, asked.closing
        table = self.before.table if asked.as_it_was and self.before else self.table
        table = attending_to(table, self.contest)
        board = self.boards.board(table, self.hand or "", label, closing=closing)
        if closing or self.illustrated:
            self.layout.block(board)
        self._chart(f"{self.hand}, {label[0].lower()}{label[1:]}", table)
        self.hand = None if closing else self.hand

    def _chart(self, label: str, table: AnyTable | None = None) -> None:
        """Offer the table to the charts, as a moment with this label."""
        if self.session_trend:
            self.session_trend.landmark = self.hand
        if self.illustrated:
            self.watcher.look(table or self.table, label, self._trends())

    def _trends(self) -> list[Trend]:
        trends = (self.campaign_trend, self.session_trend) if self.illustrated else ()
        return [trend for trend in trends if trend]

    def _begin_or_end_session(self, event: SessionStarted | SessionEnded, step: SeenStep) -> None:
        entry = step.entry
        self._close_part("As the session ends" if self.session_trend else "Between sessions")
        if isinstance(event, SessionEnded):
            self.layout.waiting = [Heading("part", f"After session {event.session}")]
        else:
            self._chart(f"Entry {entry.number}")
            self.session_trend, self.sessions = Trend(self.watcher.readings), self.sessions + 1
            self.campaign_trend.begin(f"Session {event.session}")
            self._add_heading_of(event, entry)
            if (scene := self.table.scene) and scene == step.after.table.scene:
                still = record("The scene is still ", Quoted(scene), ".")
                self.layout.waiting.append(paragraph_of([still], (entry.number, entry.number)))

    def _resume(self, table: AnyTable, entry: int) -> None:
        """Take up the Hand that is in play on the table, if any: it outlasted a session (H14)."""
        if (opened := self._open_hand(table)) is None:
            return
        hand, its_round = opened
        address = its_round.address.rpartition(".")[0]
        self.hand, self.contest, self.round_began = hand, address, table.turn
        self.chronicler.resume(table)
        self.boards.begin_hand()
        earlier = LogFilter(types=[DamageDealt.TOPIC], address=address, upto=entry - 1)
        for logged in self.span.view.log(earlier):
            for event in logged.entry.events:
                if isinstance(event, DamageDealt) and event.harm.value:
                    self.boards.hurt(event.harm.value)
        opening = self.boards.board(table, hand, "As play resumes")
        self.layout.waiting += [Heading("hand", f"{hand}, continued", address=address)]
        self.layout.waiting += [opening, its_round] if self.illustrated else [its_round]

    def _break_off(self, label: str) -> None:
        """Stop telling a Hand that is still open."""
        # A Hand that was carried over has no closing board unless some of it was played here.
        unbegun = any(isinstance(b, Heading) and b.kind == "hand" for b in self.layout.waiting)
        self.layout.waiting = list(takewhile(_is_before_the_hand, self.layout.waiting))
        if not unbegun:
            for sentence in self.chronicler.unfinished():
                self.layout.sentence(sentence, self.table.entry)
            self._show_table(BoardWanted(label, closing=True))
        self.hand = None

    def _close_part(self, label: str) -> None:
        if self.hand:
            self._break_off(label)
        self.layout.waiting = []
        if self.session_trend and (charts := self.session_trend.charts()):
            charts = replace(charts, landmark_word=self.chronicler.HAND_WORD)
            self.layout.block(replace(charts, folded_under="The session in charts"))
        self.session_trend = None

    def finish(self) -> tuple[Block, ...]:
        """Add the later corrections, the campaign's charts and the cast, and return every block."""
        self.table_view = self.latest
        self._close_part("As the table stands")
        if self.corrections.later():
            self.layout.block(Heading("part", "Later corrections"))
        for number in self.corrections.later():
            entry = self.span.view.logged(number).entry
            if entry.is_strikable:
                self._tell(
                    entry, list(self.chronicler.tell(in_telling_order(entry.events))), forward=False
                )
            else:
                self._tell_correction(entry, forward=False)
        if self.illustrated and self.sessions > 1:
            self.layout.block(Heading("part", "The campaign in charts", "charts"))
            unchanged = mark("No pool has changed yet, and no damage has been dealt.")
            self.layout.block(self.campaign_trend.charts() or unchanged)
        self.layout.block(Heading("part", "The cast", "cast"))
        self.layout.block(self.boards.cast(self.table))
        return tuple(self.layout.blocks)


def chronicle_of(span: Span, progress: Progress, *, illustrated: bool) -> Document:
    """Tell the span's story. Only an illustrated one has charts, and a board for every Round."""
    view, chronicler = span.view, span.view.read_side.new_chronicler()
    teller = Teller(span, chronicler, illustrated=illustrated)
    for placed in thread_by_thread(s for s in span.steps(progress) if span.stands(s.entry)):
        teller.follow(placed)
    extent = "The chronicle" if span.session is None else f"Session {span.session}"
    subtitle = f"{extent} of a {chronicler.GAME} campaign"
    blocks = teller.finish()
    return Document(view.listing.title, subtitle, span.session, view.viewer, span.receipt, blocks)


def markdown_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    """Write the chronicle as Markdown."""
    return markdown_file(chronicle_of(Span(view, session), progress, illustrated=False))


def html_chunks(view: View, session: int | None, progress: Progress) -> Iterator[str]:
    """Write the chronicle as one web page."""
    return html_file(chronicle_of(Span(view, session), progress, illustrated=True))

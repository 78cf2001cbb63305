"""The corrected story of a campaign or one session, as one viewer may see it.

Markdown and HTML both print these blocks. Unfiltered tables go only to `Boards` and `Watch`,
which filter them.
"""

from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import replace

from ledger.core.events.harm import DamageDealt
from ledger.core.events.sessions import RoundBegan, SceneSet, SessionEnded, SessionStarted
from ledger.core.secrets import ALL, GM, PUBLIC
from ledger.core.table import AnyTable, Table
from ledger.store.entries import Entry, Step
from projections.exports import chronicle_blocks as blocks
from projections.exports.chronicle_blocks import Block, Heading, Told
from projections.exports.chronicle_boards import Boards, seen_among
from projections.exports.chronicle_corrections import Corrections, anchor_of
from projections.exports.chronicle_layout import Layout
from projections.exports.chronicle_prose import chronicler_of, narrate, record
from projections.exports.chronicle_span import Span
from projections.exports.chronicle_trends import Trend, Watch
from projections.stored.upkeep import Progress
from projections.story import story_of
from projections.view import View

CAST = Heading("part", "The cast", "cast")
_PROGRESS_EVERY = 200  # entries
_AUDIENCES = {
    PUBLIC: "It holds only what lay face up on the table.",
    GM: "It holds the GM's secrets, so keep it from the players.",
    ALL: "It holds everyone's secrets and face-down cards.",
}


def _placed(heading: Heading, entry: Entry) -> Heading:
    if heading.kind == "part":
        day = datetime.fromisoformat(entry.time).astimezone()
        return replace(heading, detail=f"{day:%A} {day.day} {day:%B %Y}")
    return replace(heading, anchor=heading.anchor or f"{heading.kind}-{entry.number}")


class Chronicle:
    """Making one refuses an unknown session, so nothing has been written by then."""

    def __init__(self, view: View, session: int | None) -> None:
        self.view, self.session, self.span = view, session, Span(view, session)
        self.chronicler = chronicler_of(view.listing.system)
        self.title = view.listing.title
        extent = "The chronicle" if session is None else f"Session {session}"
        self.subtitle = f"{extent} of a {self.chronicler.GAME} campaign"
        own = "It holds what was public, and this player's own secrets."
        self.audience = _AUDIENCES.get(view.viewer, own)

    def contents(self) -> Iterator[Heading]:
        """Sessions, scenes and Hands, from the index, so that they can be printed first."""
        topics = [SessionStarted.TOPIC, SceneSet.TOPIC, *self.chronicler.HAND_TOPICS]
        first, last = self.span.first, self.span.last
        for entry in self.span.standing("topics && %s::text[]", topics, first=first, last=last):
            for event in entry.events:
                if event.TOPIC in topics and not self.is_other_session(event):
                    headings = (told for told in narrate(event) if isinstance(told, Heading))
                    yield from (_placed(heading, entry) for heading in headings)
        yield CAST

    def is_other_session(self, event: object) -> bool:
        """One entry can end a session and start the next."""
        boundary = isinstance(event, SessionStarted | SessionEnded)
        return boundary and self.session not in (None, getattr(event, "session", None))

    def blocks(self, progress: Progress, *, illustrated: bool) -> Iterator[Block]:
        """Only an illustrated chronicle has charts, and a board for every Round."""
        span, telling = self.span, _Telling(self, illustrated)
        total = span.last - span.first + 1
        steps = self.view.history.steps_between(self.view.id, span.first, span.last)
        for done, step in enumerate(steps, 1):
            if span.stands(step.entry):
                telling.follow(step)
                yield from telling.layout.take()
            if done % _PROGRESS_EVERY == 0 or done == total:
                progress(done, total)
        telling.finish()
        yield from telling.layout.take()


class _Telling:
    def __init__(self, chronicle: Chronicle, illustrated: bool) -> None:
        self.chronicle, self.illustrated = chronicle, illustrated
        self.viewer, self.chronicler = chronicle.view.viewer, chronicle.chronicler
        self.layout, self.corrections = Layout(), Corrections(chronicle.span)
        self.boards, self.watch = Boards(chronicle.view, self.chronicler), Watch(self.viewer)
        self.trends = [Trend({})] * (chronicle.session is None)  # then the open session's
        self.sessions, self.in_session = 0, False
        self.table: AnyTable = Table()  # after the latest entry that stands
        self.hand: str | None = None
        self.layout.waiting = [Heading("part", "Before the first session")]

    def follow(self, step: Step) -> None:
        entry = step.entry.seen_by(self.viewer)
        if not entry.events[0].STRIKABLE:  # its table may be one that was later undone
            self._tell_correction(entry)
            return
        self.table, events = step.before.table, list(entry.events)
        while events and isinstance(event := events[0], SessionStarted | SessionEnded):
            if not self.chronicle.is_other_session(events.pop(0)):
                self._turn_page(event, entry)
        self.table = step.after.table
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

    def _tell(self, entry: Entry, told: list[Told], *, forward: bool = True) -> None:
        if linked := self.corrections.is_linked(entry):
            self.layout.block(blocks.Anchor(anchor_of(entry.number)))
            # A mark needs something to stand under, even where the story had no use for the entry.
            told = told or [record(line.text) for line in story_of(entry)]
        for each in told:
            if isinstance(each, blocks.Sentence):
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
        self.layout.block(_placed(heading, entry))
        self.layout.waiting += rounds
        if heading.kind == "hand":
            self.hand = heading.text
            self.boards.clear()
            address = heading.text.rpartition(" ")[2]
            for mark in self.corrections.disputes_of(address, self.hand, entry.number):
                self.layout.block(mark)

    def _open_hand(self) -> tuple[str, Heading] | None:
        return self.chronicler.open_hand(seen_among(self.table, (), self.viewer))

    def _await_round(self, since: int) -> None:
        if hand := self._open_hand():
            heading = hand[1]
            marks = list(self.corrections.disputes_of(heading.detail, "this Round", since))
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
        if self.illustrated:
            self.watch.look(self.table, label, self.trends)

    def _turn_page(self, event: SessionStarted | SessionEnded, entry: Entry) -> None:
        self._close_part("As the session ends" if self.in_session else "Between sessions")
        if isinstance(event, SessionEnded):
            self.layout.waiting = [Heading("part", f"After session {event.session}")]
        else:
            self._look(f"Entry {entry.number}")
            self.trends.append(Trend(self.watch.readings))
            self.sessions, self.in_session = self.sessions + 1, True
            for told in narrate(event):
                if isinstance(told, Heading):
                    self._head(told, entry)
            if scene := seen_among(self.table, (), self.viewer).scene:
                still = record("The scene is still ", blocks.Quoted(scene), ".")
                self.layout.waiting.append(blocks.Paragraph((still,), entry.number, entry.number))
        if hand := self._open_hand():  # H14: it outlasts the session
            self.hand = hand[0]
            self.boards.clear()
            opening = self.boards.board(self.table, self.hand, "As play resumes")
            self.layout.waiting += [Heading("hand", f"{self.hand}, continued")]
            self.layout.waiting += [opening] * self.illustrated + [hand[1]]

    def _close_part(self, label: str) -> None:
        unbegun = any(isinstance(b, Heading) and b.kind == "hand" for b in self.layout.waiting)
        self.layout.waiting = []
        if self.hand and not unbegun:
            self._show_table(label, closing=True)
        if self.in_session and (charts := self.trends.pop().charts()):
            self.layout.block(Heading("scene", "The session in charts"))
            self.layout.block(charts)
        self.hand, self.in_session = None, False

    def finish(self) -> None:
        self._close_part("As the table stands")
        if self.corrections.later():
            self.layout.block(Heading("part", "Later corrections"))
        for number in self.corrections.later():
            (entry,) = self.chronicle.view.entries([number])
            if entry.events[0].STRIKABLE:
                self._tell(entry, list(self.chronicler.tell(entry.events)), forward=False)
            else:
                self._tell_correction(entry, forward=False)
        if self.sessions > 1 and (charts := self.trends[0].charts()):
            self.layout.block(Heading("part", "The campaign in charts", "charts"))
            self.layout.block(charts)
        self.layout.block(CAST)
        self.layout.block(self.boards.cast(self.table))


def _signed(aside: blocks.Aside, entry: Entry) -> blocks.Aside:
    author = entry.author.value
    if author in (None, GM):
        return aside
    return replace(aside, label=(*aside.label, f", from {author}"))

"""Gathering sentences into paragraphs and results into tables, under nested headings."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from projections.exports.chronicle.blocks import Anchor, Block, Mark, Paragraph, Worked, Workings
from projections.narration.narrative import Aside, Heading, Sentence

_DEPTH = {"part": 0, "scene": 1, "hand": 2, "round": 3}
_SENTENCES = 6  # a paragraph ends with the entry that takes it past this
_RESULTS = 6
_STORY_RESUMES = ("bookkeeping", "story")  # even within one entry, it starts a paragraph


class Layout:
    def __init__(self, marks_under: Callable[[Heading], Iterable[Mark]]) -> None:
        self._marks_under = marks_under
        self._ready: list[Block] = []
        self._sentences: list[Sentence] = []
        self._results: list[Worked] = []
        self._entries = (0, 0)
        self._open: list[int] = []
        self.waiting: list[Block] = []  # headings that appear only if something follows them

    def take(self) -> list[Block]:
        ready, self._ready = self._ready, []
        return ready

    def sentence(self, sentence: Sentence, entry: int) -> None:
        self.release()
        if self._sentences and entry != self._entries[1]:
            full = len(self._sentences) >= _SENTENCES or len(self._results) >= _RESULTS
            if full or sentence.tone != self._sentences[0].tone:
                self.flush()
        elif self._sentences and (self._sentences[0].tone, sentence.tone) == _STORY_RESUMES:
            self.flush()
        if sentence.opens and len(self._sentences) > 1 and not self._results:
            self.flush()
        self._entries = (self._entries[0] if self._sentences else entry, entry)
        self._sentences.append(sentence)

    def result(self, worked: Worked) -> None:
        self.release()
        if self._results and self._results[0].columns != worked.columns:
            self.flush()
        self._results.append(worked)

    def block(self, block: Block) -> None:
        # A note or a dispute that follows a Round is about that Round, not about the next.
        between_rounds = len(self.waiting) == 1 and self.waiting_round() is not None
        if not (between_rounds and isinstance(block, Aside | Anchor | Mark)):
            self.release()
        self.flush()
        if isinstance(block, Heading):
            self._ready += [self._placed(block), *self._marks_under(block)]
        else:
            self._ready.append(block)

    def waiting_round(self) -> Heading | None:
        """The heading of a Round in which nothing has been told yet."""
        last = self.waiting[-1] if self.waiting else None
        return last if isinstance(last, Heading) and last.kind == "round" else None

    @contextmanager
    def before_the_round(self) -> Iterator[None]:
        """What is laid out meanwhile stays with the Round before."""
        held = [self.waiting.pop()] if self.waiting_round() else []
        yield
        self.waiting += held

    def release(self) -> None:
        waiting, self.waiting = self.waiting, []
        for block in waiting:
            self.block(block)

    def flush(self) -> None:
        if self._sentences:
            self._ready.append(Paragraph(tuple(self._sentences), *self._entries))
        if self._results:
            self._ready.append(Workings(tuple(self._results)))
        self._sentences, self._results = [], []

    def _placed(self, heading: Heading) -> Heading:
        depth = _DEPTH[heading.kind]
        self._open = [*(above for above in self._open if above < depth), depth]
        return replace(heading, level=1 + len(self._open))

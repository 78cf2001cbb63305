"""Gathering sentences into paragraphs and results into tables, under nested headings."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Final

from msgspec.structs import replace

from projections.narration.document import Anchor, Block, Paragraph, Worked, Workings
from projections.narration.narrative import Aside, Heading, Sentence, run_together

_DEPTH = {"part": 0, "scene": 1, "hand": 2, "round": 3}
_SENTENCES = 6  # a paragraph ends with the entry that takes it past this
_RESULTS = 6
_STORY_RESUMES = ("bookkeeping", "story")  # even within one entry, it starts a paragraph


def paragraph_of(sentences: list[Sentence], entries: tuple[int, int]) -> Paragraph:
    """Run sentences together, in the tone of the first."""
    tone: Final = "story" if sentences[0].tone == "story" else "bookkeeping"
    return Paragraph(run_together(each.phrase for each in sentences), tone, entries)


class Layout:
    """Collects a chronicle's blocks."""

    def __init__(self, marks_under: Callable[[Heading], Iterable[Paragraph]]) -> None:
        self._marks_under = marks_under
        self.blocks: list[Block] = []
        self._sentences: list[Sentence] = []
        self._results: list[Worked] = []
        self._entries = (0, 0)
        self._open: list[int] = []
        self.waiting: list[Block] = []  # headings that appear only if something follows them

    def sentence(self, sentence: Sentence, entry: int) -> None:
        """Add a sentence, in a new paragraph if the last is full or of another tone."""
        self.release()
        if self._sentences and entry != self._entries[1]:
            full = len(self._sentences) >= _SENTENCES or len(self._results) >= _RESULTS
            is_apart = sentence.stands_alone or self._sentences[-1].stands_alone
            if full or is_apart or sentence.tone != self._sentences[0].tone:
                self.flush()
        elif self._sentences and (self._sentences[0].tone, sentence.tone) == _STORY_RESUMES:
            self.flush()
        self._entries = (self._entries[0] if self._sentences else entry, entry)
        self._sentences.append(sentence)

    def result(self, worked: Worked) -> None:
        """Add a result to the table that will follow the paragraph."""
        self.release()
        if self._results and self._results[0].columns != worked.columns:
            self.flush()
        self._results.append(worked)

    def block(self, block: Block) -> None:
        """End the paragraph, and add a block."""
        # A note or a dispute that follows a Round is about that Round, not about the next.
        between_rounds = len(self.waiting) == 1 and self.waiting_round() is not None
        is_mark = isinstance(block, Paragraph) and block.tone == "mark"
        if not (between_rounds and (is_mark or isinstance(block, Aside | Anchor))):
            self.release()
        self.flush()
        if isinstance(block, Heading):
            self.blocks += [self._with_level(block), *self._marks_under(block)]
        else:
            self.blocks.append(block)

    def waiting_round(self) -> Heading | None:
        """Return the heading of a Round in which nothing has been told yet."""
        last = self.waiting[-1] if self.waiting else None
        return last if isinstance(last, Heading) and last.kind == "round" else None

    @contextmanager
    def before_the_round(self) -> Iterator[None]:
        """Hold back a new Round's heading, so that what is added stays with the Round before."""
        held = [self.waiting.pop()] if self.waiting_round() else []
        yield
        self.waiting += held

    def release(self) -> None:
        """Add the blocks that were waiting for something to follow them."""
        waiting, self.waiting = self.waiting, []
        for block in waiting:
            self.block(block)

    def flush(self) -> None:
        """End the paragraph, and its table of results."""
        if self._sentences:
            self.blocks.append(paragraph_of(self._sentences, self._entries))
        if self._results:
            self.blocks.append(Workings(tuple(self._results)))
        self._sentences, self._results = [], []

    def _with_level(self, heading: Heading) -> Heading:
        depth = _DEPTH[heading.kind]
        self._open = [*(above for above in self._open if above < depth), depth]
        return replace(heading, level=1 + len(self._open))

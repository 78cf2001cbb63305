"""What a recap could say, and the choice of as much as fits on a page."""

from collections.abc import Iterable
from dataclasses import dataclass

from projections.narration.narrative import Aside, Phrase, Rank


@dataclass(eq=False)
class Beat:
    """A sentence or a note that a recap has if there is room for it."""

    told: Phrase | Aside
    rank: Rank | None = None  # with none, it is always told
    opens: bool = False  # a paragraph
    closes: bool = False

    @property
    def length(self) -> int:
        """Its length in words of six characters, as some scripts have no spaces."""
        pieces = (self.told.text,) if isinstance(self.told, Aside) else self.told
        return sum(len(each if isinstance(each, str) else each.text) for each in pieces) // 6 + 1


def left_out(scenes: Iterable[list[Beat]], room: int) -> set[Beat]:
    """Return the beats that do not fit. Scenes take turns, so that the last gets its share."""
    turns: list[tuple[Rank, int, Beat]] = []
    for beats in scenes:
        room -= sum(beat.length for beat in beats if beat.rank is None)
        for rank in Rank:
            alike = [beat for beat in beats if beat.rank is rank]
            # A scene's last word and its first say most.
            for place, beat in enumerate(alike):
                turns.append((rank, min(2 * place + 1, 2 * (len(alike) - 1 - place)), beat))
    dropped = set()
    for _, _, beat in sorted(turns, key=lambda turn: turn[:2]):
        if beat.length <= room:
            room -= beat.length
        else:
            dropped.add(beat)
    return dropped

"""What a recap could say, and the choice of as much as fits on a page."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from projections.exports.recap.parts import Note, Words
from projections.exports.recap.words import length_of


class Rank(IntEnum):
    """What is given room first."""

    VITAL = 0  # a correction, a note to the reader, the fall of a player's Actor
    NOTE = 1
    EVENT = 2
    DETAIL = 3


@dataclass(eq=False)
class Beat:
    told: Words | Note
    rank: Rank | None = None  # with none, it is always told
    opens: bool = False  # a paragraph
    closes: bool = False

    @property
    def length(self) -> int:
        return length_of((self.told.text,) if isinstance(self.told, Note) else self.told)


def left_out(scenes: Iterable[list[Beat]], room: int) -> set[Beat]:
    """Scenes take turns, so that the session's end gets as much room as its start."""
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

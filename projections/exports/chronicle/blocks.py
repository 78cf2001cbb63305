"""What a chronicle is made of. Text is raw, and already filtered: each format escapes it."""

from typing import Literal

from ledger.core.actor import Pool
from ledger.core.values import Value
from projections.text.sums import Sum


class Quoted(Value):
    """A user's free text. It is set apart, so that it cannot pass for the ledger's words."""

    text: str


class Link(Value):
    text: str
    anchor: str


Phrase = tuple[str | Quoted | Link, ...]
Tone = Literal["story", "bookkeeping"]


class Sentence(Value):
    phrase: Phrase
    tone: Tone = "story"
    opens: bool = False  # a new paragraph


class Heading(Value):
    kind: Literal["part", "scene", "hand", "round"]
    text: str
    anchor: str | None = None
    detail: str = ""  # a session's date, or a Round's address
    level: int = 2


class Paragraph(Value):
    sentences: tuple[Sentence, ...]
    first_entry: int
    last_entry: int


class Aside(Value):
    """A note or a correction: the ledger's words, and under them the user's own."""

    kind: Literal["note", "secret", "correction"]
    label: Phrase
    text: str = ""


class Mark(Value):
    """Says that what was just told is a correction, or was corrected later."""

    phrase: Phrase


class Anchor(Value):
    name: str


class Throw(Value):
    """One side's dice."""

    who: str
    natural: int
    faces: tuple[int, ...]
    bonus: int


class Worked(Value):
    """One Action or check: in a line, as table rows, and term by term."""

    title: str
    detail: str
    verdict: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    sum: Sum
    throws: tuple[Throw, ...] = ()


class Workings(Value):
    """Results that share their columns."""

    results: tuple[Worked, ...]


class PoolShown(Value):
    stat: str
    pool: Pool
    changed: bool = False


class Seat(Value):
    """One Actor on a board, or several that look alike."""

    names: tuple[str, ...]
    standing: tuple[str, ...]
    pools: tuple[PoolShown, ...] | None  # None where the viewer may not see the sheet
    damage_taken: int  # in this Hand, as the whole table heard it; only where there are no pools
    active: tuple[str, ...]
    plays: tuple[str, ...]
    sheet: tuple[str, ...]


class Board(Value):
    """Pools and Active Cards at one moment of a Hand."""

    hand: str
    label: str
    seats: tuple[Seat, ...]
    closing: bool = False


class Cast(Value):
    seats: tuple[Seat, ...]
    others: tuple[str, ...]  # those whose sheets the viewer may not see


class Series(Value):
    """An Actor's numbers at each moment of a chart. None where there is nothing to see."""

    name: str
    values: tuple[Pool | None, ...]


class DamageSeries(Value):
    name: str
    values: tuple[int, ...]


class Charts(Value):
    moments: tuple[str, ...]
    landmarks: tuple[str | None, ...]  # the session or the Hand that each moment lies in
    stride: int  # how many changes each moment stands for
    pools: tuple[Series, ...]
    damage: tuple[DamageSeries, ...]
    partial: bool  # some Actors were left out


Block = Heading | Paragraph | Aside | Mark | Anchor | Workings | Board | Cast | Charts


class RoundOver(Value):
    """A game asks for a board."""

    label: str
    closing: bool = False


Told = Sentence | Heading | Aside | Worked | RoundOver

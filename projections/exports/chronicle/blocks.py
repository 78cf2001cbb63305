"""What a chronicle is made of. Text is raw, and already filtered: each format escapes it."""

from ledger.core.actor import Pool
from ledger.core.subjects import Description
from ledger.core.values import Value
from projections.narration.narrative import Aside, Heading, Narration, Phrase, Sentence
from projections.narration.sums import Sum


class Paragraph(Value):
    sentences: tuple[Sentence, ...]
    first_entry: int
    last_entry: int


class Mark(Value):
    """Says that what was just told is a correction, or was corrected later."""

    phrase: Phrase


class Anchor(Value):
    name: str


class Dice(Value):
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
    dice: tuple[Dice, ...] = ()


class Workings(Value):
    """Results that share their columns."""

    results: tuple[Worked, ...]

    @property
    def label(self) -> str:
        """What it is folded under."""
        if self.results[0].dice:
            return "Dice and sums"
        return "Bids and sums" if self.results[0].sum.phase is not None else "Sums"


class PoolShown(Value):
    stat: str
    pool: Pool
    changed: bool = False


class Fact(Value):
    """A labelled line that a game adds to a seat, such as its scores."""

    label: str
    texts: tuple[str, ...]


class Seat(Value):
    """One Actor on a board, or several that look alike."""

    names: tuple[str, ...]
    standing: tuple[str, ...]
    pools: tuple[PoolShown, ...] | None  # None where the viewer may not see the sheet
    damage_taken: int  # in this Hand, as the whole table heard it; only where there are no pools
    active: tuple[str, ...]
    plays: tuple[str, ...]
    sheet: tuple[str, ...]
    conditions: tuple[str, ...] = ()
    counters: tuple[str, ...] = ()
    descriptions: tuple[Description, ...] = ()
    facts: tuple[Fact, ...] = ()


class Board(Value):
    """Pools and Active Cards at one moment of a Hand."""

    hand: str
    label: str
    seats: tuple[Seat, ...]
    hand_word: str  # what the game calls a Hand
    places: tuple[str, ...]  # where the game can put a point
    closing: bool = False


class Cast(Value):
    seats: tuple[Seat, ...]
    others: tuple[str, ...]  # those of whom the viewer knows only the name
    clocks: tuple[str, ...] = ()


class Series(Value):
    """An Actor's numbers at each moment of a chart. None where there is nothing to see."""

    name: str
    values: tuple[Pool | None, ...]


class DamageSeries(Value):
    name: str
    values: tuple[int, ...]
    healed: int = 0


class Charts(Value):
    moments: tuple[str, ...]
    landmarks: tuple[str | None, ...]  # the session or the Hand that each moment lies in
    stride: int  # how many changes each moment stands for
    pools: tuple[Series, ...]
    damage: tuple[DamageSeries, ...]
    partial: bool  # some Actors were left out
    folded_under: str = ""
    landmark_word: str = "session"


Block = Heading | Paragraph | Aside | Mark | Anchor | Workings | Board | Cast | Charts


class RoundOver(Value):
    """A game asks for a board."""

    label: str
    closing: bool = False
    as_it_was: bool = False  # of the table before the entry


Passage = Narration | Worked | RoundOver  # what an entry adds, before it is laid out

"""The blocks of a chronicle, a recap, a vault's page or a handout.

Text is raw, and already filtered for its viewer: each renderer escapes it. Every renderer takes
`Prose`. Figures are for Markdown and HTML.
"""

from collections.abc import Iterable
from typing import Literal

from ledger.core.actor import Pool
from ledger.core.secrets import ALL, GM, PUBLIC
from ledger.core.subjects import Description
from ledger.core.values import Value
from projections.narration.lines import Style
from projections.narration.narrative import Aside, Heading, Phrase
from projections.narration.sums import Sum

BAR_WIDTH = 12  # cells, at most
_WHOSE_SECRETS = {
    PUBLIC: "It holds only what lay face up on the table.",
    GM: "It holds the GM's secrets, so keep it from the players.",
    ALL: "It holds everyone's secrets and face-down cards.",
}


def secrecy_notice(viewer: str) -> str:
    """Return the sentence that says whose secrets a document holds."""
    return _WHOSE_SECRETS.get(viewer, "It holds what was public, and this player's own secrets.")


class Title(Value):
    """A heading in the ledger's own words. A `Heading` is one that the story gives."""

    phrase: Phrase
    level: int = 2


class Paragraph(Value):
    """Running text. A mark says that what was just told is a correction, or was corrected."""

    phrase: Phrase
    tone: Literal["story", "bookkeeping", "mark"] = "story"
    entries: tuple[int, int] | None = None  # the first and the last that it tells


class Bullets(Value):
    items: tuple[Phrase, ...]


def bullets(items: Iterable[Phrase]) -> list[Bullets]:
    """Return a list of the items as one block, or no block if there are none."""
    listed = tuple(items)
    return [Bullets(listed)] if listed else []


class Anchor(Value):
    """A place that a `Link` leads to."""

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
        """The words that the results are folded under."""
        if self.results[0].dice:
            return "Dice and sums"
        return "Bids and sums" if self.results[0].sum.phase is not None else "Sums"


def bar_cells(pool: Pool) -> dict[str, int]:
    """Return how many cells of a pool's bar each place gets."""
    places = ("available", "bid", "spent", "damage")
    counts = [getattr(pool, place) for place in places]
    if pool.maximum > BAR_WIDTH:  # scaled, with at least one cell for any place that holds a point
        counts = [count and max(1, count * BAR_WIDTH // pool.maximum) for count in counts]
        counts[counts.index(max(counts))] += BAR_WIDTH - sum(counts)
    return dict(zip(places, counts, strict=True))


class PoolShown(Value):
    """A Stat's pool, and whether it has changed since the last board."""

    stat: str
    pool: Pool
    changed: bool = False


class Fact(Value):
    """A labelled line about an Actor, such as its scores. With no texts, it is not shown."""

    label: str
    texts: tuple[str, ...]
    separator: str = "; "
    style: Style = "plain"

    @property
    def text(self) -> str:
        return self.separator.join(self.texts)


class ActorBox(Value):
    """One Actor on a board or in the cast, or several that look alike."""

    names: tuple[str, ...]
    standing: tuple[str, ...]
    pools: tuple[PoolShown, ...] | None  # None where the viewer may not see the sheet
    damage_taken: int  # in this Hand, as the whole table heard it; only where there are no pools
    facts: tuple[Fact, ...]
    descriptions: tuple[Description, ...] = ()

    @property
    def has_a_sheet(self) -> bool:
        """Whether there is more to show than its name and descriptions."""
        return self.pools is not None or bool(self.standing) or any(f.texts for f in self.facts)


class Board(Value):
    """Pools and Active Cards at one moment of a Hand."""

    hand: str
    label: str
    actors: tuple[ActorBox, ...]
    hand_word: str  # what the game calls a Hand
    places: tuple[str, ...]  # where the game can put a point
    closing: bool = False


class CastList(Value):
    """Every Actor, as the story ends."""

    actors: tuple[ActorBox, ...]
    others: tuple[str, ...]  # those of whom the viewer knows only the name
    clocks: tuple[str, ...] = ()


class SheetCard(Value):
    """One Actor's whole sheet."""

    name: str
    role: str
    descriptions: tuple[Description, ...]
    pools: dict[str, Pool]
    facts: tuple[tuple[str, Phrase], ...]  # each with its label, which may be empty


class PoolSeries(Value):
    """An Actor's pools at each moment of a chart. None where there is nothing to see."""

    name: str
    values: tuple[Pool | None, ...]


class DamageSeries(Value):
    """The running total of an Actor's damage at each moment of a chart."""

    name: str
    values: tuple[int, ...]
    healed: int = 0


class Charts(Value):
    """Pools and damage over time."""

    moments: tuple[str, ...]
    landmarks: tuple[str | None, ...]  # the session or the Hand that each moment lies in
    stride: int  # how many changes each moment stands for
    pools: tuple[PoolSeries, ...]
    damage: tuple[DamageSeries, ...]
    partial: bool  # some Actors were left out
    folded_under: str = ""
    landmark_word: str = "session"


Prose = Heading | Title | Paragraph | Aside | Bullets
Block = Prose | Anchor | Workings | Board | CastList | SheetCard | Charts


class Document(Value):
    """A whole file's blocks, with what its head and its foot say."""

    title: str
    subtitle: str
    session: int | None
    viewer: str
    receipt: str
    blocks: tuple[Block, ...]

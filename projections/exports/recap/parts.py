"""What a recap is made of. Text is raw, and already filtered: each format escapes it."""

from ledger.core.values import Value
from projections.narration.narrative import Quoted

Words = tuple[str | Quoted, ...]


class Part(Value, tag_field="kind", tag=str.lower):
    pass


class Heading(Part):
    """One level below the recap's own title. A scene's is the title that the GM gave it."""

    text: str
    scene: bool = False


class Paragraph(Part):
    words: Words


class Note(Part):
    """Someone's own words, which stand apart as a block quotation does."""

    text: str
    label: str = ""  # such as `For Ana only`
    private: bool = False  # not everyone may read it


class Bullets(Part):
    items: tuple[Words, ...]


AnyPart = Heading | Paragraph | Note | Bullets


class Recap(Value):
    campaign: str
    session: int
    title: str | None
    date: str  # YYYY-MM-DD
    viewer: str
    ended: bool
    heading: str  # `Session 2: The price of a boat`
    byline: str  # the campaign, the day, and whose view this is
    parts: tuple[AnyPart, ...]
    left_out: int = 0  # notes, descriptions and events for which the page had no room

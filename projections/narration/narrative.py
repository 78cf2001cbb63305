"""What the narrative voice is made of. Text is raw: each format escapes it."""

from typing import Literal

from ledger.core.values import Value

PLAIN_NOTE = "Note"


class Quoted(Value):
    """A user's free text. It is set apart, so that it cannot pass for the ledger's words."""

    text: str


class Link(Value):
    text: str
    anchor: str


Phrase = tuple[str | Quoted | Link, ...]


class Sentence(Value):
    phrase: Phrase
    tone: Literal["story", "bookkeeping"] = "story"
    opens: bool = False  # a new paragraph


class Heading(Value):
    kind: Literal["part", "scene", "hand", "round"]
    text: str
    anchor: str | None = None
    detail: str = ""  # shown with it: a session's date, or a Round's address
    address: str = ""  # of a Hand or a Round
    level: int = 2
    title: str = ""  # the user's own words, with which the text ends
    summary: str = ""  # for the contents: who took part in a Hand


class Aside(Value):
    """A note or a correction: the ledger's words, and under them the user's own."""

    kind: Literal["note", "description", "secret", "correction"]
    label: Phrase
    text: str = ""

    @property
    def needs_label(self) -> bool:
        """The GM's plain notes are the story's own voice."""
        return self.label != (PLAIN_NOTE,)


Narration = Sentence | Heading | Aside


def say(*phrase: str | Quoted) -> Sentence:
    return Sentence(phrase)


def record(*phrase: str | Quoted) -> Sentence:
    return Sentence(phrase, "bookkeeping")


def for_reason(reason: str | None) -> tuple[str | Quoted, ...]:
    """The end of a sentence."""
    return (" (", Quoted(reason), ").") if reason else (".",)

"""Sentences, and the parts that they are made of. Text is raw: each format escapes it.

An event is worded once. Its sentence marks the Actors that it names and the details that only some
readers want, and `spell` turns it into plain pieces for one reader.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ledger.core.secrets import GM
from ledger.core.values import Ref, Value
from ledger.text import join_words
from projections.narration.lines import (
    Line,
    Style,
    few_ranges,
    in_series,
    names,
    quoted,
    ranges,
    some_of,
    sorted_names,
)

PLAIN_NOTE = "Note"
_OPPOSITES: dict[Style, Style] = {"good": "bad", "bad": "good"}

# JSON's `text` names every Actor, the log gives ranges, and the rest name a few of a crowd.
Reader = Literal["json", "log", "chronicle", "vault", "recap"]
# The ids of the Actors whom a reader sides with, the nearest first: their own, then the party's.
Sympathies = Sequence[Container[str]]
# Only JSON's `text` has what is routine, and only the log has the mechanics.
Tone = Literal["routine", "mechanics", "bookkeeping", "story"]
# Whom a sentence must name to be in a recap: an Actor whom the players know, one of their own, or
# one of their own and an outsider.
Concern = Literal["anyone", "known", "party", "dealings"]


class Rank(IntEnum):
    """The order in which a recap gives room to what it could say."""

    VITAL = 0
    FORTUNE = 1  # a turn in someone's fortunes, which is vital if that is a player's Actor
    NOTE = 2
    EVENT = 3
    DETAIL = 4


class Quoted(Value):
    """A user's free text. It is set apart, so that it cannot pass for the ledger's words."""

    text: str


class Link(Value):
    """Words that lead to an anchor in the same document, or on a page to a subject of the codex.

    A subject's anchor is `actor:ID`, `group:ID` for the group of that Actor, or `name:NAME`.
    """

    text: str
    anchor: str


class Reason(Value):
    """A user's reason, if one was given. It follows a colon in the log, and brackets in prose."""

    text: str | None


class Actors(Value):
    """Several Actors, whom each reader lists in its own way."""

    refs: Sequence[Ref]


class Thing(Value):
    """Words that stand for an item, a clock or a place, and on a page lead to it."""

    name: str
    words: "Words"


class Reference(Value):
    """Words with an entry's number, an address or notation, and what a page says instead."""

    words: "Words"
    instead: "Words" = ""


class Detail(Value):
    """Words that only some readers get."""

    words: "Words"
    readers: tuple[Reader, ...]


_Part = str | Quoted | Link | Reason | Ref | Actors
Words: TypeAlias = "_Part | Thing | Reference | Detail | tuple[Words, ...]"
Phrase = tuple[str | Quoted | Link, ...]  # words that are spelled out, and ready to be shown


class PageLine(Line, kw_only=True):
    """A line for a page. Its `pieces` are its text, with each name as a link."""

    pieces: tuple[str | Link, ...]


def detail(*words: Words) -> Detail:
    """Mark words that only the log needs."""
    return Detail(words, ("json", "log"))


def reference(text: str) -> Detail:
    """Mark an entry's number, an address or a rule's id, which the log has and a page does not."""
    return detail(Reference(f" ({text})"))


def figures(*words: Words) -> Detail:
    """Mark words that every reader gets but a recap."""
    return Detail(words, ("json", "log", "chronicle", "vault"))


def separated(separator: str, items: Iterable[Words]) -> Words:
    """Return the items with the separator between them."""
    return tuple(piece for item in items for piece in (separator, item))[1:]


def series(items: Sequence[Words], last: str = " and ") -> Words:
    """Return the items as `a, b and c`."""
    return (separated(", ", items[:-1]), last, items[-1]) if items[1:] else tuple(items)


def run_together(phrases: Iterable[Phrase], separator: str = " ") -> Phrase:
    """Join phrases into one."""
    return tuple(piece for phrase in phrases for piece in (separator, *phrase))[1:]


def _parts(words: Words, reader: Reader) -> Iterator[_Part]:
    if isinstance(words, tuple):
        for each in words:
            yield from _parts(each, reader)
    elif isinstance(words, Thing | Reference):
        yield from _parts(words.words, reader)
    elif not isinstance(words, Detail):
        yield words
    elif reader in words.readers:
        yield from _parts(words.words, reader)


def _listed(refs: Sequence[Ref], reader: Reader) -> str:
    if reader == "json":
        return join_words(ref.name for ref in refs)
    if reader == "log":
        return names(refs)
    return sorted_names(refs) if reader == "recap" else some_of(refs)


def spell(words: Words, reader: Reader) -> Phrase:
    """Return the words as one reader gets them, with neighbouring texts run together."""
    phrase: list[str | Quoted | Link] = []
    text = ""
    for part in _parts(words, reader):
        if isinstance(part, str):
            text += part
        elif isinstance(part, Ref):
            text += part.name
        elif isinstance(part, Actors):
            text += _listed(part.refs, reader)
        elif not isinstance(part, Reason):
            phrase += [text, part]
            text = ""
        elif part.text:
            in_brackets = reader not in ("json", "log") and not text.endswith(")")
            phrase += [text + (" (" if in_brackets else ": "), Quoted(part.text)]
            text = ")" if in_brackets else ""
    return tuple(piece for piece in (*phrase, text) if piece != "")


def text_of(words: Words, reader: Reader = "log") -> str:
    """Return the words as plain text, with users' texts in quotation marks."""
    return "".join(
        piece if isinstance(piece, str) else quoted(piece.text) for piece in spell(words, reader)
    )


def for_page(words: Words, reader: Reader = "log") -> Words:
    """Return the words with each name as a link, and with no entry's number or address."""
    match words:
        case tuple():
            return tuple(for_page(each, reader) for each in words)
        case Detail():
            return for_page(words.words, reader) if reader in words.readers else ()
        case Reference():
            return for_page(words.instead, reader)
        case Ref():
            return Link(words.name, f"actor:{words.id}")
        case Actors():
            return series(list(_links_to(words.refs, reader)))
        case Thing():
            return Link(text_of(words.words, reader), f"name:{words.name}")
    return words


def _links_to(refs: Sequence[Ref], reader: Reader) -> Iterator[Words]:
    ordered, place = in_series(refs) if reader == "recap" else refs, 0
    for text, count in few_ranges(ordered) if reader == "recap" else ranges(ordered):
        kind = "group" if count > 1 else "actor"
        yield Link(text, f"{kind}:{ordered[place].id}") if count else text
        place += count


def page_line(
    words: Words, style: Style = "plain", lead: str = "", reader: Reader = "log"
) -> PageLine:
    """Return the words as a line of a page."""
    phrase = spell(for_page(words, reader), reader)
    pieces = tuple(quoted(each.text) if isinstance(each, Quoted) else each for each in phrase)
    text = "".join(each if isinstance(each, str) else each.text for each in pieces)
    return PageLine(text, style, lead, pieces=pieces)


class Sentence(Value):
    """One thing that happened, for the log, the chronicle, the vault and the recap alike."""

    words: Words
    tone: Tone = "story"
    style: Style = "plain"
    rank: Rank | None = None  # with none, a recap leaves it out
    concern: Concern = "anyone"
    lead: str = ""  # stands before it in the log
    stands_alone: bool = False  # in prose, it is a paragraph of its own

    @property
    def phrase(self) -> Phrase:
        """The sentence as a chronicle has it."""
        return spell(self.words, "chronicle")

    @property
    def actors(self) -> list[Ref]:
        """The Actors that it names in a recap."""
        named: list[Ref] = []
        for part in _parts(self.words, "recap"):
            if isinstance(part, Ref | Actors):
                named += part.refs if isinstance(part, Actors) else [part]
        return named

    def style_for(self, sympathies: Sympathies) -> Style:
        """Return the style for a reader. The sentence's own is good or bad for its first Actor."""
        if self.style not in _OPPOSITES or not (named := self.actors):
            return self.style
        for ours in sympathies:
            if named[0].id in ours:
                return self.style
            if any(actor.id in ours for actor in named):
                return _OPPOSITES[self.style]
        return "plain"

    def line(self, reader: Reader = "log") -> Line:
        """Return the sentence as the log has it."""
        return Line(text_of(self.words, reader), self.style, self.lead)


class Heading(Value):
    """The heading of a session, a scene, a Hand or a Round."""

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

    def sent_by(self, author: str | None) -> "Aside":
        """Add to the label the player who sent it, if one did."""
        if author in (None, GM):
            return self
        return replace(self, label=(*self.label, f", from {author}"))


Narration = Sentence | Heading | Aside
Telling = Iterator[Narration]  # what an event's `tell` yields


def say(
    *words: Words, style: Style = "plain", rank: Rank | None = None, concern: Concern = "anyone"
) -> Sentence:
    """Make a sentence of the story."""
    return Sentence(words, "story", style, rank, concern)


def record(*words: Words, style: Style = "plain", rank: Rank | None = None) -> Sentence:
    """Make a sentence of bookkeeping, which a chronicle prints faintly."""
    return Sentence(words, "bookkeeping", style, rank)


def log(*words: Words, style: Style = "plain") -> Sentence:
    """Make a sentence of mechanics, which only the log has."""
    return Sentence(words, "mechanics", style)

"""Choosing as much of a session as fits on a page, and laying it out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress

from msgspec.structs import replace

from ledger.core.values import Value
from ledger.text import counted, join_words
from projections.narration.document import Paragraph, Prose, Title, bullets
from projections.narration.lines import few_names
from projections.narration.narrative import (
    Aside,
    Heading,
    Phrase,
    Rank,
    Words,
    for_page,
    separated,
    spell,
    text_of,
)

# In words. The story has room of its own, so that a long list cannot crowd it out.
_STORY = 500
_DESCRIPTIONS = 160
_LONG_NOTE = 1200  # characters


@dataclass(eq=False)
class Beat:
    """A sentence or a note that a recap has if there is room for it."""

    told: "Words | Aside"
    rank: Rank | None = None  # with none, it is always told
    opens: bool = False  # a paragraph
    closes: bool = False

    @property
    def length(self) -> int:
        """Its length in words of six characters, as some scripts have no spaces."""
        pieces = (self.told.text,) if isinstance(self.told, Aside) else spell(self.told, "recap")
        return sum(len(each if isinstance(each, str) else each.text) for each in pieces) // 6 + 1


class Portrait(Value):
    """Someone or something, with what is known of them."""

    subject: Words
    words: Words = ()


@dataclass
class Scene:
    """A scene's title, and what could be told of it."""

    title: str | None
    whose: str = ""  # the Actors' names, if it is for part of the party
    is_own: bool = True  # the GM gave it its title
    is_afterwards: bool = False  # so it is told only if something happened in it
    beats: list[Beat] = field(default_factory=list)


def lay_out(
    scenes: list[Scene],
    *,
    described: dict[str, list[Portrait]],
    standing: dict[str, list[Words]],
    whole: bool,
    linked: bool,
) -> tuple[tuple[Prose, ...], int]:
    """Return the blocks, and how many things were left out. Lists are given by their headings."""

    def spelled(words: Words) -> Phrase:
        return spell(for_page(words, "recap") if linked else words, "recap")

    lists = {
        title: [Beat((item.subject, item.words), Rank.NOTE) for item in items]
        for title, items in described.items()
    }
    dropped: set[Beat] = set()
    undescribed: set[Beat] = set()
    if not whole:
        dropped = _fit_to_page([scene.beats for scene in scenes])
        undescribed = _left_out(lists.values(), _DESCRIPTIONS)

    parts = [part for scene in scenes for part in _scene(scene, dropped, spelled)]
    for title, items in described.items():
        fitting = [beat not in undescribed for beat in lists[title]]
        told: list[Words] = [(item.subject, item.words) for item in compress(items, fitting)]
        untold = (item for item, fits in zip(items, fitting, strict=True) if not fits)
        names = [text_of(item.subject, "recap") for item in untold]
        parts += _list(title, map(spelled, [*told, few_names(names)] if names else told))
    for title, facts in standing.items():
        parts += _list(title, map(spelled, facts))
    if not parts:
        parts.append(Paragraph(("Nothing has happened that this recap could tell.",)))
    if dropped or undescribed:
        parts.append(_what_was_left_out(dropped, len(undescribed)))
    return tuple(parts), len(dropped) + len(undescribed)


def _left_out(scenes: Iterable[list[Beat]], room: int) -> set[Beat]:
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


def _fit_to_page(scenes: list[list[Beat]]) -> set[Beat]:
    """Return the beats to leave out. Long notes are shortened first, if any must go."""
    if not _left_out(scenes, _STORY):
        return set()
    for beat in (beat for beats in scenes for beat in beats):
        if isinstance(beat.told, Aside) and len(beat.told.text) > _LONG_NOTE:
            opening = beat.told.text[:_LONG_NOTE].rsplit(" ", 1)[0]
            beat.told = replace(beat.told, text=f"{opening} [...]")
    return _left_out(scenes, _STORY)


def _scene(scene: Scene, dropped: set[Beat], spelled: Callable[[Words], Phrase]) -> Iterator[Prose]:
    beats = [beat for beat in scene.beats if beat not in dropped]
    if scene.title and (beats or not scene.is_afterwards):
        text = f"{scene.whose}: {scene.title}" if scene.whose else scene.title
        yield Heading("scene", text, title=scene.title) if scene.is_own else Title((text,))
    sentences: list[Words] = []
    closed = False
    for beat in beats:
        if sentences and (closed or beat.opens or isinstance(beat.told, Aside)):
            yield Paragraph(spelled(separated(" ", sentences)))
            sentences = []
        closed = beat.closes
        if isinstance(beat.told, Aside):
            yield beat.told
        else:
            sentences.append(beat.told)
    if sentences:
        yield Paragraph(spelled(separated(" ", sentences)))


def _list(title: str, items: Iterable[Phrase]) -> list[Prose]:
    listed = bullets(items)
    return [Title((title,)), *listed] if listed else []


def _what_was_left_out(dropped: set[Beat], descriptions: int) -> Paragraph:
    notes = sum(isinstance(beat.told, Aside) for beat in dropped)
    counts = {"note": notes, "description": descriptions, "lesser event": len(dropped) - notes}
    missing = join_words(counted(count, noun) for noun, count in counts.items() if count)
    return Paragraph((f"To keep to a page, this leaves out {missing}.",))

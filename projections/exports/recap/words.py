"""Phrases that the parts of a recap share."""

from collections.abc import Iterable, Sequence

from ledger.core.values import Ref
from ledger.text import series_of
from projections.narration.lines import few_names
from projections.narration.narrative import Link, Phrase, Quoted


def who(actors: Iterable[Ref]) -> str:
    """List Actors with each series in order, so that twelve guards are always `Guard1-12`."""
    series: dict[str, list[str]] = {}
    for actor in actors:
        series.setdefault(series_of(actor.name), []).append(actor.name)
    ordered = (n for names in series.values() for n in sorted(names, key=lambda n: (len(n), n)))
    return few_names(ordered)


def do(actors: Sequence[Ref], singular: str, plural: str) -> str:
    """Return the Actors with the verb that agrees."""
    return f"{who(actors)} {singular if len(actors) == 1 else plural}"


def run_together(sentences: Iterable[Phrase]) -> Phrase:
    """Join sentences into one phrase."""
    joined: list[str | Quoted | Link] = []
    for sentence in sentences:
        for piece in (" ", *sentence) if joined else sentence:
            if isinstance(piece, str) and joined and isinstance(last := joined[-1], str):
                joined[-1] = last + piece
            else:
                joined.append(piece)
    return tuple(joined)

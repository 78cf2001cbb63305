"""Phrases that the parts of a recap share."""

import re
from collections.abc import Iterable, Sequence

from ledger.core.accounts import Account
from ledger.core.values import Ref
from ledger.text import join_words, series_of
from projections.exports.recap.parts import Words
from projections.narration.brief import at_most, briefly
from projections.narration.narrative import Quoted
from projections.narration.sheet_words import the_clock

_MOST_NAMED = 6
_GERUND = re.compile(r"[a-z]*[aeiouy][a-z]*ing\b")


def who(actors: Iterable[Ref]) -> str:
    """Each series is put in order, so that twelve guards are `Guard1-12` however they came."""
    series: dict[str, list[str]] = {}
    for actor in actors:
        series.setdefault(series_of(actor.name), []).append(actor.name)
    ordered = (n for names in series.values() for n in sorted(names, key=lambda n: (len(n), n)))
    with briefly():
        return join_words(at_most(_MOST_NAMED, ordered))


def do(actors: Sequence[Ref], singular: str, plural: str) -> str:
    return f"{who(actors)} {singular if len(actors) == 1 else plural}"


def some(phrases: Sequence[str], most: int) -> str:
    if len(phrases) > most:
        phrases = [*phrases[: most - 1], f"{len(phrases) - most + 1:,} more"]
    return join_words(phrases)


def is_activity(purpose: str) -> bool:
    """Whether it can follow `succeeds at`, as `picking the lock` can."""
    return _GERUND.match(purpose) is not None


def name_of_clock(clock: Account) -> Words:
    return f"{the_clock(clock)} ", Quoted(clock.name)


def length_of(words: Words) -> int:
    """In words of six characters, as some scripts have no spaces."""
    return sum(len(each.text if isinstance(each, Quoted) else each) for each in words) // 6 + 1


def run_together(sentences: Iterable[Words]) -> Words:
    joined: list[str | Quoted] = []
    for sentence in sentences:
        for piece in (" ", *sentence) if joined else sentence:
            if isinstance(piece, str) and joined and isinstance(last := joined[-1], str):
                joined[-1] = last + piece
            else:
                joined.append(piece)
    return tuple(joined)

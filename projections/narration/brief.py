"""The brief form of the short voice, which is what people read in the middle of a game.

Programs rely on the sentences in the JSON, which name every Actor and tell every event. Both forms
come from the same `tell` functions, so the form is set around the telling, as a locale is.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ledger.text import NUMBERED, series_of

_BRIEF = ContextVar("brief", default=False)
_SHORTEST_RANGE = 3


@contextmanager
def briefly() -> Iterator[None]:
    """Also a decorator. Never yield inside it, or the caller's own text would turn brief."""
    token = _BRIEF.set(True)
    try:
        yield
    finally:
        _BRIEF.reset(token)


def is_brief() -> bool:
    return _BRIEF.get()


def _following(name: str) -> str | None:
    found = NUMBERED.fullmatch(name)
    return f"{found[1]}{int(found[2]) + 1}" if found else None


def ranges(names: Iterable[str]) -> list[tuple[str, int]]:
    """Each name or range, such as `Watch1-12`, with the number of Actors that it stands for."""
    runs: list[list[str]] = []
    for name in names:
        if runs and is_brief() and name == _following(runs[-1][-1]):
            runs[-1].append(name)
        else:
            runs.append([name])
    found: list[tuple[str, int]] = []
    for run in runs:
        if len(run) < _SHORTEST_RANGE:
            found += [(name, 1) for name in run]
        else:
            found.append((f"{run[0]}-{run[-1].removeprefix(series_of(run[-1]))}", len(run)))
    return found


def at_most(most: int, names: Iterable[str]) -> list[str]:
    """No more than that many words. The last one counts whoever did not fit."""
    found = ranges(names)
    if len(found) <= most:
        return [text for text, _ in found]
    more = sum(count for _, count in found[most - 1 :])
    return [*(text for text, _ in found[: most - 1]), f"{more} more"]

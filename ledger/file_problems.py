"""Collecting the bad lines of a file, less those that may only follow from an earlier one.

Each line is decided as if the bad ones before it were not there. So whatever is told is the first
error of a shorter file, and gives away no more than running that one would.
"""

import re
from string import digits

from ledger import limits
from ledger.errors import LedgerError, MalformedError, RefusedError
from ledger.notation.amending import PLAIN_VERBS
from ledger.notation.lexer import Word
from ledger.text import counted, key_of, nearest

# Such a line changes only the things that it names, and neither takes a turn nor needs one.
_PREPARING = (
    *("actor", "character", "creature", "spawn", "group", "stash", "card", "ability", "set"),
    *("item", "counter", "clock", "condition", "describe", "note", "hide", "show", *PLAIN_VERBS),
)


def _names_in(text: str) -> set[str]:
    """Return the text's words, each without the number that a member of a series has."""
    return {word.rstrip(digits) for word in re.findall(r"\w+", key_of(text))} - {""}


class FileProblems:
    def __init__(self) -> None:
        self._told: list[LedgerError] = []
        self._names: set[str] = set()  # of all that the bad lines might have made or changed
        self._is_play_lost = False  # a bad line might have moved the play on

    @property
    def is_full(self) -> bool:
        return len(self._told) > limits.PROBLEMS_TOLD

    def add(self, error: LedgerError, words: list[Word]) -> None:
        """Note a line that was not accepted."""
        verb, names = words[0].text.lower(), _names_in(" ".join(word.text for word in words[1:]))
        if not self._told or self._is_its_own_fault(error, verb, names):
            self._told.append(error)
            names -= _names_in(error.unknown_name or "")  # it is as wrong in the next line
        self._names |= names
        is_slip = isinstance(error, MalformedError) and nearest(verb, _PREPARING)
        self._is_play_lost |= not (verb in _PREPARING or is_slip)

    def _is_its_own_fault(self, error: LedgerError, verb: str, names: set[str]) -> bool:
        if isinstance(error, MalformedError):
            return True
        if error.unknown_name is not None:
            return not _names_in(error.unknown_name) <= self._names
        if self._is_play_lost or verb not in _PREPARING or "amends" in names:
            return False
        return not names & self._names & _names_in(error.cause)

    def raise_any(self) -> None:
        """Raise the first problem, if there is one, with the others as its `further` ones."""
        if not self._told:
            return
        first, *others = told = self._told[: limits.PROBLEMS_TOLD]
        if others:
            count = counted(len(told), "problem")
            summary = f"Those are the first {count}" if self.is_full else f"That is {count}"
            first.further = [*others, RefusedError(f"{summary}. Nothing was recorded.")]
        raise first from None

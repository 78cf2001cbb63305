"""A text typed without quotes: where it ends, and whether some of it was meant as notation."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from ledger.errors import AmbiguousError
from ledger.notation.lexer import Word, quote
from ledger.notation.names import ARTICLES
from ledger.text import excerpt, narrow_numbers

_NUMBER = re.compile(r"[+\-\u2212\u2013]?[0-9][0-9.]*")
_PUNCTUATION = ".,:;!-()[]*"
_LIKE_SECRET = ("hidden", "private", "veiled")


def _plain(word: Word) -> str:
    return "" if word.quoted else narrow_numbers(word.text).lower()


def _resembles(word: str, keyword: str) -> bool:
    word = word.strip(_PUNCTUATION)
    return len(word) < 20 and SequenceMatcher(None, word, keyword).ratio() > 0.8


def has_digit(word: str) -> bool:
    return any(character.isdigit() for character in word)


def length_of_text(words: Sequence[Word], clauses: Collection[str]) -> int:
    """Return how many of the words are the text, and not `secret` or `amends N` after it."""
    if words[0].quoted:
        return 1
    plain = [_plain(word) for word in words]
    end = len(plain)
    while end > 1:
        if "secret" in clauses and plain[end - 1] == "secret":
            end -= 1
        elif "amends" in clauses and end > 2 and _is_amends(plain[end - 2], plain[end - 1]):
            end -= 2
        else:
            break
    return end


def _is_amends(word: str, following: str) -> bool:
    return word == "amends" and bool(_NUMBER.fullmatch(following))


def joined(words: Sequence[Word]) -> str:
    text = " ".join(f'"{word.text}"' if word.quoted else word.text for word in words)
    return text.replace('" ,', '",')  # the lexer parts a comma from the quote before it


def shown(words: Sequence[Word]) -> str:
    """Return the words in quotes, as a refusal offers them."""
    text = words[0].text if len(words) == 1 else joined(words)
    return quote(text) if len(text) <= 200 else '"..."'


def check_secrecy(words: Sequence[Word], length: int, clauses: Collection[str]) -> None:
    """Refuse to guess whether `secret`, at either end of several words, is one of them."""
    if "secret" not in clauses:
        if may_ask_for_secrecy(text := words[:length]):
            raise AmbiguousError(
                '"secret" could ask for secrecy, which this line does not offer. '
                f"If it is part of the text, write {shown(text)}. For a secret: note TEXT secret"
            )
        return
    first, last = _plain(words[0]), _plain(words[length - 1])
    if length < len(words) and _plain(words[length]) == "secret":
        doubtful, whole, rest = words[length], words[: length + 1], words[:length]
    elif _resembles(last, "secret") or last in _LIKE_SECRET:
        doubtful, whole, rest = words[length - 1], words[:length], words[: length - 1]
    elif _resembles(first, "secret"):
        doubtful, whole, rest = words[0], words[:length], words[1:length]
    else:
        return
    raise AmbiguousError(
        f"{excerpt(doubtful.text)} could be part of the text, or ask for secrecy. "
        f"Write {shown(rest)} secret to keep it secret, or {shown(whole)} for all to read."
    )


def may_ask_for_secrecy(words: Sequence[Word]) -> bool:
    """Return whether a title ends as `the ambush secret` does. `The Secret` is plainly a title."""
    if len(words) < 2 or words[0].quoted:
        return False
    return words[-1] == Word("secret") and _plain(words[-2]) not in ARTICLES


def check_amends(words: Sequence[Word]) -> None:
    """Refuse a text that holds an `amends` gone wrong, such as `amend 3`."""
    for word, following in pairwise(words):
        if _resembles(_plain(word), "amends") and has_digit(_plain(following)):
            raise AmbiguousError(
                f"{excerpt(joined([word, following]))} could be part of the text, or name an entry "
                f"to amend. Write {shown(words)} for the text, or end the line with: amends ENTRY"
            )

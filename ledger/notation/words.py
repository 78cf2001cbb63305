"""Reading a line's words in order, while writing down their canonical form."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from ledger import limits
from ledger.core.draft import LATEST_RULES
from ledger.core.secrets import RESERVED_NAMES
from ledger.errors import AmbiguousError, LimitError, MalformedError, RefusedError
from ledger.notation.lexer import Word, is_bare, quote
from ledger.text import UNPRINTABLE, excerpt, join_words, key_of, nearest, tidy

_NUMBER = re.compile(r"([+\-\u2212\u2013]?)([0-9]+)")
_LOOKS_NUMERIC = re.compile(r"[+\-\u2212\u2013?0-9].*|x[0-9]+|.*,.*", re.IGNORECASE)
ANY_OTHER = "*"


def to_number(digits: str, limit: int = limits.NUMBER) -> int:
    digits = digits.lstrip("0") or "0"
    if len(digits) > 20 or int(digits) > limit:
        raise LimitError(f"The limit for a number is {limit:,}, and this is {excerpt(digits, 20)}.")
    return int(digits)


def checked_name(text: str, *, commas: bool = False) -> str:
    name = tidy(text)
    limits.enforce(len(name), limits.NAME_CHARACTERS, "characters in a name")
    if not name:
        raise MalformedError("A name cannot be empty.")
    if UNPRINTABLE.search(name):
        raise MalformedError(f"The name {excerpt(name)} holds a control character. Remove it.")
    if "," in name and not commas:
        raise MalformedError(f"The name {excerpt(name)} holds a comma, which joins names. Drop it.")
    if key_of(name) in RESERVED_NAMES:
        raise RefusedError(f"{name} is a viewer, so it cannot be a name. Choose another.")
    return name


def match_name(
    text: str, names: Iterable[str], what: str, *, exact: bool, rule: str | None = None
) -> str:
    """The name that the text means: itself, or outside a file the only one that it begins."""
    key, by_key = key_of(text), {key_of(name): name for name in names}
    if key in by_key:
        return by_key[key]
    begun = [name for other, name in by_key.items() if key and other.startswith(key)]
    if len(begun) == 1 and not exact:
        return begun[0]
    if len(begun) > 1 and not exact:
        more = [f"{len(begun) - 6} more"] if len(begun) > 6 else []
        raise AmbiguousError(
            f"{excerpt(text)} could be {join_words(begun[:6] + more, 'or')}. Type more of the name."
        )
    if close := nearest(text, by_key.values()):
        way_out = f"Did you mean {join_words(close, 'or')}?"
    elif by_key:
        known = list(by_key.values())
        way_out = f"Choose from {', '.join(known[:14])}{', ...' if len(known) > 14 else '.'}"
    else:
        way_out = "There is none to choose from yet."
    cited = f" ({rule})" if rule else ""
    raise RefusedError(f"{excerpt(text)} is not {what}{cited}. {way_out}", rule=rule)


class Words:
    def __init__(
        self,
        words: list[Word],
        *,
        usage: str,
        keywords: Collection[str],
        from_file: bool,
        rules: int = LATEST_RULES,
    ) -> None:
        self._words = words
        self._at = 1
        self._usage = usage
        self._keywords = keywords
        self.from_file = from_file
        self.rules = rules  # an audit reads a stored line as the version that recorded it did
        self.said = [words[0].text.lower()]
        self.remarks: list[str] = []
        self.is_echoed = False

    def remark(self, text: str) -> None:
        """Said once to whoever sent the line. It is not stored."""
        self.remarks.append(text)

    def echo(self) -> None:
        """Show the sender the canonical line, as it differs in substance from theirs."""
        self.is_echoed = True

    def malformed(self, cause: str) -> MalformedError:
        return MalformedError(f"{cause} Write: {self._usage}")

    def more(self) -> bool:
        return self._at < len(self._words)

    def peek(self, ahead: int = 0) -> str:
        """A coming word in lower case, or "" if it is quoted and so cannot be a keyword."""
        at = self._at + ahead
        if at >= len(self._words) or self._words[at].quoted:
            return ""
        return self._words[at].text.lower()

    def left(self) -> int:
        return len(self._words) - self._at

    def coming(self) -> list[Word]:
        return self._words[self._at :]

    def read_instead(self, words: list[Word]) -> None:
        """Put these in place of the coming words, to write a short form out."""
        self._words = [*self._words[: self._at], *words]

    def take(self, what: str) -> Word:
        if not self.more():
            raise self.malformed(f"The line ends where {what} should be.")
        self._at += 1
        return self._words[self._at - 1]

    def unexpected(self, what: str) -> MalformedError:
        return self.malformed(f"{excerpt(self.take(what).text)} stands where {what} should be.")

    def finish(self) -> None:
        if self.more():
            hint = " A text of several words needs quotes." if self.said[-1][-1] == '"' else ""
            raise self.malformed(f"{excerpt(self.take('').text)} is not understood here.{hint}")

    def spelled(self, name: str) -> str:
        plain = is_bare(name) and not _LOOKS_NUMERIC.fullmatch(name)
        return name if plain and name.lower() not in self._keywords else quote(name)

    def say_name(self, name: str) -> str:
        self.said.append(self.spelled(name))
        return name

    def flag(self, *keywords: str) -> str | None:
        if (word := self.peek()) not in keywords:
            return None
        self._at += 1
        self.said.append(word)
        return word

    def keyword(self, *keywords: str) -> str:
        if (word := self.flag(*keywords)) is None:
            raise self.unexpected(join_words(keywords, "or"))
        return word

    def at_number(self, ahead: int = 0) -> bool:
        return bool(_NUMBER.fullmatch(self.peek(ahead)))

    def number(self, what: str = "a number", limit: int = limits.NUMBER) -> int:
        found = _NUMBER.fullmatch(self.peek())
        if not found or found[1] not in ("", "+"):
            raise self.unexpected(f"{what}, 0 or more," if found else what)
        self._at += 1
        self.said.append(str(value := to_number(found[2], limit)))
        return value

    def signed(self, what: str = "a number such as +2 or -1") -> int:
        if not (found := _NUMBER.fullmatch(self.peek())):
            raise self.unexpected(what)
        self._at += 1
        value = to_number(found[2]) * (1 if found[1] in ("", "+") else -1)
        self.said.append(f"{value:+}")
        return value

    def entry(self) -> int:
        return self.number("an entry number", limits.ENTRY_NUMBER)

    def text(self, what: str) -> str:
        text = self.take(what).text
        limits.enforce(len(text), limits.TEXT_CHARACTERS, "characters in a text")
        if not text.strip():
            raise self.malformed(f"{what.capitalize()} cannot be empty.")
        self.said.append(quote(text))
        return text

    def optional_text(self, what: str) -> str | None:
        return self.text(what) if self.more() else None

    def new_name(self, what: str, *, commas: bool = False) -> str:
        return self.say_name(checked_name(self.take(what).text, commas=commas))

    def match(self, text: str, names: Iterable[str], what: str, rule: str | None = None) -> str:
        return match_name(text, names, what, exact=self.from_file, rule=rule)

    def choose(self, names: Iterable[str], what: str, rule: str | None = None) -> str:
        return self.say_name(self.match(self.take(what).text, names, what, rule))

    def comma_list(self, what: str, *, split_quoted: bool = True) -> list[str]:
        """Names joined by commas, with or without spaces around the commas."""
        pieces: list[str | None] = []  # None is a comma
        while not pieces or pieces[-1] is None or self.peek().startswith(","):
            word = self.take(what)
            split = re.split("(,)", word.text) if split_quoted or not word.quoted else [word.text]
            pieces += [None if p == "," else p for p in split if p.strip() or len(split) == 1]
        names = [piece for piece in pieces if piece is not None]
        if len(pieces) != 2 * len(names) - 1:
            raise self.malformed("A comma has no name beside it.")
        return names

    def say_list(self, names: Iterable[str]) -> None:
        self.said.append(",".join(map(self.spelled, names)))

    def choose_several(
        self, names: Collection[str], what: str, rule: str | None = None, *, commas: bool = False
    ) -> list[str]:
        typed = self.comma_list(what, split_quoted=not commas)
        chosen = [self.match(text, names, what, rule) for text in typed]
        self.say_list(chosen)
        return chosen

    def clauses(self, readers: Mapping[str, Callable[[], Any] | None]) -> dict[str, Any]:
        """Read keyword clauses in any order; the canonical line has them in the readers' order.

        A reader of None makes a flag. The reader under ANY_OTHER is offered every other word:
        it returns None to decline, or a number that sorts what it read among its like.
        """
        found: dict[str, Any] = {}
        fragments: list[tuple[int, int, list[str]]] = []
        places, before = list(readers), self.said
        while self.more():
            self.said, word = [], self.peek()
            if word in readers and word != ANY_OTHER:
                if word in found:
                    raise self.malformed(f"{word} is given twice.")
                self.flag(word)
                read = readers[word]
                found[word] = read() if read else True
                fragments.append((places.index(word), 0, self.said))
            elif (other := readers.get(ANY_OTHER)) and (rank := other()) is not None:
                fragments.append((places.index(ANY_OTHER), rank, self.said))
            else:
                break
        fragments.sort(key=lambda fragment: fragment[:2])
        self.said = before + [word for *_, words in fragments for word in words]
        return found

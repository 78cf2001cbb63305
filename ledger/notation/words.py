"""Reading a line's words in order, while writing down their canonical form."""

import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from typing import Any

from ledger import limits
from ledger.core.draft import LATEST_RULES
from ledger.errors import AmbiguousError, LimitError, MalformedError, Remark, TypingHint
from ledger.lookalikes import check_visible
from ledger.notation import texts
from ledger.notation.lexer import SplitLine, Word, is_bare, quote
from ledger.notation.names import beginning_with, checked_name, match_name, with_word
from ledger.similarity import mistaken_for
from ledger.text import excerpt, join_words, key_of, narrow_numbers

_NUMBER = re.compile(r"([+\-\u2212\u2013]?)([0-9]+)")
_LOOKS_NUMERIC = re.compile(r"[+\-\u2212\u2013?0-9].*|x[0-9]+|.*,.*", re.IGNORECASE)
# As a new name, each of these is more likely to be a clause whose name was left out.
_LIKE_A_CLAUSE = re.compile(r"secret|open|replace|[x\u00d7+\-\u2212\u2013]?[0-9]+")
ANY_OTHER = "*"


def to_number(digits: str, limit: int = limits.NUMBER) -> int:
    digits = digits.lstrip("0") or "0"
    if len(digits) > 20 or int(digits) > limit:
        raise LimitError(f"The limit for a number is {limit:,}, and this is {excerpt(digits, 20)}.")
    return int(digits)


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
        self._comment = words.comment if isinstance(words, SplitLine) else ""
        self._at = 1
        self._usage = usage
        self._keywords = keywords
        self.from_file = from_file
        self.rules = rules  # an audit reads a stored line as the version that recorded it did
        self.verb = words[0].text.lower()
        self.said = [self.verb]
        self.remarks: list[Remark] = []
        self.is_echoed = False
        self._given: set[tuple[object, str]] = set()
        self._confirmed: set[str] = set()  # the keys of the names that `check_meant` let pass

    def remark(self, text: Remark) -> None:
        """Tell the sender something. It is not stored."""
        self.remarks.append(text)

    def echo(self) -> None:
        """Show the sender the canonical line, as it differs in substance from theirs."""
        self.is_echoed = True

    def malformed(self, cause: str) -> MalformedError:
        return MalformedError(cause, TypingHint(f"Write: {self._usage}"))

    def more(self) -> bool:
        return self._at < len(self._words)

    def peek(self, ahead: int = 0) -> str:
        """Return a coming word in lower case, or "" if it is quoted or `#1`, and so no keyword."""
        at = self._at + ahead
        if at >= len(self._words) or self._words[at].quoted or self._words[at].text[:1] == "#":
            return ""
        word = self._words[at].text.lower()
        return word if word.isascii() else self._narrow(word)

    def _narrow(self, word: str) -> str:
        return narrow_numbers(word) if self.rules >= 2 else word

    def left(self) -> int:
        return len(self._words) - self._at

    def coming(self) -> list[Word]:
        return self._words[self._at :]

    def count_until(self, ends: Callable[[int], bool], least: int = 1) -> int:
        """Return how many words come before the one at which `ends` holds, or before the end."""
        return next(filter(ends, range(least, self.left())), self.left())

    def read_instead(self, words: list[Word]) -> None:
        """Put these in place of the coming words, to write a short form out."""
        self._words = [*self._words[: self._at], *words]

    def take(self, what: str) -> Word:
        if not self.more():
            raise self.malformed(f"The line ends where {what} should be.")
        word = self._words[self._at]
        if word.text[:1] == "#" and not word.quoted:
            raise MalformedError(
                f'{excerpt(word.text)} begins no comment. Put a name in quotes, as in "Grunt #1". '
                "For a comment, put a space after the #."
            )
        self._at += 1
        return word

    def unexpected(self, what: str) -> MalformedError:
        return self.malformed(f"{excerpt(self.take(what).text)} stands where {what} should be.")

    def finish(self) -> None:
        if self.more():
            hint = " A text of several words needs quotes." if self.said[-1][-1] == '"' else ""
            raise self.malformed(f"{excerpt(self.take('').text)} is not understood here.{hint}")
        if self._comment_is_joined() and texts.has_digit(self._comment):
            raise AmbiguousError(
                f"{excerpt(self._comment)} could be the rest of the line, or a comment. Put a name "
                "that holds a # in quotes. For a comment, put a space after the #."
            )

    def _comment_is_joined(self) -> bool:
        """Return whether it begins as in `Grunt #A`. In a file, that is one style of comment."""
        return not self.from_file and bool(re.match(r"#\w", self._comment))

    def check_meant(self, word: Word, doubt: str) -> None:
        """Refuse a name that may be a slip, unless it is in quotes. The record then keeps them."""
        if self.rules < 3:
            return
        if not word.quoted:
            name = quote(word.text)
            raise AmbiguousError(
                f"{doubt} If you do mean that name, write {name}, or on the command line '{name}'."
            )
        self._confirmed.add(key_of(word.text))

    def check_once(self, name: str, part: object = None) -> None:
        """Refuse a name that has been given before in the line, or in this part of it."""
        if (part, key_of(name)) in self._given:
            raise self.malformed(f"{name} is given twice.")
        self._given.add((part, key_of(name)))

    def check_new(self, word: Word, names: Iterable[str], what: str) -> None:
        """Refuse a new name that is very like one of these, as `check_meant` does."""
        if close := mistaken_for(word.text, names):
            guess = f"Did you mean {join_words(close, 'or')}?"
            self.check_meant(word, f"{excerpt(word.text)} would be a new {what}. {guess}")

    def spelled(self, name: str) -> str:
        plain = is_bare(name) and not _LOOKS_NUMERIC.fullmatch(self._narrow(name))
        is_doubtful = name.lower() in self._keywords or key_of(name) in self._confirmed
        return name if plain and not is_doubtful else quote(name)

    def say_name(self, name: str) -> str:
        self.said.append(self.spelled(name))
        return name

    def flag(self, *keywords: str) -> str | None:
        if (word := self.peek()) not in keywords:
            return None
        self._at += 1
        self.said.append(word)
        return word

    def skip(self, word: str) -> bool:
        """Take this word if it comes next, and leave it out of the record."""
        is_next = self.peek() == word
        self._at += is_next
        return is_next

    def keyword(self, *keywords: str) -> str:
        if (word := self.flag(*keywords)) is None:
            raise self.unexpected(join_words(keywords, "or"))
        return word

    def at_number(self, ahead: int = 0) -> bool:
        return bool(_NUMBER.fullmatch(self.peek(ahead)))

    def at_signed(self, ahead: int = 0) -> bool:
        """Return whether a coming word is a number with a sign."""
        return self.at_number(ahead) and not self.peek(ahead).isdecimal()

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
        """Read one word, or one quoted string."""
        word = self.take(what)
        if not word.quoted and self.peek() and self.peek() not in self._keywords:
            self.echo()  # the next word may have been meant as more of the text
        return self._say_text(word.text, what)

    def _say_text(self, text: str, what: str) -> str:
        limits.enforce(len(text), limits.TEXT_CHARACTERS, "characters in a text")
        if not text.strip():
            raise self.malformed(f"{what.capitalize()} cannot be empty.")
        self.said.append(quote(text))
        return text

    def last_text(self, what: str, *clauses: str) -> str:
        """Read a text that only `clauses` can follow, and that therefore needs no quotes."""
        if not (rest := self.coming()):
            raise self.unexpected(what)
        length = texts.length_of_text(rest, clauses)
        words = rest[:length]
        if length > 1:
            self._check_bare_text(rest, length, clauses)
        self._at += length
        has_clause_words = self.more() or any(word.text.lower() in clauses for word in words)
        if not words[0].quoted and (has_clause_words if length > 1 else self.peek() == "secret"):
            self.echo()  # it shows where the text ended
        return self._say_text(words[0].text if length == 1 else texts.joined(words), what)

    def _check_bare_text(self, rest: list[Word], length: int, clauses: Collection[str]) -> None:
        texts.check_secrecy(rest, length, clauses)
        if "amends" in clauses:
            texts.check_amends(rest[:length])
        if self._comment and ("secret" in clauses or self._comment_is_joined()):
            raise AmbiguousError(
                f"{excerpt(self._comment)} could be part of the text, or a comment. "
                "Put the text in quotes, with the # inside them or after them."
            )

    def take_name(self, what: str, *, commas: bool = False) -> str:
        word = self.take(what)
        name = checked_name(word.text, commas=commas)
        if _LIKE_A_CLAUSE.fullmatch(self._narrow(name).lower()):
            self.check_meant(word, f"{excerpt(name)} stands where {what} should be.")
        if self.rules >= 2:
            check_visible(name)
        return name

    def take_spelling(self, names: Iterable[str], *, but_last: int = 0) -> str | None:
        """Take the longest name of several words that comes next with no quotes, if one does."""
        by_key = {key_of(name): name for name in names if " " in name}
        longest = max((len(key.split()) for key in by_key), default=0)
        for length in range(min(longest, self.left() - but_last), 1, -1):
            words = [self.peek(ahead) for ahead in range(length)]
            if all(words) and (name := by_key.get(key_of(" ".join(words)))):
                self._at += length
                self.echo()
                return name
        return None

    def quote_spelling(self, names: Iterable[str], *, but_last: int = 0) -> None:
        """Make one quoted word of the name that `take_spelling` finds, to be read next."""
        if name := self.take_spelling(names, but_last=but_last):
            self.read_instead([Word(name, quoted=True), *self.coming()])

    def new_name(self, what: str) -> str:
        return self.say_name(self.take_name(what))

    def new_actor_name(self, what: str) -> str:
        """Read the name of a new Actor or group. It can hold a comma only in quotes."""
        if "," in self.peek():
            raise MalformedError(
                f"{excerpt(self.take(what).text)} holds a comma, which joins names. "
                "Give one name here, in quotes if the comma is part of it."
            )
        return self.say_name(self.take_name(what, commas=True))

    def match(self, text: str, names: Iterable[str], what: str, rule: str | None = None) -> str:
        names = list(names)
        name = match_name(text, names, what, exact=self.from_file, rule=rule)
        if key_of(name) != key_of(text) and self._may_surprise(text, name, names):
            self.echo()
        return name

    def _may_surprise(self, text: str, name: str, names: list[str]) -> bool:
        """Return whether the name is anything but the plain completion of the text."""
        return (
            not beginning_with(text, [name])
            or text.lower() in self._keywords  # `and`, taken for Andre
            or any(other != name for other in with_word(text, names, whole=True))
            or bool(with_word(self.peek(), [name], whole=True))  # Old Tom, with no quotes
        )

    def choose(self, names: Iterable[str], what: str, rule: str | None = None) -> str:
        return self.say_name(self.match(self.take(what).text, names, what, rule))

    def choose_spaced(self, names: Collection[str], what: str, rule: str) -> str:
        """Read one of the names, where a name of several words needs no quotes."""
        name = self.take_spelling(names) or self.match(self.take(what).text, names, what, rule)
        self.said.append(self.spelled_among(name, names))
        return name

    def spelled_among(self, name: str, names: Iterable[str]) -> str:
        """Spell the name, in quotes if with the next word it could be read as a longer one."""
        longer = any(key_of(other).startswith(f"{key_of(name)} ") for other in names)
        return quote(name) if longer else self.spelled(name)

    def comma_list(self, what: str, is_one_name: Callable[[str], bool] | None = None) -> list[str]:
        """Take names joined by commas, with or without spaces around the commas.

        A quoted word is split too, as a shell quotes "A, B", unless `is_one_name` says otherwise.
        """
        pieces: list[str | None] = []  # None is a comma
        while not pieces or pieces[-1] is None or self.peek().startswith(","):
            word = self.take(what)
            whole = word.quoted and is_one_name is not None and is_one_name(word.text)
            split = [word.text] if whole else re.split("(,)", word.text)
            pieces += [None if p == "," else p for p in split if p.strip() or len(split) == 1]
        names = [piece for piece in pieces if piece is not None]
        if len(pieces) != 2 * len(names) - 1:
            raise self.malformed("A comma has no name beside it.")
        return names

    def say_list(self, names: Iterable[str]) -> None:
        self.said.append(",".join(map(self.spelled, names)))

    def clauses(
        self,
        readers: Mapping[str, Callable[[], Any] | None],
        defaults: Mapping[str, Callable[[], Any]] | None = None,
    ) -> dict[str, Any]:
        """Read keyword clauses in any order; the canonical line has them in the readers' order.

        A reader of None makes a flag. The reader under ANY_OTHER is offered every other word:
        it returns None to decline, or a number that sorts what it read among its like.
        One of the `defaults` is called for a clause that is left out, and may write it in.
        """
        found: dict[str, Any] = {}
        fragments: list[tuple[int, int, list[str]]] = []
        places, before, these_clauses = list(readers), self.said, object()
        while self.more():
            self.said, word = [], self.peek()
            if word in readers and word != ANY_OTHER and not self._names_a_bonus(word, readers):
                self.check_once(word, these_clauses)
                self.flag(word)
                read = readers[word]
                found[word] = read() if read else True
                fragments.append((places.index(word), 0, self.said))
            elif (other := readers.get(ANY_OTHER)) and (rank := other()) is not None:
                fragments.append((places.index(ANY_OTHER), rank, self.said))
            else:
                break
        for word, default in (defaults or {}).items():
            if word not in found:
                self.said = []
                found[word] = default()
                fragments.append((places.index(word), 0, self.said))
        fragments.sort(key=lambda fragment: fragment[:2])
        self.said = before + [word for *_, words in fragments for word in words]
        return found

    def _names_a_bonus(self, word: str, readers: Container[str]) -> bool:
        """Return whether `open` or `replace` is a card's or a modifier's name, as in `open +1`."""
        return word in ("open", "replace") and ANY_OTHER in readers and self.at_number(1)

"""Reading a line's words in order, while writing down their canonical form."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from ledger import limits
from ledger.core.draft import LATEST_RULES
from ledger.errors import AmbiguousError, LimitError, MalformedError
from ledger.lookalikes import check_visible
from ledger.notation import texts
from ledger.notation.lexer import SplitLine, Word, is_bare, quote
from ledger.notation.names import beginning_with, checked_name, match_name, with_word
from ledger.text import excerpt, join_words, key_of, narrow_numbers

_NUMBER = re.compile(r"([+\-\u2212\u2013]?)([0-9]+)")
_LOOKS_NUMERIC = re.compile(r"[+\-\u2212\u2013?0-9].*|x[0-9]+|.*,.*", re.IGNORECASE)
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
        word = self._words[at].text.lower()
        return word if word.isascii() else self._narrow(word)

    def _narrow(self, word: str) -> str:
        return narrow_numbers(word) if self.rules >= 2 else word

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
        if self._comment_may_be_a_slip():
            self.remark(
                f"{excerpt(self._comment)} is a comment, and was left out. "
                "A name or a text that holds a # needs quotes."
            )

    def _comment_may_be_a_slip(self) -> bool:
        """As in `Grunt #1`. In a file, #words like these are just one style of comment."""
        return bool(re.match(r"#\d" if self.from_file else r"#(\w| \d)", self._comment))

    def spelled(self, name: str) -> str:
        plain = is_bare(name) and not _LOOKS_NUMERIC.fullmatch(self._narrow(name))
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
        """One word, or one quoted string."""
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

    def last_text(self, what: str, *clauses: str, is_reason: bool = False) -> str:
        """A text that only `clauses` can follow, and that therefore needs no quotes."""
        rest = self._words[self._at :]
        if not rest or (length := texts.length_of_text(rest, clauses)) == 1:
            return self._one_word_text(what, is_reason=is_reason)
        words = rest[:length]
        texts.check_secrecy(rest, length, clauses)
        if stray := texts.stray_clause(words, clauses, self._keywords, is_reason=is_reason):
            raise texts.stray_clause_refusal(stray, words, self._usage)
        if self._comment and ("secret" in clauses or self._comment_may_be_a_slip()):
            raise AmbiguousError(
                f"{excerpt(self._comment)} could be part of the text, or a comment. "
                "Put the text in quotes, with the # inside them or after them."
            )
        self._at += length
        if is_reason or self.more() or any(word.text.lower() in clauses for word in words):
            self.echo()
        return self._say_text(texts.joined(words), what)

    def _one_word_text(self, what: str, *, is_reason: bool) -> str:
        word = self.take(what)
        if texts.looks_like_notation(word, self._keywords, numbers=is_reason):
            self._remark_on_plain_use(word, what)
        elif not word.quoted and self.peek() == "secret":  # as in: note top secret
            self.echo()
        return self._say_text(word.text, what)

    def _remark_on_plain_use(self, word: Word, what: str) -> None:
        self.remark(f"{excerpt(word.text)} was taken as {what}, and does nothing else.")

    def optional_text(self, what: str) -> str | None:
        """The reason that may end a line."""
        return self.last_text(what, is_reason=True) if self.more() else None

    def take_name(self, what: str, *, commas: bool = False) -> str:
        word = self.take(what)
        name = checked_name(word.text, commas=commas)
        if not word.quoted and self.spelled(name) != name and "," not in name:
            self._remark_on_plain_use(word, what)  # as in: item Mira secret
        if self.rules >= 2:
            check_visible(name)
        return name

    def take_spelling(self, names: Iterable[str], *, but_last: int = 0) -> str | None:
        """The longest name of several words that comes next with no quotes, if one does."""
        by_key = {key_of(name): name for name in names if " " in name}
        longest = max((len(key.split()) for key in by_key), default=0)
        for length in range(min(longest, self.left() - but_last), 1, -1):
            words = [self.peek(ahead) for ahead in range(length)]
            if all(words) and (name := by_key.get(key_of(" ".join(words)))):
                self._at += length
                self.echo()
                return name
        return None

    def new_name(self, what: str, *, commas: bool = False) -> str:
        return self.say_name(self.take_name(what, commas=commas))

    def new_actor_name(self, what: str) -> str:
        """Or a group's. Outside quotes, a comma is more likely an attempt at a list."""
        if "," in self.peek():
            raise MalformedError(
                f"{excerpt(self.take(what).text)} holds a comma, which joins names. "
                "Give one name here, in quotes if the comma is part of it."
            )
        return self.new_name(what, commas=True)

    def match(self, text: str, names: Iterable[str], what: str, rule: str | None = None) -> str:
        names = list(names)
        name = match_name(text, names, what, exact=self.from_file, rule=rule)
        if key_of(name) != key_of(text) and self._may_surprise(text, name, names):
            self.echo()
        return name

    def _may_surprise(self, text: str, name: str, names: list[str]) -> bool:
        """Whether the name is anything but the plain completion of the text."""
        return (
            not beginning_with(text, [name])
            or text.lower() in self._keywords  # `and`, taken for Andre
            or any(other != name for other in with_word(text, names, whole=True))
            or bool(with_word(self.peek(), [name], whole=True))  # Old Tom, with no quotes
        )

    def choose(self, names: Iterable[str], what: str, rule: str | None = None) -> str:
        return self.say_name(self.match(self.take(what).text, names, what, rule))

    def choose_spaced(self, names: Collection[str], what: str, rule: str) -> str:
        """As `choose`, where a name of several words needs no quotes."""
        name = self.take_spelling(names) or self.match(self.take(what).text, names, what, rule)
        self.said.append(self.spelled_among(name, names))
        return name

    def spelled_among(self, name: str, names: Iterable[str]) -> str:
        """In quotes, if with the next word it could be read back as a longer name."""
        longer = any(key_of(other).startswith(f"{key_of(name)} ") for other in names)
        return quote(name) if longer else self.spelled(name)

    def comma_list(self, what: str, is_one_name: Callable[[str], bool] | None = None) -> list[str]:
        """Names joined by commas, with or without spaces around the commas.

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

    def choose_several(self, names: Collection[str], what: str) -> list[str]:
        chosen = [self.match(text, names, what) for text in self.comma_list(what)]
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

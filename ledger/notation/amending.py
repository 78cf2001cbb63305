"""`amend`: the line that `whatif --apply` records."""

from collections.abc import Callable, Container, Iterator
from functools import partial

from ledger.core.draft import Draft, Intent
from ledger.core.events.amendments import Supposition
from ledger.core.rules.amendments import Amend
from ledger.errors import MalformedError, Suggestion
from ledger.notation.grammar import Many, Maybe, OneOf, Phrase
from ledger.notation.lexer import Word, quote, split
from ledger.notation.reader import AnyReader
from ledger.notation.slots import ENTRY, Text
from ledger.notation.verb import Verb
from ledger.text import excerpt, join_words

# The verbs that only move balances. An entry of one is *plain*: another line can take its place.
PLAIN_VERBS = (
    *("damage", "heal", "spend", "refund", "rest", "treat"),
    *("counter", "gain", "pay", "share", "tick", "item", "give", "lose"),
)
SUPPOSED = OneOf([Text("LINE"), Many(Text("LINE"))], "none")


def amend_line(supposed: dict[int, Supposition], secrecy: str, today: list[str]) -> str:
    """Write the line. `secrecy` is `secret`, `open` or empty."""

    def listed(lines: Supposition) -> str:
        return " ".join(map(quote, lines)) or "none"

    entries = " and ".join(f"{entry} {listed(lines)}" for entry, lines in supposed.items())
    return " ".join(filter(None, ["amend", entries, secrecy, "today", listed(tuple(today))]))


def read_quoted_lines(line: AnyReader) -> Iterator[str]:
    """Read lines that each stand in quotes, or `none`."""
    if line.flag("none"):
        return
    yield line.text("a line in quotes")
    while line.more() and line.coming()[0].quoted:
        yield line.text("a line in quotes")


def _line_of(text: str, verbs: list[str]) -> list[Word]:
    words = split(text)
    if not words or words[0].text not in verbs:
        way_out = f"Begin it with {join_words(verbs, 'or')}."
        raise MalformedError(f"{excerpt(text)} moves no balance. {way_out}")
    return words


def amend_verb(read_inner: Callable[[list[Word], Draft], Intent], verbs: Container[str]) -> Verb:
    """Return the verb. `read_inner` reads one of the lines inside it, with the game's verbs."""
    plain = [verb for verb in (*PLAIN_VERBS, "break") if verb in verbs]

    def read(line: AnyReader) -> Intent:
        supposed: dict[int, Supposition] = {}
        while not supposed or line.flag("and"):
            entry = line.entry()
            supposed[entry] = tuple(read_quoted_lines(line))
        secrecy = line.flag("secret", "open")
        if not line.flag("today"):
            raise MalformedError(
                "This line must say what changes today.",
                Suggestion("To have that worked out: {}", f'whatif {entry} "LINE" --apply'),
            )
        today = tuple(
            partial(read_inner, _line_of(text, plain)) for text in read_quoted_lines(line)
        )
        return Amend(supposed, secrecy == "secret", secrecy == "open", today)

    arguments = Phrase(
        ENTRY,
        SUPPOSED,
        Many("and", ENTRY, SUPPOSED),
        Maybe(OneOf("secret", "open")),
        "today",
        SUPPOSED,
    )
    summary = "Record an amendment as `whatif --apply` has worked it out."
    example = 'amend 7 "gain Mira gold 5" today "pay Mira gold 4"'
    return Verb("amend", arguments, summary, example, read)

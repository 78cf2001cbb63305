"""A verb's usage line, read as a grammar, so that completion cannot drift from the help."""

import re
from collections.abc import Iterator
from functools import cache

from ledger.core.values import Value


class Steps(Value):
    parts: tuple["Part", ...]


class OneOf(Value):
    parts: tuple["Part", ...]


class Clauses(Value):
    """Each may be left out, and they come in any order."""

    once: tuple["Part", ...] = ()
    repeated: tuple["Part", ...] = ()


Part = str | Steps | OneOf | Clauses  # a str is a keyword, a comma, or a PLACEHOLDER

# What the usage lines leave to the reader.
_SPELLED_OUT = (
    (r"\bSIDE\b", "ACTOR [MODIFIER,...] [easy|average|hard|+N] [with ITEM,...]"),
    (r"(CARD STAT N (.*) \[and CARD STAT N) \.\.\.\]", r"\1 \2]"),
    (r"\bCARD STAT N \[STAT N\]", "CARD (STAT N | N) [STAT N | N]"),
    (r"\b(join|leave|pass|withdraw|retire|treat|combat|vs|group NAME) WHO\b", r"\1 WHO..."),
    (r"\b(STAT N|MODIFIER \+N)\.\.\.", r"[\1]..."),
    (r"\bSTAT N\b", "(STAT N | N STAT)"),
    (r"\b(gain|pay|counter) WHO NAME N\b", r"\1 WHO (NAME N | N NAME)"),
    (r"\bN\|until scene\|until session\b", "N | until scene|session"),
    (r"\bfor REASON\b", "[for] REASON"),
    (r"\bspawn ACTOR\b", "spawn SHEET"),
    (r"\bplayer NAME\b", "player PLAYER"),
    (r"\b([A-Z]+)\.\.\.", r"\1 [\1]..."),
    (r"\bWHO\b", "WHO,..."),
    (r"\b([A-Z]+),\.\.\.", r"(\1 [, \1]...)"),
)
_TOKEN = re.compile(r"\]\.\.\.|[\[\]()]|[^\s\[\]()]+")


@cache
def grammar_of(usage: str) -> Part:
    for short, long in _SPELLED_OUT:
        usage = re.sub(short, long, usage)
    return _group(iter(_TOKEN.findall(usage)))[0]


def _group(tokens: Iterator[str]) -> tuple[Part, str]:
    """Up to a closing bracket, which is returned too."""
    forms: list[list[Part]] = [[]]
    while (token := next(tokens, ")")) not in (")", "]", "]..."):
        form = forms[-1]
        if token == "|":
            forms.append([])
        elif token == "(":
            form.append(_group(tokens)[0])
        elif token == "[":
            clause, closing = _group(tokens)
            run = form.pop() if form and isinstance(form[-1], Clauses) else Clauses()
            assert isinstance(run, Clauses)
            if closing == "]":
                form.append(Clauses((*run.once, clause), run.repeated))
            else:
                form.append(Clauses(run.once, (*run.repeated, clause)))
        else:
            form.append(OneOf(tuple(token.split("|"))))
    return OneOf(tuple(Steps(tuple(form)) for form in forms)), token

"""Putting a game's verbs together, with those whose lines hold other lines."""

from collections.abc import Iterable
from typing import Any

from ledger.core.draft import Draft, Intent
from ledger.core.secrets import GM
from ledger.notation.amending import amend_verb
from ledger.notation.as_player import as_verb
from ledger.notation.lexer import Word
from ledger.notation.reader import AnyReader, Reader
from ledger.notation.spawning import SheetWriter, spawn_verb
from ledger.notation.verb import Verb, Verbs


def game_verbs(
    subjects: Iterable[Verbs], keywords: frozenset[str], writer: SheetWriter[Any, Any]
) -> dict[str, Verb]:
    """Return the verbs of these subjects, with `spawn`, `amend` and `as`."""
    verbs = {name: verb for subject in subjects for name, verb in subject.items()}

    def read_inner(words: list[Word], draft: Draft, author: str = GM) -> Intent:
        verb = verbs[words[0].text]
        line: AnyReader = Reader(
            words,
            draft.table,
            author=author,
            usage=verb.usage,
            keywords=keywords,
            from_file=True,
            rules=draft.rules,
        )
        intent = verb.read(line)
        line.finish()
        return intent

    return {
        **verbs,
        "spawn": spawn_verb(writer, read_inner),
        "amend": amend_verb(read_inner, verbs),
        "as": as_verb(read_inner),
    }

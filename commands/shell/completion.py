"""Tab completion, for lines of the notation and for commands."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from typer import Context
from typer.core import TyperGroup, TyperOption

from commands.cli.index import COMMANDS
from commands.shell.lines import NOT_HERE, OWN_WORDS, without_program
from commands.shell.no_dice import NoDiceVocabulary
from commands.shell.state import ShellState
from commands.shell.two_d6 import TwoD6Vocabulary
from commands.shell.usage import grammar_of
from commands.shell.vocabulary import AnyVocabulary, Vocabulary
from commands.shell.walk import Walk
from ledger.core.secrets import RESERVED_NAMES
from ledger.errors import LedgerError
from ledger.games import game_of
from ledger.notation.lexer import Word, is_bare, quote, split
from ledger.text import escape_controls, key_of
from projections.seen import Moment

_VOCABULARIES: dict[str, type[AnyVocabulary]] = {
    "no-dice": NoDiceVocabulary,
    "2d6": TwoD6Vocabulary,
}
_QUOTES = '"\u201c\u201d\u201e'
# As the lexer splits, except that a comma is a word and the last quote may still be open.
_PIECE = re.compile(
    rf"[{_QUOTES}](?:[^{_QUOTES}\\]|\\.?)*+(?P<closed>[{_QUOTES}])?|,|[^\s,{_QUOTES}]+"
)
_LONGEST = 400  # characters; a longer line is prose, or a paste
Offer = tuple[str, str]  # a word, and how it is typed


def _pieces(text: str) -> tuple[list[Word], str]:
    """The words that are finished, and the one under the cursor as far as it has been typed."""
    pieces = [found[0] for found in _PIECE.finditer(text)]
    unfinished = pieces and pieces[-1] != "," and text.endswith(pieces[-1])
    begun = pieces.pop() if unfinished else ""
    if any(piece.startswith("#") for piece in (*pieces, begun)):
        raise LedgerError("A comment has no completions.")
    return [word for piece in pieces for word in split(piece)], begun


def _quoted(names: Iterable[str]) -> list[Offer]:
    return [(name, name if is_bare(name) else quote(name)) for name in names]


def _paths(begun: str) -> list[str]:
    folder = begun[: begun.rfind("/") + 1]
    try:
        found = sorted(Path(folder).expanduser().iterdir())
        shown = (path for path in found if not path.name.startswith("."))
        return [folder + path.name + ("/" if path.is_dir() else "") for path in shown]
    except (OSError, RuntimeError, ValueError):
        return []


def usage_hint(text: str, moment: Moment | None) -> str:
    name, space, _ = without_program(text[:_LONGEST]).lstrip().lower().partition(" ")
    verb = game_of(moment.system).verbs.get(name) if moment else None
    if space and verb:
        return verb.usage
    return COMMANDS[name].summary if space and name in COMMANDS else ""


class LineCompleter(Completer):
    def __init__(self, state: ShellState, program: TyperGroup) -> None:
        self._state, self._program = state, program
        self._kept: AnyVocabulary | None = None

    @property
    def _vocabulary(self) -> AnyVocabulary | None:
        if (moment := self._state.moment) is None:
            return None
        if self._kept is None or self._kept.moment is not moment:
            self._kept = _VOCABULARIES.get(moment.system, Vocabulary)(moment)
        return self._kept

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text = without_program(document.text_before_cursor)
        if len(text) > _LONGEST or not (text or event.completion_requested):
            return
        try:
            words, typed = _pieces(text)
        except LedgerError:
            return
        begun = typed.strip(_QUOTES).replace('\\"', '"')
        for word, spelled in dict.fromkeys(self._offers(words, begun)):
            if key_of(word).startswith(key_of(begun)):
                yield Completion(spelled, -len(typed), display=escape_controls(word))

    def _offers(self, words: list[Word], begun: str) -> Iterable[Offer]:
        vocabulary, name = self._vocabulary, words[0].text.lower() if words else ""
        if not words or (name == "help" and len(words) == 1):
            verbs = vocabulary.verbs(begun.lower()) if vocabulary else []
            verbs = sorted(vocabulary.game.verbs) if vocabulary and words else verbs
            return _quoted([*verbs, *sorted(COMMANDS.keys() - NOT_HERE.keys()), *OWN_WORDS])
        if name in COMMANDS and name not in NOT_HERE:
            return _quoted(self._arguments(name, [word.text for word in words[1:]], begun))
        if vocabulary is None or (verb := vocabulary.game.verbs.get(name)) is None:
            return []
        walks = (Walk(each, vocabulary.take) for each in vocabulary.readings(words, begun))
        slots = [slot for walk in walks for slot in walk.what_follows(grammar_of(verb.usage), name)]
        return [o for slot, place in slots for o in vocabulary.offers(slot, place, key_of(begun))]

    def _arguments(self, name: str, words: list[str], begun: str) -> list[str]:
        _, command, _ = self._program.resolve_command(Context(self._program), [name])
        assert command is not None
        if subcommands := getattr(command, "commands", None):
            return [] if words else list(subcommands)
        options = {flag: p for p in command.params if isinstance(p, TyperOption) for flag in p.opts}
        if words and words[-1] in options and not options[words[-1]].is_flag:
            return self._values(name, options[words[-1]], begun)
        values = [p for p in command.params if p.param_type_name == "argument"]
        if values and not words and not begun.startswith("-"):
            return self._values(name, values[0], begun)
        return [flag for flag in options if flag.startswith("--") and flag not in words]

    def _values(self, command: str, parameter: Any, begun: str) -> list[str]:
        moment, metavar = self._state.moment, (parameter.metavar or "").strip("[]")
        if parameter.name == "campaign" or command in ("use", "shelve"):
            return self._state.titles
        if metavar == "FILE":
            return _paths(begun)
        if metavar in ("ROUND", "ENTRY") and parameter.param_type_name == "argument":
            return ["last"]
        if moment and parameter.name == "actor":
            return [actor.name for actor in moment.table.actors.values()]
        players = list(moment.table.players) if moment else []
        if metavar == "VIEWER":
            return [*RESERVED_NAMES, *players]
        words = metavar.split("|")
        return [word for word in words if word.islower()] + (players if "PLAYER" in words else [])

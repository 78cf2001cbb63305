"""Tab completion, for lines of the notation and for commands."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from typer.core import TyperGroup, TyperOption

from commands.cli.index import COMMANDS, summary_of
from commands.entry.completion.offers import (
    LONGEST,
    HalfLine,
    Offer,
    half_line,
    offers_for,
    offers_for_odds,
    vocabulary_of,
)
from commands.entry.completion.vocabulary import AnyVocabulary
from commands.shell.lines import NOT_HERE, OWN_WORDS, strip_program_name
from commands.shell.state import ShellState
from ledger.core.secrets import RESERVED_NAMES
from ledger.games import game_of
from ledger.notation.lexer import as_one_word
from ledger.notation.notebook_verbs import subjects_on
from ledger.text import escape_controls
from projections.visibility import TableView


def _quoted(names: Iterable[str]) -> list[Offer]:
    return [(name, as_one_word(name)) for name in names]


def _paths(begun: str) -> list[str]:
    folder = begun[: begun.rfind("/") + 1]
    try:
        found = sorted(Path(folder).expanduser().iterdir())
        shown = (path for path in found if not path.name.startswith("."))
        return [folder + path.name + ("/" if path.is_dir() else "") for path in shown]
    except (OSError, RuntimeError, ValueError):
        return []


def usage_hint(text: str, table_view: TableView | None) -> str:
    name, space, _ = strip_program_name(text[:LONGEST]).lstrip().lower().partition(" ")
    verb = game_of(table_view.system).verbs.get(name) if table_view else None
    if space and verb:
        return verb.usage
    return summary_of(name) if space and name in COMMANDS else ""


class LineCompleter(Completer):
    def __init__(self, state: ShellState, program: TyperGroup) -> None:
        self._state, self._program = state, program
        self._kept: AnyVocabulary | None = None

    @property
    def _vocabulary(self) -> AnyVocabulary | None:
        if (table_view := self._state.table_view) is None:
            return None
        kept, shared_screen = self._kept, self._state.is_screen_shared
        if kept is None or kept.table_view is not table_view or kept.shared_screen != shared_screen:
            self._kept = vocabulary_of(
                table_view, self._state.bestiaries, shared_screen=shared_screen
            )
        return self._kept

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text = strip_program_name(document.text_before_cursor)
        if (text or event.completion_requested) and (line := half_line(text)):
            for word, spelled in line.fitting(self._offers(line)):
                yield Completion(spelled, -len(line.typed), display=escape_controls(word))

    def _offers(self, line: HalfLine) -> Iterable[Offer]:
        words, vocabulary = [word.text for word in line.words], self._vocabulary
        name = words[0].lower() if words else ""
        if not words or (name == "help" and len(words) == 1):
            verbs = vocabulary.verbs(line.begun.lower()) if vocabulary else []
            verbs = sorted(vocabulary.game.verbs) if vocabulary and words else verbs
            return _quoted([*verbs, *sorted(COMMANDS.keys() - NOT_HERE.keys()), *OWN_WORDS])
        if name == "odds" and vocabulary and not line.begun.startswith("-"):
            offers = offers_for_odds(HalfLine(line.words[1:], line.typed), vocabulary)
            return offers or _quoted(self._arguments(name, words[1:], "-"))
        if name in COMMANDS and name not in NOT_HERE:
            return _quoted(self._arguments(name, words[1:], line.begun))
        return offers_for(line, vocabulary) if vocabulary else []

    def _arguments(self, name: str, words: list[str], begun: str) -> list[str]:
        command = self._program.commands[name]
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
        table_view, metavar = self._state.table_view, (parameter.metavar or "").strip("[]")
        if parameter.name == "campaign" or command in ("use", "shelve", "bestiary"):
            return self._state.titles
        if metavar == "FILE":
            return _paths(begun)
        if metavar in ("ROUND", "ENTRY") and parameter.param_type_name == "argument":
            return ["last"]
        if command == "about" and parameter.param_type_name == "argument":
            return subjects_on(self._vocabulary.shown) if self._vocabulary else []
        if table_view and parameter.name == "session":
            return [str(number) for number in range(table_view.table.session, 0, -1)]
        if table_view and parameter.name == "actor":
            return [actor.name for actor in table_view.table.actors.values()]
        players = list(table_view.table.players) if table_view else []
        if metavar == "VIEWER":
            return [*RESERVED_NAMES, *players]
        words = metavar.split("|")
        return [word for word in words if word.islower()] + (players if "PLAYER" in words else [])

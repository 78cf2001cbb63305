"""The lines that the Up key recalls, kept in a file that only the user can read."""

import os
from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit.history import History

from ledger.text import UNPRINTABLE

KEPT_LINES = 1_000


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


class LineHistory(History):
    """A history that keeps a line only after it is done, when it is known what was secret.

    A history that cannot be read or written is no reason to stop a game.
    """

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._lines: list[str] = []
        self._temporary: str | None = None
        with suppress(OSError):
            path.chmod(0o600)
            self._lines = [line for line in path.read_text("utf-8", "replace").split("\n") if line]
            if len(self._lines) > 2 * KEPT_LINES:
                self._lines = self._lines[-KEPT_LINES:]
                self._write("w", self._lines)

    def _write(self, mode: str, lines: list[str]) -> None:
        with suppress(OSError), open(self._path, mode, encoding="utf-8", opener=_private) as file:
            file.write("".join(f"{line}\n" for line in lines))

    def remember(self, line: str, *, permanent: bool) -> None:
        self._temporary = None if permanent else line
        if permanent and self._lines[-1:] != [line] and not UNPRINTABLE.search(line):
            self._lines.append(line)
            self._write("a", [line])

    def forget_temporary(self) -> None:
        self._temporary = None

    def load_history_strings(self) -> Iterable[str]:
        if self._temporary and self._lines[-1:] != [self._temporary]:
            yield self._temporary
        yield from reversed(self._lines)

    async def load(self) -> AsyncGenerator[str, None]:
        for line in list(self.load_history_strings()):
            yield line

    def append_string(self, string: str) -> None:
        """Do nothing: prompt_toolkit offers each line as it is accepted, which is too early."""

    def store_string(self, string: str) -> None:
        """Do nothing: `remember` writes the file."""

"""Where lines come from, and the simplest such place: a pipe, or a terminal that cannot draw."""

import io
import sys
from contextlib import AbstractContextManager, nullcontext
from getpass import getpass
from typing import Protocol


class Keyboard(Protocol):
    def read(self) -> str:
        """Return the next line, or raise EOFError at the end."""

    def read_hidden(self, prompt: str) -> str:
        """Return a line that is typed unseen. It is empty if the user gives up."""

    def remember(self, line: str, *, permanent: bool) -> None:
        """Offer the line to the Up key: from now on, or only at the next prompt."""

    def lent(self) -> AbstractContextManager[None]:
        """Hand the keyboard to a command that reads it itself."""


class PlainKeyboard:
    def __init__(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            # A stray byte then reaches the notation, which refuses that one line.
            sys.stdin.reconfigure(errors="surrogateescape")

    def read(self) -> str:
        if sys.stdin.isatty():
            print("ledger> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise EOFError
        return line.rstrip("\r\n")

    def read_hidden(self, prompt: str) -> str:
        try:
            return getpass(prompt) if sys.stdin.isatty() else self.read()
        except EOFError:
            return ""

    def remember(self, line: str, *, permanent: bool) -> None:
        """Do nothing, as there is no Up key here."""

    def lent(self) -> AbstractContextManager[None]:
        return nullcontext()

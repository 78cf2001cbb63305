"""Where the shell's lines come from."""

import io
import sys
from contextlib import AbstractContextManager, nullcontext
from getpass import getpass


class Keyboard:
    """A pipe, or a terminal that cannot draw. `Screen` is for one that can."""

    def __init__(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            # A stray byte then reaches the notation, which refuses that one line.
            sys.stdin.reconfigure(errors="surrogateescape")

    def read(self) -> str:
        """Return the next line, or raise EOFError at the end."""
        if sys.stdin.isatty():
            print("ledger> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise EOFError
        return line.rstrip("\r\n")

    def read_hidden(self, prompt: str) -> str:
        """Return a line that is typed unseen. It is empty if the user gives up."""
        try:
            return getpass(prompt) if sys.stdin.isatty() else self.read()
        except EOFError:
            return ""

    def remember(self, line: str, *, permanent: bool) -> None:
        """Offer the line to any Up key: from now on, or only at the next prompt."""

    def lent(self) -> AbstractContextManager[None]:
        """Hand the keyboard to a command that reads it itself."""
        return nullcontext()
